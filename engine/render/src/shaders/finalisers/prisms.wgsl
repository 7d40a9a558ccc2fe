// Each triangle casts a prism away from the light. The walls between two that the light sees from
// the same side are left out, so what remains is closed around the shadow of any mesh.

struct Prism {
    // In the world.
    corners: mat3x3f,
    // Whether the light sees them run anticlockwise.
    is_lit: bool,
    is_there: bool,
}

fn towards_source(at: vec3f) -> vec3f {
    return job.source.xyz - at * job.source.w;
}

// Parts 0 to 2 are its walls, and the others its caps.
fn prism_of(triangle: u32, part: u32, matrix: mat4x4f) -> Prism {
    var prism: Prism;
    if !casts(triangle, matrix) {
        return prism;
    }
    // One piece of code judges both triangles, so that neighbours never disagree about each other.
    var judged = triangle;
    for (var turn = 0u; turn < 2u && judged != NONE; turn++) {
        let local = corners_of(judged, matrix);
        let a = (matrix * vec4f(local[0], 1.0)).xyz;
        let b = (matrix * vec4f(local[1], 1.0)).xyz;
        let c = (matrix * vec4f(local[2], 1.0)).xyz;
        let is_lit = dot(cross(b - a, c - a), towards_source(a)) > 0.0;
        judged = NONE;
        if turn == 1u {
            prism.is_there = is_lit != prism.is_lit;
        } else {
            let is_casting = closure() == 0.0 || is_lit == (closure() * hand_of(matrix) < 0.0);
            prism = Prism(mat3x3f(a, b, c), is_lit, is_casting);
            if is_casting && part < 3u {
                judged = neighbour_of(triangle, part, matrix);
            }
        }
    }
    return prism;
}

// Which corner of its triangle a vertex of a wall stands on. The odd vertices are its far end.
fn corner_of_wall(prism: Prism, wall: u32, vertex: u32) -> u32 {
    return (wall + u32(((vertex & 2u) == 0u) == prism.is_lit)) % 3u;
}
