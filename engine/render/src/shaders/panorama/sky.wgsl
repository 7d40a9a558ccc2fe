// A sky over a plain. Its sun, its moon and its stars are only drawn where it IS_SEEN directly.

fn scattered(cell: vec3i) -> u32 {
    var bits = bitcast<u32>(cell.x) * 0x8da6b343u + bitcast<u32>(cell.y) * 0xd8163841u + bitcast<u32>(cell.z) * 0xcb1ab31fu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return (bits ^ (bits >> 13u)) * 0x297a2d39u;
}

fn lattice(cell: vec2i) -> f32 {
    return f32(scattered(vec3i(cell, 7 + i32(surroundings.sky.seed))) >> 8u) / 16777216.0;
}

fn billow(at: vec2f) -> f32 {
    let cell = vec2i(floor(at));
    let share = smoothstep(vec2f(0.0), vec2f(1.0), fract(at));
    let left = vec2f(lattice(cell), lattice(cell + vec2i(0, 1)));
    let both = mix(left, vec2f(lattice(cell + vec2i(1, 0)), lattice(cell + 1)), share.x);
    return mix(both.x, both.y, share.y) - 0.5;
}

const OCTAVE = mat2x2f(1.7, 1.3, -1.3, 1.7);

fn large_billows(at: vec2f) -> f32 {
    return 0.52 * billow(at) + 0.28 * billow(OCTAVE * at);
}

// Their light, and how much they cover.
fn clouds(way: vec3f, towards_sun: f32) -> vec4f {
    let sky = surroundings.sky;
    let turn = mat2x2f(sky.cloud_turn * vec2f(1.0, -1.0), sky.cloud_turn.yx);
    let at = turn * way.xz / (way.y + 0.14) * vec2f(1.3, 1.7) + vec2f(11.3 - sky.drift, 11.3);
    let fine = OCTAVE * OCTAVE * at;
    let large = large_billows(at);
    let all = large + 0.15 * billow(fine) + 0.08 * billow(OCTAVE * fine) + 0.04 * billow(OCTAVE * OCTAVE * fine);
    let thickness = all + mix(-0.3, 0.4, sky.clouds);
    let sunny = saturate(0.55 + 3.5 * (0.5 * (all + large) - large_billows(at + 0.2 * (turn * sky.direction.xz))) - 0.9 * thickness);
    let shade = mix(mix(sky.zenith, sky.horizon, 0.65), vec3f(sky.horizon.g), 0.35) * (0.85 - 0.6 * saturate(thickness));
    let light = shade + (0.36 * sky.power + 0.2 * sky.glow * towards_sun) * sunny * (1.0 + 1.2 * pow(towards_sun, 24.0));
    return vec4f(light, smoothstep(0.0, 0.22, thickness) * smoothstep(0.0, 0.16, way.y) * saturate(10.0 * sky.clouds));
}

// A star is never smaller than a pixel, so that it does not flicker.
fn stars(way: vec3f) -> vec3f {
    const CELLS = 60.0;
    let cell = floor(way * CELLS);
    let chance = unpack4x8unorm(scattered(vec3i(cell)));
    let centre = unit(cell + 0.3 + 0.4 * chance.xyz);
    let size = clamp(0.7 * pixel_angle(), 0.0006, 0.003);
    let apart = distance(centre, way) / size;
    let is_here = all(floor(centre * CELLS) == cell);
    let strength = select(0.0, pow(max(chance.w, 1e-3), 30.0) * pow(0.0012 / size, 1.3), is_here);
    return mix(vec3f(1.0, 0.8, 0.6), vec3f(0.7, 0.85, 1.2), chance.x) * strength * exp(-apart * apart);
}

fn panorama(way: vec3f) -> vec3f {
    let sky = surroundings.sky;
    let up = max(way.y, 0.0);
    let towards_sun = clamp(0.5 + 0.5 * dot(way, sky.direction), 1e-4, 1.0);
    let halo = 0.7 * pow(towards_sun, 5.0) * exp(-6.0 * up) + 0.25 * pow(towards_sun, 50.0) + 0.9 * pow(towards_sun, 900.0);
    var light = mix(sky.zenith, sky.horizon, exp(-mix(6.5, 2.5, sky.haze) * up)) + sky.glow * halo;
    if IS_SEEN {
        const RADIUS = 0.016;
        let disc = saturate(0.5 + (RADIUS - distance(way, sky.direction)) / pixel_angle());
        light += disc * sky.power * mix(40.0, 9.0, sky.night) * saturate(0.5 + way.y / pixel_angle());
        if HAS_STARS {
            light += stars(way) * sky.night * smoothstep(0.0, 0.25, up) * (1.0 - 0.8 * sky.haze);
        }
    }
    if HAS_CLOUDS && way.y > 0.0 {
        let cloud = clouds(way, towards_sun);
        light = mix(light, cloud.rgb, cloud.a);
    }
    if !IS_SEEN {
        // The whole blue would dye every shadow, since no light bounces into them from what is near.
        light = mix(light, vec3f(0.75 * light.g), 0.5 * smoothstep(0.05, 0.6, up));
    }
    let ground = vec3f(0.17, 0.155, 0.135) * (sky.power * max(sky.direction.y, 0.0) + mix(sky.zenith, sky.horizon, 0.5) + 0.1 * sky.glow);
    return mix(ground, light, exp(9.0 * min(way.y, 0.0)));
}
