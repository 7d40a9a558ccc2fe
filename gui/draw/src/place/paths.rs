//! Filled and stroked paths.

use kurbo::{Affine, BezPath, Cap, Circle, Join, ParamCurve, PathEl, PathSeg, Point, Rect, Shape};

use super::Placer;
use crate::Color;
use crate::area::{Area, cut, greater, has_area, lesser};
use crate::flatten::{FILL_TOLERANCE, Purpose, clip_line, flatten, press_line, pressed};
use crate::job::{Figure, Polygon, Segment, enter};
use crate::list::{Fit, is_moderate};

/// A wider stroke, in pixels, is filled as an outline.
const MAX_THIN_WIDTH: f64 = 24.0;

/// The union of this and any box is that box.
const NOWHERE: Rect = Rect::new(f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY);

impl Placer<'_> {
    pub(super) fn fill(&mut self, path: &[PathEl], bounds: Rect, color: Color) {
        if self.sees(bounds, 1.0) && is_moderate(bounds) {
            self.polygon(path, self.fitted(bounds, 0.0), color);
        }
    }

    pub(super) fn stroke(
        &mut self,
        path: &[PathEl],
        bounds: Rect,
        width: f64,
        fit: Fit,
        color: Color,
    ) {
        if !self.sees(bounds, 1.5) || !is_moderate(bounds) {
            return;
        }
        let width = width * self.element.transform.scale;
        let spine = bounds.inflate(-width / 2.0, -width / 2.0);
        let (width, transform) = match fit {
            Fit::Nothing => (width, self.element.transform.into()),
            Fit::Bounds => (width, self.fitted(spine, width)),
            Fit::BoundsAndWidth => {
                let width = self.element.snapped_size(width);
                (width, self.fitted(spine, width))
            }
        };
        if width <= MAX_THIN_WIDTH {
            self.thin_stroke(path, transform, width, color);
        } else {
            let tolerance = FILL_TOLERANCE.max(bounds.size().max_side() * 1e-12);
            let view = self.clip.inflate(width / 2.0, width / 2.0);
            let spine = kurbo::segments(path.iter().map(|&element| transform * element));
            let seen = spine.filter(|segment| segment.bounding_box().overlaps(view));
            let outline = outline(seen, width, tolerance);
            self.polygon(outline.elements(), Affine::IDENTITY, color);
        }
    }

    /// The element's transform, adjusted so that a pen of `width` along the edges of `spine`
    /// starts on whole pixels. The size is snapped, not each edge, so that a circle stays round.
    fn fitted(&self, spine: Rect, width: f64) -> Affine {
        let element = self.element;
        let axis = |start: f64, size: f64| {
            let stretch = if size >= 2.0 { element.snapped_size(size) / size } else { 1.0 };
            let inset = if width > 0.0 { width.max(1.0) / 2.0 } else { 0.0 };
            (stretch, element.snapped_edge(start - inset) + inset - start * stretch)
        };
        if element.glide() == 0.0 {
            return element.transform.into();
        }
        let ((sx, dx), (sy, dy)) = (axis(spine.x0, spine.width()), axis(spine.y0, spine.height()));
        Affine::new([sx, 0.0, 0.0, sy, dx, dy]) * Affine::from(element.transform)
    }

    fn thin_stroke(&mut self, path: &[PathEl], transform: Affine, width: f64, color: Color) {
        let view = self.clip.inflate(width / 2.0 + 2.0, width / 2.0 + 2.0);
        let segments = &mut self.batch.segments;
        let first = segments.len() as u32;
        let mut spine = NOWHERE;
        flatten(path, transform, Purpose::Stroke, view, &mut |from, to| {
            if let Some([from, to]) = clip_line(from, to, view) {
                spine = including(including(spine, from), to);
                segments.push(Segment { from: narrowed(from), to: narrowed(to) });
            }
        });
        let figure = Figure::Stroke { segments: first..segments.len() as u32, width: width as f32 };
        self.emit(spine.inflate(width / 2.0, width / 2.0), 0.5, color, figure);
    }

    /// Fills a path by the non-zero rule.
    pub(super) fn polygon(&mut self, path: &[PathEl], transform: Affine, color: Color) {
        let view = self.clip.inflate(2.0, 2.0);
        let mut builder = tiny_skia::PathBuilder::new();
        let (mut bounds, mut pen) = (NOWHERE, None);
        flatten(path, transform, Purpose::Fill, view, &mut |from, to| {
            if pen.replace(to) != Some(from) {
                let [x, y] = narrowed(pressed(from, view));
                builder.move_to(x, y);
            }
            press_line(from, to, view, &mut |corner| {
                bounds = including(bounds, corner);
                builder.line_to(corner.x as f32, corner.y as f32);
            });
        });
        let seen = cut(bounds, self.clip);
        if let Some(path) = builder.finish().filter(|_| color.a > 0 && has_area(seen)) {
            let index = enter(&mut self.batch.polygons, Polygon { path, area: Area::around(seen) });
            self.emit(bounds, 0.0, color, Figure::Polygon(index));
        }
    }
}

/// The area that a round pen covers. The caps and joins are discs of our own, since kurbo's do
/// not heed the tolerance, and would be far off when they fill the screen.
fn outline(spine: impl Iterator<Item = PathSeg>, width: f64, tolerance: f64) -> BezPath {
    let pen = kurbo::Stroke::new(width).with_caps(Cap::Butt).with_join(Join::Bevel);
    let mut outline = BezPath::new();
    let mut previous = None;
    for segment in spine {
        outline.extend(kurbo::stroke(
            segment.path_elements(0.0),
            &pen,
            &Default::default(),
            tolerance,
        ));
        for center in [segment.start(), segment.end()] {
            if previous.replace(center) != Some(center) {
                outline.extend(Circle::new(center, width / 2.0).path_elements(tolerance));
            }
        }
    }
    outline
}

fn including(bounds: Rect, Point { x, y }: Point) -> Rect {
    let Rect { x0, y0, x1, y1 } = bounds;
    Rect::new(lesser(x0, x), lesser(y0, y), greater(x1, x), greater(y1, y))
}

pub(super) fn narrowed(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}
