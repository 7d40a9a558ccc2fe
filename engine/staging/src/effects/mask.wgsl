// `other`, `mask` and `bitmap` read whichever inputs there are.

struct Values {
    amount: f32,
    inverts: f32,
    takes_alpha: f32,
}

fn share(color: vec3f, alpha: f32) -> f32 {
    return alpha * mix(luminance(color), 1.0, values.takes_alpha);
}

fn share_of_second(uv: vec2f) -> f32 {
    let drawn = mask(uv);
    let stored = bitmap(uv);
    let white = share(shown(drawn), coverage(drawn)) * share(srgb_of(stored.rgb), stored.a);
    return values.amount * mix(1.0 - white, white, values.inverts);
}
