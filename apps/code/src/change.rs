//! The changes that the app can make, as patches with a label for the history.

use werkbank_app::Edit;
use werkbank_code::{Body, Form};
use werkbank_document::Name;
use werkbank_graph::Knob;
use werkbank_gui::Gesture;
use werkbank_jit::expression::line_and_column;

#[derive(Clone)]
pub(crate) enum Change {
    Type(String, Gesture),
    /// At this byte.
    Insert(String, usize),
    Form(Form),
    Value(Knob, Option<Gesture>),
    RemoveValue(Name),
}

impl Change {
    pub fn to_edit(&self, body: &Body) -> Edit {
        let (label, patch, gesture) = match self {
            Self::Type(text, gesture) => {
                let same = text.bytes().zip(body.text.bytes()).take_while(|(a, b)| a == b);
                let (line, _) = line_and_column(text, same.count());
                (format!("Edit line {line}"), body.set_text(text), Some(*gesture))
            }
            Self::Insert(word, byte) => {
                let (before, after) = body.text.split_at(body.text.floor_char_boundary(*byte));
                let label = format!("Insert {}", word.trim_end_matches([' ', '(']));
                (label, body.set_text(&[before, word, after].concat()), None)
            }
            Self::Form(form) => (format!("Read as {}", form.name()), body.set_form(*form), None),
            Self::Value(knob, gesture) => {
                let value = knob.written().to_string();
                let label = format!("Set {} to {}", knob.name, value.trim_matches('"'));
                (label, body.set_value(knob), *gesture)
            }
            Self::RemoveValue(name) => (format!("Remove {name}"), body.remove_value(name), None),
        };
        Edit { label, patch, gesture }
    }
}
