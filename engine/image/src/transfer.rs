//! The sRGB curve. It goes on beyond 1, and is mirrored below 0.

/// The light that an sRGB value stands for.
pub fn linear_of(srgb: f32) -> f32 {
    let size = f64::from(srgb.abs());
    let linear =
        if size <= 0.04045 { size / 12.92 } else { libm::pow((size + 0.055) / 1.055, 2.4) };
    (linear as f32).copysign(srgb)
}

/// The sRGB value that stands for some light.
pub fn srgb_of(linear: f32) -> f32 {
    let size = linear.abs();
    if size <= 0.003_130_8 {
        return linear * 12.92;
    }
    // Written so that 1 gives exactly 1.
    let power = libm::powf(size, 1.0 / 2.4);
    (power + 0.055 * (power - 1.0)).copysign(linear)
}
