// What every shader can use. Each line under `///` is one of the reference, without its prefix.

struct given_Surface {
    /// Linear. It starts as that of the material below, as do the next six.
    color: vec3f,
    /// From 0 for clear to 1.
    opacity: f32,
    /// The light that it gives off itself.
    emission: vec3f,
    /// Where it faces, in the world.
    normal: vec3f,
    /// From 0 for a mirror to 1.
    roughness: f32,
    /// 1 for a metal.
    metallic: f32,
    /// The share of the environment's light that reaches it.
    occlusion: f32,
    /// Where it is in the world. Changing this or the next three does nothing.
    position: vec3f,
    /// Where it is in its own mesh or shape.
    local: vec3f,
    /// Its place in textures. A ray marcher has it from its box.
    uv: vec2f,
    /// The direction from it to the eye.
    to_eye: vec3f,
}

struct given_Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
}

/// In seconds. A shader that does not read it is not animated.
var<private> given_time: f32;
/// The width and height of the picture, in pixels.
var<private> given_resolution: vec2f;
/// Half a turn, in radians.
const given_PI: f32 = 3.14159265;

/// The light of a colour as a screen or a colour picker has it.
fn given_from_srgb(color: vec3f) -> vec3f {
    let clean = max(color, vec3f(0.0));
    return select(pow((clean + 0.055) / 1.055, vec3f(2.4)), clean / 12.92, clean <= vec3f(0.04045));
}

/// Turns two axes anticlockwise: `rotation(angle) * p.xz`.
fn given_rotation(angle: f32) -> mat2x2f {
    return mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle));
}

/// The lesser of two distances, with a fillet of this width where they meet.
fn given_smooth_min(a: f32, b: f32, width: f32) -> f32 {
    let share = saturate(1.0 - abs(a - b) / max(width, 1e-9));
    return min(a, b) - 0.25 * share * share * width;
}

/// Three random numbers from 0 to 1 for each cube of one unit.
fn given_hash(p: vec3f) -> vec3f {
    let cell = bitcast<vec3u>(vec3i(floor(p))) * given_STRIDES;
    return given_stirred(cell.x + cell.y + cell.z + vec4u(0u, 0x68e31da4u, 0xb5297a4du, 0u)).xyz;
}

/// Smooth noise from 0 to 1, with about one bump to a unit.
fn given_noise(p: vec3f) -> f32 {
    let cell = bitcast<vec3u>(vec3i(floor(p))) * given_STRIDES;
    let corners = cell.x + cell.y + cell.z + vec4u(0u, 1u, 0u, 1u) * given_STRIDES.x + vec4u(0u, 0u, 1u, 1u) * given_STRIDES.y;
    let within = fract(p);
    let share = within * within * within * (within * (6.0 * within - 15.0) + 10.0);
    let face = mix(given_stirred(corners), given_stirred(corners + given_STRIDES.z), share.z);
    let edge = mix(face.xy, face.zw, share.y);
    return mix(edge.x, edge.y, share.x);
}

/// Up to 12 layers of noise, each twice as fine and half as strong, from 0 to 1.
fn given_fbm(p: vec3f, octaves: i32) -> f32 {
    var sums = vec2f(0.0);
    var place = p;
    var weight = 1.0;
    let count = clamp(octaves, 1, 12);
    given_turns += u32(count) + 1u;
    for (var octave = count; octave > 0; octave--) {
        sums += weight * vec2f(given_noise(place), 1.0);
        // Turned, so that the grids of the layers do not line up.
        place = mat3x3f(1.6, 1.2, 0.0, -0.96, 1.28, 1.2, 0.72, -0.96, 1.6) * place + 7.3;
        weight *= 0.5;
    }
    return sums.x / sums.y;
}

const given_STRIDES = vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);

fn given_stirred(bits: vec4u) -> vec4f {
    let first = (bits ^ (bits >> vec4u(16u)) ^ vec4u(0x2c1b3c6du)) * 0x7feb352du;
    let second = (first ^ (first >> vec4u(15u))) * 0x846ca68bu;
    return vec4f(vec4i(second >> vec4u(8u))) / 16777216.0;
}

fn given_row(row: u32) -> vec4f {
    return bitcast<vec4f>(given_rows[row]);
}

// All loops count, and the start of each too. Some drivers end them all in silence after 65,535 rounds.
var<private> given_turns: u32;

// Each turn of each of the user's loops starts with it.
fn given_takes_no_turn() -> bool {
    given_turns += 1u;
    return given_is_spent();
}

fn given_is_spent() -> bool {
    return given_turns > given_TURN_LIMIT;
}

fn given_is_probe() -> bool {
    return given_row(1u).x > 0.5;
}

// A pixel whose loops were cut short is magenta. In a probe, the others are black.
fn given_unless_spent(color: vec4f) -> vec4f {
    let sound = select(color, vec4f(0.0, 0.0, 0.0, 1.0), given_is_probe());
    return select(sound, vec4f(1.0, 0.0, 1.0, 1.0), given_is_spent());
}
