//! Moves an operator with its branch into another document, and leaves a link in its place.

use std::collections::BTreeSet;

use werkbank_document::Table;

use super::copying::Ids;
use super::draft::{Draft, Socket};
use super::handover::Heir;
use super::{Moved, Refusal};
use crate::fresh_id::unused;
use crate::{Graph, INPUT, LIBRARY, LINK, MARK, Node, NodeId, Wire};

impl Graph {
    /// Moves `operator` and all that it depends on into `receiver`. What something else uses too
    /// is copied instead. A link takes over its id, and every result stays the same.
    ///
    /// In a receiver without a result it becomes the result; otherwise the link names it.
    /// `users` are the documents that link to this one, since they may name its operators.
    pub fn move_operators(
        &self,
        operator: &str,
        receiver: &Graph,
        users: &[Graph],
    ) -> Result<Moved, Refusal> {
        let chosen = self.operator(operator)?;
        if self.snapshot.reaches(receiver.document().header().guid, self.document().header().guid) {
            return Err(Refusal::Cycle);
        }
        let carried = self.closure([chosen], |_| true);
        self.check_movable(chosen, &carried, receiver)?;
        let named = self.wires_named_by(users);
        self.check_named(&named, |node| node == chosen)?;
        let used = self[chosen].users.iter().map(|it| Wire { node: chosen, output: it.output });
        let wires = used.chain(self.root).chain(named.iter().copied());
        let mut outputs: BTreeSet<_> = wires.filter(|wire| wire.node == chosen).collect();
        let first = outputs.pop_first().unwrap_or(Wire { node: chosen, output: 0 });

        // A link to the receiver becomes a plain wire there.
        let (links, originals): (Vec<_>, Vec<_>) =
            carried.iter().partition(|&&node| receiver.is_linked_by(&self[node]));
        let mut arrival = Draft::of(receiver);
        let copies = arrival.copy(self, self.ids_in(receiver, originals));
        for link in links {
            let wire = receiver.wire_behind(&self[link])?;
            for used in &self[link].users {
                let socket = copies.get(&used.node).map(|&copy| Socket::Input(copy, used.input));
                arrival.feeds.extend(socket.map(|socket| (socket, Some(wire))));
            }
        }
        let copy_of = |wire| Wire { node: copies[&chosen], ..wire };
        let has_result = receiver.document().root().at(&["graph", "root"]).is_some();
        let becomes_result = !has_result && arrival.fits(copy_of(first), Socket::Root);
        if becomes_result {
            arrival.set(Socket::Root, Some(copy_of(first)));
        }
        let heir = |output| Heir {
            output,
            there: (!becomes_result || output != first).then(|| arrival.text(copy_of(output))),
            values: Table::default(),
            inputs: Vec::new(),
        };
        let heirs = [first].into_iter().chain(outputs).map(heir).collect();
        let giver = self.leave_links(self.only_for(chosen, &carried, &named), heirs, receiver)?;
        Ok(Moved { receiver: arrival.finish()?, giver })
    }

    fn check_movable(
        &self,
        chosen: NodeId,
        carried: &BTreeSet<NodeId>,
        receiver: &Graph,
    ) -> Result<(), Refusal> {
        if &*self[chosen].kind == LINK {
            return Err(Refusal::Misfit(format!("`{}` is a link already", self[chosen].id)));
        }
        let is_tied = |node: &Node| {
            let is_tuned =
                node.variant.is_some() || !node.overrides(0.0, &self.variables).values.is_empty();
            let is_use = receiver.is_linked_by(node) && (is_tuned || node.wires().next().is_some());
            is_use || [INPUT, LIBRARY, MARK].contains(&&*node.kind)
        };
        let tied = carried.iter().map(|&node| &self[node]).find(|node| is_tied(node));
        let parameters = self.parameters_read_by(carried).map(|parameter| &parameter.knob.name);
        if let Some(name) = tied.map(|node| &node.id).into_iter().chain(parameters).next() {
            let cause = format!("`{name}` belongs to this document; extract the operators instead");
            return Err(Refusal::Misfit(cause));
        }
        self.check_carried(carried, receiver)
    }

    /// Those of `carried` that nothing needs once `chosen` is a link, and `chosen` itself.
    fn only_for(
        &self,
        chosen: NodeId,
        carried: &BTreeSet<NodeId>,
        named: &[Wire],
    ) -> BTreeSet<NodeId> {
        let others = self.nodes().map(|(node, _)| node).filter(|node| !carried.contains(node));
        let results = named.iter().chain(&self.root).map(|wire| wire.node);
        let staying = self.closure(others.chain(results), |node| node != chosen);
        carried - &staying
    }

    /// Ids that are free are claimed first, so that only those that collide are changed.
    fn ids_in(&self, receiver: &Graph, mut originals: Vec<NodeId>) -> Ids {
        originals.sort_by_key(|&node| receiver.find(&self[node].id).is_some());
        let mut taken = receiver.ids();
        originals.into_iter().map(|node| (node, unused(&self[node].id, &mut taken))).collect()
    }
}
