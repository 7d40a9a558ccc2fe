//! What is wrong in a document, and where.

use std::fmt;
use std::sync::Arc;

use werkbank_document::{Name, Place};

/// The sort of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// An app, format, operator or key that this build does not know. It may mean something
    /// to another build, so it fails an export even where the root does not depend on it.
    Unknown,
    /// A value of the wrong type, or outside its limit.
    Value,
    /// A required input, or the root, is empty.
    Unconnected,
    /// An input or the root names what is not there, or what has the wrong type.
    Wire,
    /// An operator or document depends on itself.
    Cycle,
    /// A linked document, or a file of bulk data, is not there.
    Link,
    /// The operator itself refused or broke.
    Evaluation,
}

/// One fault, with its place. `Display` gives `file:line:column: message`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// The document's file.
    pub file: Arc<str>,
    /// The place in that file as it was read.
    pub place: Place,
    /// The id of the operator, unless the fault is the document's.
    pub operator: Option<Name>,
    /// What sort of fault it is.
    pub fault: Fault,
    /// What is wrong, in words.
    pub cause: String,
    /// The place as the document's own app names it, where that has lines of its own.
    pub place_in_app: Option<Arc<str>>,
}

impl Problem {
    /// The problem for someone who sees the document in its app, and not its file.
    pub fn on_screen(&self) -> String {
        match &self.place_in_app {
            Some(place) => format!("{place}: {}", self.cause),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: ", self.file, self.place)?;
        if let Some(operator) = &self.operator {
            write!(f, "operator `{operator}`: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Problem {}

/// "; did you mean `x`?" if a known name is a slip of the fingers away, and else nothing.
pub(crate) fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let unknown = unknown.to_lowercase();
    // Without their prefixes, `blur` finds `texture.blur` and `texture.x` does not find `texture.y`.
    let stem = |name: &'_ str| name.rsplit('.').next().unwrap_or(name).chars().take(64).collect();
    let (prefix, unknown): (_, String) = (unknown.split('.').next(), stem(&unknown));
    let tolerance = (unknown.len() + 1) / 3;
    let rank = |name: &'a str| {
        (strsim::osa_distance(&unknown, &stem(name)), name.split('.').next() != prefix, name)
    };
    let nearest = known.into_iter().map(rank).min().filter(|(distance, ..)| *distance <= tolerance);
    nearest.map_or_else(String::new, |(.., name)| format!("; did you mean `{name}`?"))
}
