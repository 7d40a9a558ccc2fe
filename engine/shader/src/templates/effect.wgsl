// An effect: `effect` gives the light of each pixel. `source` is the picture below.

struct Params {
    ripple: f32, // = 0.01 in 0..0.05; How far the picture is pushed aside.
    tint: vec3f, // = #cfe6ff; Multiplies its colours.
}

fn effect(uv: vec2f) -> vec4f {
    let p = (uv - 0.5) * resolution / resolution.y;
    let wave = sin(50.0 * length(p) - 4.0 * time);
    let color = source(uv + params.ripple * wave * p / (length(p) + 0.1));
    return vec4f(color.rgb * params.tint, color.a);
}
