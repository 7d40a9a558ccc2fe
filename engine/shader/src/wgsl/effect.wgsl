fn effect(uv: vec2f) -> vec4f {
    given_begin(view.size);
    let made = user_effect(uv);
    return given_unless_spent(vec4f(made.rgb, saturate(made.a)));
}
