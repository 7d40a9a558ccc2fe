//! The curves' values under the pointer.

use werkbank_gui::{Align, Color, Cut, Painter, Point, Rect, Size, TextStyle, Theme};
use werkbank_jit::expression::format_number;

use super::{Graph, View};

const ROW_HEIGHT: f64 = 18.0;
const PADDING: f64 = 10.0;
/// The distance of the card from the pointer.
const GAP: f64 = 16.0;

struct Reading {
    name: String,
    value: f32,
    color: Color,
}

/// The roundest number within a unit of the screen, so that `x` can be hit exactly.
fn roundest(x: f64, unit: f64) -> f32 {
    let finest = 10_f64.powf(unit.log10().floor());
    let candidates = [100.0, 10.0, 1.0].map(|it| (x / (finest * it)).round() * finest * it + 0.0);
    candidates.into_iter().find(|it| (it - x).abs() <= unit / 2.0).unwrap_or(x) as f32
}

fn readings(graphs: &[Graph], x: f32, theme: &Theme) -> Vec<Reading> {
    let mut readings = vec![Reading { name: "x".into(), value: x, color: Color::TRANSPARENT }];
    for graph in graphs {
        let suffixes = if graph.components == 1 { &[""] } else { &[".x", ".y", ".z", ".w"][..] };
        for (component, (color, suffix)) in
            graph.colors(theme).into_iter().zip(suffixes).enumerate()
        {
            let (name, value) =
                (format!("{}{suffix}", graph.name), graph.sample(component, &[x])[0]);
            readings.push(Reading { name, value, color });
        }
    }
    readings
}

/// A line through `pointer`, a dot where it meets each curve, and a card with the numbers.
pub(super) fn paint(painter: &mut Painter, graphs: &[Graph], view: View, pointer: Point) {
    let (bounds, theme) = (painter.bounds, painter.theme);
    let x = roundest(view.value_at(pointer, bounds.size()).x, view.unit.x);
    let mut readings = readings(graphs, x, &theme);
    let upright = [bounds.y0, bounds.y1].map(|y| Point::new(pointer.x, y));
    painter.line(upright[0], upright[1], 1.0, theme.muted.with_alpha(0.45));
    for reading in &readings[1..] {
        let y = view.position_of(Point::new(x.into(), reading.value.into()), bounds.size()).y;
        if (bounds.y0..bounds.y1).contains(&y) {
            let dot = Rect::from_center_size((pointer.x, y), (11.0, 11.0));
            painter.bordered(dot, 5.5, reading.color, 2.0, theme.canvas);
        }
    }

    readings.truncate(((bounds.height() - 2.0 * PADDING) / ROW_HEIGHT) as usize);
    let (name_style, value_style) = (TextStyle::mono(theme.muted), TextStyle::mono(theme.text));
    let names = readings.iter().map(|it| painter.text_width(&it.name, name_style));
    // Room for the longest number keeps the card from trembling as the pointer moves.
    let width = names.fold(0.0, f64::max).min(160.0).ceil() + 140.0;
    let size = Size::new(width, readings.len() as f64 * ROW_HEIGHT + PADDING);
    let fits_right = pointer.x + GAP + size.width < bounds.x1;
    let x0 = if fits_right { pointer.x + GAP } else { pointer.x - GAP - size.width };
    let y0 = (pointer.y + GAP).min(bounds.y1 - size.height - 4.0);
    let card = Rect::from_origin_size((x0.max(0.0), y0.max(0.0)), size);
    painter.shadow(card, 6.0, 6.0, theme.shadow);
    painter.bordered(card, 6.0, theme.panel, 1.0, theme.raised);
    let mut room = card.shrink(PADDING, PADDING / 2.0);
    for Reading { name, value, color } in readings {
        let mut row = room.cut_top(ROW_HEIGHT);
        painter.rounded(row.cut_left(8.0).centered(Size::new(8.0, 8.0)), 2.0, color);
        row.cut_left(6.0);
        row.x1 -= painter.label(&format_number(value), row, value_style.align(Align::Right));
        painter.label(&name, row, name_style);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::Sheet;

    #[test]
    fn it_reads_each_component_at_a_round_x() {
        let entries = ["k = 3", "k * x", "[x, x * x]"];
        let sheet = entries.iter().fold(Sheet::default(), |sheet, it| sheet.after(it).unwrap());
        let readings = readings(&Graph::all(&sheet, &[]), roundest(1.507, 0.02), &Theme::DARK);
        let found: Vec<_> = readings.iter().map(|it| (it.name.as_str(), it.value)).collect();
        assert_eq!(found, [("x", 1.5), ("f", 4.5), ("g.x", 1.5), ("g.y", 2.25)]);
        assert_eq!(roundest(1.527, 0.02), 1.53);
    }
}
