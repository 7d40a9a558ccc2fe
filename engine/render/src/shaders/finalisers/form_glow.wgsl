// A fin that stands outwards from each contour. Neighbours share the ray between them, so the fins
// close up, and each pixel fades by its distance from the contour, so corners are round.

// Where a knot's way outwards leads on the screen.
fn ray_of(knot: Knot, position: vec4f) -> vec2f {
    let step = view.projection * view.to_eye * vec4f(knot.outward, 0.0);
    let way = (step.xy * position.w - position.xy * step.w) * view.size;
    return way * inverseSqrt(max(dot(way, way), 1e-30));
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> Spot {
    let matrix = matrix_of(copy);
    let contour = contour_of(vertex / 4u, matrix, -2.0, true);
    if !contour.is_there {
        return nowhere();
    }
    var span = span_of(contour.a, contour.b, scale_of(matrix));
    if !span.is_seen {
        return nowhere();
    }
    let end = vertex & 1u;
    if (vertex & 2u) == 0u {
        return ribbon_spot(span, end, vec2f(0.0), 0.0, copy);
    }
    let first = ray_of(span.knots[0], span.positions[0]);
    let second = ray_of(span.knots[1], span.positions[1]);
    // The fin's straight end must clear the round glow. With only two lengths to choose from,
    // neighbours mostly share their outer corner too, and no sample falls into both.
    let across = left_of(span.direction);
    let squareness = min(abs(vec2f(dot(first, across), dot(second, across))), vec2f(0.5 * length(first + second)));
    let whole = span.radii * select(vec2f(2.75), vec2f(1.25), squareness > vec2f(0.8));
    let reach = (whole * before_crossing(span, first * whole.x, second * whole.y))[end];
    // It leans towards the eye, so that a floor does not cut it off.
    return ribbon_spot(span, end, select(first, second, end == 1u) * reach, 1.5 * reach, copy);
}

fn spot_to_paint(spot: Spot) -> Spot {
    let off = off_line(spot);
    let left = 1.0 - length(off.xy) / max(off.z, 1e-6);
    var glow = spot;
    glow.normal = towards_eye(spot.at);
    glow.tangent = vec4f(0.0);
    return covering(glow, select(0.0, pow(max(left, 1e-6), job.measures.z), left > 0.0));
}
