// Soft boxes in a grey room that is darkest at its back. +Z is where a scene is usually seen from.

// An upright rectangle with half of its width and height, which is brightest along its top.
fn soft_box(direction: vec3f, centre: vec3f, half: vec2f) -> f32 {
    const EDGE = vec2f(0.025);
    let towards = normalize(centre);
    let right = normalize(vec3f(towards.z, 0.0, -towards.x));
    let seen = direction * mat3x3f(right, cross(towards, right), towards);
    let at = seen.xy * inverseSqrt(max(0.5 + 0.5 * seen.z, 1e-3));
    let inside = smoothstep(-EDGE, EDGE, half - abs(at));
    return step(0.0, seen.z) * inside.x * inside.y * max(1.0 + 0.6 * at.y / half.y, 0.0);
}

// Metal reads as such by bright shapes with dark between them, so the boxes stand all around. The
// upright faces of a mesh that is seen from above mirror the low ones.
fn panorama(own: vec3f) -> vec3f {
    let way = vec3f(0.848 * own.x - 0.53 * own.z, own.y, 0.53 * own.x + 0.848 * own.z);
    let ground = vec3f(0.15, 0.147, 0.15) * (0.45 - 0.9 * way.y);
    let walls = vec3f(0.14, 0.155, 0.185) * (0.9 + 0.9 * saturate(way.y));
    let room = mix(ground, walls, smoothstep(-0.08, 0.08, way.y)) * mix(0.16, 1.0, smoothstep(-0.95, 0.2, way.z));
    return room
        + soft_box(way, vec3f(-0.52, 0.68, 0.52), vec2f(0.42, 0.3)) * vec3f(3.3, 3.16, 2.95)
        + soft_box(way, vec3f(-0.52, 0.68, 0.52), vec2f(0.11, 0.09)) * vec3f(25.0, 24.0, 22.5)
        + soft_box(way, vec3f(0.88, 0.3, 0.36), vec2f(0.13, 0.55)) * vec3f(1.9, 2.1, 2.4)
        + soft_box(way, vec3f(0.1, 0.62, -0.78), vec2f(0.8, 0.17)) * vec3f(1.3)
        + soft_box(way, vec3f(-0.87, -0.42, 0.25), vec2f(0.4, 0.3)) * vec3f(0.9, 0.82, 0.7)
        + soft_box(way, vec3f(0.0, 0.05, 1.0), vec2f(0.5, 0.2)) * vec3f(0.8, 0.76, 0.7)
        + soft_box(way, vec3f(0.9, -0.42, 0.05), vec2f(0.3, 0.25)) * vec3f(0.45, 0.48, 0.55);
}
