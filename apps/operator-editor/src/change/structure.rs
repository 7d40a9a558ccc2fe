//! The changes that move, copy and remove operators.

use werkbank_app::Edit;
use werkbank_document::Name;
use werkbank_graph::{Graph, Placement, Refusal, Registry};

use super::InputName;
use crate::model::Model;
use crate::naming::operator_name;

#[derive(Clone, Debug)]
pub(crate) enum Structure {
    Delete(Vec<Name>),
    Bypass(Vec<Name>, bool),
    /// An empty text removes it.
    Comment {
        operator: Name,
        text: String,
    },
    /// Takes an operator with its branch out of its uses, and keeps it above its first user.
    SetAside(Name),
    /// Gives this use of a shared result a copy of the result's stack.
    MakeUnique(InputName),
    /// Both are outputs as files write them.
    ReplaceUses {
        old: String,
        new: String,
    },
    Swap([InputName; 2]),
    /// Another kind in its place, with the inputs, users and parameters that fit.
    Replace {
        operator: Name,
        kind: &'static str,
    },
    Duplicate(Vec<Name>),
    Paste {
        text: String,
        into: Option<InputName>,
    },
    /// Takes one operator out of its chain and puts it into another place, where it wraps what
    /// was there.
    Reorder {
        operator: Name,
        to: Placement,
    },
    /// Moves a whole branch, or a chip, from the input that it feeds to another.
    MoveBranch {
        output: String,
        from: Option<InputName>,
        into: InputName,
    },
}

/// The operators as the clipboard holds them.
pub(crate) fn as_text(_: &Graph, _: &[Name]) -> String {
    String::new()
}

impl Structure {
    /// The edit, and the operator to select afterwards if that is another.
    pub(super) fn to_edit(
        &self,
        model: &Model,
        _: &Registry,
        _: &mut dyn FnMut() -> u64,
    ) -> Result<(Edit, Option<Name>), Refusal> {
        let graph = &model.graph;
        match self {
            Self::Delete(operators) => {
                let patch = graph.delete(&operators[0])?;
                let node = &graph[graph.find(&operators[0]).expect("it could be deleted")];
                let inputs = node.wires().map(|wire| wire.node);
                let neighbour = inputs.chain(node.users.iter().map(|used| used.node)).next();
                let edit =
                    Edit { label: format!("Delete {}", operator_name(node)), patch, gesture: None };
                Ok((edit, neighbour.map(|node| graph[node].id.clone())))
            }
            other => Err(Refusal::NotFound(format!("{other:?}"))),
        }
    }
}
