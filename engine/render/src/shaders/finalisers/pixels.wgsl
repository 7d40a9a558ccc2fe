// Pixels and depths, for the finalisers.

// Stands in a list for what is not there.
const NONE = 0xffffffffu;
const IS_SOLID = BLEND <= CUTOUT;
// Where the vertices go of what is not drawn.
const OFF_SCREEN = vec4f(2.0, 2.0, 0.0, 1.0);

fn nowhere() -> Spot {
    var spot: Spot;
    spot.position = OFF_SCREEN;
    return spot;
}

// How many metres high a pixel is where `w` is 1.
fn pixel_height() -> f32 {
    return 2.0 / (view.projection[1].y * view.size.y);
}

// The least that a matrix stretches by, which keeps widths within the bounds of their model.
fn scale_of(matrix: mat4x4f) -> f32 {
    let x = matrix[0].xyz;
    let y = matrix[1].xyz;
    let z = matrix[2].xyz;
    let squares = min(vec3f(dot(x, x), dot(y, y), dot(z, z)), x * x + y * y + z * z);
    return sqrt(min(min(squares.x, squares.y), squares.z));
}

// How many pixels the finaliser reaches from a position.
fn reach_at(position: vec4f, scale: f32) -> f32 {
    return job.measures.x * scale / (pixel_height() * position.w) + job.measures.y;
}

// The same place on the screen, with a depth as if it were so many pixels nearer.
fn pulled(position: vec4f, pixels: f32) -> vec4f {
    let share = pixels * pixel_height();
    let shift = select(share * view.projection[2].z, min(share, 1.0) * view.projection[3].z, view.perspective > 0.5);
    // Rounding must not undo it, and it must not cross the near plane.
    let depth = position.z + shift + sign(pixels) * 1e-6 * abs(position.z);
    return vec4f(position.xy, select(depth, min(depth, position.w), position.z <= position.w), position.w);
}

// The same for what faces the eye. For a light it gives way instead, so as not to shade itself.
fn in_front(position: vec4f, pixels: f32) -> vec4f {
    return pulled(position, select(pixels, -1.1 * pixels, OUTPUT == TO_DEPTH));
}

// How much nearer a face comes for each step across the screen.
fn slant_of(normal: vec3f, at: vec3f) -> f32 {
    let facing = dot(normal, towards_eye(at));
    return min(sqrt(saturate(dot(normal, normal) - facing * facing)) / max(abs(facing), 1e-3), 6.0);
}

// How much of a pixel a line or a disc covers, at some pixels from its middle.
fn coverage_of(away: f32, radius: f32, softness: f32) -> f32 {
    let share = away / (radius + 0.5);
    return saturate(radius + 0.5 - away) * pow(max(1.0 - share * share, 1e-6), 4.0 * softness);
}

// A spot that covers only a share of its pixel.
fn covering(spot: Spot, share: f32) -> Spot {
    if (IS_SOLID && share < 0.5) || share <= 0.0 {
        discard;
    }
    var covered = spot;
    covered.color.a *= select(share, 1.0, IS_SOLID);
    return covered;
}

// The normal of a ball or a tube, at a place on the screen that is 1 from its middle at its edge.
fn rounded(aside: vec2f, at: vec3f) -> vec3f {
    let across = (view.from_eye * vec4f(aside, 0.0, 0.0)).xyz;
    return unit(across + towards_eye(at) * sqrt(saturate(1.0 - dot(aside, aside))));
}
