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
    return toned_by(view.curve, light);
}

// With a constant curve, the others cost nothing.
fn toned_by(curve: u32, light: vec3f) -> vec3f {
    let exposed = max(light * view.gain, vec3f(0.0));
    // Mesa's software adapter may compile a shader that branches on a uniform at every use.
    return saturate(select(select(exposed, filmic(exposed), curve == 1u), neutral(exposed), curve == 0u));
}

// The light that the tone turns into a colour, or comes nearest with. It is at most four whites.
fn untoned(color: vec3f) -> vec3f {
    var light = color;
    let top = brightest(color);
    if (view.curve == 0u) & (top > 0.76) {
        // A pure colour stays darker than it should be, rather than turning pale.
        let pale = min(-brightest(-color) / top, 0.9);
        let peak = min(min(0.52 + 0.0576 / max(1.0 - top, 1e-4), 4.0), top + pale / (0.15 * (1.0 - pale)));
        let whitened = 0.15 * (peak - top);
        light = (color * (1.0 + whitened) - top * whitened) * peak / top;
    } else if (view.curve == 1u) & (top > 0.0) {
        let curved = mix(color, vec3f(dot(color, vec3f(1.0 / 3.0))), 0.12 / 1.12);
        let a = 2.51 - 2.43 * curved;
        let b = 0.03 - 0.59 * curved;
        let mixed = min((sqrt(b * b + 0.56 * a * curved) - b) / (1.6 * a), vec3f(4.0));
        light = mix(mixed, vec3f(dot(mixed, vec3f(1.0 / 3.0))), -0.15 / 0.85);
    }
    return max(light, vec3f(0.0)) / max(view.gain, 1e-4);
}

// A texel of distances. Red is the distance, and blue the digits that 16 bits cut off it. Green is
// the height of 256 pixels in metres, and alpha is 1 if that grows with the distance.
fn stored_distance(distance: f32, pixel: f32, perspective: f32) -> vec4f {
    let rough = bitcast<f32>(bitcast<u32>(distance) & 0xffffe000u);
    return vec4f(rough, 256.0 * pixel, 1024.0 * (distance - rough) / max(rough, 1e-6), perspective);
}

fn exact_distance(stored: vec4f) -> f32 {
    return stored.r * (1.0 + stored.b / 1024.0);
}

fn seen_at(distance: f32) -> vec4f {
    return stored_distance(distance, 2.0 / (view.projection[1].y * view.size.y), view.perspective);
}
