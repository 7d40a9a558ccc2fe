// Adds the light of a target that may be smaller.

struct Values {
    factor: vec3f,
    share: f32,
}

fn effect(uv: vec2f) -> vec4f {
    var light: vec4f;
    if values.share < 1.0 {
        light = smoothly(slot1, uv * view.size * values.share);
    } else {
        light = second(uv);
    }
    return source(uv) + vec4f(light.rgb * values.factor, 0.0);
}
