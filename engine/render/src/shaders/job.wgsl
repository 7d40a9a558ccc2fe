// Where one paint job stands, and how its colours reach the target.

// What BLEND may be.
const OPAQUE = 0;
const CUTOUT = 1;
const ALPHA = 2;
const ADD = 3;
const SUBTRACT = 4;
const MULTIPLY = 5;
const SCREEN = 6;

struct Job {
    outer: mat4x4f,
    inner: mat4x4f,
    tint: vec4f,
    // One bit for each lamp.
    lights: vec4u,
    // Where the rays of the first come from: a lamp's place and 1, or the way to a sun and 0.
    source: vec4f,
    // How far the finaliser reaches, in metres and in pixels, and two numbers of its own.
    measures: vec4f,
    // Where a landscape is finest.
    focus: vec4f,
    // The left and top of the viewport in its target.
    corner: vec2f,
}

@group(1) @binding(0) var<uniform> job: Job;

struct Copy {
    @location(8) x: vec4f,
    @location(9) y: vec4f,
    @location(10) z: vec4f,
    @location(11) tint: vec4f,
}

// What a vertex stage hands on. All but `local` is in the world's space.
struct Spot {
    @builtin(position) @invariant position: vec4f,
    @location(0) at: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    // Zeros leave it to the fragment stage to find one.
    @location(4) tangent: vec4f,
    @location(5) local: vec3f,
    // That of its model and its copy, which `color` holds together with that of its vertices.
    @location(6) tint: vec3f,
}

// What a pass makes of a pixel.
struct Painted {
    // Light, with straight alpha.
    color: vec4f,
    at: vec3f,
}

// From the model's space to the world's.
fn matrix_of(copy: Copy) -> mat4x4f {
    if !HAS_COPIES {
        return job.outer;
    }
    return job.outer * transpose(mat4x4f(copy.x, copy.y, copy.z, vec4f(0.0, 0.0, 0.0, 1.0))) * job.inner;
}

fn tint_of(copy: Copy) -> vec4f {
    return job.tint * select(vec4f(1.0), copy.tint, HAS_COPIES);
}

// -1 for a mirror.
fn hand_of(matrix: mat4x4f) -> f32 {
    return select(-1.0, 1.0, dot(matrix[0].xyz, cross(matrix[1].xyz, matrix[2].xyz)) >= 0.0);
}

fn turned_normal(matrix: mat4x4f, normal: vec3f) -> vec3f {
    let x = matrix[0].xyz;
    let y = matrix[1].xyz;
    let z = matrix[2].xyz;
    return unit(mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * normal) * hand_of(matrix);
}

// A colour with straight alpha as the blend state wants it.
fn blended(color: vec4f) -> vec4f {
    let alpha = saturate(color.a);
    if BLEND == OPAQUE || BLEND == CUTOUT {
        return vec4f(color.rgb, f32(IS_WHOLE));
    }
    if BLEND == MULTIPLY {
        return vec4f(mix(vec3f(1.0), color.rgb, alpha), 0.0);
    }
    if BLEND == SCREEN {
        return vec4f(saturate(color.rgb * alpha), 0.0);
    }
    return vec4f(color.rgb * alpha, select(0.0, alpha, BLEND == ALPHA));
}

fn finish(painted: Painted) -> vec4f {
    if OUTPUT == TO_DISTANCES || OUTPUT == TO_DEPTH {
        return seen_at(depth_of(painted.at));
    }
    // Fog covers what covers, and only dims what is added.
    let air = through_air(painted.at);
    let covers = BLEND <= ALPHA && IS_WHOLE;
    let haze = select(select(vec3f(0.0), vec3f(1.0 - air.a), BLEND == MULTIPLY), air.rgb, covers);
    // No NaN passes, since a blur would spread it.
    let clean = select(vec3f(0.0), min(painted.color.rgb, vec3f(BRIGHTEST)), painted.color.rgb > vec3f(0.0));
    let light = clean * air.a + haze;
    if OUTPUT == TO_SCREEN {
        return blended(vec4f(srgb_of(toned_by(CURVE, light)), painted.color.a));
    }
    return blended(vec4f(light, painted.color.a));
}

// The same for a colour that is meant for the screen as it is, at the depth of its fragment.
fn finish_shown(color: vec4f, depth: f32) -> vec4f {
    if OUTPUT == TO_DISTANCES || OUTPUT == TO_DEPTH {
        let p = view.projection;
        return seen_at(select(p[3].z - depth, p[3].z, view.perspective > 0.5) / (p[2].z + depth * view.perspective));
    }
    let shown = saturate(color);
    if OUTPUT == TO_SCREEN {
        return blended(shown);
    }
    // Undoing the curve for what is seen through would let its white drown all that is behind.
    let light = light_of(shown.rgb);
    let exposed = select(light / max(view.gain, 1e-4), light, BLEND >= MULTIPLY);
    return blended(vec4f(select(exposed, min(untoned(light), vec3f(BRIGHTEST)), BLEND <= CUTOUT), shown.a));
}
