// Each pixel takes the shade of those of its four texels that are on its surface.

// The foot of a wall keeps about half of its light.
const STRENGTH = 4.0;

fn effect(uv: vec2f) -> vec4f {
    let pixel = vec2i(uv * view.size);
    let color = texel(slot0, pixel);
    let distance = texel(slot2, pixel).r;
    let at = vec2f(pixel) / values.scale;
    var sum = vec2f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let place = vec2i(at) + vec2i(corner & 1, corner >> 1u);
        let near = 1.001 - abs(at - vec2f(place));
        let shade = texel(slot1, place);
        sum += vec2f(shade.r, 1.0) * near.x * near.y * alike(shade, distance, 1.0);
    }
    let kept = exp(-STRENGTH * values.amount * sum.x / max(sum.y, 1e-6));
    // Lamps and glints owe nothing to the sky.
    return vec4f(color.rgb * mix(kept, 1.0, smoothstep(0.8, 2.0, brightest(color.rgb))), color.a);
}
