// The walls of a shadow, as light in the air. `v` runs along them.

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> Spot {
    let matrix = matrix_of(copy);
    let wall = vertex / 4u % 3u;
    let prism = prism_of(vertex / 12u, wall, matrix);
    if !prism.is_there {
        return nowhere();
    }
    var knot = knot_of(record(vertex / 12u * 2u)[corner_of_wall(prism, wall, vertex)], matrix);
    let away = -unit(towards_source(knot.at));
    knot.uv.y = f32(vertex & 1u);
    knot.at += away * knot.uv.y * job.measures.x * scale_of(matrix);
    knot.normal = unit(knot.outward - away * dot(knot.outward, away));
    // Where both sides cast, each wall is there twice.
    knot.color.a *= select(1.0, 0.5, closure() == 0.0 && neighbour_of(vertex / 12u, wall, matrix) != NONE);
    return spot_at(knot, projected(knot.at), copy);
}

// The line of sight runs through as much of a round shaft as its wall faces the eye.
fn spot_to_paint(spot: Spot) -> Spot {
    let along = saturate(spot.uv.y);
    let thickness = dot(unit(spot.normal), towards_eye(spot.at));
    return covering(spot, smoothstep(0.0, 0.08, along) * (1.0 - along) * (1.0 - along) * thickness * thickness);
}
