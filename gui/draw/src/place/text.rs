//! Text: a bar when too small to read, masks when small, and outlines when large.

use kurbo::{Affine, Point, Rect};
use werkbank_fonts::ShapedText;

use super::Placer;
use super::paths::narrowed;
use crate::Color;
use crate::area::{cut, has_area};
use crate::glyphs::{GlyphKey, MAX_MASK_SIZE, Strike};
use crate::job::Figure;
use crate::list::is_moderate;

/// Below this many pixels per em, a line is a bar with as much ink as its letters.
const MIN_GLYPH_SIZE: f64 = 2.0;

/// The height of that bar in em, and how much of it is ink.
const BAR_HEIGHT: f64 = 0.6;
const BAR_INK: f64 = 0.33;

/// How many pixels a mask may reach beyond its outline, through fitting and filtering.
const MASK_MARGIN: f64 = 1.0;

impl Placer<'_> {
    pub(super) fn text(&mut self, line: &ShapedText, origin: Point, size: f64, color: Color) {
        let snapped = |edge: f64| self.element.snapped_edge(edge);
        let origin = Point::new(snapped(origin.x), snapped(origin.y));
        let to_device = |em: Rect| em.scale_from_origin(size) + origin.to_vec2();
        let bounds = to_device(line.ink());
        if !self.sees(bounds, MASK_MARGIN) || !is_moderate(bounds) {
            return;
        }
        if size < MIN_GLYPH_SIZE {
            let bar = Rect::new(bounds.x0, origin.y - BAR_HEIGHT * size, bounds.x1, origin.y);
            return self.rect(bar, color.with_alpha(BAR_INK));
        }
        let view = self.clip.inflate(MASK_MARGIN, MASK_MARGIN);
        let all_in_view = view.contains_rect(bounds);
        let is_seen = |ink| has_area(if all_in_view { ink } else { cut(to_device(ink), view) });
        let seen = line.glyphs().iter().filter(|placed| is_seen(placed.ink));
        let seen = seen.map(|placed| (placed.glyph, origin + placed.origin.to_vec2() * size));
        if size > MAX_MASK_SIZE {
            for (glyph, origin) in seen {
                let transform = Affine::translate(origin.to_vec2()) * Affine::scale(size);
                self.polygon(glyph.outline().elements(), transform, color);
            }
            return;
        }
        let strike = Strike::new(size, self.element.glide());
        let first = self.batch.glyphs.len() as u32;
        for (glyph, origin) in seen {
            self.batch.push_glyph(GlyphKey { glyph, strike }, narrowed(origin));
        }
        let figure = Figure::Glyphs(first..self.batch.glyphs.len() as u32);
        self.emit(bounds.inflate(MASK_MARGIN, MASK_MARGIN), 0.0, color, figure);
    }
}
