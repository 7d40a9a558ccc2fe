// What the maps of a pass say about one pixel.

struct Point {
    // With straight alpha.
    color: vec4f,
    emission: vec3f,
    normal: vec3f,
    // The same without bumps.
    level: vec3f,
    roughness: f32,
    metallic: f32,
    occlusion: f32,
}

// Right and up in the maps, by the vertices' tangents or else by the UVs of this triangle.
fn map_axes(spot: Spot, normal: vec3f) -> mat2x3f {
    let steps = mat2x3f(dpdx(spot.at), dpdy(spot.at));
    let along_x = dpdx(spot.uv);
    let along_y = dpdy(spot.uv);
    let winding = sign(along_x.x * along_y.y - along_x.y * along_y.x);
    let of_uvs = unit(steps * vec2f(along_y.y, -along_x.y) * winding);
    let upwards = unit(steps * vec2f(along_y.x, -along_x.x) * winding);
    let is_given = abs(spot.tangent.w) > 0.5;
    let tangent = select(of_uvs, spot.tangent.xyz, is_given);
    let right = unit(tangent - normal * dot(normal, tangent));
    let up = cross(normal, right);
    return mat2x3f(right, up * sign(select(dot(up, upwards), spot.tangent.w, is_given)));
}

fn point_of(spot: Spot, is_front: bool) -> Point {
    let level = unit(spot.normal);
    let color = own.color * own.tint * spot.color;
    var point = Point(color, own.emission, level, level, own.roughness, own.metallic, own.occlusion);
    if HAS_MAPS {
        let uv = spot.uv * own.tiling;
        let finish = textureSample(normal_roughness_metallic, filtering, uv);
        let glow = textureSample(emission_and_occlusion, filtering, uv);
        point.color *= textureSample(color_and_opacity, filtering, uv);
        point.emission *= glow.rgb;
        point.occlusion = glow.a;
        point.roughness = finish.z;
        point.metallic = finish.w;
        if HAS_BUMPS {
            let slope = 2.0 * finish.xy - 1.0;
            point.normal = unit(map_axes(spot, level) * slope + level * sqrt(saturate(1.0 - dot(slope, slope))));
        }
    }
    if HAS_PICTURE {
        point.color *= textureSample(slot0, sampler0, spot.uv);
    }
    point.normal *= select(-1.0, 1.0, is_front);
    point.level *= select(-1.0, 1.0, is_front);
    return point;
}
