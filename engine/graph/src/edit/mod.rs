//! Edits of a graph. Each returns a patch for the document and changes nothing itself.
//!
//! Operators are named by id and outputs as files write them (`bricks` or `bricks.id`), since
//! those stay valid from one graph to the next.
//!
//! Whatever changes a wire does so in a [`draft::Draft`]. That refuses cycles and wrong types in
//! one place, and keeps each branch that loses its last user as a spare.

mod adding;
mod aliases;
mod clipboard;
mod copying;
mod draft;
mod extracting;
mod handover;
mod header;
mod keys;
mod moving;
mod parameters;
mod pasted_parameters;
mod pasting;
mod removing;
mod spares;
mod titles;
mod variants;
mod wiring;
mod writing;

use werkbank_document::{Patch, Value};

pub use self::clipboard::Copied;
pub use self::handover::Moved;
pub use self::removing::Deleted;
use crate::problem::suggestion;
use crate::{Graph, NodeId, Wire};

/// Where an operator goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placement {
    /// It takes this output as its input, and takes over the output's users and the root.
    Below(String),
    /// It feeds this input. What fed the input before feeds it, if it has an input that fits.
    Into {
        /// The id of the operator.
        operator: String,
        /// The name of the input.
        input: String,
    },
    /// It becomes the root. An earlier root feeds it, if it has an input that fits.
    Root,
    /// It is kept above this operator, and connected to nothing.
    Spare(String),
    /// It is connected to nothing.
    Loose,
}

/// A new operator.
#[derive(Clone, Debug, PartialEq)]
pub struct Added {
    /// The id that it will have. Of several, this is the lowest.
    pub id: String,
    /// The patch that adds it.
    pub patch: Patch,
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The edit names an operator, input, output, parameter or document that is not there.
    #[error("{0}")]
    NotFound(String),
    /// The value has the wrong type or lies outside the limit.
    #[error("{0}")]
    Value(String),
    /// The types of output and input differ, or there is no input to connect.
    #[error("{0}")]
    Misfit(String),
    /// An operator or document would depend on itself.
    #[error("that would make a cycle")]
    Cycle,
    /// The document has as many operators as it may.
    #[error("a document holds at most 100,000 operators")]
    Full,
    /// The graph is like that already.
    #[error("that would change nothing")]
    Unchanged,
}

impl Graph {
    pub(crate) fn without_inputs(&self, patch: Patch, operator: &str, inputs: &[&str]) -> Patch {
        self.without(patch, &["op", operator, "in"], inputs)
    }

    /// Removes distinct keys from the table at `path`, and the table with its last key.
    pub(crate) fn without(&self, patch: Patch, path: &[&str], keys: &[&str]) -> Patch {
        let Some(table) = self.document().root().at(path).and_then(Value::as_table) else {
            return patch;
        };
        let present = keys.iter().filter(|key| table.get(key).is_some());
        match present.clone().count() {
            0 => patch,
            count if count == table.len() => patch.remove(path),
            _ => present.fold(patch, |patch, key| patch.remove(&[path, &[key]].concat())),
        }
    }

    pub(crate) fn operator(&self, id: &str) -> Result<NodeId, Refusal> {
        self.find(id).ok_or_else(|| {
            let hint = suggestion(id, self.nodes.iter().map(|node| &*node.id));
            Refusal::NotFound(format!("there is no operator `{id}`{hint}"))
        })
    }

    /// The operators with these ids, sorted and each once.
    fn operators(&self, ids: &[impl AsRef<str>]) -> Result<Vec<NodeId>, Refusal> {
        let mut nodes =
            ids.iter().map(|id| self.operator(id.as_ref())).collect::<Result<Vec<_>, _>>()?;
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }

    fn output(&self, text: &str) -> Result<Wire, Refusal> {
        self.wire(text).map_err(Refusal::NotFound)
    }
}
