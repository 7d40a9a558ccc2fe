//! The window in which the arrangement is edited as text.

use std::ops::Range;

use werkbank_gui::widgets::{CodeEditor, ErrorMark, PaneRooms, Span, Syntax};
use werkbank_gui::{Cut, Layout};
use werkbank_jit::expression::line_and_column;

use super::{Change, Windows};
use crate::chrome;

/// Room for two lines of a fault.
const FAULT_HEIGHT: f64 = 56.0;

pub(super) fn subject(windows: &Windows) -> &'static str {
    match windows.fault {
        Some(_) => "faulty",
        None if windows.text == windows.plan.default => "default",
        None => "custom",
    }
}

pub(super) fn show(layout: &mut Layout<Change>, rooms: PaneRooms, windows: &mut Windows) {
    let PaneRooms { mut tools, content } = rooms;
    chrome::tool(layout, &mut tools, "Default", Change::Default)
        .tooltip("Returns to the arrangement that the app came with");
    let mut room = content.shrink(6.0, 6.0);
    if let Some(ErrorMark { range, message }) = &windows.fault {
        let (line, _) =
            line_and_column(&windows.text, windows.text.floor_char_boundary(range.start));
        let mut strip = room.cut_bottom(FAULT_HEIGHT);
        strip.cut_top(6.0);
        chrome::alert(layout, &mut strip, &format!("Line {line}: {message}"));
    }
    let marks = windows.fault.iter().map(|ErrorMark { range, message }| ErrorMark {
        range: range.clone(),
        message: chrome::prose(message),
    });
    let editor = (CodeEditor::new("Arrangement", &windows.text).line_comment("#"))
        .highlighter(spans)
        .errors(marks)
        .show(layout, room, |edit| Change::Type(edit.value));
    let caret = CodeEditor::caret(layout, editor, &windows.text);
    windows.is_typed_in |= caret.is_some_and(|(_, has_focus)| has_focus);
}

/// Colours TOML of the plain sort that arrangements are written in, sound or not.
fn spans(text: &str, part: Range<usize>) -> Vec<Span> {
    let (mut spans, mut at) = (Vec::new(), part.start);
    while let Some(first) = text[at..part.end].chars().next() {
        let rest = &text[at + first.len_utf8()..part.end];
        let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let starts_line = text[..at].chars().next_back().is_none_or(|before| before == '\n');
        let (length, syntax) = match first {
            '#' => (until(&|it| it == '\n'), Some(Syntax::Comment)),
            '[' if starts_line => (until(&|it| matches!(it, '\n' | '#')), Some(Syntax::Keyword)),
            '"' | '\'' => {
                let inside = until(&|it| it == first || it == '\n');
                (inside + usize::from(rest[inside..].starts_with(first)), Some(Syntax::String))
            }
            '0'..='9' => (until(&|it| !it.is_ascii_digit() && it != '.'), Some(Syntax::Number)),
            _ => (0, None),
        };
        let end = at + first.len_utf8() + length;
        spans.extend(syntax.map(|syntax| Span { range: at..end, syntax }));
        at = end;
    }
    spans
}
