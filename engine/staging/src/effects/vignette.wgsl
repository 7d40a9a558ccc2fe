struct Values {
    color: vec4f,
    amount: f32,
    start: f32,
    softness: f32,
    roundness: f32,
}

fn effect(uv: vec2f) -> vec4f {
    let color = source(uv);
    let shape = normalize(vec2f(mix(1.0, view.size.x / view.size.y, values.roundness), 1.0));
    let way = length((2.0 * uv - 1.0) * shape);
    let share = values.amount * smoothstep(0.0, 1.0, (way - values.start) / values.softness);
    return mix(color, vec4f(values.color.rgb, 1.0) * values.color.a * color.a, share);
}
