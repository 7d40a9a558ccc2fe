// The walls and caps of a shadow, which reach to infinity.

// Where a point's shadow ends.
fn far_end(at: vec3f) -> vec4f {
    // Without perspective infinity has no place on the screen, and far beyond the far plane will do.
    let nearness = select(select(0.25 / view.far, 1.0 / 4096.0, job.source.w > 0.5), 0.0, view.perspective > 0.5);
    let way = (at - eye_position()) * nearness - towards_source(at);
    let position = view.projection * vec4f((view.to_eye * vec4f(way, 0.0)).xyz, nearness);
    return vec4f(position.xy, select(max(position.z, 0.0), position.z, PASSES_FAR_PLANE), position.w);
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> @builtin(position) @invariant vec4f {
    let part = vertex / 4u % 5u;
    var prism = prism_of(vertex / 20u, part, matrix_of(copy));
    if !prism.is_there {
        return OFF_SCREEN;
    }
    let is_far = select(part == 4u, (vertex & 1u) == 1u, part < 3u);
    // A cap is the first triangle of its quad, whose last vertex repeats the one before.
    let in_cap = min(vertex & 3u, 2u);
    let of_cap = select(in_cap, (3u - in_cap) % 3u, prism.is_lit != is_far);
    let at = prism.corners[select(of_cap, corner_of_wall(prism, part, vertex), part < 3u)];
    if is_far {
        return far_end(at);
    }
    let position = projected(at);
    if part < 3u {
        return position;
    }
    // The near cap gives way, so that its own triangle is outside, from whichever side it is seen.
    let normal = unit(cross(prism.corners[1] - prism.corners[0], prism.corners[2] - prism.corners[0]));
    let facing = dot(normal, towards_eye(at));
    return pulled(position, select(0.05, -0.05, (facing > 0.0) == prism.is_lit) / max(abs(facing), 0.005));
}
