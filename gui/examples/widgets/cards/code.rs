//! The code editor, and a field that knows the same small language.

use std::ops::Range;

use werkbank_gui::widgets::{self, CodeEditor, Edit, ErrorMark, Span, Syntax, TextField};
use werkbank_gui::{Cut, Gesture, Layout, ROW, Rect, Size, TextStyle};

use crate::card::Card;

const PROGRAM: &str = r#"// A wall of worn bricks.
fn wall(rows: Int, wear: Float) -> Bitmap {
    let shape = bricks(4, rows, "running");
    let grain = perlin(7) * 0.35;
    if wear > 0.5 {
        return warp(shape, grain, wear / 64);
    }
    blend(shape, todo, 0.68)
}

for rows in 8..12 {
    export(wall(rows, 0.4), "wall.png");
}
"#;

pub struct Code {
    pub program: String,
    pub formula: String,
    /// Those of the program's edits, each once.
    pub gestures: Vec<Gesture>,
}

#[derive(Clone)]
pub enum Command {
    Program(Edit<String>),
    Formula(Edit<String>),
}

impl Default for Code {
    fn default() -> Self {
        let formula =
            "mix(a, b, smoothstep(0.2, 0.8, sin(u * 12) + todo)) * (0.33 + 1.7 * noise(u, v))";
        Self { program: PROGRAM.into(), formula: formula.into(), gestures: Vec::new() }
    }
}

/// The length and the kind of the token that `rest` starts with.
fn token(rest: &str, first: char) -> (usize, Option<Syntax>) {
    let run = |goes_on: fn(char) -> bool| rest.find(|it| !goes_on(it)).unwrap_or(rest.len());
    let word = &rest[..run(|it| it.is_alphanumeric() || it == '_')];
    let (length, syntax) = match first {
        '/' if rest.starts_with("//") => (run(|it| it != '\n'), Syntax::Comment),
        '"' => (rest[1..].find(['"', '\n']).map_or(rest.len(), |end| end + 2), Syntax::String),
        '0'..='9' => (run(|it| it.is_ascii_digit() || it == '.'), Syntax::Number),
        '+' | '-' | '*' | '/' | '=' | '<' | '>' => (1, Syntax::Operator),
        'A'..='Z' => (word.len(), Syntax::Type),
        _ if word.is_empty() => return (first.len_utf8(), None),
        _ if matches!(word, "fn" | "let" | "if" | "return" | "for" | "in") => {
            (word.len(), Syntax::Keyword)
        }
        _ if rest[word.len()..].starts_with('(') => (word.len(), Syntax::Function),
        _ => return (word.len(), None),
    };
    (length, Some(syntax))
}

/// No token of this language spans lines, so only the part in view needs reading.
fn highlight(text: &str, Range { mut start, end }: Range<usize>) -> Vec<Span> {
    let mut spans = Vec::new();
    while let Some(first) = text[start..end].chars().next() {
        let (length, syntax) = token(&text[start..end], first);
        spans.extend(syntax.map(|syntax| Span { range: start..start + length, syntax }));
        start += length;
    }
    spans
}

fn check(text: &str) -> impl Iterator<Item = ErrorMark> {
    text.match_indices("todo").map(|(start, name)| ErrorMark {
        range: start..start + name.len(),
        message: format!("Nothing is called `{name}`"),
    })
}

impl Card for Code {
    type Command = Command;
    const TITLE: &'static str = "Code";
    const SIZE: Size = Size::new(480.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<Command>, mut room: Rect) {
        let mut row = room.cut_bottom(ROW + 34.0);
        room.cut_bottom(8.0);
        (CodeEditor::new("Program", &self.program).highlighter(highlight))
            .errors(check(&self.program))
            .show(layout, room, Command::Program);
        let style = TextStyle::body(layout.theme().text);
        widgets::label(layout, "Formula", row.cut_left(100.0).cut_top(ROW), style);
        (TextField::new("Formula", &self.formula).monospaced().multiline())
            .highlighter(highlight)
            .errors(check(&self.formula))
            .show(layout, row, Command::Formula);
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Program(edit) => {
                self.program = edit.value;
                self.gestures.push(edit.gesture);
                self.gestures.dedup();
            }
            Command::Formula(edit) => self.formula = edit.value,
        }
    }
}
