// The sharp picture, what is behind the focus, and over both what is in front of it.

fn effect(uv: vec2f) -> vec4f {
    let pixel = uv * view.size;
    let at = vec2i(pixel);
    // A smoothed edge belongs to the nearer of its two sides.
    let across = min(texel(slot3, at - vec2i(1, 0)).r, texel(slot3, at + vec2i(1, 0)).r);
    let down = min(texel(slot3, at - vec2i(0, 1)).r, texel(slot3, at + vec2i(0, 1)).r);
    let circle = abs(circle_at(min(texel(slot3, at).r, min(across, down))));
    let blurred = smoothstep(0.5, 0.5 + 0.75 * values.scale, circle * values.scale);
    let back = mix(texel(slot0, at), between(slot1, pixel / values.scale), blurred);
    let front = between(slot2, pixel / values.scale);
    return front + back * saturate(1.0 - front.a);
}
