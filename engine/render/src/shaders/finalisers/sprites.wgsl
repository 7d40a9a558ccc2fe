// A square at each knot, which faces the eye. `tangent.x` carries its radius in pixels.

// A smaller one would flicker, so it gets fainter instead.
const LEAST_RADIUS = 0.75;
// Room for a smooth edge.
const FRINGE = select(0.0, 0.5, IS_ROUND);

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> Spot {
    let matrix = matrix_of(copy);
    var knot = knot_of(record(vertex / 4u).x, matrix);
    if depth_of(knot.at) < view.near {
        return nowhere();
    }
    let middle = projected(knot.at);
    let wanted = reach_at(middle, scale_of(matrix));
    let radius = max(wanted, LEAST_RADIUS);
    let corner = 2.0 * vec2f(vec2u(vertex & 1u, (vertex >> 1u) & 1u)) - 1.0;
    let aside = corner * vec2f(1.0, -1.0) * (radius + FRINGE) * middle.w;
    // It lies in front of the faces around its vertex.
    let position = in_front(middle, radius * (1.0 + min(slant_of(knot.normal, knot.at), 1.0)));
    knot.at += (view.from_eye * vec4f(aside * pixel_height(), 0.0, 0.0)).xyz;
    knot.uv = 0.5 + 0.5 * corner * (radius + FRINGE) / radius;
    knot.color.a *= select(wanted * wanted / (radius * radius), 1.0, IS_SOLID);
    var spot = spot_at(knot, position + vec4f(2.0 * aside / view.size, 0.0, 0.0), copy);
    spot.tangent.x = radius;
    return spot;
}

fn spot_to_paint(spot: Spot) -> Spot {
    let aside = (2.0 * spot.uv - 1.0) * vec2f(1.0, -1.0);
    var sprite = spot;
    sprite.normal = rounded(select(vec2f(0.0), aside, IS_ROUND), spot.at);
    sprite.tangent = vec4f(0.0);
    if !IS_ROUND {
        return sprite;
    }
    let softness = select(job.measures.z, 0.0, IS_SOLID);
    return covering(sprite, coverage_of(length(aside) * spot.tangent.x, spot.tangent.x, softness));
}
