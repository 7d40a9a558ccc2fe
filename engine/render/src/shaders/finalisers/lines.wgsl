// Edges that are one pixel wide.

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> Spot {
    var knot = knot_of(record(vertex / 2u)[vertex & 1u], matrix_of(copy));
    let position = pulled(projected(knot.at), 1.0 + slant_of(knot.normal, knot.at));
    // A wire has no normal of its own.
    knot.normal = select(knot.normal, towards_eye(knot.at), dot(knot.normal, knot.normal) < 0.5);
    return spot_at(knot, position, copy);
}

fn spot_to_paint(spot: Spot) -> Spot {
    return spot;
}
