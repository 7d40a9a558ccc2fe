//! What a Code document says, and the patches that change it.

use std::ops::Range;
use std::sync::Arc;

use werkbank_document::{Document, Name, Patch, Table, Value};
use werkbank_graph::{Knob, Section};

use crate::Form;

pub(crate) const SECTIONS: &[Section] = &[
    Section { name: "code", keys: Some(&["form", "text"]) },
    Section { name: VALUES, keys: None },
];
pub(crate) const TEXT: [&str; 2] = ["code", "text"];
/// The table of a Code document that holds the values of its inputs.
pub const VALUES: &str = "input";
const FORM: [&str; 2] = ["code", "form"];

/// Where a [`Flaw`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spot {
    /// In these bytes of the program.
    Text(Range<usize>),
    /// At this key of `[code]`.
    Key(&'static str),
    /// At the value of this input.
    Input(Name),
}

/// Something wrong with a Code document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// Where it is.
    pub spot: Spot,
    /// What is wrong, in words.
    pub cause: String,
}

impl Flaw {
    pub(crate) fn in_text(span: Range<usize>, cause: impl ToString) -> Self {
        Self { spot: Spot::Text(span), cause: cause.to_string() }
    }
}

/// The content of a Code document. Cloning is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// How the text is read.
    pub form: Form,
    /// The program.
    pub text: Arc<str>,
    /// The values of inputs by name. Those that the program does not read are kept and unused.
    pub values: Table,
    /// The keys that could not be read, and have their defaults.
    pub(crate) flaws: Vec<Flaw>,
}

impl Body {
    /// Reads whatever the document has. Compiling tells what is wrong with it.
    pub fn read(document: &Document) -> Self {
        let (root, mut flaws) = (document.root(), Vec::new());
        let mut misfit = |key, needed| {
            flaws.push(Flaw { spot: Spot::Key(key), cause: format!("`{key}` must be {needed}") });
        };
        let form = root.at(&FORM).map_or(Some(Form::default()), |written| {
            Form::ALL.into_iter().find(|form| written.as_text() == Some(form.name()))
        });
        if form.is_none() {
            misfit("form", "\"assembler\" or \"expression\"");
        }
        let text = match root.at(&TEXT) {
            Some(Value::Text(text)) => text.clone(),
            other => {
                other.inspect(|_| misfit("text", "a program in quotes"));
                Arc::default()
            }
        };
        let values = root.get(VALUES).and_then(Value::as_table).cloned().unwrap_or_default();
        Self { form: form.unwrap_or_default(), text, values, flaws }
    }

    /// Changes the program.
    pub fn set_text(&self, text: &str) -> Patch {
        match &*self.text {
            "" => Patch::default().set(&TEXT, text),
            old => Patch::default().edit_text(&TEXT, old, text),
        }
    }

    /// Has the same text read in another form. Only an untouched example makes way for the other.
    pub fn set_form(&self, form: Form) -> Patch {
        let patch = Patch::default().set(&FORM, form.name());
        if *self.text == *self.form.example() { patch.set(&TEXT, form.example()) } else { patch }
    }

    /// Gives an input a value.
    pub fn set_value(&self, knob: &Knob) -> Patch {
        Patch::default().set(&[VALUES, &knob.name], knob.written())
    }

    /// Takes a value away, so that an input of that name is 0.
    pub fn remove_value(&self, name: &str) -> Patch {
        Patch::default().remove(&[VALUES, name])
    }
}
