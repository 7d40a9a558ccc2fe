// Shadows from maps. They are sharp where they touch what casts them, and blur further away.

struct ShadowMap {
    // A point's metres to the right of the map's middle, above it, and along the light.
    axes: mat3x4f,
    // In metres, and for a lamp at a distance of one.
    width: f32,
    // The tangent of half the angle under which the light is seen.
    spread: f32,
    // A depth is the first times the distance, or for a lamp over it, plus the second.
    depth: vec2f,
}

@group(0) @binding(5) var<uniform> shadow_maps: array<ShadowMap, 48>;
// Plain numbers, since OpenGL can only compare with a texture of depths, and not read it.
@group(0) @binding(6) var sun_depths: texture_2d_array<f32>;
@group(0) @binding(7) var lamp_depths: texture_2d_array<f32>;
@group(0) @binding(8) var depth_sampler: sampler;
// All bits are set. Mesa's software adapter runs both sides of every branch, also for pixels that
// are hidden or beside their triangle. But those read 0 here, and so leave each loop at once.
@group(0) @binding(9) var<storage> if_drawn: u32;

// A turn by the golden angle, which spreads any number of taps evenly.
const GOLDEN_TURN = mat2x2f(-0.7373688, 0.6754904, -0.6754904, -0.7373688);

// From 0 to 1, and as different as can be in neighbouring pixels.
fn grain_at(pixel: vec2f) -> f32 {
    return fract(52.982918 * fract(dot(floor(pixel), vec2f(0.06711056, 0.00583715))));
}

// A point of a face, and how a light falls on it.
struct Receiver {
    at: vec3f,
    normal: vec3f,
    cosine: f32,
    grain: f32,
}

// The share of the four texels around a place, which is in texels, that are no nearer than a depth.
fn share_behind(depths: texture_2d_array<f32>, layer: u32, side: f32, place: vec2f, depth: f32) -> f32 {
    let corner = floor(place + 0.5);
    let passed = step(textureGather(0, depths, depth_sampler, corner / side, layer), vec4f(depth));
    let share = place + 0.5 - corner;
    let rows = mix(passed.wx, passed.zy, share.x);
    return mix(rows.x, rows.y, share.y);
}

// The share of a light that a point sees.
fn share_in(depths: texture_2d_array<f32>, layer: u32, map: ShadowMap, is_lamp: bool, it: Receiver) -> f32 {
    let side = f32(textureDimensions(depths).x);
    let scale = map.width * select(1.0, max(dot(vec4f(it.at, 1.0), map.axes[2]), 1e-6), is_lamp);
    let sine = sqrt(saturate(1.0 - it.cosine * it.cosine));
    // The point is lifted over the steps that texels make of its own face.
    let place = vec4f(it.at + it.normal * (scale / side) * (0.5 + 1.5 * sine), 1.0) * map.axes;
    let away = max(place.z, 1e-9);
    let width = map.width * select(1.0, away, is_lamp);
    let texel = width / side;
    let middle = 0.5 + vec2f(place.x, -place.y) / width;
    // A tap counts only what stands above this cone, under which the point's own face stays.
    let steepness = 0.6 + min(sine / max(it.cosine, 0.01), 12.0);
    let widest = max(map.spread * min(away, 0.3 * width), 2.0 * texel);
    let start = vec2f(cos(6.2831855 * it.grain), sin(6.2831855 * it.grain));

    const SEARCHES = select(11u, 6u, HAS_HASTE);
    let searches = SEARCHES & if_drawn;
    var found = vec2f(0.0);
    var aside = start;
    for (var tap = 0u; tap < searches; tap++) {
        let radius = widest * f32(tap) / f32(SEARCHES - 1u);
        let pixel = clamp((middle + aside * (radius / width)) * side, vec2f(0.0), vec2f(side - 1.0));
        let held = textureLoad(depths, vec2u(pixel), layer, 0).x;
        let plain = (held - map.depth.y) / map.depth.x;
        let gap = away - select(plain, 1.0 / max(plain, 1e-12), is_lamp);
        found += select(vec2f(0.0), vec2f(gap, 1.0), held > 0.0 && gap > radius * steepness);
        aside = GOLDEN_TURN * aside;
    }
    let blur = clamp(map.spread * found.x / max(found.y, 1.0), 1.1 * texel, widest);
    if found.y == 0.0 || found.y == f32(SEARCHES) {
        return f32(found.y == 0.0);
    }
    let taps = select(u32(clamp(4.0 * blur / texel, 6.0, 28.0)), 4u, HAS_HASTE);
    var seen = 0.0;
    // A narrow edge is smoothest without grain.
    aside = select(vec2f(1.0, 0.0), start, blur > 3.0 * texel);
    for (var tap = 0u; tap < taps; tap++) {
        let radius = blur * sqrt((f32(tap) + 0.5) / f32(taps));
        let nearer = max(away - radius * steepness, 1e-9);
        let depth = max(map.depth.x * select(nearer, 1.0 / nearer, is_lamp) + map.depth.y, 0.0);
        seen += share_behind(depths, layer, side, (middle + aside * (radius / width)) * side, depth);
        aside = GOLDEN_TURN * aside;
    }
    return seen / f32(taps);
}

// A sun's maps are ever wider, and the first that holds the point counts.
fn share_of_sun(maps: vec2u, it: Receiver) -> f32 {
    var map: ShadowMap;
    var layer = 0u;
    var outwards = 0.0;
    // All pixels go through all maps, since a software adapter is slow to read another for each.
    for (var left = maps.y; left > 0u; left--) {
        let next = shadow_maps[maps.x + left - 1u];
        let place = abs((vec4f(it.at, 1.0) * next.axes).xy);
        let share = 2.0 * max(place.x, place.y) / next.width;
        if left == maps.y || share < 0.86 + 0.06 * it.grain {
            map = next;
            layer = maps.x + left - 1u;
            outwards = share;
        }
    }
    if outwards >= 1.0 {
        return 1.0;
    }
    let share = share_in(sun_depths, layer, map, false, it);
    return mix(share, 1.0, smoothstep(0.92, 1.0, outwards));
}

// A lamp has one map, or one towards each of +X, -X, +Y, -Y, +Z and -Z.
fn share_of_lamp(lamp: Lamp, it: Receiver) -> f32 {
    let way = it.at - lamp.position;
    let sizes = abs(way);
    let axis = select(select(2u, 1u, sizes.y > sizes.z), 0u, sizes.x > max(sizes.y, sizes.z));
    let number = lamp.maps.x + select(0u, 2u * axis + u32(way[axis] < 0.0), lamp.maps.y > 1u);
    return share_in(lamp_depths, number - surroundings.sun_maps, shadow_maps[number], true, it);
}

fn unshadowed(lamp: Lamp, at: vec3f, normal: vec3f, to_lamp: vec3f) -> f32 {
    let place = projected(at);
    let pixel = (0.5 + 0.5 * place.xy / max(place.w, 1e-9)) * view.size;
    let it = Receiver(at, normal, dot(normal, to_lamp), grain_at(pixel));
    if HAS_SUN_MAPS && (!HAS_LAMP_MAPS || lamp.is_sun > 0.5) {
        return share_of_sun(lamp.maps, it);
    }
    if HAS_LAMP_MAPS {
        return share_of_lamp(lamp, it);
    }
    return 1.0;
}
