// One level of a cube as a GGX lobe gathers it. The number of the cover is six times that level,
// plus the face. Each tap reads a mip-map as wide as the gaps between taps, so no spark is missed.

@fragment
fn fragment(cover: Cover) -> @location(0) vec4f {
    let normal = cube_direction(cover);
    let level = cover.number / 6u;
    if level == 0u {
        return textureSampleLevel(surroundings_cube, surroundings_sampler, normal, 0.0);
    }
    let right = normalize(cross(select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(normal.y) > 0.999), normal));
    let axes = mat3x3f(right, cross(normal, right), normal);
    let square = pow(f32(level) / ROUGHEST_LEVEL, 6.0);
    let side = f32(textureDimensions(surroundings_cube).x);
    var counts = array(1u, 8u, 32u, 96u, 256u, 512u);
    let taps = counts[level];
    var sum = vec4f(0.0);
    var aside = vec2f(1.0, 0.0);
    for (var tap = 0u; tap < taps; tap++) {
        let share = (f32(tap) + 0.5) / f32(taps);
        let upright = (1.0 - share) / (1.0 + (square - 1.0) * share);
        let way = vec3f(2.0 * sqrt(upright * saturate(1.0 - upright)) * aside, 2.0 * upright - 1.0);
        if way.z <= 0.0 {
            break;
        }
        let peak = upright * (square - 1.0) + 1.0;
        let texels = 6.0 * side * side * peak * peak / (square * f32(taps));
        let light = textureSampleLevel(surroundings_cube, surroundings_sampler, axes * way, max(0.5 * log2(texels) + 0.3, 0.0));
        sum += vec4f(light.rgb, 1.0) * way.z;
        aside = GOLDEN_TURN * aside;
    }
    return sum / sum.a;
}
