struct Values {
    exposure: f32,
    temperature: f32,
    tint: f32,
}

fn effect(uv: vec2f) -> vec4f {
    let balance = exp2(0.6 * vec3f(values.temperature, -values.tint, -values.temperature));
    return source(uv) * vec4f(balance / luminance(balance) * exp2(values.exposure), 1.0);
}
