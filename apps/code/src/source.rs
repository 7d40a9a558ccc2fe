//! The pane with the program's text, and the strip below it that tells of faults.

use werkbank_app::{Workspace, chrome};
use werkbank_code::{Body, Form, Spot};
use werkbank_gui::widgets::{self, CodeEditor, Edge, ErrorMark, Icon};
use werkbank_gui::{Cut, Flags, Id, KeyEvent, Layout, Rect, Reply, Role, TextStyle};

use crate::analysis::{Analysis, Fault};
use crate::change::Change;
use crate::editor::Action;
use crate::listing::{BUTTON, icon_button};
use crate::{colors, keys};

/// What the title bar needs beside the name, to show its tools in full.
const TOOLS_WIDTH: f64 = 340.0;
const STRIP: f64 = 32.0;
/// The room at the left of the strip for its sign.
const SIGN: f64 = 36.0;
const MOST_ROWS: usize = 4;

/// Returns the editor.
pub(crate) fn show(
    layout: &mut Layout<Action>,
    mut pane: Rect,
    (body, analysis): (&Body, &Analysis),
    workspace: &Workspace,
) -> Id {
    let name = workspace.snapshot.get(workspace.document).map(|it| &*it.document.header().name);
    let (name, title) = (name.unwrap_or_default(), TextStyle::bold(layout.theme().text).size(12.0));
    let is_short = layout.text_width(name, title) + TOOLS_WIDTH > pane.width();
    let mut tools = chrome::pane_header(layout, &mut pane, "source", name);
    let names = Form::ALL.map(|form| chrome::title_of(form.name()));
    let chosen = Form::ALL.iter().position(|&form| form == body.form).unwrap_or(0);
    let bounds = tools.cut_right(if is_short { 104.0 } else { 176.0 });
    widgets::choice(layout, "Form", bounds, (&names, chosen), |at| {
        Action::Change(Change::Form(Form::ALL[at]))
    });
    tools.cut_right(6.0);
    let show = Action::ShowReference(true);
    let help = "Lists all that the language has, and inserts what you take";
    if !is_short {
        chrome::tool(layout, &mut tools, "Reference", show).tooltip(help);
    } else if tools.width() >= BUTTON {
        let button = icon_button(layout, "Reference", Icon::Plus);
        button.show(layout, tools.cut_right(BUTTON), show).tooltip(help);
    }

    let fault = analysis.faults().first();
    let message = fault.map(|fault| chrome::prose(&fault.message));
    let style = TextStyle::body(layout.theme().text).size(12.0);
    let width = pane.width() - SIGN - 12.0;
    let rows = message.as_ref().map_or(1, |it| layout.lines(it, style, width).len());
    let strip =
        pane.cut_bottom(STRIP + (rows.clamp(1, MOST_ROWS) - 1) as f64 * style.line_height());

    let mark = |Fault { spot, message }: &Fault| {
        let Spot::Text(range) = spot else { return None };
        Some(ErrorMark { range: range.clone(), message: chrome::prose(message) })
    };
    let form = body.form;
    let editor = layout.focusing(true, |layout| {
        (CodeEditor::new("Source", &*body.text).without_undo())
            .line_comment(if form == Form::Assembler { ";" } else { "//" })
            .highlighter(move |text, part| colors::program_spans(form, text, part))
            .errors(analysis.faults().iter().filter_map(mark))
            .show(layout, pane.shrink(6.0, 6.0), |edit| {
                Action::Change(Change::Type(edit.value, edit.gesture))
            })
    });

    widgets::panel(layout, "strip", strip, Edge::Top);
    match fault.zip(message) {
        Some((fault, message)) => {
            let byte = if let Spot::Text(span) = &fault.spot { Some(span.start) } else { None };
            show_fault(layout, strip, message, byte.map(|byte| (editor, byte)), workspace);
        }
        None if analysis.verdict.is_some() => show_success(layout, strip, body),
        None => {}
    }
    editor
}

fn show_fault(
    layout: &mut Layout<Action>,
    strip: Rect,
    message: String,
    place: Option<(Id, usize)>,
    workspace: &Workspace,
) {
    let item = layout.add("fault", strip).label(Role::Alert, "Fault").value(&message);
    item.paint(move |painter| {
        let (mut bounds, theme) = (painter.bounds, painter.theme);
        let style = TextStyle::body(theme.text).size(12.0);
        let lit = painter.standing().hovered && place.is_some();
        painter.rect(bounds.cut_top(1.0), theme.panel.mix(theme.error, 0.45));
        painter.rect(bounds, theme.panel.mix(theme.error, if lit { 0.18 } else { 0.1 }));
        Icon::Warning.paint(painter, bounds.cut_left(SIGN).cut_top(STRIP).center(), theme.error);
        bounds.cut_top((STRIP - style.line_height()) / 2.0);
        painter.paragraph(&message, Rect { x1: bounds.x1 - 12.0, ..bounds }, style);
    });
    let Some((editor, byte)) = place else { return };
    let go = move |reply: &mut Reply<Action>| CodeEditor::go_to(reply, editor, byte);
    item.on_activate(go).tooltip("Goes there");
    let bound = workspace.keys.clone();
    layout.add("fault key", strip).flags(Flags::SHORTCUTS).on_key(move |event, reply| {
        let goes =
            matches!(event, KeyEvent::Press(press) if bound.action(press) == Some(keys::FAULT));
        goes.then(|| go(reply)).is_some()
    });
}

fn show_success(layout: &mut Layout<Action>, mut strip: Rect, body: &Body) {
    let text = match body.text.lines().count() {
        1 => "1 line, no faults".to_owned(),
        lines => format!("{lines} lines, no faults"),
    };
    layout.add("sign", strip.cut_left(SIGN)).paint(|painter| {
        Icon::Check.paint(painter, painter.bounds.center(), painter.theme.muted);
    });
    widgets::label(layout, &text, strip, TextStyle::body(layout.theme().muted).size(12.0));
}
