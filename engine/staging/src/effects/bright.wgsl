// The light that is over a threshold, in a target that may be smaller.

struct Values {
    share: f32,
    reach: f32,
    threshold: f32,
    knee: f32,
    ceiling: f32,
}

// It keeps its hue.
fn excess(at: vec2f) -> vec3f {
    let light = between(slot0, at).rgb;
    let peak = max(brightest(light), 1e-6);
    let over = min(peak, values.ceiling) - values.threshold;
    let within = clamp(over + values.knee, 0.0, 2.0 * values.knee);
    return light * saturate(max(over, within * within / (4.0 * values.knee)) / peak);
}

fn effect(uv: vec2f) -> vec4f {
    let at = uv * view.size / values.share;
    let rising = values.reach * vec2f(1.0, -1.0);
    let four = excess(at - values.reach) + excess(at + values.reach) + excess(at - rising) + excess(at + rising);
    return vec4f(four / 4.0, 0.0);
}
