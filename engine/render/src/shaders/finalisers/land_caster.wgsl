// The triangles of the land, for `prisms.wgsl`. A cell has those with its corners 0 2 1 and 3 1 2.

fn closure() -> f32 {
    return 0.0;
}

fn casts(triangle: u32, matrix: mat4x4f) -> bool {
    return is_drawn(cell_of(triangle / 2u, matrix));
}

fn corners_of(triangle: u32, matrix: mat4x4f) -> mat3x3f {
    let cell = cell_of(triangle / 2u, matrix);
    let numbers = select(vec3u(0u, 2u, 1u), vec3u(3u, 1u, 2u), (triangle & 1u) == 1u);
    var corners: mat3x3f;
    for (var at = 0u; at < 3u; at++) {
        let corner = corner_of(cell, numbers[at]);
        corners[at] = on_land(corner.xy, corner.z);
    }
    return corners;
}

// Between two grids both raise a wall, and those cancel.
fn neighbour_of(triangle: u32, side: u32, matrix: mat4x4f) -> u32 {
    let step = vec2i(vec2(side == 0u, side == 2u)) * (2 * i32(triangle & 1u) - 1);
    var cell = cell_of(triangle / 2u, matrix);
    cell.place += step;
    return select(NONE, u32(i32(triangle ^ 1u) + 2 * (step.x + 2 * land.reach * step.y)), is_drawn(cell));
}
