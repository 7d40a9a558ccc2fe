// Between the renderer and a pair of shaders that expect OpenGL.

// Its depth runs from -1 at the near end to 1.
fn upm_projection() -> mat4x4f {
    return mat4x4f(1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, -2.0, 0.0, 0.0, 0.0, 1.0, 1.0) * view.projection;
}

fn upm_to_device(clip: vec4f) -> vec4f {
    return vec4f(clip.xy, 0.5 * (clip.w - clip.z), clip.w);
}

// From the bottom left of the viewport.
fn upm_frag_coord(clip: vec4f, position: vec4f) -> vec4f {
    return vec4f(floor((0.5 * clip.xy / clip.w + 0.5) * view.size) + 0.5, 1.0 - position.z, position.w);
}

fn upm_normal_matrix(m: mat4x4f) -> mat3x3f {
    let first = cross(m[1].xyz, m[2].xyz);
    return mat3x3f(first, cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz)) * (1.0 / dot(m[0].xyz, first));
}

// By the cross products of pairs of columns.
fn upm_inverse(m: mat4x4f) -> mat4x4f {
    let s = cross(m[0].xyz, m[1].xyz);
    let t = cross(m[2].xyz, m[3].xyz);
    let u = m[0].xyz * m[1].w - m[1].xyz * m[0].w;
    let v = m[2].xyz * m[3].w - m[3].xyz * m[2].w;
    let rows = mat4x4f(
        vec4f(cross(m[1].xyz, v) + t * m[1].w, -dot(m[1].xyz, t)),
        vec4f(cross(v, m[0].xyz) - t * m[0].w, dot(m[0].xyz, t)),
        vec4f(cross(m[3].xyz, u) + s * m[3].w, -dot(m[3].xyz, s)),
        vec4f(cross(u, m[2].xyz) - s * m[2].w, dot(m[2].xyz, s)),
    );
    return transpose(rows) * (1.0 / (dot(s, v) + dot(t, u)));
}
