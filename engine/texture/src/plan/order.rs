//! Puts a recipe's nodes in order, and decides which of them get a page.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{
    bitmap::{Node, Work},
    page::Page,
};

/// A stage that would read more pages than this is cut in two, so that the first can be freed.
const MOST_PAGES_PER_STAGE: usize = 12;

/// A node's place in the [`Order`].
pub(super) type NodeId = usize;

pub(super) struct Entry<'a> {
    pub node: &'a Node,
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
        let pages = match &self.node.work {
            Work::Stored(_) => 0,
            Work::Pixels { pages, .. } => *pages,
            Work::Tiles(kernel) => kernel.pages(),
            Work::Page(_) => 1,
        };
        self.inputs.split_at(pages.min(self.inputs.len()))
    }
}

/// Each distinct node that is still needed, after its inputs. The root is last.
pub(super) struct Order<'a> {
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Order<'a> {
    /// `is_known` tells the nodes that have been computed before. Up to `spare_planes` are spent
    /// on not computing them yet again.
    pub fn new(
        root: &'a Node,
        cached: impl Fn(&Node) -> Option<Arc<Page>>,
        is_known: impl Fn(&Node) -> bool,
        spare_planes: usize,
    ) -> Self {
        let mut order = Self::sorted(root, cached);
        order.page_what_neighbours_need();
        if spare_planes > 0 {
            order.page_what_an_edit_left_alone(is_known, spare_planes);
        }
        order.page_between_many_pages();
        order.gather_stages();
        order
    }

    pub fn root(&self) -> NodeId {
        self.entries.len() - 1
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

    fn sorted(root: &'a Node, cached: impl Fn(&Node) -> Option<Arc<Page>>) -> Self {
        enum Visit<'a> {
            Enter(&'a Node),
            Leave(&'a Node),
        }
        let mut ids = FxHashMap::default();
        let mut entries = Vec::new();
        let mut stack = vec![Visit::Enter(root)];
        while let Some(visit) = stack.pop() {
            let (node, inputs, cached) = match visit {
                Visit::Enter(node) if ids.contains_key(&node.key) => continue,
                Visit::Enter(node) => {
                    let Some(page) = cached(node) else {
                        // Deepest first, so that few results wait while a long chain is computed.
                        let mut inputs: Vec<&Node> = node.inputs.iter().map(Arc::as_ref).collect();
                        inputs.sort_by_key(|input| input.depth);
                        stack.push(Visit::Leave(node));
                        stack.extend(inputs.into_iter().map(Visit::Enter));
                        continue;
                    };
                    (node, Vec::new(), Some(page))
                }
                Visit::Leave(node) => {
                    (node, node.inputs.iter().map(|input| ids[&input.key]).collect(), None)
                }
            };
            ids.insert(node.key, entries.len());
            let paged = cached.is_some() || matches!(node.work, Work::Page(_) | Work::Stored(_));
            entries.push(Entry { node, inputs, cached, paged, members: Vec::new() });
        }
        Self { entries }
    }

    fn page_what_neighbours_need(&mut self) {
        let needed: Vec<_> =
            self.entries.iter().flat_map(|entry| entry.split_inputs().0).copied().collect();
        for id in needed {
            self.entries[id].paged = true;
        }
    }

    /// Where a known node feeds a new one, something is being edited. Fused, the known one would
    /// be computed again for every value of the slider.
    fn page_what_an_edit_left_alone(
        &mut self,
        is_known: impl Fn(&Node) -> bool,
        mut planes: usize,
    ) {
        let known: Vec<_> = self.entries.iter().map(|entry| is_known(entry.node)).collect();
        let new = self.entries.iter().zip(&known).filter(|(_, known)| !**known);
        let mut kept: Vec<_> = new.flat_map(|(entry, _)| &entry.inputs).copied().collect();
        kept.retain(|&id| known[id]);
        // The longest chains save the most.
        kept.sort_by_key(|&id| Reverse(self.entries[id].node.depth));
        for id in kept {
            let entry = &mut self.entries[id];
            if !entry.paged && entry.node.planes <= planes {
                planes -= entry.node.planes;
                entry.paged = true;
            }
        }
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
    fn gather_stages(&mut self) {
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
