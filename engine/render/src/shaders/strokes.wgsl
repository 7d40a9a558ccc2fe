// Lines and dots. Each instance is one pixel of a square brush.

struct Pen {
    color: vec4f,
    across: f32,
    spacing: f32,
    lift: f32,
    // One over the reach.
    fading: f32,
}

@group(0) @binding(1) var<uniform> pen: Pen;

struct Stroke {
    @builtin(position) position: vec4f,
    @location(0) away: vec3f,
}

@vertex
fn place(@location(0) point: vec3f, @builtin(instance_index) instance: u32) -> Stroke {
    let at = seen(point);
    let lifted = at + pen.lift * mix(vec3f(0.0, 0.0, frame.distance), -at, frame.perspective);
    let position = frame.projection * vec4f(lifted, 1.0);
    let across = u32(pen.across);
    let bristle = vec2f(vec2u(instance % across, instance / across)) - (pen.across - 1.0) / 2.0;
    let shift = bristle * pen.spacing * frame.pixel * position.w;
    return Stroke(position + vec4f(shift, 0.0, 0.0), (point - frame.focus) * pen.fading);
}

@fragment
fn ink(stroke: Stroke) -> @location(0) vec4f {
    let left = 1.0 - smoothstep(0.1, 1.0, length(stroke.away));
    return vec4f(pen.color.rgb, 1.0) * pen.color.a * left;
}
