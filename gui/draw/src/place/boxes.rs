//! Rectangles, gradients, rounded boxes and shadows.

use kurbo::{Affine, Rect, Shape};

use super::Placer;
use crate::area::{Area, cut, has_area};
use crate::flatten::FILL_TOLERANCE;
use crate::job::{Figure, Gradient, Job, RoundBox, Rounded, Shadow, enter};
use crate::list::{MAX_COORDINATE, SHADOW_REACH};
use crate::{Axis, Color};

/// Up to this radius in pixels, `f32` finds the distance to a corner's arc exactly enough.
pub(super) const MAX_RADIUS: f64 = 8192.0;

impl Placer<'_> {
    #[inline]
    pub(super) fn rect(&mut self, rect: Rect, color: Color) {
        let seen = cut(rect, self.clip);
        self.emit_square(seen, color, Figure::Rect(seen.into()));
    }

    /// Paints a figure that fills `seen`, which the clip has been applied to.
    #[inline]
    pub(super) fn emit_square(&mut self, seen: Rect, color: Color, figure: Figure) {
        if has_area(seen) {
            self.batch.push(Job { area: Area::around(seen), opacity: self.opacity, color, figure });
        }
    }

    pub(super) fn gradient(&mut self, rect: Rect, axis: Axis, [from, to]: [Color; 2]) {
        let rect = finite(self.element.snapped(rect));
        let seen = cut(rect, self.clip);
        // Within less than a pixel, the gradient is as good as its middle.
        let ramp = |center: f64, length: f64| {
            let slope = if length >= 1.0 { 1.0 / length } else { 0.0 };
            ((0.5 - center * slope) as f32, slope as f32)
        };
        let ((start, per_x), per_y) = match axis {
            Axis::Horizontal => (ramp(rect.center().x, rect.width()), 0.0),
            Axis::Vertical => {
                let (start, slope) = ramp(rect.center().y, rect.height());
                ((start, 0.0), slope)
            }
        };
        let gradient = Gradient { edges: seen.into(), to, start, per_x, per_y };
        let index = enter(&mut self.batch.gradients, gradient);
        self.emit_square(seen, from, Figure::Gradient(index));
    }

    pub(super) fn rounded(
        &mut self,
        rect: Rect,
        radius: f64,
        fill: Color,
        width: f64,
        border: Color,
    ) {
        let outer = finite(self.element.snapped(rect));
        if !self.sees(outer, 0.0) {
            return;
        }
        let half_side = outer.size().min_side() / 2.0;
        let radius = radius.min(half_side);
        let width = self.element.snapped_size(width).min(half_side);
        let (inner, inner_radius) = (outer.inflate(-width, -width), (radius - width).max(0.0));
        if radius > MAX_RADIUS {
            let tolerance = FILL_TOLERANCE.max(radius * 1e-14);
            let mut path = outer.to_rounded_rect(radius).to_path(tolerance);
            self.polygon(path.elements(), Affine::IDENTITY, fill);
            if width > 0.0 {
                path.extend(
                    inner.to_rounded_rect(inner_radius).to_path(tolerance).reverse_subpaths(),
                );
                self.polygon(path.elements(), Affine::IDENTITY, border);
            }
            return;
        }
        let rounded = Rounded {
            outer: self.round_box(outer, radius),
            inner: self.round_box(inner, inner_radius),
            border,
        };
        let index = enter(&mut self.batch.rounded, rounded);
        self.emit(outer, 0.0, fill, Figure::Rounded(index));
    }

    /// Moves far edges closer, but not so close that their corners could be seen.
    pub(super) fn round_box(&self, rect: Rect, radius: f64) -> RoundBox {
        let margin = 2.0 * radius + 2.0;
        let near = clamped(rect, self.clip.inflate(margin, margin));
        RoundBox { edges: near.into(), radius: radius as f32 }
    }

    pub(super) fn shadow(&mut self, rect: Rect, radius: f64, blur: f64, color: Color) {
        let reach = (blur * SHADOW_REACH).min(MAX_COORDINATE);
        if reach < 0.5 || radius > reach * MAX_RADIUS {
            return self.rounded(rect, radius, color, 0.0, color);
        }
        let rect = finite(self.element.snapped(rect));
        if !self.sees(rect, reach) {
            return;
        }
        // A blur rounds the corners further.
        let thickness = rect.size().min_side();
        let radius = (radius * radius + 0.5 * reach * reach).sqrt().min(thickness / 2.0);
        let margin = 2.0 * (radius + reach);
        let near = clamped(rect, self.clip.inflate(margin, margin)).scale_from_origin(1.0 / reach);
        let shadow = Shadow {
            shape: RoundBox { edges: near.into(), radius: (radius / reach) as f32 },
            units_per_pixel: (1.0 / reach) as f32,
            thickness: (thickness / reach) as f32,
        };
        let index = enter(&mut self.batch.shadows, shadow);
        self.emit(rect.inflate(reach, reach), 0.0, color, Figure::Shadow(index));
    }
}

/// Brings infinite edges into the range where sums and differences of them are numbers.
pub(super) fn finite(rect: Rect) -> Rect {
    clamped(rect, Rect::ZERO.inflate(MAX_COORDINATE, MAX_COORDINATE))
}

fn clamped(rect: Rect, bounds: Rect) -> Rect {
    let x = |x: f64| x.clamp(bounds.x0, bounds.x1);
    let y = |y: f64| y.clamp(bounds.y0, bounds.y1);
    Rect::new(x(rect.x0), y(rect.y0), x(rect.x1), y(rect.y1))
}
