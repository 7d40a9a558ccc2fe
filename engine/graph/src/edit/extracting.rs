//! Makes a document of some operators, and leaves a link to it that gives the same results.

use std::collections::BTreeSet;

use werkbank_document::{Name, Table};

use super::copying::{Copies, Ids};
use super::draft::{Draft, Newcomer, Socket, input_type};
use super::handover::Heir;
use super::{Moved, Refusal};
use crate::fresh_id::unused;
use crate::rewrite::driven_by;
use crate::{Graph, INPUT, INTERFACE_LIMIT, LIBRARY, MARK, NodeId, Use, Wire};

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
        self.check_named(&named, |node| inside.contains(&node))?;
        self.check_carried(&inside, receiver)?;
        let carried = &inside | &self.stand_ins(&feeds);
        let ids: Ids = carried.iter().map(|&node| (node, self[node].id.to_string())).collect();
        let mut taken = ids.values().cloned().collect();
        let mut arrival = Draft::of(receiver);
        let copies = arrival.copy(self, ids);
        arrival.set(Socket::Root, Some(Wire { node: copies[&outputs[0].node], ..outputs[0] }));
        let mut inputs = Vec::new();
        for (order, (wire, wish)) in (0..).zip(&feeds) {
            let id = unused(wish, &mut taken);
            let object = arrival.expose_feed(self, *wire, (&id, order), &inside, &copies);
            inputs.push((Name::from(id), object, *wire));
        }
        for parameter in self.parameters_read_by(&carried) {
            let path = ["param", &parameter.knob.name];
            arrival.entries = arrival.entries.set(&path, parameter.table());
        }
        let names = self.parameters_read_by(&inside).map(|parameter| &parameter.knob.name);
        let values: Table = names.map(|name| (name.clone(), driven_by(name))).collect();
        let heir = |&output: &Wire| {
            let needed = BTreeSet::from_iter(self.feeds(&inside, &[output]).iter().map(|it| it.0));
            Heir {
                output,
                there: (output != outputs[0]).then(|| self.wire_text(output)),
                values: values.clone(),
                inputs: inputs.iter().filter(|(.., feed)| needed.contains(feed)).cloned().collect(),
            }
        };
        let heirs = outputs.iter().map(heir).collect();
        Ok(Moved { receiver: arrival.finish()?, giver: self.leave_links(inside, heirs, receiver)? })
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
}

impl Draft<'_> {
    /// Adds the exposed input that stands for `wire` of `giver`, and returns its type.
    fn expose_feed(
        &mut self,
        giver: &Graph,
        wire: Wire,
        (id, order): (&str, i32),
        inside: &BTreeSet<NodeId>,
        copies: &Copies,
    ) -> Name {
        let (source, own) = (&giver[wire.node], &*self.graph.document().header().object);
        let is_fed = |used: &&Use| used.output == wire.output && inside.contains(&used.node);
        let uses = || source.users.iter().filter(is_fed);
        let taken = || uses().find_map(|used| input_type(&giver[used.node], used.input));
        let given = giver.type_behind(wire);
        let object = given.as_deref().or_else(taken).unwrap_or(own);
        let mut table = Table::default().with("kind", INPUT).with("order", order);
        if object != own {
            table = table.with("object", object);
        }
        if let Some(name) = &source.name {
            // Two outputs of one source are told apart.
            let output = giver.wire_text(wire)[source.id.len()..].replace('.', " ");
            table = table.with("name", format!("{name}{output}"));
        }
        let [inputs, outputs] =
            ["stand_in", "out"].map(|it| vec![(it.into(), Some(object.into()))]);
        let node = self.add(Newcomer { id: id.into(), title: id.into(), table, inputs, outputs });
        self.set(Socket::Input(node, 0), copies.get(&wire.node).map(|&node| Wire { node, ..wire }));
        for used in uses() {
            self.set(Socket::Input(copies[&used.node], used.input), Some(Wire { node, output: 0 }));
        }
        object.into()
    }
}
