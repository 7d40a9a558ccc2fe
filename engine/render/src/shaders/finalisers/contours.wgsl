// Where a mesh turns away from the eye. Across curved triangles that follows the normals, so it is
// a smooth line and not a zigzag of edges.

struct Contour {
    a: Knot,
    b: Knot,
    is_there: bool,
    // The radius of the surface that it lies on, in metres, and 0 at an edge.
    bend: f32,
    // How steeply the faces at an edge come towards the eye.
    slant: f32,
}

fn facing_of(knot: Knot) -> f32 {
    return dot(knot.normal, towards_eye(knot.at));
}

// The share of the way at which a value passes 0.
fn zero_between(a: f32, b: f32) -> f32 {
    return saturate(abs(a) / max(abs(a) + abs(b), 1e-20));
}

fn across_triangle(corners: vec3u, matrix: mat4x4f) -> Contour {
    var knots = array(knot_of(corners.x, matrix), knot_of(corners.y, matrix), knot_of(corners.z, matrix));
    let facings = vec3f(facing_of(knots[0]), facing_of(knots[1]), facing_of(knots[2]));
    let is_front = facings > vec3f(0.0);
    var contour: Contour;
    contour.is_there = any(is_front) && !all(is_front);
    if !contour.is_there {
        return contour;
    }
    let lone = select(select(0u, 1u, is_front.x == is_front.z), 2u, is_front.x == is_front.y);
    let b = (lone + 1u) % 3u;
    let c = (lone + 2u) % 3u;
    contour.a = between(knots[lone], knots[b], zero_between(facings[lone], facings[b]));
    contour.b = between(knots[lone], knots[c], zero_between(facings[lone], facings[c]));
    let lengths = vec2f(distance(knots[lone].at, knots[b].at), distance(knots[lone].at, knots[c].at));
    let bends = lengths / max(abs(vec2f(facings[b], facings[c]) - facings[lone]), vec2f(0.02));
    contour.bend = min(bends.x, bends.y);
    return contour;
}

// All of an edge counts if the cosine between its faces is less than `crease`.
fn along_edge(edge: vec4u, matrix: mat4x4f, crease: f32) -> Contour {
    var a = knot_of(edge.x, matrix);
    var b = knot_of(edge.y, matrix);
    var c = knot_of(edge.z, matrix);
    var d = knot_of(edge.w, matrix);
    if IS_DISPLACED {
        let other = unit(cross(d.at - a.at, b.at - a.at));
        a.normal = unit(cross(b.at - a.at, c.at - a.at));
        b.normal = a.normal;
        c = a;
        d = b;
        c.normal = other;
        d.normal = other;
    }
    let facings = vec4f(facing_of(a), facing_of(b), facing_of(c), facing_of(d));
    let is_front = facings > vec4f(0.0);
    let is_crease = max(dot(a.normal, c.normal), dot(b.normal, d.normal)) < crease;
    let turns = (is_front.xy != is_front.zw) | vec2(is_crease);
    let changing = select(facings.zw, facings.xy, is_front.x != is_front.y);
    let share = zero_between(changing.x, changing.y);
    let slants = vec2f(slant_of(a.normal, a.at), slant_of(c.normal, c.at)) * vec2f(is_front.xz | is_front.yw);
    let first = between(a, b, select(share, 0.0, turns.x));
    return Contour(first, between(b, a, select(1.0 - share, 0.0, turns.y)), any(turns), 0.0, max(slants.x, slants.y));
}

fn contour_of(number: u32, matrix: mat4x4f, crease: f32, has_borders: bool) -> Contour {
    let knots = record(number);
    if knots.z == NONE {
        let a = knot_of(knots.x, matrix);
        return Contour(a, knot_of(knots.y, matrix), has_borders, 0.0, slant_of(a.normal, a.at));
    }
    if knots.w == NONE {
        return across_triangle(knots.xyz, matrix);
    }
    return along_edge(knots, matrix, crease);
}
