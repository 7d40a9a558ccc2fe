struct Values {
    amount: f32,
}

// Each tap is one band of the spectrum. A wide fringe has more, and so shows no ghosts.
fn effect(uv: vec2f) -> vec4f {
    let spread = (uv - 0.5) * values.amount * 3.0;
    let taps = clamp(ceil(abs(values.amount) * length(view.size)), 3.0, 24.0);
    var sum = vec4f(0.0);
    var total = vec4f(0.0);
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        let band = tap / taps - 0.5;
        let weight = vec4f(saturate(1.0 - abs(3.0 * band + vec3f(1.0, 0.0, -1.0))), 1.0);
        sum += weight * source(uv + spread * band);
        total += weight;
    }
    return sum / total;
}
