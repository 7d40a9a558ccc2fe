fn through_tone(color: vec4f) -> vec4f {
    let share = max(coverage(color), 1e-6);
    return vec4f(toned(color.rgb / share) * share, color.a);
}
