// Red and green: the circle of a texel's nearest pixel, in front of the focus and behind it.
// Blue: that of its farthest, behind. Both look a little past the texel, so that one with any
// colour of a sharp edge in it never spreads.

fn effect(uv: vec2f) -> vec4f {
    let scale = i32(values.scale);
    let first = vec2i(uv * view.size) * scale;
    let border = max(scale / 2, 1);
    var nearest = 1e9;
    var farthest = 0.0;
    for (var y = -border; y < scale + border; y++) {
        for (var x = -border; x < scale + border; x++) {
            let distance = texel(slot0, first + vec2i(x, y)).r;
            nearest = min(nearest, distance);
            farthest = max(farthest, distance);
        }
    }
    return max(vec4f(-circle_at(nearest), circle_at(nearest), circle_at(farthest), 0.0), vec4f(0.0));
}
