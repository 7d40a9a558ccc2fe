//! Makes a document of some operators, and leaves a link to it that gives the same results.

use std::collections::BTreeSet;

use werkbank_document::{Name, Patch, Table};

use crate::moving::{Ids, unused};
use crate::rewrite::driven_by;
use crate::{
    Graph, INPUT, INTERFACE_LIMIT, LIBRARY, LINK, MARK, Moved, NodeId, OPERATOR_LIMIT, Refusal,
    Wire,
};

/// The most operators that are copied along as the stand-ins of the new document's inputs.
const STAND_IN_LIMIT: usize = 64;

/// Some operators, and the wires that cross the line around them.
struct Part {
    inside: BTreeSet<NodeId>,
    /// What others use of it, or nothing does. The first becomes the new document's result.
    outputs: Vec<Wire>,
    /// What feeds it, with the name of the first input that each goes to.
    feeds: Vec<(Wire, Name)>,
}

impl Graph {
    /// The output that [`Self::extract`] would make the result of the new document.
    pub fn result_of_extract(&self, operators: &[Name]) -> Result<String, Refusal> {
        Ok(self.wire_text(self.part(operators, &[])?.outputs[0]))
    }

    /// Moves just these operators into `receiver`, which is empty, and leaves a link for each of
    /// their outputs that is needed. What fed them from outside becomes exposed inputs, and the
    /// parameters of this document that they read become its parameters too.
    ///
    /// Exposed inputs, marks and libraries stay. `users` are the documents that link to this one.
    pub fn extract(
        &self,
        operators: &[Name],
        receiver: &Graph,
        users: &[Graph],
    ) -> Result<Moved, Refusal> {
        let named = self.wires_named_by(users);
        let Part { inside, outputs, feeds } = self.part(operators, &named)?;
        if let Some(&wire) = named.iter().find(|it| inside.contains(&it.node) && it.output > 0) {
            let output = self.wire_text(wire);
            return Err(Refusal::Misfit(format!("another document links to `{output}`")));
        }
        self.check_carried(&inside, receiver)?;
        if self.nodes.len() - inside.len() + outputs.len() > OPERATOR_LIMIT {
            return Err(Refusal::Full);
        }
        let stand_ins = self.stand_ins(&feeds);
        let carried = &inside | &stand_ins;
        let ids: Ids = carried.iter().map(|&node| (node, self[node].id.to_string())).collect();
        let root = self.wire_text(outputs[0]);
        let mut arrival = self.copy_into(receiver, &ids)?.set(&["graph", "root"], root);

        let (mut link, mut taken) =
            (Table::default().with("kind", LINK), ids.into_values().collect());
        let mut inputs = Vec::new();
        for (order, (wire, wish)) in (0..).zip(&feeds) {
            let id = unused(wish, &mut taken);
            let input = self.input_for(*wire, receiver, stand_ins.contains(&wire.node));
            arrival = arrival.set(&["op", &id], input.with("order", order));
            let users = self[wire.node].users.iter().filter(|it| it.output == wire.output);
            for used in users.filter(|used| inside.contains(&used.node)) {
                let user = &self[used.node];
                arrival = arrival.set(&["op", &user.id, "in", &user.inputs[used.input].0], &*id);
            }
            inputs.push((*wire, id));
        }
        let mut values = Table::default();
        for parameter in self.parameters_read_by(&carried) {
            arrival = arrival.set(&["param", &parameter.knob.name], parameter.table());
        }
        for name in self.parameters_read_by(&inside).map(|parameter| &parameter.knob.name) {
            values = values.with(name, driven_by(name));
        }
        if !values.is_empty() {
            link = link.with("set", values);
        }
        let link_for = |output: Wire| {
            let needed = BTreeSet::from_iter(self.feeds(&inside, &[output]).iter().map(|it| it.0));
            let own = inputs.iter().filter(|(wire, _)| needed.contains(wire));
            let own: Table =
                own.map(|(wire, id)| (Name::from(&**id), self.wire_text(*wire).into())).collect();
            if own.is_empty() { link.clone() } else { link.clone().with("in", own) }
        };
        Ok(Moved {
            receiver: arrival,
            giver: self.leave_links(&inside, &outputs, link_for, receiver)?,
        })
    }

    fn part(&self, operators: &[Name], named: &[Wire]) -> Result<Part, Refusal> {
        let mut inside =
            operators.iter().map(|id| self.operator(id)).collect::<Result<BTreeSet<_>, _>>()?;
        inside.retain(|&node| ![INPUT, LIBRARY, MARK].contains(&&*self[node].kind));
        let mut outputs: BTreeSet<_> = named.iter().chain(&self.root).copied().collect();
        outputs.retain(|wire| inside.contains(&wire.node));
        for &node in &inside {
            let outer = self[node].users.iter().filter(|used| !inside.contains(&used.node));
            outputs.extend(outer.map(|used| Wire { node, output: used.output }));
            if self[node].users.is_empty() && self.root.is_none_or(|root| root.node != node) {
                outputs.insert(Wire { node, output: 0 });
            }
        }
        let mut outputs = Vec::from_iter(outputs);
        outputs.sort_by_key(|&wire| {
            let users = &self[wire.node].users;
            let goes_on = users.iter().any(|used| inside.contains(&used.node));
            (self.root != Some(wire), goes_on, users.is_empty())
        });
        if outputs.is_empty() {
            return Err(Refusal::Misfit("the selection has no result to extract".into()));
        }
        let feeds = self.feeds(&inside, &outputs);
        if feeds.len() > INTERFACE_LIMIT {
            return Err(Refusal::Value(format!("a document has at most {INTERFACE_LIMIT} inputs")));
        }
        if !self.closure(feeds.iter().map(|(wire, _)| wire.node), |_| true).is_disjoint(&inside) {
            let cause = "an operator that lies between the selected ones is not selected";
            return Err(Refusal::Misfit(cause.into()));
        }
        Ok(Part { inside, outputs, feeds })
    }

    /// First inputs come first, so that the link is stacked as its operators were.
    fn feeds(&self, inside: &BTreeSet<NodeId>, outputs: &[Wire]) -> Vec<(Wire, Name)> {
        let (mut feeds, mut seen) = (Vec::new(), BTreeSet::new());
        let mut pending: Vec<_> = outputs.iter().rev().map(|&wire| (wire, None)).collect();
        while let Some((wire, input)) = pending.pop() {
            match input {
                _ if !seen.insert(wire) => {}
                Some(name) if !inside.contains(&wire.node) => feeds.push((wire, name)),
                _ => {
                    let inputs = self[wire.node].inputs.iter().rev();
                    pending
                        .extend(inputs.filter_map(|(name, it)| Some(((*it)?, Some(name.clone())))));
                }
            }
        }
        feeds
    }

    /// What can be copied along to feed the inputs, so that the new document shows something alone.
    fn stand_ins(&self, feeds: &[(Wire, Name)]) -> BTreeSet<NodeId> {
        let mut copied = BTreeSet::new();
        for (wire, _) in feeds {
            let more = &copied | &self.closure([wire.node], |_| true);
            let is_sound = |&node: &NodeId| {
                &*self[node].kind != INPUT && self.first_problem(&self[node]).is_none()
            };
            if more.len() <= STAND_IN_LIMIT && more.iter().all(is_sound) {
                copied = more;
            }
        }
        copied
    }

    fn input_for(&self, wire: Wire, receiver: &Graph, has_stand_in: bool) -> Table {
        let mut input = Table::default().with("kind", INPUT);
        if let Some(object) =
            self.object_type(wire).filter(|&it| it != receiver.document().header().object)
        {
            input = input.with("object", object);
        }
        if let Some(name) = &self[wire.node].name {
            input = input.with("name", &**name);
        }
        if has_stand_in {
            input = input.with("in", Table::default().with("stand_in", self.wire_text(wire)));
        }
        input
    }

    /// Each link takes the id, name and place of the operator whose first output it gives.
    fn leave_links(
        &self,
        inside: &BTreeSet<NodeId>,
        outputs: &[Wire],
        link_for: impl Fn(Wire) -> Table,
        receiver: &Graph,
    ) -> Result<Patch, Refusal> {
        let (linking, alias) =
            self.with_link(Patch::default(), receiver.document().header().guid)?;
        let mut patch = self.remove(linking, &Vec::from_iter(inside.iter().copied()), &alias);
        let (mut taken, mut ids) = (self.ids(), Vec::new());
        for (index, &wire) in outputs.iter().enumerate() {
            let (node, text) = (&self[wire.node], self.wire_text(wire));
            let to = if index == 0 { alias.clone() } else { format!("{alias}.{text}") };
            let (mut table, mut id) = (link_for(wire).with("to", to), text.clone());
            if wire.output > 0 {
                id = unused(&text.replace('.', "-"), &mut taken);
                for used in node.users.iter().filter(|it| it.output == wire.output) {
                    let user = &self[used.node];
                    if !inside.contains(&used.node) {
                        patch =
                            patch.set(&["op", &user.id, "in", &user.inputs[used.input].0], &*id);
                    }
                }
                if self.root == Some(wire) {
                    patch = patch.set(&["graph", "root"], &*id);
                }
            } else {
                let is_outside =
                    |host: &&Name| self.find(host).is_some_and(|it| !inside.contains(&it));
                let host = node.spare_of.as_ref().filter(is_outside).map(|host| host.to_string());
                let host = host.or(node.spare_of.as_ref().and(ids.first().cloned()));
                table = node.name.iter().fold(table, |table, name| table.with("name", &**name));
                table = host.into_iter().fold(table, |table, host| table.with("spare", host));
            }
            patch = patch.set(&["op", &id], table);
            ids.push(id);
        }
        Ok(self.rehang_spares(patch, |node| inside.contains(&node), &ids[0]))
    }
}
