struct Values {
    center: vec2f,
    zoom: f32,
}

// The reciprocal, which is linear across a plane.
fn nearness(at: vec2i) -> f32 {
    return 1.0 / max(exact_distance(texel(slot0, at)), 1e-4);
}

fn effect(uv: vec2f) -> vec4f {
    let at = values.center + (uv - values.center) / values.zoom;
    if any(at != saturate(at)) {
        return vec4f(BRIGHTEST, 0.0, 0.0, 0.0);
    }
    let pixel = at * view.size - 0.5;
    let first = vec2i(floor(pixel));
    let along = fract(pixel);
    let four = vec4f(nearness(first), nearness(first + vec2i(1, 0)), nearness(first + vec2i(0, 1)), nearness(first + 1));
    let rows = mix(four.xz, four.yw, along.x);
    let most = max(brightest(four.xyz), four.w);
    // An edge belongs to the nearer of its sides.
    let mixed = select(mix(rows.x, rows.y, along.y), most, any(four < vec4f(0.9 * most)));
    let nearest = texel(slot0, vec2i(at * view.size));
    return stored_distance(1.0 / mixed, nearest.g / (256.0 * values.zoom), nearest.a);
}
