//! Keeps the title of a stack on its last operator, as operators come and go there.

use std::iter::successors;

use werkbank_document::{Name, Patch, Value};

use super::draft::Draft;
use crate::{INPUT, LIBRARY, MARK, NodeId, Wire};

impl Draft<'_> {
    fn name(&self, node: NodeId) -> Option<Name> {
        let written = || match self.newcomer(node) {
            Some(new) => new.table.get("name").and_then(Value::as_text).map(Name::from),
            None => self.graph[node].name.clone(),
        };
        self.names.get(&node).cloned().unwrap_or_else(written)
    }

    /// The name of an exposed input, a mark or a library is its own, and no mere title.
    fn owns_its_name(&self, node: NodeId) -> bool {
        self.graph.nodes.get(node.0).is_some_and(|it| [INPUT, LIBRARY, MARK].contains(&&*it.kind))
    }

    fn pass_title(&mut self, from: NodeId, to: NodeId) {
        let is_open = self.name(to).is_none() && !self.owns_its_name(to);
        if is_open && self.name(from).is_some() && !self.owns_its_name(from) {
            self.names.extend([(to, self.name(from)), (from, None)]);
        }
    }

    /// For an operator that takes over the uses of `wire`. A source whose other outputs are in use
    /// still ends a stack, and keeps its title. So does one that has no chips yet: it was named to
    /// be used later.
    pub fn pass_title_down(&mut self, wire: Wire, end: NodeId) {
        let has_chips = !self.graph[wire.node].users.is_empty();
        if has_chips && self.former_uses(wire.node).all(|(_, used)| used == wire) {
            self.pass_title(wire.node, end);
        }
    }

    /// For an operator that leaves its stack, which the one above it then ends.
    pub fn pass_title_up(&mut self, node: NodeId) {
        let graph = self.graph;
        if graph[node].name.is_none() || graph[node].users.is_empty() {
            return;
        }
        let above = |wire: &Wire| graph[wire.node].wires().next();
        let stack = successors(graph[node].wires().next(), above);
        let mut stack = stack.take_while(|wire| !graph.ends_stack(wire.node));
        let heir = stack.find(|wire| !self.deleted.contains(&wire.node));
        let has_every_use =
            |&heir: &Wire| self.former_uses(node).all(|(socket, _)| self.fits(heir, socket));
        if let Some(heir) = heir.filter(has_every_use) {
            self.pass_title(node, heir.node);
        }
    }

    pub fn write_titles(&self, patch: Patch) -> Patch {
        let staying = self.names.iter().filter(|(node, _)| !self.deleted.contains(node));
        staying.fold(patch, |patch, (&node, name)| {
            let path = ["op", self.id(node), "name"];
            match name {
                Some(name) => patch.set(&path, &**name),
                None => patch.remove(&path),
            }
        })
    }
}
