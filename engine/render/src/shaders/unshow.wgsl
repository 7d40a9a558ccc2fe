// Undoes `show.wgsl`, for a shot that was drawn in the colours of the screen.

fn effect(uv: vec2f) -> vec4f {
    let shown = source(uv);
    let covering = min(shown.rgb, vec3f(shown.a));
    let added = light_of(shown.rgb) - light_of(covering);
    return vec4f(light_of(covering / max(shown.a, 1e-6)) * shown.a + added, shown.a);
}
