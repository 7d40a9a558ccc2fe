//! Gives every branch that an edit leaves unused a place above an operator that can be seen.

use std::mem::replace;

use werkbank_document::Patch;

use super::draft::{Draft, Socket};
use crate::{Graph, NodeId, cycles};

impl Graph {
    /// The operator above which an unused one is kept.
    pub(super) fn keeper(&self, node: NodeId) -> Option<NodeId> {
        self.find(self[node].spare_of.as_ref().filter(|_| self[node].users.is_empty())?)
    }

    /// The operator that one stands on: its first user, or its keeper.
    pub(super) fn base(&self, node: NodeId) -> Option<NodeId> {
        self[node].users.first().map(|used| used.node).or_else(|| self.keeper(node))
    }
}

impl Draft<'_> {
    /// Sets and removes `spare` wherever the edit calls for it.
    pub fn write_spares(&self, mut patch: Patch) -> Patch {
        let nodes = || (0..self.count()).map(NodeId).filter(|node| !self.deleted.contains(node));
        let root = self.feed(Socket::Root).map(|root| root.node);
        let mut is_used = vec![false; self.count()];
        nodes().flat_map(|node| self.sources(node)).chain(root).for_each(|it| is_used[it.0] = true);
        let unused: Vec<_> = nodes().filter(|node| !is_used[node.0]).collect();
        let mut keepers = vec![None; self.count()];
        for &node in &unused {
            let former = || self.graph.nodes.get(node.0).and_then(|_| self.graph.base(node));
            let keeper = self.keepers.get(&node).copied().unwrap_or_else(former);
            keepers[node.0] = keeper.filter(|keeper| !self.deleted.contains(keeper));
        }
        self.untangle(&unused, root, &mut keepers);
        for node in nodes() {
            let written = self.graph.nodes.get(node.0).and_then(|it| it.spare_of.as_deref());
            let (path, keeper) = (["op", self.id(node), "spare"], keepers[node.0]);
            match keeper.map(|keeper| self.id(keeper)) {
                keeper if keeper == written => {}
                Some(keeper) => patch = patch.set(&path, keeper),
                None => patch = patch.remove(&path),
            }
        }
        patch
    }

    /// A spare that is kept within its own branch has nothing to stand on. It goes above the root.
    fn untangle(&self, unused: &[NodeId], root: Option<NodeId>, keepers: &mut [Option<NodeId>]) {
        if keepers.iter().all(Option::is_none) {
            return;
        }
        let mut above = self.all_sources();
        for (spare, keeper) in keepers.iter().enumerate() {
            keeper.inspect(|keeper| above[keeper.0].push(spare));
        }
        let mut is_seen = vec![false; above.len()];
        // Returns whether `start` had not been reached before.
        let mut reach = |start: NodeId| {
            let (is_new, mut pending) = (!is_seen[start.0], vec![start.0]);
            while let Some(node) = pending.pop() {
                if !replace(&mut is_seen[node], true) {
                    pending.extend(&above[node]);
                }
            }
            is_new
        };
        for start in unused.iter().copied().filter(|it| keepers[it.0].is_none()).chain(root) {
            reach(start);
        }
        let components = cycles::components(&above);
        for &spare in unused {
            let is_in_loop = |keeper: NodeId| components[keeper.0] == components[spare.0];
            if keepers[spare.0].is_some_and(is_in_loop) && reach(spare) {
                keepers[spare.0] = root;
            }
        }
    }
}
