//! Moves operators into another document, and leaves a link in their place.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use rustc_hash::FxHashSet;
use werkbank_document::{Name, Patch, Table, Value};

use crate::{
    Argument, DocumentParameter, Fault, Graph, INPUT, LIBRARY, LINK, MARK, Node, NodeId,
    OPERATOR_LIMIT, Refusal, Wire,
};

/// The two halves of a move. Neither makes sense without the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    /// The patch for the document that gets the operators.
    pub receiver: Patch,
    /// The patch for the document that had them.
    pub giver: Patch,
}

/// What the operators that arrive are called in the receiver, as wires name them.
pub(crate) type Ids = BTreeMap<NodeId, String>;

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
        let (linking, alias) =
            self.with_link(Patch::default(), receiver.document().header().guid)?;
        let carried = self.closure([chosen], |_| true);
        self.check_movable(chosen, &carried, receiver)?;
        let named = self.wires_named_by(users);
        if let Some(&wire) = named.iter().find(|wire| wire.node == chosen && wire.output > 0) {
            let output = self.wire_text(wire);
            return Err(Refusal::Misfit(format!("another document links to `{output}`")));
        }
        let used = self[chosen].users.iter().map(|it| Wire { node: chosen, output: it.output });
        let wires = used.chain(self.root).chain(named.iter().copied());
        let mut outputs: BTreeSet<_> = wires.filter(|wire| wire.node == chosen).collect();
        let first = outputs.pop_first().unwrap_or(Wire { node: chosen, output: 0 });

        let ids = self.ids_in(receiver, &carried)?;
        let mut arrival = self.copy_into(receiver, &ids)?;
        let name_there = |wire| format!("{alias}.{}", self.renamed(wire, &ids));
        let mut to = name_there(first);
        let has_result = receiver.document().root().at(&["graph", "root"]).is_some();
        if !has_result && self.misfit(first, &receiver.document().header().object).is_none() {
            arrival = arrival.set(&["graph", "root"], self.renamed(first, &ids));
            to.clone_from(&alias);
        }

        let leaving = self.only_for(chosen, &carried, &named);
        if self.nodes.len() - leaving.len() + 1 + outputs.len() > OPERATOR_LIMIT {
            return Err(Refusal::Full);
        }
        let link = |to: String| Table::default().with("kind", LINK).with("to", to);
        let title = self[chosen].name.iter();
        let heir = title.fold(link(to), |table, name| table.with("name", &**name));
        let heir = self[chosen].spare_of.iter().fold(heir, |table, id| table.with("spare", &**id));
        let mut giver = self.remove(linking, &leaving, &alias).set(&["op", operator], heir);
        giver = self.redirect(giver, first, operator);
        giver = self.rehang_spares(giver, |node| leaving.binary_search(&node).is_ok(), operator);
        let mut taken = self.ids();
        for wire in outputs {
            let id = unused(&self.wire_text(wire).replace('.', "-"), &mut taken);
            giver = self.redirect(giver, wire, &id).set(&["op", &id], link(name_there(wire)));
        }
        Ok(Moved { receiver: arrival, giver })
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

    /// The parameters of the document that some operators read.
    pub(crate) fn parameters_read_by(
        &self,
        nodes: &BTreeSet<NodeId>,
    ) -> impl Iterator<Item = &DocumentParameter> {
        let settings = nodes.iter().flat_map(|&node| &self[node].settings);
        let settings: Vec<_> = settings.filter(|setting| setting.is_animated()).collect();
        let parameters = self.interface.parameters.iter();
        parameters.filter(move |it| settings.iter().any(|setting| setting.reads(&it.knob.name)))
    }

    /// Keeps above `heir` the spares that stay while the operator that kept them leaves.
    pub(crate) fn rehang_spares(
        &self,
        patch: Patch,
        leaves: impl Fn(NodeId) -> bool,
        heir: &str,
    ) -> Patch {
        let is_orphan = |(node, it): &(NodeId, &Node)| {
            !leaves(*node) && it.spare_of.as_ref().and_then(|id| self.find(id)).is_some_and(&leaves)
        };
        let orphans = self.nodes().filter(is_orphan);
        orphans.fold(patch, |patch, (_, node)| patch.set(&["op", &node.id, "spare"], heir))
    }

    pub(crate) fn check_carried(
        &self,
        carried: &BTreeSet<NodeId>,
        receiver: &Graph,
    ) -> Result<(), Refusal> {
        if receiver.compiler.is_some() {
            return Err(Refusal::Misfit(format!("{} holds no operators", receiver.source.file)));
        }
        // What a broken operator refers to is not known, so it might mean something else there.
        let problems = carried.iter().flat_map(|&node| &self[node].problems);
        let problems = problems.chain(self.parameters_read_by(carried).flat_map(|it| &it.fault));
        let mut problems = problems.chain(&receiver.root_problem).chain(&receiver.problems);
        match problems.find(|problem| problem.fault != Fault::Unconnected) {
            Some(problem) => Err(Refusal::Value(problem.to_string())),
            None if receiver.nodes.len() + carried.len() > OPERATOR_LIMIT => Err(Refusal::Full),
            None => Ok(()),
        }
    }

    /// `starts` and what they depend on, as far as the operators that `admit` lets in.
    pub(crate) fn closure(
        &self,
        starts: impl IntoIterator<Item = NodeId>,
        admit: impl Fn(NodeId) -> bool,
    ) -> BTreeSet<NodeId> {
        let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(starts));
        while let Some(node) = pending.pop() {
            if admit(node) && found.insert(node) {
                pending.extend(self[node].wires().map(|wire| wire.node));
            }
        }
        found
    }

    /// The outputs of this graph that links in `users` name.
    pub(crate) fn wires_named_by(&self, users: &[Graph]) -> Vec<Wire> {
        let links = users.iter().flat_map(|user| &user.nodes).filter(|it| self.is_linked_by(it));
        links.filter_map(|link| self.resolve(link.linked_output.as_ref()?, 0).ok()).collect()
    }

    /// Those of `carried` that nothing needs once `chosen` is a link, and `chosen` itself.
    fn only_for(&self, chosen: NodeId, carried: &BTreeSet<NodeId>, named: &[Wire]) -> Vec<NodeId> {
        let others = self.nodes().map(|(node, _)| node).filter(|node| !carried.contains(node));
        let results = named.iter().chain(&self.root).map(|wire| wire.node);
        let staying = self.closure(others.chain(results), |node| node != chosen);
        carried.difference(&staying).copied().collect()
    }

    /// What `carried` will be called in `receiver`. A link to the receiver becomes a plain wire.
    fn ids_in(&self, receiver: &Graph, carried: &BTreeSet<NodeId>) -> Result<Ids, Refusal> {
        // Ids that are free are claimed first, so that only those that collide are changed.
        let (free, colliding): (Vec<_>, Vec<_>) =
            carried.iter().partition(|&&node| receiver.find(&self[node].id).is_none());
        let (mut ids, mut taken) = (Ids::new(), receiver.ids());
        for node in free.into_iter().chain(colliding) {
            let id = match &self[node].linked_output {
                _ if !receiver.is_linked_by(&self[node]) => unused(&self[node].id, &mut taken),
                Some(output) => receiver.wire_behind(output)?,
                None => receiver.wire_text(receiver.root.ok_or(Refusal::Cycle)?),
            };
            ids.insert(node, id);
        }
        Ok(ids)
    }

    /// The wire that gives what a link to `output` gets. A mark gives nothing to its own document.
    fn wire_behind(&self, output: &str) -> Result<String, Refusal> {
        let wire = self.wire(output).map_err(Refusal::NotFound)?;
        let node = &self[wire.node];
        let wire = if node.gives_result() { Some(wire) } else { node.wires().next() };
        let empty = || Refusal::Misfit(format!("`{output}` of {} is empty", self.source.file));
        wire.map(|wire| self.wire_text(wire)).ok_or_else(empty)
    }

    /// The patch that adds operators to `receiver`, with the header entries that they need.
    pub(crate) fn copy_into(&self, receiver: &Graph, ids: &Ids) -> Result<Patch, Refusal> {
        let (own, theirs) = (self.document().header(), receiver.document().header());
        let mut links = Aliases::new("links", theirs.links.iter().map(|(at, it)| (at, it.guid)));
        let mut data = Aliases::new("data", theirs.data.iter());
        let mut patch = Patch::default();
        for (node, id) in ids.iter().map(|(&node, id)| (&self[node], id)) {
            if receiver.is_linked_by(node) {
                continue;
            }
            let written = self.document().root().at(&["op", &node.id]).and_then(Value::as_table);
            let mut table = written.cloned().unwrap_or_default();
            let wires = node.inputs.iter().filter_map(|(name, wire)| Some((name, (*wire)?)));
            let inputs: Table =
                wires.map(|(name, wire)| (name.clone(), self.renamed(wire, ids).into())).collect();
            if !inputs.is_empty() {
                table = table.with("in", inputs);
            }
            if let Some((linked, alias)) = node.link.zip(node.alias.as_deref()) {
                let output = node.linked_output.iter().map(|output| format!(".{output}"));
                table =
                    table.with("to", links.enter(linked, alias, self) + &String::from_iter(output));
            }
            let parameters = node.declaration.iter().flat_map(|it| &it.parameters);
            for (parameter, argument) in parameters.zip(node.arguments(0.0)) {
                if let Argument::Data(used) = argument
                    && let Some(name) = own.data.get(used.alias())
                {
                    table = table.with(parameter.name, data.enter(name, used.alias(), self));
                }
            }
            patch = patch.set(&["op", id], table).remove(&["op", id, "spare"]);
        }
        if links.by_target.keys().any(|&linked| self.snapshot.reaches(linked, theirs.guid)) {
            return Err(Refusal::Cycle);
        }
        Ok(patch.then(links.patch).then(data.patch))
    }

    fn is_linked_by(&self, node: &Node) -> bool {
        node.link == Some(self.document().header().guid)
    }

    /// Removes operators, and the header's entries that only they named, apart from the link `kept`.
    pub(crate) fn remove(&self, patch: Patch, leaving: &[NodeId], kept: &str) -> Patch {
        let (gone, staying): (Vec<_>, Vec<_>) =
            self.nodes().partition(|(node, _)| leaving.binary_search(node).is_ok());
        let orphans = |of: fn(&Node) -> Vec<Name>| {
            let named = |nodes: &[(NodeId, &Node)]| -> BTreeSet<_> {
                nodes.iter().flat_map(|(_, node)| of(node)).collect()
            };
            &named(&gone) - &named(&staying)
        };
        let (links, data) =
            (orphans(|it| Vec::from_iter(it.alias.clone())), orphans(Node::data_aliases));
        let links = links.iter().filter(|alias| &***alias != kept);
        let patch = links.fold(patch, |patch, alias| patch.remove(&["links", alias]));
        let patch = gone.iter().fold(patch, |patch, (_, node)| patch.remove(&["op", &node.id]));
        let data = Vec::from_iter(data.iter().map(|alias| &**alias));
        if data.is_empty() { patch } else { self.without(patch, &["data"], &data) }
    }

    /// Feeds all that `wire` fed from the operator `id`.
    fn redirect(&self, mut patch: Patch, wire: Wire, id: &str) -> Patch {
        for used in self[wire.node].users.iter().filter(|used| used.output == wire.output) {
            let user = &self[used.node];
            patch = patch.set(&["op", &user.id, "in", &user.inputs[used.input].0], id);
        }
        if self.root == Some(wire) { patch.set(&["graph", "root"], id) } else { patch }
    }

    /// A wire as the receiver writes it. One from an operator that stays behind is as it was.
    fn renamed(&self, wire: Wire, ids: &Ids) -> String {
        let own = &*self[wire.node].id;
        ids.get(&wire.node).map_or(own, String::as_str).to_owned()
            + &self.wire_text(wire)[own.len()..]
    }

    pub(crate) fn ids(&self) -> FxHashSet<String> {
        self.nodes.iter().map(|node| node.id.to_string()).collect()
    }
}

/// One table of the receiver's header, and the patch that adds to it.
pub(crate) struct Aliases<T> {
    table: &'static str,
    by_target: BTreeMap<T, String>,
    taken: FxHashSet<String>,
    pub patch: Patch,
}

impl<T: Ord> Aliases<T> {
    pub fn new<'a>(table: &'static str, entries: impl Iterator<Item = (&'a Name, T)>) -> Self {
        let entries: Vec<_> = entries.map(|(alias, target)| (target, alias.to_string())).collect();
        let taken = entries.iter().map(|(_, alias)| alias.clone()).collect();
        Self { table, by_target: entries.into_iter().collect(), taken, patch: Patch::default() }
    }

    /// The alias of `target`. If it has none, the entry `alias` of `giver` is copied.
    pub fn enter(&mut self, target: T, alias: &str, giver: &Graph) -> String {
        let copy = || {
            let fresh = unused(alias, &mut self.taken);
            if let Some(entry) = giver.document().root().at(&[self.table, alias]) {
                self.patch = mem::take(&mut self.patch).set(&[self.table, &fresh], entry.clone());
            }
            fresh
        };
        self.by_target.entry(target).or_insert_with(copy).clone()
    }
}

/// `wish`, with a number if it is taken. The result is taken from now on.
pub(crate) fn unused(wish: &str, taken: &mut FxHashSet<String>) -> String {
    let mut name = wish.to_owned();
    for number in 2.. {
        if taken.insert(name.clone()) {
            break;
        }
        name = format!("{wish}-{number}");
    }
    name
}
