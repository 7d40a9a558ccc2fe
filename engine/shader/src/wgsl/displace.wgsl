// After the time, row 0 has the furthest that a vertex may go.

fn given_displaced(position: vec3f, normal: vec3f, uv: vec2f) -> vec3f {
    given_turns = 0u;
    let way = user_displace(given_Vertex(position, normal, uv)) - position;
    return position + way * min(1.0, given_row(0u).y / max(length(way), 1e-20));
}

// The new normal follows from where two points beside the vertex go.
fn moved(position: vec3f, normal: vec3f, uv: vec2f) -> mat2x3f {
    given_begin(view.size);
    let width = 0.002 * max(length(position), 0.1);
    let right = unit(cross(normal, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.7)));
    let middle = given_displaced(position, normal, uv);
    let along = given_displaced(position + width * right, normal, uv) - middle;
    let across = given_displaced(position + width * cross(normal, right), normal, uv) - middle;
    return mat2x3f(middle, unit(cross(along / width, across / width)));
}

fn paint(spot: Spot, is_front: bool) -> Painted {
    given_begin(view.size);
    // Only a pixel can tell a probe that the loops of a vertex do not end.
    if given_is_probe() {
        _ = given_displaced(spot.local, spot.normal, spot.uv);
        given_turns = select(0u, given_turns, given_is_spent());
    }
    return Painted(given_shaded(point_of(spot, is_front), spot), spot.at);
}
