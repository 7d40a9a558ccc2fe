//! What moving and extracting have in common: operators go to another document, and links take
//! their place.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use werkbank_document::{Name, Patch, Table};

use super::Refusal;
use super::draft::{Draft, Newcomer, Socket};
use crate::fresh_id::unused;
use crate::{Fault, Graph, LINK, Node, NodeId, Wire};

/// The two halves of a move. Neither makes sense without the other.
#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    /// The patch for the document that gets the operators.
    pub receiver: Patch,
    /// The patch for the document that had them.
    pub giver: Patch,
}

/// The link that stands for an output which has left.
pub(super) struct Heir {
    pub output: Wire,
    /// That output as the receiver writes it, unless it is the receiver's result.
    pub there: Option<String>,
    /// What it sets of the receiver's parameters.
    pub values: Table,
    /// The receiver's inputs that it feeds, each with its type and what feeds it.
    pub inputs: Vec<(Name, Name, Wire)>,
}

impl Graph {
    pub(super) fn is_linked_by(&self, node: &Node) -> bool {
        node.link == Some(self.document().header().guid)
    }

    /// The wire that gives what a link to this document gets. A mark gives nothing here.
    pub(super) fn wire_behind(&self, link: &Node) -> Result<Wire, Refusal> {
        let file = &self.source.file;
        let Some(output) = &link.linked_output else {
            return self.root.ok_or_else(|| Refusal::Misfit(format!("{file} has no result")));
        };
        let wire = self.output(output)?;
        let node = &self[wire.node];
        let wire = if node.gives_result() { Some(wire) } else { node.wires().next() };
        wire.ok_or_else(|| Refusal::Misfit(format!("`{output}` of {file} is empty")))
    }

    /// As [`Self::object_type`], but a link to another link is followed to its end. This reads the
    /// documents on the way.
    pub fn type_behind(&self, wire: Wire) -> Option<Name> {
        let (mut graph, mut wire) = (Cow::Borrowed(self), wire);
        while graph.object_type(wire).is_none() {
            let link = &graph[wire.node];
            let is_circular = link.problems.iter().any(|problem| problem.fault == Fault::Cycle);
            let guid = link.link.filter(|_| !is_circular)?;
            let linked = Graph::read(&self.registry, &self.snapshot, guid)?;
            (wire, graph) = (linked.wire_behind(link).ok()?, Cow::Owned(linked));
        }
        graph.object_type(wire).map(Name::from)
    }

    /// The outputs of this graph that links in `users` name.
    pub(super) fn wires_named_by(&self, users: &[Graph]) -> Vec<Wire> {
        let links = users.iter().flat_map(|user| &user.nodes).filter(|it| self.is_linked_by(it));
        links.filter_map(|link| self.resolve(link.linked_output.as_ref()?, 0).ok()).collect()
    }

    /// A link has one output, so only the first of an operator that becomes one keeps its name.
    pub(super) fn check_named(
        &self,
        named: &[Wire],
        leaves: impl Fn(NodeId) -> bool,
    ) -> Result<(), Refusal> {
        let lost = named.iter().find(|wire| leaves(wire.node) && wire.output > 0);
        lost.map_or(Ok(()), |&wire| {
            Err(Refusal::Misfit(format!("another document links to `{}`", self.wire_text(wire))))
        })
    }

    pub(super) fn check_carried(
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
        if let Some(problem) = problems.find(|problem| problem.fault != Fault::Unconnected) {
            return Err(Refusal::Value(problem.to_string()));
        }
        let guid = receiver.document().header().guid;
        let linked: BTreeSet<_> = carried.iter().filter_map(|&node| self[node].link).collect();
        let leads_back = linked.into_iter().any(|it| it != guid && self.snapshot.reaches(it, guid));
        if leads_back { Err(Refusal::Cycle) } else { Ok(()) }
    }

    /// Removes `leaving`, and adds the links. Of the links to one operator, that for its lowest
    /// output takes its id, name and place. What stood on the others stands on the first link.
    pub(super) fn leave_links(
        &self,
        leaving: BTreeSet<NodeId>,
        heirs: Vec<Heir>,
        receiver: &Graph,
    ) -> Result<Patch, Refusal> {
        let (mut entries, alias) =
            self.with_link(Patch::default(), receiver.document().header().guid)?;
        // The entry stays even if only operators that leave have named it.
        if let Some(entry) = self.document().root().at(&["links", &alias]) {
            entries = entries.set(&["links", &alias], entry.clone());
        }
        let mut draft = Draft { entries, deleted: leaving, ..Draft::of(self) };
        let outputs: BTreeSet<_> = heirs.iter().map(|heir| heir.output).collect();
        let (mut taken, mut successors) = (self.ids(), BTreeMap::new());
        let first = NodeId(draft.count());
        for heir in heirs {
            let (output, old) = (heir.output, &self[heir.output.node]);
            let succeeds = outputs.range(Wire { output: 0, ..output }..).next() == Some(&output);
            let id = match succeeds {
                true => old.id.to_string(),
                false => unused(&self.wire_text(output).replace('.', "-"), &mut taken),
            };
            let link = draft.add_heir(heir, id, &alias);
            if succeeds {
                successors.insert(output.node, link);
                draft.names.insert(link, old.name.clone());
            }
        }
        for (node, _) in self.nodes() {
            let Some(base) = self.base(node) else { continue };
            let base = match draft.deleted.contains(&base) {
                true => successors.get(&base).copied().unwrap_or(first),
                false => base,
            };
            let node = successors.get(&node).copied().unwrap_or(node);
            draft.keepers.insert(node, Some(base));
        }
        draft.finish()
    }
}

impl Draft<'_> {
    fn add_heir(&mut self, heir: Heir, id: String, alias: &str) -> NodeId {
        let Heir { output, there, values, inputs } = heir;
        let to = there.map_or_else(|| alias.into(), |there| format!("{alias}.{there}"));
        let table = Table::default().with("kind", LINK).with("to", to);
        let node = self.add(Newcomer {
            id,
            title: self.graph[output.node].title().into(),
            table: if values.is_empty() { table } else { table.with("set", values) },
            inputs: inputs
                .iter()
                .map(|(id, object, _)| (id.clone(), Some(object.clone())))
                .collect(),
            outputs: vec![("out".into(), self.graph.type_behind(output))],
        });
        for (input, (.., feed)) in inputs.into_iter().enumerate() {
            self.set(Socket::Input(node, input), Some(feed));
        }
        for (socket, _) in self.former_uses(output.node).filter(|(_, used)| *used == output) {
            self.set(socket, Some(Wire { node, output: 0 }));
        }
        node
    }
}
