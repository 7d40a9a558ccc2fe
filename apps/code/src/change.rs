//! The changes that the app can make, as patches with a label for the history.

use std::ops::Range;

use werkbank_app::Edit;
use werkbank_code::{Body, Form};
use werkbank_document::{Name, Patch};
use werkbank_graph::Knob;
use werkbank_gui::Gesture;
use werkbank_source_pane::{insertion, typing};

#[derive(Clone)]
pub(crate) enum Change {
    Type(String, Gesture),
    /// In place of these bytes.
    Insert(String, Range<usize>),
    Form(Form),
    Value(Knob, Option<Gesture>),
    /// Stores the values that these inputs have, which says that they are meant.
    KeepInputs(Vec<Knob>),
    RemoveValues(Vec<Name>),
}

impl Change {
    pub fn to_edit(&self, body: &Body) -> Edit {
        let (label, patch, gesture) = match self {
            Self::Type(text, gesture) => return typing(body.set_text(text), text, *gesture),
            Self::Insert(word, bytes) => {
                return insertion(&body.text, (word, bytes), |text| body.set_text(text));
            }
            Self::Form(form) => (format!("Read as {}", form.name()), body.set_form(*form), None),
            Self::Value(knob, gesture) => {
                let value = knob.written().to_string();
                let label = format!("Set {} to {}", knob.name, value.trim_matches('"'));
                (label, body.set_value(knob), *gesture)
            }
            Self::KeepInputs(knobs) => {
                let patches = knobs.iter().map(|knob| body.set_value(knob));
                ("Keep new inputs".into(), patches.fold(Patch::default(), Patch::then), None)
            }
            Self::RemoveValues(names) => {
                let label = match &names[..] {
                    [name] => format!("Remove {name}"),
                    _ => format!("Remove {} unused values", names.len()),
                };
                let patches = names.iter().map(|name| body.remove_value(name));
                (label, patches.fold(Patch::default(), Patch::then), None)
            }
        };
        Edit { label, patch, gesture }
    }
}
