//! When a bend is a corner.

/// The cosine of the turn, 38°, from which a line or a surface has a corner that shading shows. No
/// regular polygon is near it, so rounding never decides.
pub(crate) const CORNER: f32 = 0.788;
