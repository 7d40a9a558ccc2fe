// Rectangles that face the eye. Each has four vertices in the shape of a Z.

struct Billboard {
    position: array<f32, 3>,
    streak: array<f32, 3>,
    size: array<f32, 2>,
    color: array<f32, 4>,
    angle: f32,
}

@group(3) @binding(0) var<storage> billboards: array<Billboard>;

// One that is narrower would flicker, so it is drawn this wide and fainter.
const LEAST_PIXELS = 2.5;

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> Spot {
    let it = billboards[vertex / 4u];
    let matrix = matrix_of(copy);
    let uv = vec2f(vec2u(vertex & 1u, (vertex >> 1u) & 1u));
    let local = vec3f(it.position[0], it.position[1], it.position[2]);
    let middle = (matrix * vec4f(local, 1.0)).xyz;
    let to_eye = towards_eye(middle);

    // A streak turns its top ahead. Seen along its way, it is as any other.
    let streak = (matrix * vec4f(it.streak[0], it.streak[1], it.streak[2], 0.0)).xyz;
    let seen = streak - to_eye * dot(streak, to_eye);
    let reach = length(seen);
    let turned = (view.from_eye * vec4f(-sin(it.angle), cos(it.angle), 0.0, 0.0)).xyz;
    let up = select(turned, -unit(seen), reach > 1e-6);
    let right = unit(cross(up, select(view.from_eye[2].xyz, to_eye, reach > 1e-6)));

    let size = vec2f(it.size[0], it.size[1]) * length(matrix[1].xyz) + vec2f(0.0, reach);
    let pixel = 2.0 * mix(1.0, abs(depth_of(middle)), view.perspective) / (view.projection[1].y * view.size.y);
    let drawn = select(size, max(size, vec2f(max(LEAST_PIXELS * pixel, 1e-12))), BLEND > CUTOUT);
    let cover = select(vec2f(1.0), size / max(drawn, vec2f(1e-12)), BLEND > CUTOUT);
    let corner = vec2f(uv.x - 0.5, 0.5 - uv.y);
    let at = middle + 0.5 * seen + mat2x3f(right, up) * (corner * drawn);

    let color = vec4f(it.color[0], it.color[1], it.color[2], it.color[3] * cover.x * cover.y);
    // Its normals spread as those of a ball do.
    let normal = 0.3 * to_eye + mat2x3f(right, up) * corner;
    return Spot(projected(at), at, normal, uv, color * tint_of(copy), vec4f(right, 1.0), local, tint_of(copy).rgb);
}
