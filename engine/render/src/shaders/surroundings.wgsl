// What is all around a scene, and the air in it.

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
    // The first of its shadow maps, and how many it has.
    maps: vec2u,
}

struct Daylight {
    zenith: vec3f,
    haze: f32,
    horizon: vec3f,
    clouds: f32,
    glow: vec3f,
    night: f32,
    power: vec3f,
    direction: vec3f,
    // The cosine and the sine of the turn from the sky to its clouds.
    cloud_turn: vec2f,
    drift: f32,
    seed: f32,
}

struct Surroundings {
    // From the panorama's directions to the world's.
    turn: mat3x3f,
    power: vec3f,
    // How many of the sharpest levels its cube lacks.
    skipped: f32,
    backdrop: vec3f,
    fog_level: f32,
    fog_color: vec3f,
    fog_from_sky: f32,
    fog_up: vec3f,
    // What multiplies the cube, which may be of a slightly different sky.
    cube_power: vec4f,
    fog_density: f32,
    fog_thinning: f32,
    // How many of the shadow maps, from the first, are those of suns.
    sun_maps: u32,
    sun: Lamp,
    sky: Daylight,
}

@group(0) @binding(1) var<uniform> surroundings: Surroundings;
// Each level is the panorama as a rougher face mirrors it. The last is what a matte face shows.
@group(0) @binding(2) var surroundings_cube: texture_cube<f32>;
@group(0) @binding(3) var surroundings_sampler: sampler;

const ROUGHEST_LEVEL = 5.0;

// The light from around a direction, as a face of some roughness gathers it.
fn from_around(direction: vec3f, roughness: f32) -> vec3f {
    if !HAS_PANORAMA {
        return surroundings.power;
    }
    let level = max(ROUGHEST_LEVEL * pow(max(roughness, 1e-6), 2.0 / 3.0) - surroundings.skipped, 0.0);
    let own = direction * surroundings.turn;
    return textureSampleLevel(surroundings_cube, surroundings_sampler, own, level).rgb * surroundings.cube_power.rgb;
}

// The mean density of the fog on a straight way between two heights.
fn fog_between(heights: vec2f) -> f32 {
    let depths = (surroundings.fog_level - heights) * surroundings.fog_thinning;
    let ends = exp(min(depths, vec2f(40.0)));
    let change = abs(depths.x - depths.y);
    let mean = select(abs(ends.x - ends.y) / max(change, 0.01), 0.5 * (ends.x + ends.y), change < 0.01);
    return surroundings.fog_density * select(mean, ends.x, min(depths.x, depths.y) > 30.0);
}

// The light that fog of an optical depth adds in a direction, and the share that it lets through.
fn fog_towards(direction: vec3f, depth: f32) -> vec4f {
    var color = surroundings.fog_color;
    if HAS_FOG_FROM_SKY {
        let rise = dot(direction, surroundings.fog_up);
        let level = direction + surroundings.fog_up * (0.05 + 0.3 * max(rise, 0.0) - rise);
        color = mix(color, from_around(level, 0.25), surroundings.fog_from_sky);
    }
    let left = exp(-min(depth, 80.0));
    return vec4f(color * (1.0 - left), left);
}

// The light that the air adds between a point and the eye, and the share that it lets through.
fn through_air(at: vec3f) -> vec4f {
    if !HAS_FOG {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    let back = mix(view.from_eye[2].xyz * depth_of(at), eye_position() - at, view.perspective);
    return fog_towards(unit(-back), length(back) * fog_between(surroundings.fog_up * mat2x3f(at, at + back)));
}
