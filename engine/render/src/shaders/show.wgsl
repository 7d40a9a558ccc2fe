// The last step, from a target to 8 bits of sRGB that are multiplied by their alpha.

// In levels, either way. It is less than a half, so a colour that has a level of its own keeps it.
const DITHER = 0.38;

fn effect(uv: vec2f) -> vec4f {
    var color = source(uv);
    if !IS_TONED {
        color = through_tone(color);
    }
    let alpha = saturate(color.a);
    let covering = min(color.rgb, vec3f(alpha));
    var shown = srgb_of(covering / max(alpha, 1e-6)) * alpha;
    if alpha < 1.0 && brightest(color.rgb) > alpha {
        // The rest was added to nothing, and is added to how that looks over black.
        shown = srgb_of(light_of(shown) + color.rgb - covering);
    }
    if IS_DITHERED {
        // Steps of the plastic number spread the thresholds evenly in every direction.
        let pixel = vec2u(uv * view.size);
        let threshold = f32((pixel.x * 3242174889u + pixel.y * 2447445414u) >> 16u) / 32768.0 - 1.0;
        shown += threshold * DITHER / 255.0 * alpha;
    }
    if HAS_MARKS {
        let mark = textureSampleLevel(slot1, sampler1, uv, 0.0);
        return mark + vec4f(shown, alpha) * (1.0 - mark.a);
    }
    return vec4f(shown, alpha);
}
