// What the steps of the occlusion share. The small target has the shade in red, the distance in
// green, and in blue how much the distance may change from texel to texel on the same surface.

struct Values {
    radius: f32,
    amount: f32,
    // The pixels along one texel.
    scale: f32,
}

// How likely a point lies on the surface of a texel, so many texels away from that.
fn alike(shade: vec4f, distance: f32, apart: f32) -> f32 {
    return saturate(2.0 - abs(shade.g - distance) / (shade.b * apart + 0.002 * distance + 1e-6));
}
