// The shadow of the main lamp.

override HAS_SHADOWS = false;

@group(0) @binding(2) var nearest_to_lamp: texture_depth_2d;
@group(0) @binding(3) var comparing: sampler_comparison;

// How wide its edge is, as a share of the map.
const SOFTNESS = 0.009;
const TAPS = 16;
const GOLDEN_ANGLE = 2.399963;

// In the lamp's space the mesh lies between -1 and 1 across, and between 0 and 1 in depth.
@vertex
fn from_lamp(@location(0) position: vec3f) -> @builtin(position) vec4f {
    return frame.lamp * vec4f(seen(position) / frame.distance, 1.0);
}

// The share of the lamp that a point sees. It is in the eye's space, in distances.
fn unshadowed(at: vec3f, normal: vec3f) -> f32 {
    if !HAS_SHADOWS {
        return 1.0;
    }
    // Lifted off its face, a point is not shaded by the samples of that face around it.
    let lift = normalize((frame.lamp * vec4f(normal, 0.0)).xyz * vec3f(1.0, 1.0, 2.0));
    let place = (frame.lamp * vec4f(at, 1.0)).xyz + lift * vec3f(2.4, 2.4, 1.2) * SOFTNESS;
    let middle = place.xy * vec2f(0.5, -0.5) + 0.5;
    var sum = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let angle = f32(tap) * GOLDEN_ANGLE;
        let aside = vec2f(cos(angle), sin(angle)) * sqrt((f32(tap) + 0.5) / f32(TAPS)) * SOFTNESS;
        sum += textureSampleCompareLevel(nearest_to_lamp, comparing, middle + aside, place.z);
    }
    return sum / f32(TAPS);
}

