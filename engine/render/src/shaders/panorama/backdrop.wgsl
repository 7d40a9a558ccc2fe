// What lies behind everything, seen through the fog.

const IS_SEEN = true;
// Fog that is the same at every height would hide the sky. It counts as a layer of so many metres.
const FOG_OVERHEAD = 8.0;
// The narrowest band of fog along the horizon, in radians. Less would be a line.
const NARROWEST_BAND = 0.05;

// The optical depth of the fog in a direction. It is a layer, which ends as far below its level as
// it reaches above it, so the backdrop shows through on both sides of the horizon.
fn fog_before_backdrop(way: vec3f) -> f32 {
    let thinning = surroundings.fog_thinning;
    let layer = select(FOG_OVERHEAD, 1.0 / max(thinning, 1e-9), thinning > 0.0);
    let eye = dot(eye_position(), surroundings.fog_up);
    let bottom = min(eye, surroundings.fog_level) - layer;
    let above = layer * fog_between(vec2f(eye));
    let below = (eye - bottom) * fog_between(vec2f(eye, bottom));
    let rise = dot(way, surroundings.fog_up);
    let band = min(below, NARROWEST_BAND);
    let column = select(below, max(above, band * exp(-8.0 * abs(rise))), rise > 0.0);
    return column / (abs(rise) + max(NARROWEST_BAND - band, 1e-6));
}

@fragment
fn fragment(cover: Cover) -> @location(0) vec4f {
    let way = normalize((view.from_eye * vec4f(cover.across * slopes(), -1.0, 0.0)).xyz);
    var light = backdrop(way);
    if HAS_FOGGED_BACKDROP {
        let air = fog_towards(way, fog_before_backdrop(way));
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
