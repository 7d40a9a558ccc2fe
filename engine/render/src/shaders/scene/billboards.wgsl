// Rectangles that face the eye. Each has four vertices in the shape of a Z.

struct Billboard {
    position: array<f32, 3>,
    angle: f32,
    size: vec2f,
    color: array<f32, 4>,
}

@group(3) @binding(0) var<storage> billboards: array<Billboard>;

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> Spot {
    let it = billboards[vertex / 4u];
    let matrix = matrix_of(copy);
    let uv = vec2f(vec2u(vertex & 1u, (vertex >> 1u) & 1u));
    let turn = vec2f(cos(it.angle), sin(it.angle));
    let right = (view.from_eye * vec4f(turn, 0.0, 0.0)).xyz;
    let up = (view.from_eye * vec4f(-turn.y, turn.x, 0.0, 0.0)).xyz;
    let aside = (uv - 0.5) * it.size * length(matrix[1].xyz);
    let local = vec3f(it.position[0], it.position[1], it.position[2]);
    let at = (matrix * vec4f(local, 1.0)).xyz + right * aside.x - up * aside.y;
    let color = vec4f(it.color[0], it.color[1], it.color[2], it.color[3]) * tint_of(copy);
    return Spot(projected(at), at, view.from_eye[2].xyz, uv, color, vec4f(right, 1.0), local);
}
