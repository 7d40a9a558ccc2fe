//! Where a curve's values lie in its editor, and how grid, curve and handles look.

use werkbank_draw::Stroke;

use super::curve::segment;
use super::{CurveEditor, RADIUS};
use crate::kurbo::{Affine, BezPath};
use crate::{Align, Cut, Painter, Point, Rect, SCROLL_BAR, Sight, Size, TextStyle, Vec2};

/// The room for numbers at the left of the plot, and below it.
const SCALES: Vec2 = Vec2::new(50.0, 28.0);
/// The room around the range, for the handles on its edge.
const MARGIN: f64 = 10.0;
/// Grid lines are at least this far apart.
const GRID: f64 = 44.0;

/// The part of an editor that zooms.
pub(super) fn viewport(mut bounds: Rect) -> Rect {
    bounds.cut_left(SCALES.x - MARGIN);
    bounds.cut_bottom(SCALES.y - MARGIN);
    bounds.cut_top(4.0);
    bounds
}

/// All that the sheet holds: as much as it shows before any zoom.
pub(super) fn content(size: Size) -> Rect {
    let mut content = viewport(size.to_rect()).size().to_rect();
    content.cut_right(SCROLL_BAR);
    content
}

/// From values to the sheet of an editor of `size`.
pub(super) fn to_sheet(range: Rect, size: Size) -> Affine {
    let area = content(size).shrink(MARGIN, MARGIN);
    Affine::translate((area.x0, area.y1))
        * Affine::scale_non_uniform(area.width() / range.width(), -area.height() / range.height())
        * Affine::translate(-range.origin().to_vec2())
}

/// How many decimals tell numbers apart that differ by `step`.
pub(super) fn decimals(step: f64) -> usize {
    (-step.log10() - 1e-9).ceil().clamp(0.0, 12.0) as usize
}

/// The distance between grid lines that are at least `gap` apart: 1, 2 or 5 times a power of ten.
pub fn grid_step(gap: f64) -> f64 {
    let power = 10_f64.powf(gap.log10().floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= gap).unwrap_or(10.0)
}

/// The round numbers from `low` to `high` that are at least `gap` apart, each as it is written.
fn ticks(low: f64, high: f64, gap: f64) -> impl Iterator<Item = (f64, String)> {
    let step = grid_step(gap);
    let (first, last) = ((low / step - 1e-6).ceil() as i64, (high / step + 1e-6).floor() as i64);
    let values = (first..=last).take(256).map(move |count| count as f64 * step);
    values.map(move |value| (value, format!("{value:.*}", decimals(step))))
}

/// The view of an editor at one moment. Handles and lines keep their size at any zoom.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    /// From values to the editor's rectangle.
    pub transform: Affine,
    view: Rect,
}

impl Plot {
    pub fn new(range: Rect, size: Size, sight: Sight) -> Self {
        let corner = viewport(size.to_rect()).origin().to_vec2();
        let transform = Affine::translate(corner)
            * Affine::scale(sight.zoom)
            * Affine::translate(-sight.visible.origin().to_vec2())
            * to_sheet(range, size);
        Self { transform, view: content(size) + corner }
    }

    pub fn contains(&self, position: Point) -> bool {
        self.view.contains(position)
    }

    /// How much x and y change over one unit of the screen.
    pub fn resolution(&self) -> Vec2 {
        let [x, _, _, y, ..] = self.transform.as_coeffs();
        Vec2::new(x.recip(), y.recip().abs())
    }

    pub fn paint(&self, painter: &mut Painter, curve: &CurveEditor, chosen: Option<usize>) {
        let (bounds, theme) = (painter.bounds, painter.theme);
        let chosen = chosen.filter(|&index| index < curve.points.len());
        let border = if chosen.is_some() { theme.accent } else { theme.line };
        painter.bordered(bounds, RADIUS, theme.canvas, 1.0, border);
        self.paint_grid(painter, curve.range);
        painter.set_clip(Some(self.view));
        self.paint_curve(painter, curve);
        for (index, &point) in curve.points.iter().enumerate() {
            let (side, fill, rim) = match Some(index) == chosen {
                true => (13.0, theme.accent, theme.text),
                false => (10.0, theme.canvas, theme.accent),
            };
            let handle = Rect::from_center_size(self.transform * point, (side, side));
            painter.bordered(handle, side / 2.0, fill, 2.0, rim);
        }
        painter.set_clip(None);
        if let Some(index) = chosen {
            self.paint_readout(
                painter,
                &curve.readout(index),
                self.transform * curve.points[index],
            );
        }
    }

    fn paint_grid(&self, painter: &mut Painter, range: Rect) {
        let (theme, gap) = (painter.theme, self.resolution() * GRID);
        let area = self.transform.transform_rect_bbox(range).intersect(self.view);
        let seen = self.transform.inverse().transform_rect_bbox(area);
        let style = TextStyle::mono(theme.muted).size(10.0);
        for (value, text) in ticks(seen.x0, seen.x1, gap.x) {
            let x = (self.transform * Point::new(value, 0.0)).x;
            painter.line(Point::new(x, area.y0), Point::new(x, area.y1), 1.0, theme.control);
            let below = Rect::from_center_size((x, self.view.y1 + 8.0), (GRID, 12.0));
            if below.center().x + painter.text_width(&text, style) / 2.0 < painter.bounds.x1 {
                painter.label(&text, below, style.align(Align::Center));
            }
        }
        for (value, text) in ticks(seen.y0, seen.y1, gap.y) {
            let y = (self.transform * Point::new(0.0, value)).y;
            painter.line(Point::new(area.x0, y), Point::new(area.x1, y), 1.0, theme.control);
            let beside = Rect::new(2.0, y - 6.0, self.view.x0 - 4.0, y + 6.0);
            painter.label(&text, beside, style.align(Align::Right));
        }
    }

    fn paint_curve(&self, painter: &mut Painter, curve: &CurveEditor) {
        let CurveEditor { points, range, interpolation, .. } = curve;
        let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return };
        let (left, right) = (range.x0.min(first.x), range.x1.max(last.x));
        let mut path = BezPath::new();
        path.move_to((left, first.y));
        path.line_to(first);
        for piece in (0..points.len() - 1).map(|index| segment(points, *interpolation, index)) {
            path.curve_to(piece.p1, piece.p2, piece.p3);
        }
        path.line_to((right, last.y));
        let (line, accent) = (self.transform * &path, painter.theme.accent);
        path.line_to((right, range.y0));
        path.line_to((left, range.y0));
        path.close_path();
        painter.fill_path(&(self.transform * path), accent.with_alpha(0.09));
        painter.stroke_path(&line, Stroke { width: 2.0, dash: None }, accent);
    }

    /// Above the handle, or below it where there is no room.
    fn paint_readout(&self, painter: &mut Painter, text: &str, handle: Point) {
        let (theme, view) = (painter.theme, self.view);
        let style = TextStyle::mono(theme.text).size(11.0).align(Align::Center);
        let size = Size::new(painter.text_width(text, style).ceil() + 14.0, 20.0);
        let x = (handle.x - size.width / 2.0).min(view.x1 - size.width).max(view.x0);
        let y = if handle.y - 34.0 < view.y0 { handle.y + 14.0 } else { handle.y - 34.0 };
        let chip = Rect::from_origin_size((x, y.min(view.y1 - size.height).max(view.y0)), size);
        painter.bordered(chip, RADIUS, theme.panel, 1.0, theme.raised);
        painter.label(text, chip, style);
    }
}
