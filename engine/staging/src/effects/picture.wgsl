// What all effects share. Each declares its own `Values`.

@group(2) @binding(1) var<uniform> given_values: Values;
var<private> values: Values;

// Mesa's software adapter compiles a shader whose loops or branches depend on uniforms alone again
// at every use, and never frees it. A condition that is never met hides where the values come from.
fn effect(uv: vec2f) -> vec4f {
    values = given_values;
    if uv.x < -8.0 {
        values = Values();
    }
    return own_effect(uv);
}

// With the sampler of `between`, since OpenGL allows a texture only one.
fn second(uv: vec2f) -> vec4f {
    return textureSampleLevel(slot1, sampler0, uv, 0.0);
}

// Beyond the edge it is the edge.
fn texel(picture: texture_2d<f32>, at: vec2i) -> vec4f {
    return textureLoad(picture, clamp(at, vec2i(0), vec2i(textureDimensions(picture)) - 1), 0);
}

// Between the centres of texels, which lie at halves. A small target may reach a little past the
// picture, so steps of several sizes find each other by pixels and not by `uv`.
fn between(picture: texture_2d<f32>, at: vec2f) -> vec4f {
    return textureSampleLevel(picture, sampler0, at / vec2f(textureDimensions(picture)), 0.0);
}

// The same by a cubic B-spline, which shows no squares. It adds a variance of a third of a texel.
fn smoothly(picture: texture_2d<f32>, at: vec2f) -> vec4f {
    let center = floor(at - 0.5) + 0.5;
    let t = at - center;
    let s = 1.0 - t;
    let upper = (t * t * t + 4.0 + s * s * (3.0 * s - 6.0)) / 6.0;
    let low = center - s * s * s / (6.0 * (1.0 - upper));
    let high = center + 1.0 + t * t * t / (6.0 * upper);
    let top = mix(between(picture, low), between(picture, vec2f(high.x, low.y)), upper.x);
    let bottom = mix(between(picture, vec2f(low.x, high.y)), between(picture, high), upper.x);
    return mix(top, bottom, upper.y);
}

fn luminance(light: vec3f) -> f32 {
    return dot(light, vec3f(0.2126, 0.7152, 0.0722));
}

// The sRGB of a toned pixel, as a paint program would have it.
fn shown(color: vec4f) -> vec3f {
    return srgb_of(saturate(color.rgb / max(coverage(color), 1e-6)));
}

// The pixel with another such colour.
fn showing(color: vec4f, wanted: vec3f) -> vec4f {
    return vec4f(light_of(saturate(wanted)) * coverage(color), color.a);
}
