// Reciprocals are mixed, since the blur of a lens goes by those.

fn effect(uv: vec2f) -> vec4f {
    let share = saturate(share_of_second(uv));
    let one = texel(slot0, vec2i(uv * view.size));
    let two = texel(slot1, vec2i(uv * view.size));
    let nearness = mix(1.0 / max(exact_distance(one), 1e-4), 1.0 / max(exact_distance(two), 1e-4), share);
    let most = select(one, two, share > 0.5);
    return stored_distance(1.0 / nearness, most.g / 256.0, most.a);
}
