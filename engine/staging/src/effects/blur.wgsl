// A Gaussian along one axis. Beyond the edge the picture is mirrored, so no light is lost.

struct Values {
    axis: vec2f,
    // In texels.
    variance: f32,
}

fn both_sides(uv: vec2f, texels: f32) -> vec4f {
    let aside = values.axis * texels / view.size;
    let at = 1.0 - abs(1.0 - 2.0 * fract(vec4f(uv - aside, uv + aside) / 2.0));
    return source(at.xy) + source(at.zw);
}

fn effect(uv: vec2f) -> vec4f {
    // A bell that is narrower than this has too little variance at whole texels.
    if values.variance < 0.4 {
        return both_sides(uv, values.variance) / 2.0;
    }
    var sum = source(uv);
    var total = 1.0;
    // One tap takes two texels.
    for (var near = 1.0; near * near < 12.0 * values.variance; near += 2.0) {
        let pair = vec2f(near, near + 1.0);
        let weights = exp(-pair * pair / (2.0 * values.variance));
        let weight = weights.x + weights.y;
        sum += weight * both_sides(uv, near + weights.y / weight);
        total += 2.0 * weight;
    }
    return sum / total;
}
