// The mean of the pixels of each texel.

fn effect(uv: vec2f) -> vec4f {
    let scale = i32(values.scale);
    let first = vec2i(uv * view.size) * scale;
    var sum = vec4f(0.0);
    for (var y = 0; y < scale; y++) {
        for (var x = 0; x < scale; x++) {
            sum += texel(slot0, first + vec2i(x, y));
        }
    }
    return sum / f32(scale * scale);
}
