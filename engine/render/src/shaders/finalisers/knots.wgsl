// A listing: one row that says where the records start, three for each knot, and the records.

@group(3) @binding(0) var<storage> rows: array<vec4u>;

// All but `local` is in the world's space.
struct Knot {
    at: vec3f,
    local: vec3f,
    normal: vec3f,
    outward: vec3f,
    uv: vec2f,
    color: vec4f,
}

fn record(number: u32) -> vec4u {
    return rows[rows[0].x + number];
}

// Its position and its normal, after a shader and a height map have moved it.
fn moved_knot(number: u32) -> mat2x3f {
    let first = bitcast<vec4f>(rows[3u * number + 1u]);
    let second = bitcast<vec4f>(rows[3u * number + 2u]);
    let uv = vec2f(first.w, second.w);
    let it = moved(first.xyz, second.xyz, uv);
    return mat2x3f(moved_by_heights(it[0], it[1], uv), it[1]);
}

fn local_of(number: u32) -> vec3f {
    return moved_knot(number)[0];
}

fn knot_of(number: u32, matrix: mat4x4f) -> Knot {
    let second = bitcast<vec4f>(rows[3u * number + 2u]);
    let third = rows[3u * number + 3u];
    let it = moved_knot(number);
    let local = it[0];
    return Knot(
        (matrix * vec4f(local, 1.0)).xyz,
        local,
        turned_normal(matrix, it[1]),
        turned_normal(matrix, vec3f(unpack2x16snorm(third.z), unpack2x16snorm(third.w).x)),
        vec2f(bitcast<f32>(rows[3u * number + 1u].w), second.w),
        max(vec4f(unpack2x16snorm(third.x), unpack2x16snorm(third.y)), vec4f(0.0)),
    );
}

fn between(a: Knot, b: Knot, share: f32) -> Knot {
    return Knot(
        mix(a.at, b.at, share),
        mix(a.local, b.local, share),
        mix(a.normal, b.normal, share),
        mix(a.outward, b.outward, share),
        mix(a.uv, b.uv, share),
        mix(a.color, b.color, share),
    );
}

fn spot_at(knot: Knot, position: vec4f, copy: Copy) -> Spot {
    var spot: Spot;
    spot.position = position;
    spot.at = knot.at;
    spot.normal = knot.normal;
    spot.uv = knot.uv;
    spot.color = knot.color * tint_of(copy);
    spot.tint = tint_of(copy).rgb;
    spot.local = knot.local;
    return spot;
}
