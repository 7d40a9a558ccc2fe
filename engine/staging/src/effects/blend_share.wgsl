// How much of a blended pixel is the layer's.

struct Values {
    amount: f32,
    covers: f32,
    adds: f32,
}

fn share_of_second(uv: vec2f) -> f32 {
    let base = textureSampleLevel(slot2, sampler2, uv, 0.0);
    let layer = textureSampleLevel(slot3, sampler3, uv, 0.0) * values.amount;
    let of_light = luminance(layer.rgb) / max(luminance(base.rgb + layer.rgb), 1e-6);
    let alone = layer.a * (1.0 - base.a) / max(layer.a + base.a * (1.0 - layer.a), 1e-6);
    let over = layer.a / max(layer.a + base.a * (1.0 - layer.a), 1e-6);
    return max(mix(alone, over, values.covers), of_light * values.adds);
}
