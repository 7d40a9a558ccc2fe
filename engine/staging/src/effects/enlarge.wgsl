// Into a larger target.

struct Values {
    share: f32,
}

fn effect(uv: vec2f) -> vec4f {
    return smoothly(slot0, uv * view.size * values.share);
}
