// The eye, and how light becomes the pixels of its target. Depth runs from 1 at the near end to 0.

// What OUTPUT may be.
const TO_LIGHT = 0;
const TO_SCREEN = 1;
const TO_DISTANCES = 2;
const TO_DEPTH = 3;

struct View {
    to_device: mat4x4f,
    // In the eye's space, x is right, y up and z backwards.
    to_eye: mat4x4f,
    from_eye: mat4x4f,
    projection: mat4x4f,
    // Of the viewport, in pixels.
    size: vec2f,
    // 1 with perspective, 0 without.
    perspective: f32,
    gain: f32,
    near: f32,
    far: f32,
    curve: u32,
}

@group(0) @binding(0) var<uniform> view: View;

// The greatest light that a target holds, with room for some sums.
const BRIGHTEST = 16000.0;

fn unit(direction: vec3f) -> vec3f {
    return direction * inverseSqrt(max(dot(direction, direction), 1e-30));
}

fn brightest(light: vec3f) -> f32 {
    return max(max(light.r, light.g), light.b);
}

fn eye_position() -> vec3f {
    return view.from_eye[3].xyz;
}

fn towards_eye(at: vec3f) -> vec3f {
    return unit(mix(view.from_eye[2].xyz, eye_position() - at, view.perspective));
}

fn depth_of(at: vec3f) -> f32 {
    return dot(eye_position() - at, view.from_eye[2].xyz);
}

// The eye is taken off first, which keeps scenes far from the origin steady.
fn projected(at: vec3f) -> vec4f {
    return view.projection * vec4f((view.to_eye * vec4f(at - eye_position(), 0.0)).xyz, 1.0);
}

fn srgb_of(light: vec3f) -> vec3f {
    let clean = max(light, vec3f(0.0));
    return select(1.055 * pow(clean, vec3f(1.0 / 2.4)) - 0.055, 12.92 * clean, clean <= vec3f(0.0031308));
}

fn light_of(color: vec3f) -> vec3f {
    let clean = max(color, vec3f(0.0));
    return select(pow((clean + 0.055) / 1.055, vec3f(2.4)), clean / 12.92, clean <= vec3f(0.04045));
}

// Light up to the shoulder is shown as it is. The rest keeps its hue, and turns white only slowly.
fn neutral(light: vec3f) -> vec3f {
    const SHOULDER = 0.76;
    let peak = max(brightest(light), SHOULDER);
    let room = 1.0 - SHOULDER;
    let squeezed = 1.0 - room * room / (peak - SHOULDER + room);
    return mix(light * (squeezed / peak), vec3f(squeezed), 1.0 - 1.0 / (0.15 * (peak - squeezed) + 1.0));
}

// Narkowicz's fit to the ACES curve, between primaries that are drawn together so that all hues burn out.
fn filmic(light: vec3f) -> vec3f {
    let mixed = 0.8 * mix(light, vec3f(dot(light, vec3f(1.0 / 3.0))), 0.15);
    let curved = mixed * (2.51 * mixed + 0.03) / (mixed * (2.43 * mixed + 0.59) + 0.14);
    return mix(curved, vec3f(dot(curved, vec3f(1.0 / 3.0))), -0.12);
}

// Still linear, but between 0 and 1.
fn toned(light: vec3f) -> vec3f {
    let exposed = max(light * view.gain, vec3f(0.0));
    if view.curve == 0u {
        return neutral(exposed);
    }
    if view.curve == 1u {
        return saturate(filmic(exposed));
    }
    return saturate(exposed);
}
