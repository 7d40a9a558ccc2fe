//! Points to the curves of which nothing is in view.

use werkbank_gui::{Align, Painter, Point, Rect, Size, TextStyle};

use super::{Graph, View};

const SAMPLES: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Whereabouts {
    Above,
    Below,
    Nowhere,
}

fn whereabouts(graph: &Graph, view: View, size: Size) -> Whereabouts {
    let column = |at: u32| Point::new(size.width * f64::from(at) / f64::from(SAMPLES), 0.0);
    let xs: Vec<_> = (0..=SAMPLES).map(|at| view.value_at(column(at), size).x as f32).collect();
    let mut values = (0..graph.components).flat_map(|component| graph.sample(component, &xs));
    match values.find(|value| value.is_finite()) {
        Some(value) if f64::from(value) > view.center.y => Whereabouts::Above,
        Some(_) => Whereabouts::Below,
        None => Whereabouts::Nowhere,
    }
}

/// A note at the edge beyond which they lie.
pub(super) fn paint(painter: &mut Painter, missing: &[&Graph], view: View, size: Size) {
    let found: Vec<_> = missing.iter().map(|it| (&*it.name, whereabouts(it, view, size))).collect();
    let theme = painter.theme;
    for (side, [before, after], y) in [
        (Whereabouts::Above, ["↑ ", " out of view: click Fit"], 20.0),
        (Whereabouts::Below, ["↓ ", " out of view: click Fit"], size.height - 44.0),
        (Whereabouts::Nowhere, ["No value here: ", ""], 48.0),
    ] {
        let names: Vec<_> = found.iter().filter(|it| it.1 == side).map(|it| it.0).collect();
        if !names.is_empty() {
            let text = [before, &names.join(", "), after].concat();
            let style = TextStyle::body(theme.text).size(12.0).align(Align::Center);
            let width = (painter.text_width(&text, style).ceil() + 20.0).min(size.width);
            let bounds = Rect::from_center_size((size.width / 2.0, y), (width, 24.0));
            painter.bordered(bounds, 6.0, theme.panel, 1.0, theme.raised);
            painter.label(&text, bounds, style);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sheet::Sheet;

    #[test]
    fn it_knows_which_way_a_curve_went() {
        let sheet = Sheet::default().after("f = 1000 + x * x; g = log(x) - 99; h = sqrt(x - 50)");
        let graphs = Graph::all(&sheet.unwrap(), &[]);
        let found =
            [0, 1, 2].map(|at| whereabouts(&graphs[at], View::FIRST, Size::new(600.0, 400.0)));
        assert_eq!(found, [Whereabouts::Above, Whereabouts::Below, Whereabouts::Nowhere]);
    }
}
