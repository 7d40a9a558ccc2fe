//! A line of text after shaping.

use kurbo::{Point, Rect};

use crate::Glyph;

/// A glyph at its place in a line.
#[derive(Clone, Copy, Debug)]
pub struct PlacedGlyph {
    /// What to draw.
    pub glyph: Glyph,
    /// Where its origin is, in em from the left end of the baseline.
    pub origin: Point,
    /// The box around its outline, likewise.
    pub ink: Rect,
}

/// A place where the caret can stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caret {
    pub byte: usize,
    pub x: f64,
}

/// One shaped line, for any size.
#[derive(Clone, Debug, Default)]
pub struct ShapedText {
    pub(crate) glyphs: Vec<PlacedGlyph>,
    /// Sorted by byte; the first is at byte 0 and the last at the end of the text.
    pub(crate) carets: Vec<Caret>,
    pub(crate) width: f64,
    pub(crate) ink: Rect,
    pub(crate) fingerprint: u64,
}

impl ShapedText {
    /// How far the line advances, in em.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// Where the caret stands before `byte`, in em. A byte inside a cluster counts as its start.
    pub fn x_of(&self, byte: usize) -> f64 {
        let before = &self.carets[..self.carets.partition_point(|caret| caret.byte <= byte)];
        before.last().map_or(0.0, |caret| caret.x)
    }

    /// The cluster boundary whose caret is nearest to `x_em`.
    pub fn byte_at(&self, x_em: f64) -> usize {
        let x = x_em.max(0.0).min(self.width);
        let distance = |caret: &Caret| (caret.x - x).abs();
        let nearest = self.carets.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(0, |caret| caret.byte)
    }

    /// The glyphs that leave ink, from left to right.
    pub fn glyphs(&self) -> &[PlacedGlyph] {
        &self.glyphs
    }

    /// The box around all outlines, in em.
    pub fn ink(&self) -> Rect {
        self.ink
    }

    /// A hash that is equal for lines that look the same, within one process.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }
}
