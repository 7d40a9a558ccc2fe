// Physically based shading in a studio of two lamps and six soft boxes, in linear light.
// A matte surface that faces the main lamp shows a little more than its own colour.

const KEY_LIGHT = vec3f(1.1, 1.06, 0.99);
const FILL = vec3f(0.9, 0.1, 0.424);
const FILL_LIGHT = vec3f(0.12, 0.125, 0.14);
// How much rougher the lamp's width makes a highlight look.
const LAMP_WIDTH = 0.045;
const FROM_BELOW = vec3f(0.1, 0.085, 0.07);
const FROM_ABOVE = vec3f(0.24, 0.25, 0.27);
// How much of the light in a shadow comes from the mesh itself, and has its colour.
const BOUNCE = 0.45;
// The soft boxes are mirrored as if the eye were this many times nearer, so that they sweep
// across a flat face and do not fill it with one colour.
const NEARNESS = 3.0;
// What all but metals reflect when they are seen head-on.
const REFLECTANCE = 0.04;
// Light up to this is shown as it is.
const SHOULDER = 0.7;

struct Point {
    color: vec3f,
    emission: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    roughness: f32,
    metallic: f32,
    occlusion: f32,
}

// GGX with Smith's correlated masking, times pi.
fn highlight(spread: f32, halfway: f32, lit: f32, facing: f32) -> f32 {
    let square = spread * spread;
    let peak = halfway * halfway * (square - 1.0) + 1.0;
    let cosines = vec2f(facing, lit);
    let masking = sqrt(max(cosines * cosines * (1.0 - square) + square, vec2f(0.0)));
    return 0.5 * square / (peak * peak * dot(cosines.yx, masking));
}

// A band from -half to half. Blurring spreads the same light more widely.
fn band(at: vec2f, half: vec2f, blur: f32) -> vec2f {
    let edge = vec2f(blur);
    return smoothstep(-edge, edge, half - at) + smoothstep(-edge, edge, half + at) - 1.0;
}

// An upright rectangle with half of its width and height, which is brightest along its top.
fn soft_box(direction: vec3f, blur: f32, towards: vec3f, half: vec2f) -> f32 {
    let right = normalize(vec3f(towards.z, 0.0, -towards.x));
    let seen = direction * mat3x3f(right, cross(towards, right), towards);
    let at = seen.xy * inverseSqrt(max(0.5 + 0.5 * seen.z, 1e-3));
    let inside = band(at, half, blur);
    let ahead = saturate(2.0 + 2.0 * seen.z);
    return ahead * inside.x * inside.y * max(1.0 + 0.75 * at.y / (half.y + blur), 0.0);
}

// Metal reads as such by bright shapes with dark between them, so the boxes stand all around. The
// upright faces of a mesh that is seen from above mirror the low ones.
fn surroundings(direction: vec3f, spread: f32) -> vec3f {
    let blur = 1.8 * spread + 0.03;
    let floor = vec3f(0.2, 0.175, 0.15) * (1.0 - 0.6 * direction.y);
    let sky = vec3f(0.2, 0.22, 0.26) * (0.5 + 1.6 * saturate(direction.y));
    return mix(floor, sky, smoothstep(-blur, blur, direction.y + 0.1))
        + soft_box(direction, blur, vec3f(-0.5, 0.55, 0.669), vec2f(0.42, 0.3)) * vec3f(2.2, 2.1, 2.0)
        + soft_box(direction, blur, vec3f(0.83, 0.2, 0.521), vec2f(0.13, 0.62)) * vec3f(1.7, 1.85, 2.1)
        + soft_box(direction, blur, vec3f(0.1, 0.87, -0.483), vec2f(0.8, 0.16)) * vec3f(1.1)
        + soft_box(direction, blur, vec3f(-0.8, -0.56, 0.215), vec2f(0.4, 0.3)) * vec3f(1.0, 0.9, 0.78)
        + soft_box(direction, blur, vec3f(0.0, -0.2, 0.98), vec2f(0.5, 0.2)) * vec3f(0.55, 0.52, 0.48)
        + soft_box(direction, blur, vec3f(0.75, -0.5, -0.433), vec2f(0.3, 0.25)) * vec3f(0.45, 0.48, 0.55);
}

// Karis's fit to the integral over the lobe.
fn reflected_share(head_on: vec3f, roughness: f32, facing: f32) -> vec3f {
    let gloss = 1.0 - roughness;
    let edge = min(gloss * gloss, exp2(-9.28 * facing)) * gloss + 0.0425 - 0.0275 * roughness;
    return head_on * (1.04 - 0.572 * roughness - 1.04 * edge)
        + max(1.04 * edge + 0.022 * roughness - 0.04, 0.0);
}

fn brightest(light: vec3f) -> f32 {
    return max(max(light.r, light.g), light.b);
}

// Keeps the hue. What is very bright turns white.
fn tone_mapped(light: vec3f) -> vec3f {
    let peak = max(brightest(light), SHOULDER);
    let room = 1.0 - SHOULDER;
    let squeezed = 1.0 - room * room / (peak - SHOULDER + room);
    let whiteness = 1.0 - 1.0 / (0.15 * (peak - squeezed) + 1.0);
    return mix(light * (squeezed / peak), vec3f(squeezed), whiteness);
}

// A glow keeps its hue however strong it is, and whitens where it faces the eye.
fn glow(emission: vec3f, facing: f32) -> vec3f {
    let excess = max(brightest(emission), 1.0);
    return mix(emission / excess, vec3f(1.0), (1.0 - 1.0 / excess) * pow(facing, 3.0));
}

fn srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, 12.92 * light, light <= vec3f(0.0031308));
}

// The sRGB colour of a point that sees a share of the main lamp.
fn shade(point: Point, share: f32) -> vec3f {
    let halfway = normalize(frame.to_lamp + point.to_eye);
    let lit = saturate(dot(point.normal, frame.to_lamp));
    let facing = clamp(dot(point.normal, point.to_eye), 0.02, 1.0);
    let spread = point.roughness * point.roughness;
    let matte = point.color * (1.0 - point.metallic);
    let head_on = mix(vec3f(REFLECTANCE), point.color, point.metallic);
    let slant = 1.0 - saturate(dot(halfway, point.to_eye));
    let fresnel = mix(head_on, vec3f(1.0), slant * slant * slant * slant * slant);

    let shine = highlight(spread + LAMP_WIDTH, saturate(dot(point.normal, halfway)), lit, facing);
    let falling = KEY_LIGHT * lit * share * mix(0.6, 1.0, point.occlusion);
    // The lamp's soft box is mirrored too, so a wide highlight would burn a flat face out.
    let dimmed = shine / (1.0 + 3.5 * shine * spread * point.metallic);
    let direct = mix(matte, vec3f(dimmed), fresnel) * falling;
    let ambient = mix(FROM_BELOW, FROM_ABOVE, 0.5 * point.normal.y + 0.5)
        + FILL_LIGHT * saturate(dot(point.normal, FILL));
    let sight = normalize(point.to_eye * vec3f(NEARNESS, NEARNESS, 1.0));
    let mirrored = surroundings(reflect(-sight, point.normal), spread);
    // What is dim in a metal has been mirrored twice, which keeps dark gold from turning olive.
    let hue = point.color / max(brightest(point.color), 1e-4);
    let twice = mix(vec3f(1.0), hue, 0.55 * point.metallic * saturate(1.0 - mirrored.g));
    let around = matte * ambient / (1.0 - BOUNCE * min(matte, vec3f(1.0)))
        + mirrored * twice * reflected_share(head_on, point.roughness, facing);
    // A glow outshines what the surface reflects, which would make it pale.
    let rest = 1.0 - saturate(brightest(point.emission));
    let reflected = tone_mapped(direct + around * point.occlusion);
    return srgb(saturate(glow(point.emission, facing) + reflected * rest));
}

