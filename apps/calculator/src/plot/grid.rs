//! The grid, the axes and their numbers.

use werkbank_gui::widgets::grid_step;
use werkbank_gui::{Align, Painter, Point, Rect, Size, TextStyle};

use super::View;

/// Numbered lines are at least this far apart, or in a small plot the first figure.
const GAPS: [f64; 2] = [18.0, 60.0];
/// The y axis has no numbers this near to the upper and to the lower edge.
const MARGINS: [f64; 2] = [10.0, 32.0];

/// The multiples of `step` from `low` to `high`.
fn multiples(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (low / step).ceil();
    let values = (0..2000).map(move |count| (first + f64::from(count)) * step + 0.0);
    values.take_while(move |&value| value <= high)
}

/// A number with the digits that tell it from one that is `step` away.
pub(super) fn rounded(value: f64, step: f64) -> String {
    let exponent = |number: f64| (number.abs().log10() + 1e-9).floor();
    if value.abs() < step / 2.0 {
        "0".into()
    } else if (1e-4..1e7).contains(&value.abs()) {
        format!("{value:.*}", (-exponent(step)).clamp(0.0, 16.0) as usize)
    } else {
        format!("{value:.*e}", (exponent(value) - exponent(step)).clamp(0.0, 16.0) as usize)
    }
}

/// The numbered lines of both axes.
pub(super) struct Grid {
    view: View,
    size: Size,
    /// The values at the edges.
    seen: Rect,
    steps: [f64; 2],
}

impl Grid {
    pub fn new(view: View, size: Size) -> Grid {
        let corners = [Point::ZERO, size.to_vec2().to_point()].map(|it| view.value_at(it, size));
        // A step is less than two and a half gaps, so that each axis has two numbers or more.
        let axes =
            [(view.unit.x, size.width), (view.unit.y, size.height - MARGINS[0] - MARGINS[1])];
        let steps = axes.map(|(unit, room)| grid_step(unit * (room / 5.0).clamp(GAPS[0], GAPS[1])));
        Grid { view, size, seen: Rect::from_points(corners[0], corners[1]), steps }
    }

    /// The values and positions of the lines across x, and of those across y.
    fn lines(&self, [x_step, y_step]: [f64; 2]) -> [Vec<(f64, f64)>; 2] {
        let Grid { view, size, seen, .. } = *self;
        let at = |value: f64| view.position_of(Point::new(value, value), size);
        [
            multiples(seen.x0, seen.x1, x_step).map(|x| (x, at(x).x)).collect(),
            multiples(seen.y0, seen.y1, y_step).map(|y| (y, at(y).y)).collect(),
        ]
    }

    fn numbered_rows(&self) -> impl Iterator<Item = (f64, f64)> {
        let ([_, rows], room) = (self.lines(self.steps), MARGINS[0]..self.size.height - MARGINS[1]);
        rows.into_iter().filter(move |(_, y)| room.contains(y))
    }

    pub fn paint_lines(&self, painter: &mut Painter) {
        let (theme, Size { width, height }) = (painter.theme, self.size);
        // A step of 2 is divided into four, and any other into five.
        let fine = self
            .steps
            .map(|step| step / if format!("{step:.0e}").starts_with('2') { 4.0 } else { 5.0 });
        for (steps, strength) in [(fine, 0.3), (self.steps, 0.85)] {
            let color = |value: f64| match value {
                0.0 => theme.line.mix(theme.muted, 0.5),
                _ => theme.canvas.mix(theme.line, strength),
            };
            let [columns, rows] = self.lines(steps);
            let columns = columns.into_iter().map(|(value, x)| (value, [(x, 0.0), (x, height)]));
            let rows = rows.into_iter().map(|(value, y)| (value, [(0.0, y), (width, y)]));
            let mut lines: Vec<_> = columns.chain(rows).collect();
            // The axes go on top.
            lines.sort_by_key(|&(value, _)| value == 0.0);
            for (value, [from, to]) in lines {
                painter.line(from.into(), to.into(), 1.0, color(value));
            }
        }
    }

    /// Along the left and the lower edge, leaving out those that would touch.
    pub fn paint_numbers(&self, painter: &mut Painter) {
        let (theme, Size { width, height }) = (painter.theme, self.size);
        let style = TextStyle::mono(theme.muted).size(11.0).align(Align::Center);
        let chip = |painter: &mut Painter, text: &str, bounds: Rect| {
            painter.rounded(bounds, 3.0, theme.canvas.with_alpha(0.85));
            painter.label(text, bounds, style);
        };
        let [columns, _] = self.lines(self.steps);
        let mut free = 0.0;
        for (value, x) in columns {
            let text = rounded(value, self.steps[0]);
            let size = (painter.text_width(&text, style).ceil() + 8.0, 16.0);
            let bounds = Rect::from_center_size((x, height - 14.0), size);
            if bounds.x0 > free && bounds.x1 < width {
                chip(painter, &text, bounds);
                free = bounds.x1 + 4.0;
            }
        }
        for (value, y) in self.numbered_rows() {
            let text = rounded(value, self.steps[1]);
            let right = painter.text_width(&text, style).ceil() + 14.0;
            chip(painter, &text, Rect::new(6.0, y - 8.0, right, y + 8.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use werkbank_gui::Vec2;

    use super::*;

    #[test]
    fn a_low_plot_still_shows_its_scale() {
        let mut rng = fastrand::Rng::with_seed(8);
        for _ in 0..2000 {
            let view = View { center: Point::new(0.0, rng.f64() * 100.0), ..View::FIRST };
            let view = view.stretched(Vec2::new(1.0, 10_f64.powf(rng.f64() * 6.0 - 3.0)));
            let grid = Grid::new(view, Size::new(400.0, rng.u32(135..700).into()));
            assert!(grid.numbered_rows().count() >= 2, "{view:?}");
        }
    }

    #[test]
    fn the_numbers_follow_the_zoom() {
        let numbers = |center: f64, zoom: f64| {
            let view = View { center: Point::new(center, 0.0), ..View::FIRST };
            let grid = Grid::new(view.stretched(Vec2::new(zoom, 1.0)), Size::new(300.0, 100.0));
            let [columns, _] = grid.lines(grid.steps);
            columns.iter().map(|&(x, _)| rounded(x, grid.steps[0])).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(numbers(0.0, 1.0), "-2 0 2");
        assert_eq!(numbers(0.0, 3.0), "-1.0 -0.5 0 0.5 1.0");
        assert_eq!(numbers(3.0, 2000.0), "2.999 3.000 3.001");
        assert_eq!(numbers(0.0, 1e9), "-2e-9 0 2e-9");
        assert_eq!(numbers(1e9, 2e-8), "9e8 1.0e9 1.1e9");
    }
}
