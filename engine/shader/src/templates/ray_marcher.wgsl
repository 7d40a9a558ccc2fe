// A ray marcher: `shape` says how far a point is from its surface.

struct Params {
    melt: f32,    // = 0.35 in 0..1; How widely the parts flow together.
    paint: vec3f, // = #ff8a3d; The colour of the ball.
}

fn ball(p: vec3f) -> f32 {
    return length(p - vec3f(0.0, 0.45 * cos(time), 0.0)) - 0.42;
}

fn shape(p: vec3f) -> f32 {
    let ring = length(vec2f(length(p.xz) - 0.62, p.y)) - 0.18;
    return smooth_min(ball(p), ring, params.melt);
}

// This is optional. Without it, the shape is clay.
fn material(surface: Surface) -> Surface {
    var it = surface;
    it.color = mix(params.paint, it.color, smoothstep(0.0, 0.25, ball(it.local)));
    it.roughness = 0.25;
    return it;
}
