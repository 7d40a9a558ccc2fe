// Edges with a width. Where a line goes on, its two quads meet in a mitre, so no pixel is drawn twice.

// The cosine of the sharpest turn that gets a mitre.
const SHARPEST = -0.6;

// From an end to its corner on one side. `beyond` is the knot that the line goes on to.
fn around_end(given: Span, end: u32, side: f32, beyond: u32, matrix: mat4x4f) -> vec2f {
    var span = given;
    let half = side * half_width(span.radii[end]);
    if span.is_cut[end] {
        return left_of(span.direction) * half;
    }
    if beyond != NONE {
        let here = span.knots[end].at;
        let there = (matrix * vec4f(local_of(beyond), 1.0)).xyz;
        let way = pixel_of(projected(mix(there, here, cut_off(there, here)))) - span.pixels[end];
        let onward = way * (2.0 * f32(end) - 1.0) / max(length(way), 1e-4);
        let turn = dot(onward, span.direction);
        if turn > SHARPEST && min(length(way), span.length) > 1e-4 {
            return left_of(onward + span.direction) * half / (1.0 + turn);
        }
    }
    return around_cap(span, end, side);
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> Spot {
    let edge = record(vertex / 4u);
    let matrix = matrix_of(copy);
    var span = span_of(knot_of(edge.x, matrix), knot_of(edge.y, matrix), scale_of(matrix));
    if !span.is_seen {
        return nowhere();
    }
    let end = vertex & 1u;
    let side = 1.0 - f32(vertex & 2u);
    let first = around_end(span, 0u, side, edge.z, matrix);
    let second = around_end(span, 1u, side, edge.w, matrix);
    let aside = select(first, second, end == 1u) * before_crossing(span, first, second)[end];
    let slant = min(slant_of(span.knots[end].normal, span.knots[end].at), 3.0);
    return ribbon_spot(span, end, aside, half_width(span.radii[end]) * (1.0 + slant), copy);
}

fn spot_to_paint(spot: Spot) -> Spot {
    return stroked(spot, job.measures.z);
}
