// The light that a point sends to the eye.

@group(0) @binding(4) var<uniform> lamps: array<Lamp, 128>;

// What all but metals reflect when they are seen head-on.
const REFLECTANCE = 0.04;
// No lamp is a true point, and a highlight that is smaller or brighter than this would only flicker.
const LEAST_SPREAD = 0.01;
const BRIGHTEST_HIGHLIGHT = 60.0;

// What all lights need to know of a point.
struct Reflector {
    to_eye: vec3f,
    facing: f32,
    head_on: vec3f,
    matte: vec3f,
    // The shares of even light that it mirrors at once, and after bouncing between its facets.
    once: vec3f,
    bounced: vec3f,
}

fn reflector_of(point: Point, at: vec3f) -> Reflector {
    let to_eye = towards_eye(at);
    let facing = clamp(dot(point.normal, to_eye), 0.02, 1.0);
    let head_on = mix(vec3f(REFLECTANCE), saturate(point.color.rgb), point.metallic);
    // Karis's fit to the integral over the lobe, and Fdez-Agüera's sum of the bounces.
    let gloss = 1.0 - point.roughness;
    let edge = 1.04 * (min(gloss * gloss, exp2(-9.28 * facing)) * gloss + 0.0425 - 0.0275 * point.roughness);
    let lost = 0.55 * point.roughness;
    let rim = clamp(edge + 0.022 * point.roughness - 0.04, 0.0, 1.0 - lost);
    let once = head_on * (1.0 - lost - rim) + rim;
    let mean = head_on + (1.0 - head_on) / 21.0;
    let bounced = once * mean * lost / (1.0 - mean * lost);
    return Reflector(to_eye, facing, head_on, point.color.rgb * (1.0 - point.metallic), once, bounced);
}

// GGX with Smith's correlated masking, times pi.
fn highlight(spread: f32, halfway: f32, lit: f32, facing: f32) -> f32 {
    let square = spread * spread;
    let peak = halfway * halfway * (square - 1.0) + 1.0;
    let cosines = vec2f(facing, lit);
    let masking = sqrt(max(cosines * cosines * (1.0 - square) + square, vec2f(0.0)));
    return 0.5 * square / (peak * peak * dot(cosines.yx, masking));
}

fn from_lamp(lamp: Lamp, point: Point, it: Reflector, at: vec3f, may_have_maps: bool) -> vec3f {
    var to_lamp = -lamp.direction;
    var falling = 1.0;
    if HAS_LAMPS && lamp.is_sun < 0.5 {
        let way = lamp.position - at;
        let square = max(dot(way, way), 1e-8);
        to_lamp = way * inverseSqrt(square);
        let share = min(square * lamp.reach * lamp.reach, 1.0);
        let cone = saturate(dot(-to_lamp, lamp.direction) * lamp.cone.x + lamp.cone.y);
        falling = (1.0 - share * share) * pow(square, -0.5 * lamp.falloff) * cone * cone;
    }
    let lit = saturate(dot(point.normal, to_lamp));
    // Bumps catch no light from behind their face.
    falling *= lit * saturate(1.0 + 6.0 * dot(point.level, to_lamp));
    if (HAS_SUN_MAPS || HAS_LAMP_MAPS) && may_have_maps && lamp.maps.y > 0u && falling > 0.0 {
        falling *= unshadowed(lamp, at, point.level, to_lamp);
    }
    let halfway = unit(to_lamp + it.to_eye);
    let slant = 1.0 - saturate(dot(halfway, it.to_eye));
    let fresnel = mix(it.head_on, vec3f(1.0), slant * slant * slant * slant * slant);
    let spread = max(point.roughness * point.roughness, LEAST_SPREAD);
    let shine = highlight(spread, saturate(dot(point.normal, halfway)), lit, it.facing);
    let mirrored = fresnel * min(shine, BRIGHTEST_HIGHLIGHT / brightest(fresnel + 1e-4));
    return (it.matte * (1.0 - fresnel) + mirrored * (1.0 + it.bounced / max(it.once, vec3f(1e-4)))) * lamp.power * falling;
}

fn from_environment(point: Point, it: Reflector) -> vec3f {
    let spread = point.roughness * point.roughness;
    let mirrored = reflect(-it.to_eye, point.normal);
    // A rough face gathers from nearer to its normal, and no face from below itself.
    let sharp = from_around(mix(mirrored, point.normal, spread), point.roughness);
    let open = saturate(1.5 + 1.5 * dot(mirrored, point.level));
    let soft = it.bounced + it.matte * (1.0 - it.once - it.bounced);
    return (sharp * it.once * open + from_around(point.normal, 1.0) * soft) * point.occlusion;
}

fn lit(point: Point, at: vec3f) -> vec3f {
    let it = reflector_of(point, at);
    var light = vec3f(0.0);
    // A software adapter fetches a lamp for each pixel apart, unless its number is a constant.
    if FIXED_LAMPS > 0u {
        light += from_lamp(lamps[0], point, it, at, false) * f32(job.lights.x & 1u);
    }
    if FIXED_LAMPS > 1u {
        light += from_lamp(lamps[1], point, it, at, false) * f32((job.lights.x >> 1u) & 1u);
    }
    for (var word = 0u; word < LAMP_WORDS; word++) {
        for (var bits = job.lights[word] & if_drawn; bits != 0u; bits &= bits - 1u) {
            light += from_lamp(lamps[32u * word + firstTrailingBit(bits)], point, it, at, true);
        }
    }
    if IS_WHOLE {
        light += point.emission;
        if HAS_ENVIRONMENT {
            light += from_environment(point, it);
        }
        if HAS_OWN_SUN {
            light += from_lamp(surroundings.sun, point, it, at, false) * point.occlusion;
        }
    }
    return light;
}

// A normal that turns much within a pixel counts as roughness, or its highlights would sparkle.
fn steadied(point: Point) -> Point {
    let across = dpdx(point.normal);
    let down = dpdy(point.normal);
    let spread = point.roughness * point.roughness;
    var steady = point;
    steady.roughness = sqrt(sqrt(saturate(spread * spread + min(0.15 * (dot(across, across) + dot(down, down)), 0.08))));
    return steady;
}
