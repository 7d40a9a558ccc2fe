//! A line of text after shaping.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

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

/// A place where the caret can stand, with the cluster that follows it in the text.
#[derive(Clone, Debug)]
pub(crate) struct Caret {
    pub byte: usize,
    x: f64,
    /// From the cluster's left side to its right.
    extent: Range<f64>,
    glyphs: Range<usize>,
    right_to_left: bool,
}

impl Caret {
    /// With an empty cluster.
    pub fn new(byte: usize, x: f64, right_to_left: bool, glyph: usize) -> Caret {
        Caret { byte, x, extent: x..x, glyphs: glyph..glyph, right_to_left }
    }

    /// Lets the cluster reach up to `x` and to this glyph.
    pub fn extend(&mut self, x: f64, glyph: usize) {
        (self.extent.end, self.glyphs.end) = (x, glyph);
        if self.right_to_left {
            self.x = x;
        }
    }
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
    /// Sorts the carets by byte. The caret before a run against the line's direction stays with
    /// the text before it: at the run's own start it would fall on the caret after the run.
    pub(crate) fn order_carets(&mut self) {
        self.carets.sort_by_key(|caret| caret.byte);
        let base = self.starts_right_to_left();
        let last = self.carets.iter().rposition(|caret| caret.right_to_left == base).unwrap_or(0);
        for at in 1..last {
            let before = &self.carets[at - 1];
            if before.right_to_left == base && self.carets[at].right_to_left != base {
                self.carets[at].x = if base { before.extent.start } else { before.extent.end };
            }
        }
    }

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

    /// Whether the text's first cluster runs from right to left.
    pub fn starts_right_to_left(&self) -> bool {
        self.carets.first().is_some_and(|caret| caret.right_to_left)
    }

    /// Whether any cluster does.
    pub fn has_right_to_left(&self) -> bool {
        self.carets.iter().any(|caret| caret.right_to_left)
    }

    /// The cluster boundary whose caret is the next to the left of that of `byte`.
    pub fn left_of(&self, byte: usize) -> Option<usize> {
        self.beside(byte, -1.0)
    }

    /// The cluster boundary whose caret is the next to the right of that of `byte`.
    pub fn right_of(&self, byte: usize) -> Option<usize> {
        self.beside(byte, 1.0)
    }

    /// Carets at one x are ordered by byte, so that steps reach all of them.
    fn beside(&self, byte: usize, direction: f64) -> Option<usize> {
        let rank = |x: f64, byte: usize| (x * direction, byte as f64 * direction);
        let from = rank(self.x_of(byte), byte);
        let ranked = self.carets.iter().map(|caret| (rank(caret.x, caret.byte), caret.byte));
        let beyond = ranked.filter(|(rank, _)| *rank > from);
        beyond.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, byte)| byte)
    }

    fn clusters(&self, bytes: Range<usize>) -> &[Caret] {
        let index = |byte| self.carets.partition_point(|caret| caret.byte < byte);
        self.carets.get(index(bytes.start)..index(bytes.end)).unwrap_or_default()
    }

    /// What the clusters that start in `bytes` cover, in em and from left to right. In text of
    /// mixed directions that can be several stretches.
    pub fn extents(&self, bytes: Range<usize>) -> Vec<Range<f64>> {
        let extents = self.clusters(bytes).iter().map(|caret| caret.extent.clone());
        let mut extents: Vec<_> = extents.filter(|extent| !extent.is_empty()).collect();
        extents.sort_by(|a, b| a.start.total_cmp(&b.start));
        extents.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = next.end;
            }
            touches
        });
        extents
    }

    /// The end of the most clusters, in the order of the text, that take no more than `width`.
    pub fn fitting(&self, width: f64) -> usize {
        let mut taken = 0.0;
        let overflowing = self.carets.iter().find(|caret| {
            taken += caret.extent.end - caret.extent.start;
            taken > width
        });
        overflowing.or(self.carets.last()).map_or(0, |caret| caret.byte)
    }

    /// The glyphs of the clusters that start in `bytes`, each where it is in the whole line: for
    /// drawing a line in several colours. It has no carets.
    pub fn part(&self, bytes: Range<usize>) -> ShapedText {
        let mut hasher = DefaultHasher::new();
        let clusters = self.clusters(bytes).iter();
        let mut indices: Vec<usize> = clusters.flat_map(|caret| caret.glyphs.clone()).collect();
        indices.sort_unstable();
        (self.fingerprint, &indices).hash(&mut hasher);
        let glyphs: Vec<PlacedGlyph> = indices.into_iter().map(|at| self.glyphs[at]).collect();
        let ink = glyphs.iter().map(|placed| placed.ink).reduce(|all, ink| all.union(ink));
        let (ink, fingerprint) = (ink.unwrap_or_default(), hasher.finish());
        ShapedText { glyphs, carets: Vec::new(), width: self.width, ink, fingerprint }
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
