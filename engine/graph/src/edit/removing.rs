//! Deletes operators, and closes the gaps that they leave.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use werkbank_document::{Name, Patch};

use super::Refusal;
use super::draft::{Draft, Socket};
use crate::{Fault, Graph, NodeId, Wire};

/// Operators that are gone.
#[derive(Clone, Debug, PartialEq)]
pub struct Deleted {
    /// The patch that removes them.
    pub patch: Patch,
    /// The id of an operator that stays, and stood next to one of them.
    pub neighbour: Option<Name>,
}

impl Graph {
    /// Deletes operators. The users of each get its heir, where that fits: what fed its first
    /// connected input, or the heir of that. Its other inputs and its spares become spares of the
    /// heir, and the title of a stack stays with the stack. A root without an heir leaves its place
    /// to a spare. A link or data that nothing names any more leaves the header.
    pub fn delete(&self, operators: &[impl AsRef<str>]) -> Result<Deleted, Refusal> {
        let deleted = BTreeSet::from_iter(self.operators(operators)?);
        let is_circular = |it: NodeId| self[it].problems.iter().any(|p| p.fault == Fault::Cycle);
        let heirs = first_that_stays(&deleted, |node| {
            self[node].wires().next().filter(|wire| !(is_circular(node) && is_circular(wire.node)))
        });
        let bases = first_that_stays(&deleted, |it| Some(Wire { node: self.base(it)?, output: 0 }));
        let neighbours = |node| heirs[&node].into_iter().chain(bases[&node]).map(|wire| wire.node);

        let mut draft = Draft::of(self);
        for &node in &deleted {
            for (socket, _) in draft.former_uses(node) {
                draft.set(socket, heirs[&node].filter(|&heir| draft.fits(heir, socket)));
            }
        }
        let is_rootless = self.root.is_some() && draft.feed(Socket::Root).is_none();
        let root = self.root.filter(|_| is_rootless).map(|root| root.node);
        let spares = self.nodes().filter(|(node, _)| {
            root.is_some() && self.keeper(*node) == root && !deleted.contains(node)
        });
        let mut spares = spares.map(|(node, _)| Wire { node, output: 0 });
        let promoted = spares.find(|&spare| draft.fits(spare, Socket::Root));
        draft.feeds.extend(promoted.map(|spare| (Socket::Root, Some(spare))));
        let promoted = promoted.map(|spare| spare.node);
        for (node, _) in self.nodes() {
            if let Some(base) = self.base(node).filter(|base| deleted.contains(base)) {
                draft.keepers.insert(node, neighbours(base).chain(promoted).find(|&it| it != node));
            }
        }
        let neighbour = deleted.iter().flat_map(|&node| neighbours(node)).next().or(promoted);
        draft.deleted.clone_from(&deleted);
        deleted.into_iter().for_each(|node| draft.pass_title_up(node));
        Ok(Deleted { patch: draft.finish()?, neighbour: neighbour.map(|it| self[it].id.clone()) })
    }
}

/// For each deleted operator, where following `next` first leaves the deleted ones.
fn first_that_stays(
    deleted: &BTreeSet<NodeId>,
    next: impl Fn(NodeId) -> Option<Wire>,
) -> FxHashMap<NodeId, Option<Wire>> {
    let mut ends = FxHashMap::default();
    for &start in deleted {
        let (mut path, mut end) = (Vec::new(), Some(Wire { node: start, output: 0 }));
        while let Some(Wire { node, .. }) = end.filter(|wire| deleted.contains(&wire.node)) {
            end = ends.get(&node).copied().unwrap_or_else(|| {
                // Until the path ends it leads nowhere, which also ends a cycle.
                ends.insert(node, None);
                path.push(node);
                next(node)
            });
        }
        ends.extend(path.into_iter().map(|node| (node, end)));
    }
    ends
}
