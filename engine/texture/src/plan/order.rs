//! Puts the nodes of recipes in order, and decides which of them get a page.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    bitmap::{Node, Work},
    page::{Page, Size},
};

/// A stage that would read more pages than this is cut in two, so that the first can be freed.
const MOST_PAGES_PER_STAGE: usize = 12;

/// A node's place in the [`Order`].
pub(super) type NodeId = usize;

/// A node at one size.
pub(super) struct Entry<'a> {
    pub node: &'a Node,
    pub size: Size,
    /// Empty where the page is cached.
    pub inputs: Vec<NodeId>,
    pub cached: Option<Arc<Page>>,
    /// Whether all of its pixels are kept. If not, they exist a tile at a time within one stage.
    pub paged: bool,
    /// For the last node of a stage, all of the stage's nodes in order.
    pub members: Vec<NodeId>,
}

impl Entry<'_> {
    /// The inputs that it reads as whole pages, and those of which it reads the same tile.
    pub fn split_inputs(&self) -> (&[NodeId], &[NodeId]) {
        self.inputs.split_at(self.node.work.pages().min(self.inputs.len()))
    }

    /// The memory that its page takes.
    pub fn bytes(&self) -> usize {
        self.node.planes * self.size.plane_bytes()
    }
}

/// Each distinct node that is still needed, after its inputs.
pub(super) struct Order<'a> {
    pub entries: Vec<Entry<'a>>,
    pub roots: Vec<NodeId>,
}

impl<'a> Order<'a> {
    /// So far, it has only the pages that neighbours need.
    pub fn new(
        roots: &[(&'a Node, Size)],
        cached: impl Fn(&Node, Size) -> Option<Arc<Page>>,
    ) -> Self {
        enum Visit {
            Enter,
            Leave,
        }
        let inputs_of = |node: &'a Node, size: Size| {
            let inputs = node.inputs.iter().enumerate();
            inputs.map(move |(at, input)| (&**input, node.work.input_size(at, size)))
        };
        let mut ids = FxHashMap::default();
        let mut entries: Vec<Entry> = Vec::new();
        let mut stack: Vec<_> = roots.iter().rev().map(|&root| (Visit::Enter, root)).collect();
        while let Some((visit, (node, size))) = stack.pop() {
            let (inputs, cached) = match visit {
                Visit::Enter if ids.contains_key(&(node.key, size)) => continue,
                Visit::Enter => {
                    let Some(page) = cached(node, size) else {
                        // Deepest first, so that few results wait while a long chain is computed.
                        let mut inputs: Vec<_> = inputs_of(node, size).collect();
                        inputs.sort_by_key(|(input, _)| input.depth);
                        stack.push((Visit::Leave, (node, size)));
                        stack.extend(inputs.into_iter().map(|input| (Visit::Enter, input)));
                        continue;
                    };
                    (Vec::new(), Some(page))
                }
                Visit::Leave => {
                    (inputs_of(node, size).map(|(it, size)| ids[&(it.key, size)]).collect(), None)
                }
            };
            ids.insert((node.key, size), entries.len());
            let paged = cached.is_some() || matches!(node.work, Work::Page(_) | Work::Stored(_));
            let entry = Entry { node, size, inputs, cached, paged, members: Vec::new() };
            entry.split_inputs().0.iter().for_each(|&page| entries[page].paged = true);
            entries.push(entry);
        }
        Self { entries, roots: roots.iter().map(|&(root, size)| ids[&(root.key, size)]).collect() }
    }

    /// The nodes of the stage that ends in `last`.
    pub fn nodes_of(&self, last: NodeId) -> Vec<&'a Node> {
        self.entries[last].members.iter().map(|&id| self.entries[id].node).collect()
    }

    /// The pages that must exist while the stage ending in `last` runs.
    pub fn pages_read_by(&self, last: NodeId) -> Vec<NodeId> {
        let inputs = self.entries[last].members.iter().flat_map(|&id| &self.entries[id].inputs);
        let mut pages: Vec<_> = inputs.copied().filter(|&id| self.entries[id].paged).collect();
        pages.sort_unstable();
        pages.dedup();
        pages
    }

    /// The results that more than one root needs, without those that only lead to them. The longest
    /// chains come first, since they save the most.
    pub fn shared_by_roots(&self) -> Vec<NodeId> {
        const SEVERAL: usize = usize::MAX;
        let mut owners = vec![None; self.entries.len()];
        let claim = |owner: &mut Option<usize>, by| {
            *owner = Some(if owner.is_none_or(|other| other == by) { by } else { SEVERAL });
        };
        self.roots.iter().enumerate().for_each(|(by, &root)| claim(&mut owners[root], by));
        let mut read_by_one = self.roots.clone();
        for (id, entry) in self.entries.iter().enumerate().rev() {
            let Some(owner) = owners[id] else { continue };
            entry.inputs.iter().for_each(|&input| claim(&mut owners[input], owner));
            read_by_one.extend(entry.inputs.iter().filter(|_| owner != SEVERAL));
        }
        read_by_one.retain(|&id| owners[id] == Some(SEVERAL));
        self.longest_first(read_by_one)
    }

    /// Spends up to `bytes` on pages that only save work after the next edit. `is_known` tells
    /// the nodes that have been computed before.
    ///
    /// Where a known node feeds a new one, something is being edited, and fused, the known one would
    /// be computed again for every value of the slider. Next come the places where a grey picture
    /// turns into colour, so that not even the first edit of a colour computes a height again.
    pub fn page_for_edits(&mut self, is_known: impl Fn(&Node) -> bool, mut bytes: usize) {
        let known: Vec<_> = self.entries.iter().map(|entry| is_known(entry.node)).collect();
        let inputs = |wanted: &dyn Fn(NodeId, NodeId) -> bool| {
            let users = self.entries.iter().enumerate();
            let wires = users.flat_map(|(user, it)| it.inputs.iter().map(move |&to| (user, to)));
            let wanted = wires.filter(|&(user, input)| wanted(user, input));
            self.longest_first(wanted.map(|(_, input)| input).collect())
        };
        let is_grey = |id: NodeId| self.entries[id].node.planes == 1;
        let left_alone = inputs(&|user, input| !known[user] && known[input]);
        let colored = inputs(&|user, input| !is_grey(user) && is_grey(input));
        for id in [left_alone, colored].concat() {
            let entry = &mut self.entries[id];
            if !entry.paged && entry.bytes() <= bytes {
                bytes -= entry.bytes();
                entry.paged = true;
            }
        }
    }

    fn longest_first(&self, mut ids: Vec<NodeId>) -> Vec<NodeId> {
        ids.sort_by_key(|&id| (Reverse(self.entries[id].node.depth), id));
        ids.dedup();
        ids
    }

    fn page_between_many_pages(&mut self) {
        let mut reads: Vec<Vec<NodeId>> = Vec::with_capacity(self.entries.len());
        for (id, entry) in self.entries.iter_mut().enumerate() {
            let mut pages: Vec<_> =
                entry.inputs.iter().flat_map(|&input| &reads[input]).copied().collect();
            pages.sort_unstable();
            pages.dedup();
            entry.paged |= pages.len() > MOST_PAGES_PER_STAGE;
            reads.push(if entry.paged { vec![id] } else { pages });
        }
    }

    /// Gives each node to the stage of its users. One that two stages use gets a page and a stage
    /// of its own, so nothing is computed twice.
    pub fn gather_stages(&mut self) {
        self.page_between_many_pages();
        let mut stages: Vec<Option<NodeId>> = vec![None; self.entries.len()];
        for id in (0..self.entries.len()).rev() {
            let stage = stages[id].filter(|_| !self.entries[id].paged).unwrap_or(id);
            self.entries[stage].members.push(id);
            for index in 0..self.entries[id].inputs.len() {
                let input = self.entries[id].inputs[index];
                let other = stages[input].replace(stage);
                self.entries[input].paged |= other.is_some_and(|other| other != stage);
            }
        }
        for entry in &mut self.entries {
            entry.members.reverse();
        }
    }
}
