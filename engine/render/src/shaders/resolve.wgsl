// The mean of a pixel's samples. None counts for more than white, or than the dimmest if that is
// brighter, since one very bright sample would fill the pixel and leave an edge jagged.

@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(1) var<uniform> white: vec4f;

// Added light may have overflowed its target.
fn finite(light: vec4f) -> vec4f {
    return clamp(light, vec4f(-16000.0), vec4f(16000.0));
}

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u((vertex & 1u) * 4u, (vertex & 2u) * 2u)) - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2u(position.xy);
    let all = mat4x4f(
        finite(textureLoad(samples, at, 0)), finite(textureLoad(samples, at, 1)),
        finite(textureLoad(samples, at, 2)), finite(textureLoad(samples, at, 3)),
    );
    let bands = transpose(all);
    let peaks = max(max(bands[0], bands[1]), max(bands[2], vec4f(1e-9)));
    let limit = max(white.x, min(min(peaks.x, peaks.y), min(peaks.z, peaks.w)));
    return vec4f((all * min(limit / peaks, vec4f(1.0))).rgb, dot(bands[3], vec4f(1.0))) / 4.0;
}
