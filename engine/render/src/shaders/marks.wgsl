// Tints, lines and dots in sRGB. Each instance is one pixel of a square brush.

struct Pen {
    color: vec4f,
    across: f32,
    spacing: f32,
    lift: f32,
    // One over the reach.
    fading: f32,
    origin: vec3f,
    // The camera's target, and its distance from that.
    focus: vec3f,
    distance: f32,
}

@group(2) @binding(0) var<uniform> pen: Pen;

struct Stroke {
    @builtin(position) @invariant position: vec4f,
    @location(0) away: vec3f,
}

@vertex
fn place(@location(0) point: vec3f, @builtin(instance_index) instance: u32) -> Stroke {
    let at = point - pen.origin;
    let position = projected(at);
    // Only its depth is lifted, so it meets just the pixels that its faces do.
    let nearer = select(pen.distance * view.projection[2].z, view.projection[3].z / (1.0 - pen.lift), view.perspective > 0.5);
    let across = u32(pen.across);
    let bristle = vec2f(vec2u(instance % across, instance / across)) - (pen.across - 1.0) / 2.0;
    let shift = bristle * pen.spacing * 2.0 / view.size * position.w;
    return Stroke(position + vec4f(shift, pen.lift * nearer, 0.0), (at - pen.focus) * pen.fading);
}

@fragment
fn fragment(stroke: Stroke) -> @location(0) vec4f {
    let left = 1.0 - smoothstep(0.1, 1.0, length(stroke.away));
    return vec4f(pen.color.rgb, 1.0) * pen.color.a * left;
}
