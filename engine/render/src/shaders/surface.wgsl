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

// A vertex after the displacement of its pass.
fn moved_by_heights(position: vec3f, normal: vec3f, uv: vec2f) -> vec3f {
    if !IS_DISPLACED {
        return position;
    }
    let height = textureSampleLevel(heights, filtering, uv * own.tiling, 0.0).r;
    return position + normal * (height - 0.5) * own.displacement;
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

// The product of the slots that have a bit in PICTURES.
fn pictures_at(uv: vec2f) -> vec4f {
    var color = vec4f(1.0);
    if (PICTURES & 1u) != 0u { color *= textureSample(slot0, sampler0, uv); }
    if (PICTURES & 2u) != 0u { color *= textureSample(slot1, sampler1, uv); }
    if (PICTURES & 4u) != 0u { color *= textureSample(slot2, sampler2, uv); }
    if (PICTURES & 8u) != 0u { color *= textureSample(slot3, sampler3, uv); }
    if (PICTURES & 16u) != 0u { color *= textureSample(slot4, sampler4, uv); }
    if (PICTURES & 32u) != 0u { color *= textureSample(slot5, sampler5, uv); }
    if (PICTURES & 64u) != 0u { color *= textureSample(slot6, sampler6, uv); }
    if (PICTURES & 128u) != 0u { color *= textureSample(slot7, sampler7, uv); }
    return color;
}

fn point_of(spot: Spot, is_front: bool) -> Point {
    let level = unit(spot.normal);
    let color = own.color * own.tint * spot.color;
    var point = Point(color, own.emission * own.tint.rgb, level, level, own.roughness, own.metallic, own.occlusion);
    if HAS_GLOW {
        point.emission *= spot.tint;
    }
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
    if PICTURES != 0u {
        point.color *= pictures_at(spot.uv);
    }
    if HAS_RIM {
        let facing = abs(dot(level, towards_eye(spot.at)));
        let share = select(facing, 1.0 - facing, own.rim > 0.0);
        point.color.a *= pow(clamp(share, 1e-6, 1.0), abs(own.rim));
    }
    point.normal *= select(-1.0, 1.0, is_front);
    point.level *= select(-1.0, 1.0, is_front);
    return point;
}
