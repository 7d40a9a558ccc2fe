//! Numbers for the one line that sums an operator up.

/// With three digits that tell, so that an animated number does not fill the line.
pub(crate) fn brief(number: f32) -> f32 {
    format!("{number:.2e}").parse().unwrap_or(number) + 0.0
}
