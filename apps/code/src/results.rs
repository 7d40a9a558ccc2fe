//! The pane with what the program gives for the values of its inputs.

use werkbank_app::chrome;
use werkbank_app::fields::{self, Rows};
use werkbank_code::Outcome;
use werkbank_gui::widgets::{self, Rgba};
use werkbank_gui::{Color, Cut, GAP, Layout, ROW, Rect, Role, TextStyle};

use crate::analysis::Analysis;
use crate::editor::Action;

/// How far the rows are apart.
const PITCH: f64 = ROW + 2.0 * GAP;

pub(crate) fn show(layout: &mut Layout<Action>, mut pane: Rect, analysis: &Analysis) {
    let results = analysis.sound.as_ref().map_or(&[][..], |verdict| &verdict.results);
    let is_current = analysis.faults().is_empty();
    let subject = if is_current { results.len().to_string() } else { "out of date".into() };
    chrome::pane_header(layout, &mut pane, "results", &subject);
    fields::sheet(layout, "results", pane, |layout, mut room| {
        let theme = layout.theme();
        if results.is_empty() && analysis.sound.is_some() {
            let style = TextStyle::body(theme.muted).size(12.0);
            widgets::paragraph(layout, "Name a result with “out”.", &mut room, style);
        }
        let all = Rect { y1: room.y0 + results.len() as f64 * PITCH - 2.0 * GAP, ..room };
        let visible = layout.visible_part(all);
        let row_at = |y: f64| (((y - all.y0) / PITCH) as usize).min(results.len());
        let (first, end) = (row_at(visible.y0), row_at(visible.y1 + PITCH));
        room.cut_top(first as f64 * PITCH);
        let mut rows = Rows { room };
        for outcome in &results[first..end.max(first)] {
            let bounds = rows.next(layout, &outcome.name, "", ROW);
            show_outcome(
                layout,
                bounds,
                outcome,
                if is_current { theme.text } else { theme.muted },
            );
        }
    });
}

fn show_outcome(layout: &mut Layout<Action>, bounds: Rect, outcome: &Outcome, ink: Color) {
    let Outcome { name, text, color } = outcome.clone();
    let copied = text.clone();
    (layout.add(("result", &name), bounds).label(Role::Button, format!("Result {name}")))
        .value(&text)
        .tooltip(format!("Copies {text}"))
        .on_activate(move |reply| reply.clipboard().set(copied.clone()))
        .paint(move |painter| {
            let (mut bounds, theme) = (painter.bounds, painter.theme);
            if painter.standing().hovered {
                painter.rounded(bounds, widgets::RADIUS, theme.control);
            }
            widgets::paint_focus_ring(painter, bounds, widgets::RADIUS);
            if let Some(color) = color {
                let swatch = bounds.cut_left(ROW);
                bounds.cut_left(2.0 * GAP);
                widgets::paint_checkers(painter, swatch.shrink(1.5, 1.5), 7.0);
                painter.rounded(swatch, widgets::RADIUS, Rgba(color).color());
                painter.bordered(swatch, widgets::RADIUS, Color::TRANSPARENT, 1.0, theme.line);
            }
            painter.label(&text, bounds, TextStyle::mono(ink));
        });
}
