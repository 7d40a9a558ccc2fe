// What is in front of the focus, spread over whatever is behind it.

fn effect(uv: vec2f) -> vec4f {
    let at = vec2i(uv * view.size);
    let radius = texel(slot2, at).r;
    var cover = 0.0;
    var sum = vec4f(0.0);
    let rows = taps_beside(radius, 0);
    for (var y = -rows; y <= rows; y++) {
        let columns = taps_beside(radius, y);
        for (var x = -columns; x <= columns; x++) {
            let aside = vec2i(x, y) * i32(values.stride);
            let circle = texel(slot1, at + aside).r;
            let share = within(circle, length(vec2f(aside))) * density(circle) * blurriness(circle);
            sum += texel(slot0, at + aside) * share;
            cover += share;
        }
    }
    return sum / max(cover, 1.0);
}
