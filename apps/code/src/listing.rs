//! The panes with the program after a pass, and with its machine code.

use std::sync::Arc;

use werkbank_app::chrome;
use werkbank_gui::widgets::{self, Button, Edge, Emphasis, Icon};
use werkbank_gui::{Cut, Layout, Movement, Point, Rect, Role, TextStyle};
use werkbank_source_pane::paint_line;

use crate::analysis::{Analysis, Sheet};
use crate::colors::listing_spans;
use crate::editor::Action;

/// The title of the last listing, on processors that have one.
const MACHINE_CODE: &str = "Machine code";
const MARGIN: f64 = 12.0;
pub(crate) const BUTTON: f64 = 26.0;
/// A narrower title bar leaves all its room to the name of the pass.
const FULL_BAR: f64 = 360.0;
const MOST_HELP_ROWS: usize = 3;

fn passes(sheets: &[Sheet]) -> usize {
    sheets.iter().take_while(|sheet| sheet.listing.title != MACHINE_CODE).count()
}

/// `chosen` is the title of a pass. Without one, it shows the last.
pub(crate) fn show_pass(
    layout: &mut Layout<Action>,
    mut pane: Rect,
    analysis: &Analysis,
    chosen: Option<&str>,
) {
    let sheets = analysis.sheets.clone().unwrap_or_default();
    let titles: Vec<_> = sheets[..passes(&sheets)].iter().map(|it| it.listing.title).collect();
    let position = titles.iter().position(|&title| Some(title) == chosen);
    let Some(position) = position.or(titles.len().checked_sub(1)) else {
        chrome::pane_header(layout, &mut pane, "pass", "");
        return;
    };
    let is_wide = pane.width() >= FULL_BAR;
    let subject =
        if is_wide { format!("{} of {}", position + 1, titles.len()) } else { String::new() };
    let mut tools = chrome::pane_header(layout, &mut pane, "pass", &subject);
    copy_button(layout, &mut tools, &sheets, position);
    let steps = [
        ("Next pass", Icon::ChevronDown, position + 1),
        ("Previous pass", Icon::ChevronUp, position.wrapping_sub(1)),
    ];
    for (label, icon, other) in steps.into_iter().filter(|_| is_wide) {
        let title = titles.get(other).copied();
        let choose = Action::ChoosePass(title.unwrap_or_default());
        let button = icon_button(layout, label, icon).enabled(title.is_some());
        button.show(layout, tools.cut_right(BUTTON), choose).tooltip(label);
    }
    tools.cut_right(6.0);
    let names: Vec<_> = titles.iter().map(ToString::to_string).collect();
    let bounds = tools.cut_right((tools.width() - MARGIN).clamp(0.0, 200.0));
    widgets::choice(layout, "Pass", bounds, (&names, position), |at| {
        Action::ChoosePass(titles[at])
    });
    show_sheet(layout, pane, "Program", &sheets[position], analysis);
}

pub(crate) fn show_machine_code(layout: &mut Layout<Action>, mut pane: Rect, analysis: &Analysis) {
    let sheets = analysis.sheets.clone().unwrap_or_default();
    let position = passes(&sheets);
    let subject = if position < sheets.len() { "x86-64" } else { "" };
    let mut tools = chrome::pane_header(layout, &mut pane, "disassembly", subject);
    if let Some(sheet) = sheets.get(position) {
        layout.scope("machine", |layout| copy_button(layout, &mut tools, &sheets, position));
        show_sheet(layout, pane, MACHINE_CODE, sheet, analysis);
    } else if !sheets.is_empty() {
        let style = TextStyle::body(layout.theme().muted).size(12.0);
        let text = "On this processor the interpreter runs the program.";
        widgets::paragraph(layout, text, &mut pane.shrink(MARGIN, MARGIN), style);
    }
}

pub(crate) fn icon_button(layout: &Layout<Action>, label: &str, icon: Icon) -> Button {
    Button::new(label).icon(icon).emphasis(Emphasis::Quiet).color(layout.theme().muted)
}

fn copy_button(layout: &mut Layout<Action>, tools: &mut Rect, sheets: &Arc<Vec<Sheet>>, at: usize) {
    let (bounds, sheets) = (tools.cut_right(BUTTON), Arc::clone(sheets));
    icon_button(layout, "Copy", Icon::Copy)
        .show_with(layout, bounds, move |reply| {
            reply.clipboard().set(sheets[at].listing.lines.join("\n") + "\n");
        })
        .tooltip("Copies the whole listing");
}

/// Only the lines near the view are laid out, so that the length costs nothing.
fn show_sheet(
    layout: &mut Layout<Action>,
    mut pane: Rect,
    label: &str,
    Sheet { listing, columns }: &Sheet,
    analysis: &Analysis,
) {
    let (theme, lines) = (layout.theme(), &listing.lines);
    let help = format!("{} lines. {}", lines.len(), chrome::prose(listing.help));
    let small = TextStyle::body(theme.muted).size(12.0);
    let rows =
        layout.lines(&help, small, pane.width() - 2.0 * MARGIN).len().clamp(1, MOST_HELP_ROWS);
    let strip = pane.cut_bottom(32.0 + (rows - 1) as f64 * small.line_height());
    widgets::panel(layout, (label, "help"), strip, Edge::Top).tooltip(&help);
    let room = strip.shrink(MARGIN, (32.0 - small.line_height()) / 2.0);
    (layout.add((label, "words"), room).label(Role::Text, &help))
        .paint(move |painter| painter.paragraph(&help, painter.bounds, small));

    let opacity = if analysis.faults().is_empty() { 1.0 } else { 0.35 };
    let style = TextStyle::mono(theme.text.with_alpha(opacity)).size(12.0);
    let (height, width) = (style.line_height(), layout.text_width("0", style) * *columns as f64);
    let content =
        Rect::new(0.0, 0.0, width + 2.0 * MARGIN, lines.len() as f64 * height + 2.0 * MARGIN);
    layout.movable(label, pane, Movement::SHEET, |layout| {
        let visible = layout.visible_part(content);
        let row_at = |y: f64| (((y - MARGIN) / height) as usize).min(lines.len());
        let (first, end) = (row_at(visible.y0), row_at(visible.y1 + height));
        let shown = lines[first..end.max(first)].to_vec();
        let top = MARGIN + first as f64 * height;
        let bounds = Rect { y0: top, y1: top + shown.len() as f64 * height, ..content };
        let item = layout.add("lines", bounds).label(Role::Code, label).value(shown.join("\n"));
        item.paint(move |painter| {
            for (row, line) in shown.iter().enumerate() {
                let origin = Point::new(MARGIN, row as f64 * height + style.size);
                paint_line(painter, (line, &listing_spans(line)), origin, style);
            }
        });
    });
}
