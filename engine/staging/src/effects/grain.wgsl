struct Values {
    amount: f32,
    size: f32,
    color: f32,
    seed: f32,
}

fn stirred(bits: u32) -> u32 {
    let once = (bits ^ (bits >> 16u)) * 0x7feb352du;
    let twice = (once ^ (once >> 15u)) * 0x846ca68bu;
    return twice ^ (twice >> 16u);
}

// Four numbers with a mean of 0 and a deviation of 1.
fn random(cell: vec2i) -> vec4f {
    let at = bitcast<vec2u>(cell);
    let bits = stirred(at.x + stirred(at.y + stirred(u32(values.seed))));
    return (vec4f((vec4u(bits) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) - 127.5) / 73.9;
}

fn effect(uv: vec2f) -> vec4f {
    // Grains that are smaller than a pixel even each other out.
    let pixels = values.size * view.size.y;
    // The lattice is turned, so that it does not beat against the pixels.
    let at = mat2x2f(0.8387, 0.5446, -0.5446, 0.8387) * (uv * view.size) / max(pixels, 1.0);
    let cell = vec2i(floor(at));
    let t = fract(at);
    let weights = vec4f(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4f(1.0 - t.y, 1.0 - t.y, t.y, t.y);
    let corners = mat4x4f(random(cell), random(cell + vec2i(1, 0)), random(cell + vec2i(0, 1)), random(cell + 1));
    let noise = corners * normalize(weights);
    let shares = normalize(vec2f(values.color, 1.0 - values.color));
    let grain = (noise.rgb * shares.x + noise.a * shares.y) * values.amount * min(pixels, 1.0);

    let color = source(uv);
    let plain = shown(color);
    return showing(color, plain + grain * 2.0 * sqrt(max(plain * (1.0 - plain), vec3f(0.0))));
}
