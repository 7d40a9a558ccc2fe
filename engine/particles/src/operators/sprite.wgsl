// The pixels of a sprite. Shapes are computed, which is cheaper than a texture and sharp at any size.

fn sprite_glow(spot: Spot) -> vec4f {
    let aside = 2.0 * spot.uv - 1.0;
    let square = dot(aside, aside);
    let left = saturate(1.0 - square);
    return vec4f(vec3f(1.0), left * left / (1.0 + 6.0 * square));
}

fn sprite_disc(spot: Spot) -> vec4f {
    let aside = 2.0 * spot.uv - 1.0;
    let pixel = max(length(fwidth(aside)), 1e-6);
    return vec4f(vec3f(1.0), saturate((1.0 - length(aside)) / pixel));
}

// Smooth waves from -1 to 1, of length 1.
fn sprite_waves(turns: vec2f) -> vec2f {
    let offset = turns - round(turns);
    return offset * (8.0 - 16.0 * abs(offset));
}

// It changes with its place, so that no two are alike and each billows as it moves.
fn sprite_puff(spot: Spot) -> vec4f {
    let aside = 2.0 * spot.uv - 1.0;
    let own = 0.7 * spot.local.xz + vec2f(0.31, -0.23) * spot.local.y;
    let turn = mat2x2f(1.6, 1.2, -1.2, 1.6);
    var at = 0.45 * aside + own;
    var weight = 0.55;
    var sum = 0.0;
    for (var octave = 0; octave < 3; octave++) {
        let waves = sprite_waves(at + 0.17 * sprite_waves(0.83 * at.yx));
        sum += weight * waves.x * waves.y;
        at = turn * at + 0.37;
        weight *= 0.55;
    }
    let left = saturate(1.0 - dot(aside, aside));
    let density = saturate(left * (0.8 + 0.55 * sum) + 0.15 * (sum - 1.0) * (1.0 - left));
    return vec4f(vec3f(1.0), density * density * (3.0 - 2.0 * density));
}

fn sprite_picture(spot: Spot) -> vec4f {
    return textureSample(slot0, sampler0, spot.uv);
}

fn sprite_stencil(spot: Spot) -> vec4f {
    return vec4f(vec3f(1.0), sprite_picture(spot).r);
}

fn paint(spot: Spot, is_front: bool) -> Painted {
    let color = spot.color * sprite(spot);
    if SPRITE_IS_LIT {
        var point = point_of(spot, true);
        point.color = color;
        point.roughness = 1.0;
        return Painted(vec4f(lit(point, spot.at), color.a), spot.at);
    }
    return Painted(color, spot.at);
}
