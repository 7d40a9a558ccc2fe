// One triangle over a whole viewport, as far away as can be.

struct Cover {
    @builtin(position) position: vec4f,
    // From -1 to 1, to the right and up.
    @location(0) across: vec2f,
    @location(1) @interpolate(flat, either) number: u32,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) number: u32) -> Cover {
    let across = vec2f(vec2u((vertex & 1u) * 4u, (vertex & 2u) * 2u)) - 1.0;
    return Cover(vec4f(across, 0.0, 1.0), across, number);
}

// The tangents of half the viewport's angles. An eye without perspective still sees a sky with it.
fn slopes() -> vec2f {
    return select(0.36, 1.0 / view.projection[1].y, view.perspective > 0.5) * vec2f(view.size.x / view.size.y, 1.0);
}

fn pixel_angle() -> f32 {
    return 2.0 * slopes().y / view.size.y;
}

// Where a texel of a cube lies. The number of the cover counts its faces.
fn cube_direction(cover: Cover) -> vec3f {
    let x = cover.across.x;
    let y = cover.across.y;
    var faces = array(vec3f(1.0, y, -x), vec3f(-1.0, y, x), vec3f(x, 1.0, -y), vec3f(x, -1.0, y), vec3f(x, y, 1.0), vec3f(-x, y, -1.0));
    return normalize(faces[cover.number % 6u]);
}

// Within what 16-bit floats hold, and without NaN.
fn storable(light: vec3f, most: f32) -> vec3f {
    return select(vec3f(0.0), min(light, vec3f(most)), light > vec3f(0.0));
}
