struct Values {
    lift: vec3f,
    contrast: f32,
    gamma: vec3f,
    saturation: f32,
    gain: vec3f,
}

// 0 stays 0, which `pow` does not promise.
fn raised(base: vec3f, power: vec3f) -> vec3f {
    return select(vec3f(0.0), pow(max(base, vec3f(1e-6)), power), base > vec3f(1e-6));
}

fn effect(uv: vec2f) -> vec4f {
    let color = source(uv);
    let plain = shown(color);
    let odds = raised(plain, vec3f(values.contrast));
    let curved = odds / (odds + raised(1.0 - plain, vec3f(values.contrast)));
    let vivid = mix(vec3f(luminance(curved)), curved, values.saturation);
    return showing(color, mix(values.lift, values.gain, raised(vivid, 1.0 / values.gamma)));
}
