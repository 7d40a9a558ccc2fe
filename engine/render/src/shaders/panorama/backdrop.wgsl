// What lies behind everything, seen through the fog.

const IS_SEEN = true;
// Fog that is the same at every height would hide the sky. It counts as a layer of so many metres.
const FOG_OVERHEAD = 8.0;

@fragment
fn fragment(cover: Cover) -> @location(0) vec4f {
    let way = normalize((view.from_eye * vec4f(cover.across * slopes(), -1.0, 0.0)).xyz);
    var light = backdrop(way);
    if HAS_FOG {
        let thinning = surroundings.fog_thinning;
        let overhead = select(FOG_OVERHEAD, 1.0 / max(thinning, 1e-9), thinning > 0.0) * fog_between(eye_position().yy);
        let air = fog_towards(way, select(80.0, overhead / max(way.y, 1e-6), way.y > 0.0));
        light = light * air.a + air.rgb;
    }
    light = storable(light, BRIGHTEST);
    if OUTPUT == TO_SCREEN {
        // Grain of less than a level breaks up the bands of a gradient, and leaves an even colour alone.
        let grain = select(0.0, (grain_at(cover.position.xy) - 0.5) / 265.0, HAS_PANORAMA && !IS_EVEN);
        return vec4f(srgb_of(toned(light)) + grain, 1.0);
    }
    return vec4f(light, 1.0);
}
