// What the steps of the depth of field share. Circles are radii in texels of the small target.

struct Values {
    focus: f32,
    widest_behind: f32,
    widest_in_front: f32,
    // The pixels along one texel.
    scale: f32,
    // From one tap of a gather to the next.
    stride: f32,
}

// That of a thin lens. In front of the focus it is negative.
fn circle_at(distance: f32) -> f32 {
    return max(values.widest_behind * (1.0 - values.focus / max(distance, 1e-4)), -values.widest_in_front);
}

// 0 for a circle so narrow that the sharp picture shows it best.
fn blurriness(circle: f32) -> f32 {
    return smoothstep(0.5, 1.25, circle);
}

// How much of a texel this far away lies in a circle.
fn within(circle: f32, apart: f32) -> f32 {
    return saturate(circle - apart + 0.5);
}

// The share of a circle's area that one tap stands for.
fn density(circle: f32) -> f32 {
    return values.stride * values.stride / (3.14159265 * (circle * circle + 1.0 / 12.0));
}

// How many taps a row of a circle has on each side of its middle.
fn taps_beside(circle: f32, row: i32) -> i32 {
    let reach = (circle + 0.5) / values.stride;
    return i32(sqrt(max(reach * reach - f32(row * row), 0.0)));
}
