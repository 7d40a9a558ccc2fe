// What all drawing of one picture shares. In the eye's space, x is right, y up and z backwards.

struct Frame {
    turn: mat4x4f,
    projection: mat4x4f,
    // From the eye's space, in distances, to that of the main lamp.
    lamp: mat4x4f,
    focus: vec3f,
    distance: f32,
    // The size of a pixel in the device's space.
    pixel: vec2f,
    // 1 with perspective, 0 without.
    perspective: f32,
    to_lamp: vec3f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

fn turned(direction: vec3f) -> vec3f {
    return (frame.turn * vec4f(direction, 0.0)).xyz;
}

// The focus is taken off first, which keeps meshes far from the origin steady.
fn seen(point: vec3f) -> vec3f {
    return turned(point - frame.focus) - vec3f(0.0, 0.0, frame.distance);
}

