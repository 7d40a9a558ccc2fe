// Runs `effect` for each pixel of a target. Colours are light that is multiplied by its alpha.

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// The first input.
fn source(uv: vec2f) -> vec4f {
    return min(textureSampleLevel(slot0, sampler0, uv, 0.0), vec4f(BRIGHTEST));
}

// Light that was added to nothing covers as much as it is bright.
fn coverage(color: vec4f) -> f32 {
    return saturate(max(color.a, brightest(color.rgb)));
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Pixel {
    let uv = vec2f(vec2u((vertex & 1u) * 2u, vertex & 2u));
    return Pixel(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv);
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let made = effect(pixel.uv);
    // No NaN passes, since a blur would spread it.
    return select(vec4f(0.0), min(made, vec4f(BRIGHTEST)), made > vec4f(0.0));
}
