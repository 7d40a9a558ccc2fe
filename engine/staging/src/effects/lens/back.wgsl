// What is behind the focus. Nothing spreads over what is nearer than itself, and nothing sharp
// spreads at all. Under what is in front of the focus, it is a guess from what is around that.

fn effect(uv: vec2f) -> vec4f {
    let at = vec2i(uv * view.size);
    let middle = texel(slot1, at);
    let radius = max(max(middle.r, middle.b), 0.01);
    let hidden = blurriness(middle.r);
    // Those about as far as this texel make a mean, and the nearer ones are laid over that.
    var total = 1e-6;
    var level = texel(slot0, at) * total;
    var cover = 0.0;
    var nearer = vec4f(0.0);
    // A texel on a sharp edge may have to look further for any that is free of that edge's colour.
    let search = radius + select(0.0, 1.5, middle.g < 0.5 * middle.b);
    let rows = taps_beside(search, 0);
    for (var y = -rows; y <= rows; y++) {
        let columns = taps_beside(search, y);
        for (var x = -columns; x <= columns; x++) {
            let aside = vec2i(x, y) * i32(values.stride);
            let apart = length(vec2f(aside));
            let circles = texel(slot1, at + aside);
            let color = texel(slot0, at + aside);
            let circle = min(circles.g, radius);
            let alike = (1.0 - smoothstep(0.5, 1.5, radius - circle)) * smoothstep(0.5, 0.75, circle / radius);
            let guessed = (1.0 - blurriness(circles.r)) * within(radius, apart);
            let weight = mix(alike * max(within(circle, apart), 1e-3), guessed, hidden);
            let share = (1.0 - alike) * within(circle, apart) * density(circle) * blurriness(circle) * (1.0 - hidden);
            level += color * weight;
            total += weight;
            nearer += color * share;
            cover += share;
        }
    }
    return level / total * saturate(1.0 - cover) + nearer / max(cover, 1.0);
}
