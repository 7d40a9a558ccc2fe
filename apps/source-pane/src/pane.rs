//! The program's text, and the strip below it that tells of faults.

use std::ops::Range;

use werkbank_app::{Workspace, chrome};
use werkbank_gui::widgets::{self, CodeEditor, Edge, Edit, ErrorMark, Icon, Span};
use werkbank_gui::{Cut, Flags, Id, KeyEvent, Layout, Rect, Reply, Role, TextStyle};
use werkbank_jit::expression::line_and_column;

use crate::keys;

/// The tooltip of the button that opens the reference.
pub const REFERENCE_HELP: &str = "Lists all that the language has, and inserts what you take";
const STRIP: f64 = 32.0;
/// The room at the left of the strip for its sign.
const SIGN: f64 = 36.0;
const MOST_ROWS: usize = 4;

/// Something wrong with a program, with its place in words.
#[derive(Clone)]
pub struct Fault {
    /// Its bytes, if it is in the text.
    pub span: Option<Range<usize>>,
    /// What is wrong.
    pub message: String,
}

impl Fault {
    /// One in these bytes of `text`.
    pub fn in_text(text: &str, span: Range<usize>, cause: &str) -> Self {
        let (line, column) = line_and_column(text, span.start);
        Self { span: Some(span), message: format!("Line {line}, column {column}: {cause}") }
    }
}

/// An editor that leaves undo to its app.
pub struct SourcePane<'a, Highlighter> {
    /// The program.
    pub text: &'a str,
    /// What starts a comment.
    pub line_comment: &'static str,
    /// Gives the colours of some whole lines of a text.
    pub highlighter: Highlighter,
    /// `None` until the text has been checked.
    pub faults: Option<&'a [Fault]>,
}

impl<Highlighter: Fn(&str, Range<usize>) -> Vec<Span> + 'static> SourcePane<'_, Highlighter> {
    /// Fills `pane`, and returns the editor.
    pub fn show<C: 'static>(
        self,
        layout: &mut Layout<C>,
        mut pane: Rect,
        workspace: &Workspace,
        typed: impl Fn(Edit<String>) -> C + 'static,
    ) -> Id {
        let faults = self.faults.unwrap_or_default();
        let message = faults.first().map(|fault| chrome::prose(&fault.message));
        let style = TextStyle::body(layout.theme().text).size(12.0);
        let width = pane.width() - SIGN - 12.0;
        let rows = message.as_ref().map_or(1, |it| layout.lines(it, style, width).len());
        let strip =
            pane.cut_bottom(STRIP + (rows.clamp(1, MOST_ROWS) - 1) as f64 * style.line_height());

        let mark = |Fault { span, message }: &Fault| {
            Some(ErrorMark { range: span.clone()?, message: chrome::prose(message) })
        };
        let editor = layout.focusing(true, |layout| {
            (CodeEditor::new("Source", self.text).without_undo())
                .line_comment(self.line_comment)
                .highlighter(self.highlighter)
                .errors(faults.iter().filter_map(mark))
                .show(layout, pane.shrink(6.0, 6.0), typed)
        });

        widgets::panel(layout, "strip", strip, Edge::Top);
        match faults.first().zip(message) {
            Some((fault, message)) => {
                let place = fault.span.as_ref().map(|span| (editor, span.start));
                show_fault(layout, strip, message, place, workspace);
            }
            None if self.faults.is_some() => show_success(layout, strip, self.text),
            None => {}
        }
        editor
    }
}

fn show_fault<C: 'static>(
    layout: &mut Layout<C>,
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
    let go = move |reply: &mut Reply<C>| CodeEditor::go_to(reply, editor, byte);
    item.on_activate(go).tooltip("Goes there");
    let bound = workspace.keys.clone();
    layout.add("fault key", strip).flags(Flags::SHORTCUTS).on_key(move |event, reply| {
        let goes =
            matches!(event, KeyEvent::Press(press) if bound.action(press) == Some(keys::FAULT));
        goes.then(|| go(reply)).is_some()
    });
}

fn show_success<C: 'static>(layout: &mut Layout<C>, mut strip: Rect, text: &str) {
    let text = match text.lines().count() {
        1 => "1 line, no faults".to_owned(),
        lines => format!("{lines} lines, no faults"),
    };
    layout.add("sign", strip.cut_left(SIGN)).paint(|painter| {
        Icon::Check.paint(painter, painter.bounds.center(), painter.theme.muted);
    });
    widgets::label(layout, &text, strip, TextStyle::body(layout.theme().muted).size(12.0));
}
