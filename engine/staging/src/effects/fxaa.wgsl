// Follows an edge to the ends of its stair, and mixes in the other side by where the pixel is on that.

struct Values {
    amount: f32,
    threshold: f32,
}

const FAINTEST_EDGE = 0.04;

// Alpha counts too, so that something black has an edge on a clear background.
fn level(color: vec4f) -> f32 {
    return 0.8 * sqrt(saturate(luminance(color.rgb))) + 0.2 * color.a;
}

// How far the edge goes on, and how the level on it has changed there.
fn follow(start: vec2f, along: vec2f, usual: f32, tolerance: f32) -> vec2f {
    var way = 0.0;
    var change = 0.0;
    for (var tap = 0; tap < 10 && abs(change) < tolerance; tap++) {
        way += max(1.0, floor(way / 2.0));
        change = level(between(slot0, start + along * way)) - usual;
    }
    return vec2f(way, change);
}

fn effect(uv: vec2f) -> vec4f {
    let at = vec2i(uv * view.size);
    let color = texel(slot0, at);
    let middle = level(color);
    // Left, right, above and below.
    let sides = vec4f(
        level(texel(slot0, at - vec2i(1, 0))), level(texel(slot0, at + vec2i(1, 0))),
        level(texel(slot0, at - vec2i(0, 1))), level(texel(slot0, at + vec2i(0, 1))),
    );
    let highest = max(brightest(sides.xyz), max(sides.w, middle));
    let range = highest + max(brightest(-sides.xyz), max(-sides.w, -middle));
    if range < max(FAINTEST_EDGE, highest * values.threshold) {
        return color;
    }
    // Top left, top right, bottom left and bottom right.
    let corners = vec4f(
        level(texel(slot0, at - 1)), level(texel(slot0, at + vec2i(1, -1))),
        level(texel(slot0, at + vec2i(-1, 1))), level(texel(slot0, at + 1)),
    );
    let downwards = vec3f(corners.xy + corners.zw, sides.z + sides.w) - 2.0 * vec3f(sides.xy, middle);
    let sideways = vec3f(corners.xz + corners.yw, sides.x + sides.y) - 2.0 * vec3f(sides.zw, middle);
    let is_level = dot(abs(downwards) - abs(sideways), vec3f(1.0, 1.0, 2.0)) >= 0.0;
    let steps = select(sides.xy, sides.zw, is_level) - middle;
    let is_first = abs(steps.x) > abs(steps.y);
    let rise = select(steps.y, steps.x, is_first);
    let along = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), is_level);
    let across = along.yx * select(1.0, -1.0, is_first);

    let pixel = vec2f(at) + 0.5;
    let border = pixel + across / 2.0;
    let usual = level(between(slot0, border));
    let tolerance = max(abs(rise) / 5.0, 1e-4);
    let back = follow(border, -along, usual, tolerance);
    let ahead = follow(border, along, usual, tolerance);
    let nearer = select(ahead, back, back.x < ahead.x);
    let stair = select(0.0, 0.5 - (nearer.x - 0.5) / (back.x + ahead.x - 1.0), nearer.y * rise > 0.0);
    // A lone pixel has no stair, and goes by how far it is from the mean around it.
    let mean = dot(2.0 * sides + corners, vec4f(1.0 / 12.0));
    let lone = smoothstep(0.0, 1.0, abs(mean - middle) / range);
    return between(slot0, pixel + across * max(stair, 0.5 * lone * lone * lone) * values.amount);
}
