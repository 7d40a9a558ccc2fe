// Into a target of half the size.

struct Values {
    reach: f32,
}

fn effect(uv: vec2f) -> vec4f {
    let at = 2.0 * uv * view.size;
    let rising = values.reach * vec2f(1.0, -1.0);
    let four = between(slot0, at - values.reach) + between(slot0, at + values.reach)
        + between(slot0, at - rising) + between(slot0, at + rising);
    return four / 4.0;
}
