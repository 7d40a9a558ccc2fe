struct Values {
    amount: f32,
}

// In sRGB a blur treats the dark side of an edge as it does the bright one.
fn perceived(uv: vec2f) -> vec4f {
    let color = source(uv);
    return vec4f(shown(color), 1.0) * coverage(color);
}

fn sharpened(uv: vec2f) -> vec4f {
    let color = source(uv);
    let sharp = shown(color);
    let soft = second(uv);
    return showing(color, sharp + values.amount * (sharp - soft.rgb / max(soft.a, 1e-6)));
}
