//! The pane with the program's text, and its tools.

use werkbank_app::{Workspace, chrome};
use werkbank_code::{Body, Form};
use werkbank_gui::widgets::{self, Icon};
use werkbank_gui::{Cut, Id, Layout, Rect, TextStyle};
use werkbank_source_pane::{REFERENCE_HELP, SourcePane};

use crate::analysis::Analysis;
use crate::change::Change;
use crate::colors;
use crate::editor::Action;
use crate::listing::{BUTTON, icon_button};

/// What the title bar needs beside the name, to show its tools in full.
const TOOLS_WIDTH: f64 = 340.0;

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
    if !is_short {
        chrome::tool(layout, &mut tools, "Reference", show).tooltip(REFERENCE_HELP);
    } else if tools.width() >= BUTTON {
        let button = icon_button(layout, "Reference", Icon::Plus);
        button.show(layout, tools.cut_right(BUTTON), show).tooltip(REFERENCE_HELP);
    }

    let form = body.form;
    let source = SourcePane {
        text: &body.text,
        line_comment: if form == Form::Assembler { ";" } else { "//" },
        highlighter: move |text: &str, part| colors::program_spans(form, text, part),
        faults: analysis.verdict.as_ref().map(|verdict| &verdict.faults[..]),
    };
    source.show(layout, pane, workspace, |edit| {
        Action::Change(Change::Type(edit.value, edit.gesture))
    })
}
