// The triangles of a mesh, for `prisms.wgsl`.

fn closure() -> f32 {
    return bitcast<f32>(rows[0].y);
}

fn casts(triangle: u32, matrix: mat4x4f) -> bool {
    return true;
}

fn corners_of(triangle: u32, matrix: mat4x4f) -> mat3x3f {
    let knots = record(2u * triangle);
    return mat3x3f(local_of(knots.x), local_of(knots.y), local_of(knots.z));
}

fn neighbour_of(triangle: u32, side: u32, matrix: mat4x4f) -> u32 {
    return record(2u * triangle + 1u)[side];
}
