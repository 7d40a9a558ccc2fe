// A round line along each contour.

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> Spot {
    let matrix = matrix_of(copy);
    let contour = contour_of(vertex / 4u, matrix, job.measures.z, job.measures.w > 0.5);
    if !contour.is_there {
        return nowhere();
    }
    var span = span_of(contour.a, contour.b, scale_of(matrix));
    if !span.is_seen {
        return nowhere();
    }
    let end = vertex & 1u;
    // Its inner half must lie in front of the surface, which bulges towards the eye.
    let half = half_width(span.radii[end]);
    let bend = contour.bend / (pixel_height() * span.positions[end].w);
    let pull = half * (1.0 + contour.slant) + sqrt(2.0 * bend * half) + 0.1 * bend;
    return ribbon_spot(span, end, around_cap(span, end, 1.0 - f32(vertex & 2u)), pull, copy);
}

fn spot_to_paint(spot: Spot) -> Spot {
    return stroked(spot, 0.0);
}
