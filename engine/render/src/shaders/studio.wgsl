// Physically based shading in a studio of two lamps and three soft boxes, in linear light.
// A matte surface that faces the main lamp shows a little more than its own colour.

const KEY_LIGHT = vec3f(1.1, 1.06, 0.99);
const FILL = vec3f(0.9, 0.1, 0.424);
const FILL_LIGHT = vec3f(0.11, 0.125, 0.16);
// How much rougher the lamp's width makes a highlight look.
const LAMP_WIDTH = 0.045;
const FROM_BELOW = vec3f(0.07, 0.065, 0.065);
const FROM_ABOVE = vec3f(0.24, 0.27, 0.32);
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

// Blurring spreads the same light over a larger disc.
fn soft_box(direction: vec3f, blur: f32, towards: vec3f, radius: f32) -> f32 {
    let edge = blur + 0.25 * radius;
    let inside = smoothstep(-edge, edge, radius - distance(direction, towards));
    return inside * radius * radius / (0.25 * blur * blur + radius * radius);
}

fn surroundings(direction: vec3f, spread: f32) -> vec3f {
    let blur = 1.8 * spread + 0.08;
    let sky = mix(0.22, 0.55, saturate(direction.y));
    return mix(0.08, sky, smoothstep(-blur, blur, direction.y + 0.25))
        + soft_box(direction, blur, vec3f(-0.2, 0.25, 0.947), 0.55) * vec3f(0.5)
        + soft_box(direction, blur, vec3f(0.93, 0.2, -0.308), 0.42) * vec3f(1.5, 1.7, 2.1)
        + soft_box(direction, blur, vec3f(-0.7, -0.5, -0.51), 0.45) * vec3f(0.7, 0.58, 0.46);
}

// Karis's fit to the integral over the lobe.
fn reflected_share(head_on: vec3f, roughness: f32, facing: f32) -> vec3f {
    let gloss = 1.0 - roughness;
    let edge = min(gloss * gloss, exp2(-9.28 * facing)) * gloss + 0.0425 - 0.0275 * roughness;
    return head_on * (1.04 - 0.572 * roughness - 1.04 * edge)
        + max(1.04 * edge + 0.022 * roughness - 0.04, 0.0);
}

// Keeps the hue. What is very bright turns white.
fn tone_mapped(light: vec3f) -> vec3f {
    let peak = max(max(light.r, light.g), max(light.b, SHOULDER));
    let room = 1.0 - SHOULDER;
    let squeezed = 1.0 - room * room / (peak - SHOULDER + room);
    let whiteness = 1.0 - 1.0 / (0.15 * (peak - squeezed) + 1.0);
    return mix(light * (squeezed / peak), vec3f(squeezed), whiteness);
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
    let direct = mix(matte, vec3f(shine), fresnel) * falling;
    let ambient = mix(FROM_BELOW, FROM_ABOVE, 0.5 * point.normal.y + 0.5)
        + FILL_LIGHT * saturate(dot(point.normal, FILL));
    let mirrored = surroundings(normalize(2.0 * facing * point.normal - point.to_eye), spread);
    let around = matte * ambient + mirrored * reflected_share(head_on, point.roughness, facing);
    // A glow outshines what the surface reflects, which would make it pale.
    let rest = 1.0 - saturate(max(max(point.emission.r, point.emission.g), point.emission.b));
    return srgb(saturate(point.emission + tone_mapped(direct + around * point.occlusion) * rest));
}

