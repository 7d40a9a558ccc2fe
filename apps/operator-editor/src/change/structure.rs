//! The changes that move, copy and remove operators.

use werkbank_app::Edit;
use werkbank_document::Name;
use werkbank_graph::{Added, Copied, Graph, Placement, Refusal, Registry};

use super::{InputName, declared, finishes, natural_place};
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
pub(crate) fn as_text(graph: &Graph, operators: &[Name]) -> String {
    graph.copy_as_text(operators)
}

impl Structure {
    /// The edit, and the operator to select afterwards if that is another.
    pub(super) fn to_edit(
        &self,
        model: &Model,
        registry: &Registry,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<(Edit, Option<Name>), Refusal> {
        let graph = &*model.graph;
        let source = |output: &str| graph.wire(output).ok().map(|it| graph[it.node].id.clone());
        let added = |Added { id, patch }| (patch, Some(id.into()));
        let (patch, selected) = match self {
            Self::Delete(operators) => {
                graph.delete(operators).map(|it| (it.patch, it.neighbour))?
            }
            Self::Bypass(operators, bypass) => (graph.set_bypass(operators, *bypass)?, None),
            Self::Comment { operator, text } => (graph.set_comment(operator, text)?, None),
            Self::SetAside(operator) => (graph.make_spare(operator)?, Some(operator.clone())),
            Self::MakeUnique(it) => added(graph.make_unique(&it.operator, &it.input, random)?),
            Self::ReplaceUses { old, new } => (graph.replace_uses(old, new)?, source(new)),
            Self::Swap([a, b]) => (graph.swap_inputs([a, b].map(names))?, None),
            Self::Replace { operator, kind } => {
                (graph.replace(operator, declared(registry, kind)?)?, Some(operator.clone()))
            }
            Self::Duplicate(operators) => added(graph.duplicate(operators, random)?),
            Self::Paste { text, into } => {
                added(paste(model, &graph.read_copy(registry, text)?, into.as_ref(), random)?)
            }
            Self::Reorder { operator, to } => {
                keep_the_last(graph, operator, to)?;
                (graph.reorder(operator, to)?, Some(operator.clone()))
            }
            Self::MoveBranch { output, from, into } => {
                (graph.move_branch(output, from.as_ref().map(names), names(into))?, source(output))
            }
        };
        Ok((Edit { label: self.label(graph, registry), patch, gesture: None }, selected))
    }

    /// What the history calls it.
    fn label(&self, graph: &Graph, registry: &Registry) -> String {
        let name =
            |output: &str| graph.wire(output).map_or("", |it| operator_name(&graph[it.node]));
        let all = |operators: &[Name]| match operators {
            [only] => name(only).to_owned(),
            _ => format!("{} operators", operators.len()),
        };
        match self {
            Self::Delete(operators) => format!("Delete {}", all(operators)),
            Self::Bypass(operators, true) => format!("Bypass {}", all(operators)),
            Self::Bypass(operators, false) => format!("Stop bypassing {}", all(operators)),
            Self::Comment { operator, .. } => format!("Comment on {}", name(operator)),
            Self::SetAside(operator) => format!("Set {} aside", name(operator)),
            Self::MakeUnique(it) => format!("{}: make {} unique", name(&it.operator), it.input),
            Self::ReplaceUses { old, new } => format!("Use {} instead of {}", name(new), name(old)),
            Self::Swap([a, _]) => format!("{}: swap inputs", name(&a.operator)),
            Self::Replace { operator, kind } => {
                let title = registry.declaration(kind).map_or(*kind, |it| &it.title);
                format!("Replace {} by {title}", name(operator))
            }
            Self::Duplicate(operators) => format!("Duplicate {}", all(operators)),
            Self::Paste { .. } => "Paste operators".into(),
            Self::Reorder { operator, .. } => format!("Move {}", name(operator)),
            Self::MoveBranch { output, into, .. } => {
                format!("Move {} to {}", name(output), name(&into.operator))
            }
        }
    }
}

fn names(input: &InputName) -> [&str; 2] {
    [&input.operator, &input.input]
}

/// What finishes a document is not moved, and nothing is moved below it.
fn keep_the_last(graph: &Graph, operator: &str, to: &Placement) -> Result<(), Refusal> {
    let below = if let Placement::Below(output) = to { Some(&**output) } else { None };
    let wires = below.into_iter().chain([operator]).filter_map(|it| graph.wire(it).ok());
    match wires.map(|wire| &graph[wire.node]).find(|node| finishes(&node.kind)) {
        Some(last) => Err(Refusal::Misfit(format!("{} stays last", last.title()))),
        None => Ok(()),
    }
}

/// A second one would silently give the export another size.
pub(super) fn finish_once(graph: &Graph, kind: &str) -> Result<Placement, Refusal> {
    let aside = graph.set_aside();
    match graph.nodes().find(|(node, it)| *it.kind == *kind && !aside[node.index()]) {
        Some((_, it)) => Err(Refusal::Misfit(format!("the document has a {} already", it.title()))),
        None => Ok(Placement::Root),
    }
}

/// Without an input to feed, it goes back into the gaps that cutting it left, or else to the first
/// place near the selection where it fits.
fn paste(
    model: &Model,
    copied: &Copied,
    into: Option<&InputName>,
    random: &mut dyn FnMut() -> u64,
) -> Result<Added, Refusal> {
    let mut at = |placement: Placement| model.graph.paste(copied, &placement, random);
    if let Some(input) = into {
        return at(input.placement());
    }
    let selected = model.selected.map(|node| model.graph[node].id.to_string());
    let aside = selected.map_or(Placement::Loose, Placement::Spare);
    if model.input_name().is_none() && model.graph.has_gaps_for(copied) {
        return at(aside);
    }
    at(natural_place(model, copied.takes_input())).or_else(|_| at(aside))
}
