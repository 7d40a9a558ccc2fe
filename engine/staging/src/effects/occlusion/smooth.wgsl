// The mean of four texels along one axis, of those that are on the same surface.

fn effect(uv: vec2f) -> vec4f {
    let at = vec2i(uv * view.size);
    let middle = texel(slot0, at);
    var sum = vec2f(0.0);
    for (var aside = -2; aside <= 2; aside++) {
        let other = texel(slot0, at + AXIS * aside);
        sum += vec2f(other.r, 1.0) * alike(middle, other.g, f32(abs(aside))) * select(1.0, 0.5, abs(aside) == 2);
    }
    return vec4f(sum.x / max(sum.y, 1e-6), middle.gba);
}
