// The light that a point sends to the eye, and the air between them.

struct Lamp {
    position: vec3f,
    // One over its range.
    reach: f32,
    power: vec3f,
    falloff: f32,
    direction: vec3f,
    is_sun: f32,
    // A cosine from its axis times the first, plus the second, is 0 at its edge and 1 within.
    cone: vec2f,
}

struct Surroundings {
    light: vec3f,
    fog: vec4f,
}

@group(0) @binding(1) var<uniform> lamps: array<Lamp, 128>;
@group(0) @binding(2) var<uniform> surroundings: Surroundings;

// What all but metals reflect when they are seen head-on.
const REFLECTANCE = 0.04;

// GGX with Smith's correlated masking, times pi.
fn highlight(spread: f32, halfway: f32, lit: f32, facing: f32) -> f32 {
    let square = spread * spread;
    let peak = halfway * halfway * (square - 1.0) + 1.0;
    let cosines = vec2f(facing, lit);
    let masking = sqrt(max(cosines * cosines * (1.0 - square) + square, vec2f(0.0)));
    return 0.5 * square / (peak * peak * dot(cosines.yx, masking));
}

fn from_lamp(number: u32, point: Point, at: vec3f, to_eye: vec3f) -> vec3f {
    let lamp = lamps[number];
    let way = lamp.position - at;
    let square = max(dot(way, way), 1e-8);
    let to_lamp = select(way * inverseSqrt(square), -lamp.direction, lamp.is_sun > 0.5);
    let share = square * lamp.reach * lamp.reach;
    let cone = saturate(dot(-to_lamp, lamp.direction) * lamp.cone.x + lamp.cone.y);
    let fading = saturate(1.0 - share * share) * pow(square, -0.5 * lamp.falloff) * cone * cone;
    let lit = saturate(dot(point.normal, to_lamp));
    let halfway = unit(to_lamp + to_eye);
    let facing = clamp(dot(point.normal, to_eye), 0.02, 1.0);
    let slant = 1.0 - saturate(dot(halfway, to_eye));
    let head_on = mix(vec3f(REFLECTANCE), point.color.rgb, point.metallic);
    let fresnel = mix(head_on, vec3f(1.0), slant * slant * slant * slant * slant);
    let spread = max(point.roughness * point.roughness, 0.002);
    let shine = highlight(spread, saturate(dot(point.normal, halfway)), lit, facing);
    let matte = point.color.rgb * (1.0 - point.metallic);
    return mix(matte, vec3f(shine), fresnel) * lamp.power * lit * select(fading, 1.0, lamp.is_sun > 0.5);
}

fn lit(point: Point, at: vec3f) -> vec3f {
    let to_eye = towards_eye(at);
    var light = vec3f(0.0);
    for (var word = 0u; word < 4u; word++) {
        for (var bits = job.lights[word]; bits != 0u; bits &= bits - 1u) {
            light += from_lamp(32u * word + firstTrailingBit(bits), point, at, to_eye);
        }
    }
    if IS_WHOLE {
        light += point.emission + point.color.rgb * surroundings.light * point.occlusion;
    }
    return light;
}

// The light that the air adds between a point and the eye, and the share that it lets through.
fn through_air(at: vec3f) -> vec4f {
    let left = exp(-surroundings.fog.a * distance(at, eye_position()));
    return vec4f(surroundings.fog.rgb * (1.0 - left), left);
}
