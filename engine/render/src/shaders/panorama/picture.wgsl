// An equirectangular picture, whose middle lies towards -Z.

fn panorama(way: vec3f) -> vec3f {
    const PI = 3.14159265;
    let around = select(atan2(way.x, -way.z), 0.0, abs(way.x) + abs(way.z) < 1e-9);
    let uv = vec2f(0.5 + 0.5 * around / PI, acos(clamp(way.y, -1.0, 1.0)) / PI);
    let level = log2(pixel_angle() * f32(textureDimensions(slot0).y) / PI);
    return textureSampleLevel(slot0, sampler0, uv, max(level, 0.0)).rgb;
}
