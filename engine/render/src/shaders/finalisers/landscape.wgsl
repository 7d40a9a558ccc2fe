// The cells of the land. Its normals come from the height map for each pixel, so they do not
// depend on the grids. `tangent`, `normal` and `local` carry what turns them into the world.

@vertex
fn place(@builtin(vertex_index) vertex: u32, copy: Copy) -> Spot {
    let matrix = matrix_of(copy);
    let cell = cell_of(vertex / 4u, matrix);
    if !is_drawn(cell) {
        return nowhere();
    }
    let corner = corner_of(cell, vertex & 3u);
    var spot: Spot;
    spot.at = (matrix * vec4f(on_land(corner.xy, corner.z), 1.0)).xyz;
    spot.position = projected(spot.at);
    spot.uv = corner.xy;
    spot.color = tint_of(copy);
    spot.tint = spot.color.rgb;
    let hand = hand_of(matrix);
    spot.tangent = vec4f(hand * cross(matrix[1].xyz, matrix[2].xyz), corner.z);
    spot.normal = hand * cross(matrix[2].xyz, matrix[0].xyz);
    spot.local = hand * cross(matrix[0].xyz, matrix[1].xyz);
    return spot;
}

fn seen_height(u: f32, v: f32, level: f32) -> f32 {
    return textureSampleLevel(heights, filtering, in_heights(vec2f(u, v)), level).r;
}

fn spot_to_paint(spot: Spot) -> Spot {
    var slope = vec2f(0.0);
    if IS_DISPLACED {
        let texel = 1.0 / (vec2f(textureDimensions(heights)) * max(abs(own.tiling), 1e-6));
        let texels = max(min(length(dpdx(spot.uv) / texel), length(dpdy(spot.uv) / texel)), 1.0);
        let low = max(saturate(spot.uv) - texels * texel, vec2f(0.0));
        let high = min(saturate(spot.uv) + texels * texel, vec2f(1.0));
        let level = log2(texels);
        let near = vec2f(seen_height(low.x, low.y, level), seen_height(high.x, low.y, level));
        let far = vec2f(seen_height(low.x, high.y, level), seen_height(high.x, high.y, level));
        let rises = 0.5 * vec2f(near.y - near.x + far.y - far.x, far.x - near.x + far.y - near.y);
        slope = rises * own.displacement / ((high - low) * land.size);
    }
    var ground = spot;
    ground.normal = unit(spot.normal - slope.x * spot.tangent.xyz - slope.y * spot.local);
    ground.local = on_land(spot.uv, spot.tangent.w);
    ground.tangent = vec4f(0.0);
    return ground;
}
