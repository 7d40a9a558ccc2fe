// A brown plastic of roughness 0.5 under a sun of intensity 1: Lambert, GGX, and sRGB.

struct Camera {
    to_device: mat4x4f,
    eye: vec3f,
}

@group(0) @binding(0) var<uniform> camera: Camera;

struct Spot {
    @builtin(position) position: vec4f,
    @location(0) at: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn place(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) origin: vec3f) -> Spot {
    let at = origin + position;
    return Spot(camera.to_device * vec4f(at, 1.0), at, normal);
}

@fragment
fn shade(spot: Spot) -> @location(0) vec4f {
    let to_sun = vec3f(0.0, 0.6, 0.8);
    let normal = normalize(spot.normal);
    let to_eye = normalize(camera.eye - spot.at);
    let halfway = normalize(to_sun + to_eye);
    let cosines = clamp(vec2f(dot(normal, to_eye), dot(normal, to_sun)), vec2f(0.02, 0.0), vec2f(1.0));
    let square = 0.0625;
    let along = saturate(dot(normal, halfway));
    let peak = along * along * (square - 1.0) + 1.0;
    let shine = 0.5 * square / (peak * peak * dot(cosines.yx, sqrt(cosines * cosines * (1.0 - square) + square)));
    let fresnel = mix(0.04, 1.0, pow(1.0 - saturate(dot(halfway, to_eye)), 5.0));
    let light = mix(vec3f(0.214, 0.133, 0.073), vec3f(shine), fresnel) * cosines.y;
    return vec4f(select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, 12.92 * light, light <= vec3f(0.0031308)), 1.0);
}
