fn effect(uv: vec2f) -> vec4f {
    let color = source(uv);
    let share = max(coverage(color), 1e-6);
    return vec4f(toned(color.rgb / share) * share, color.a);
}
