//! How the values of each channel are spread.

use werkbank_graph::{AnyObject, Failure, HISTOGRAM_BARS, Histogram};
use werkbank_gui::kurbo::BezPath;
use werkbank_gui::{Align, Color, Cut, Layout, Painter, Rect, Role, TextStyle};

use super::inspector::{LINE, channel_name, note};
use crate::{Latest, Workspace};

/// The width of the marks for values outside 0 to 1.
const MARK: f64 = 5.0;
const TALLEST_PLOT: f64 = 72.0;

#[derive(Default)]
pub(super) struct Histograms(Latest<(AnyObject, [u32; 2]), Result<Vec<Histogram>, Failure>>);

impl Histograms {
    /// Fills `room` with a plot for each channel of an object that is computed at `size`.
    pub fn show<C: 'static>(
        &mut self,
        layout: &mut Layout<C>,
        mut room: Rect,
        (object, size): (&AnyObject, [u32; 2]),
        workspace: &Workspace,
    ) {
        let count = workspace
            .pictures
            .reader(object, move |values, context| values.histograms(size, context));
        let answer = self.0.ask(workspace.background, (object.clone(), size), count);
        let histograms = match answer.as_deref() {
            Some(Ok(histograms)) => histograms,
            Some(Err(failure)) => return note(layout, &mut room, &failure.to_string()),
            None => return,
        };
        let theme = layout.theme();
        layout.add("columns", room.cut_top(LINE)).paint(move |painter| {
            let words = ["min", "mean", "max"].map(|it| (it.to_owned(), theme.muted));
            paint_columns(painter, painter.bounds, &words);
        });
        let height =
            (room.height() / histograms.len() as f64).floor().min(TALLEST_PLOT + LINE + 4.0);
        for (at, histogram) in histograms.iter().enumerate().filter(|_| height >= LINE) {
            let letter = channel_name(at, histograms.len());
            let color = match letter {
                "R" => Color::hex(0xf0686f),
                "G" => Color::hex(0x55c583),
                "B" => Color::hex(0x5a9ff0),
                _ => theme.muted,
            };
            show_channel(layout, room.cut_top(height), (letter, color), histogram.clone());
        }
    }
}

fn show_channel<C: 'static>(
    layout: &mut Layout<C>,
    bounds: Rect,
    (letter, color): (&'static str, Color),
    histogram: Histogram,
) {
    let theme = layout.theme();
    let figures =
        [histogram.least.into(), histogram.mean(), histogram.most.into()].map(|it: f64| {
            let text =
                if it.abs() < 1e3 { format!("{:.3}", it + 0.0) } else { format!("{it:.1e}") };
            (text, if (0.0..=1.0).contains(&it) { theme.text } else { theme.accent })
        });
    let outside = [(histogram.below, "below 0"), (histogram.above, "above 1")];
    let outside = outside.into_iter().filter(|it| it.0 > 0).map(|(count, side)| {
        format!(", {:.1} % {side}", (count as f64 / histogram.count() as f64 * 100.0).max(0.1))
    });
    let [least, mean, most] = figures.each_ref().map(|it| &it.0);
    let words = format!("{least} to {most}, mean {mean}{}", String::from_iter(outside));
    (layout.add(("histogram", letter), bounds))
        .label(Role::Image, format!("Histogram {letter}").trim_end())
        .value(&words)
        .tooltip(words)
        .paint(move |painter| {
            let mut bounds = painter.bounds;
            paint_columns(painter, bounds.cut_top(LINE), &figures);
            bounds.cut_bottom(4.0);
            if bounds.height() >= 8.0 {
                paint_plot(painter, bounds, &histogram, color);
            }
            if bounds.height() >= LINE {
                let corner = bounds.shrink(MARK + 4.0, 0.0).cut_top(LINE);
                painter.label(letter, corner, TextStyle::medium(theme.text).size(10.0));
            }
        });
}

fn paint_columns(painter: &mut Painter, line: Rect, words: &[(String, Color); 3]) {
    for ((text, ink), align) in words.iter().zip([Align::Left, Align::Center, Align::Right]) {
        painter.label(text, line, TextStyle::mono(*ink).size(10.0).align(align));
    }
}

fn paint_plot(painter: &mut Painter, mut bounds: Rect, histogram: &Histogram, color: Color) {
    let theme = painter.theme;
    painter.rounded(bounds, 3.0, theme.canvas);
    let ends =
        [(bounds.cut_left(MARK), histogram.below), (bounds.cut_right(MARK), histogram.above)];
    for (mark, _) in ends.into_iter().filter(|(_, count)| *count > 0) {
        painter.rounded(mark.shrink(1.0, 1.0), 1.5, theme.accent);
    }
    // Masks have most of their pixels in one or two bars, which would flatten all others.
    let mut sorted = histogram.bars;
    sorted.sort_unstable();
    let full = sorted[HISTOGRAM_BARS - 1].min(sorted[HISTOGRAM_BARS - 3] * 2).max(1) as f64;
    let (mut outline, step) = (BezPath::new(), bounds.width() / HISTOGRAM_BARS as f64);
    outline.move_to((bounds.x0, bounds.y1));
    for (at, &count) in histogram.bars.iter().enumerate() {
        let height = (count as f64 / full).min(1.0) * (bounds.height() - 2.0);
        let top = bounds.y1 - if count > 0 { height.max(1.0) } else { 0.0 };
        outline.line_to((bounds.x0 + step * at as f64, top));
        outline.line_to((bounds.x0 + step * (at + 1) as f64, top));
    }
    outline.line_to((bounds.x1, bounds.y1));
    outline.close_path();
    painter.fill_path(&outline, color);
}
