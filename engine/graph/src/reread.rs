//! Reads a graph again after a change of values, at the cost of the operators that changed.

use std::sync::Arc;

use werkbank_document::{Table, Value};

use crate::read::table_at;
use crate::read_node::Reader;
use crate::{Graph, INPUT, Interface, MARK, Node, NodeId, Overrides, Snapshot, Wire};

impl Graph {
    /// What [`Graph::read`] gives for this document in another snapshot. While wires and names
    /// stay as they are, only operators that may differ are read.
    pub fn reread(&self, snapshot: &Snapshot) -> Option<Self> {
        let document = self.document().header().guid;
        self.retuned(snapshot).or_else(|| Self::read(&self.registry, snapshot, document))
    }

    /// `None` where more than values has changed, or where problems would have to be found again.
    fn retuned(&self, snapshot: &Snapshot) -> Option<Self> {
        let source = snapshot.get(self.document().header().guid)?;
        let [old, new] = [&self.source, source].map(|it| it.document.root());
        let [before, after] = [&self.source, source].map(|it| table_at(it, &["op"]));
        let is_sound = self.root_problem.is_none() && self.problems.is_empty();
        let is_alike = source.file == self.source.file
            && before.len() == after.len()
            && others(old).eq(others(new));
        if !is_sound || !is_alike || self.compiler.is_some() {
            return None;
        }
        let (mut interface, mut variables) = (self.interface.clone(), self.variables.clone());
        if ["param", "variant"].iter().any(|key| old.get(key) != new.get(key)) {
            interface = Arc::new(Interface::read(&self.registry, source));
            variables = interface.variables(None, &Overrides::default());
            let names = |it: &Interface| {
                Vec::from_iter(it.parameters.iter().map(|it| it.knob.name.clone()))
            };
            let is_table = |key| new.get(key).is_none_or(|it| it.as_table().is_some());
            let are_tables = is_table("param") && is_table("variant");
            (are_tables
                && interface.problems.is_empty()
                && names(&interface) == names(&self.interface))
            .then_some(())?;
        }
        let (registry, offers) = (&self.registry, Default::default());
        let mut reader = Reader { registry, snapshot, source, variables: &variables, offers };
        let are_values_new = variables != self.variables;
        let mut nodes = Vec::with_capacity(self.nodes.len());
        for (node, ((_, was), (id, is))) in self.nodes.iter().zip(before.iter().zip(after.iter())) {
            let looks_outside =
                node.alias.is_some() || node.declaration.as_ref().is_some_and(|it| it.needs_data());
            let is_driven = are_values_new && node.settings.iter().any(|it| it.is_animated());
            let is_dirty = was != is || looks_outside || is_driven;
            let has_moved =
                || self.document().place(&["op", id]) != source.document.place(&["op", id]);
            if *id != node.id
                || (!node.problems.is_empty() && (is_dirty || are_values_new || has_moved()))
            {
                return None;
            }
            nodes.push(if is_dirty {
                node.succeeded_by(reader.read(id, is), [was, is])?.into()
            } else {
                node.clone()
            });
        }
        let graph = Self {
            registry: self.registry.clone(),
            snapshot: snapshot.clone(),
            source: source.clone(),
            compiler: None,
            interface,
            variables,
            nodes,
            root: self.root,
            root_problem: None,
            problems: Vec::new(),
        };
        let links = self.nodes().filter(|(_, node)| node.alias.is_some());
        let keeps_type = |(node, _): (NodeId, _)| {
            self.object_type(Wire { node, output: 0 })
                == graph.object_type(Wire { node, output: 0 })
        };
        { links }.all(keeps_type).then_some(graph)
    }
}

impl Node {
    /// `new` with this one's wires, if it is sound and they are all that it would be given.
    fn succeeded_by(&self, new: Self, [was, is]: [&Value; 2]) -> Option<Self> {
        let [was, is] = [was.as_table()?, is.as_table()?];
        let [old_ports, new_ports] =
            [self, &new].map(|it| it.declaration.as_ref().map(|it| &it.inputs));
        let is_alike = new.problems.is_empty()
            && ![INPUT, MARK].contains(&&*new.kind)
            && ["kind", "in", "bypass", "spare"].iter().all(|key| was.get(key) == is.get(key))
            && self.inputs.iter().map(|it| &it.0).eq(new.inputs.iter().map(|it| &it.0))
            && old_ports == new_ports;
        is_alike.then(|| Self { inputs: self.inputs.clone(), users: self.users.clone(), ..new })
    }
}

/// The entries of a document that hold no values.
fn others(root: &Table) -> impl Iterator<Item = (&Arc<str>, &Value)> {
    root.iter().filter(|(key, _)| !["op", "param", "variant"].contains(&&***key))
}
