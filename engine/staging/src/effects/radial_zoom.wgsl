struct Values {
    center: vec2f,
    // The scale of the first tap, and that of each further one to the one before.
    first: f32,
    ratio: f32,
    taps: f32,
}

fn effect(uv: vec2f) -> vec4f {
    var aside = (uv - values.center) * values.first;
    var sum = vec4f(0.0);
    for (var tap = 0.0; tap < values.taps; tap += 1.0) {
        sum += source(values.center + aside);
        aside *= values.ratio;
    }
    return sum / values.taps;
}
