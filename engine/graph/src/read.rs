//! Reads a document as a graph, turning whatever is wrong into problems.

use std::sync::Arc;

use werkbank_document::{Guid, Header, Table, Value};

use crate::problem::suggestion;
use crate::read_node::Reader;
use crate::{
    Fault, Graph, Interface, MARK, Node, NodeId, OPERATOR_LIMIT, Overrides, Problem, Registry,
    Section, Snapshot, Source, Use, Variables, Wire, cycles,
};

/// The table in which any document may keep its export settings. Evaluation never reads it.
pub const EXPORT: &str = "export";

const GRAPH_SECTIONS: &[Section] = &[
    Section { name: "graph", keys: Some(&["root"]) },
    Section { name: "op", keys: None },
    Section { name: "param", keys: None },
    Section { name: "variant", keys: None },
];

/// How many ids are compared in all to find what broken wires meant. Without a bound, a large
/// document full of them would take quadratic time.
const SUGGESTION_BUDGET: usize = 1_000_000;

impl Graph {
    /// Reads one document of a snapshot, unless the snapshot lacks it.
    pub fn read(registry: &Registry, snapshot: &Snapshot, document: Guid) -> Option<Self> {
        let source = snapshot.get(document)?;
        let mut graph = Self {
            registry: registry.clone(),
            snapshot: snapshot.clone(),
            source: source.clone(),
            compiler: registry.compiler(&source.document.header().app).cloned(),
            interface: Arc::default(),
            variables: Variables::default(),
            nodes: Vec::new(),
            root: None,
            root_problem: unsupported(registry, source),
            problems: Vec::new(),
        };
        if graph.root_problem.is_some() {
            return Some(graph);
        }
        let sections = graph.compiler.as_ref().map_or(GRAPH_SECTIONS, |it| it.sections);
        graph.problems = document_problems(source, sections);
        if graph.compiler.is_some() {
            return Some(graph);
        }
        graph.interface = Arc::new(Interface::read(registry, source));
        graph.problems.extend(graph.interface.problems.iter().cloned());
        graph.variables = graph.interface.variables(None, &Overrides::default());
        let (variables, offers) = (&graph.variables, Default::default());
        let mut reader = Reader { registry, snapshot, source, variables, offers };
        let operators = table_at(source, &["op"]);
        graph.nodes = operators.iter().map(|(id, value)| reader.read(id, value).into()).collect();
        let mut budget = SUGGESTION_BUDGET;
        for index in 0..graph.nodes.len() {
            graph.read_wires(NodeId(index), &mut budget);
        }
        graph.mark_cycles();
        graph.check_spares_and_marks();
        graph.root_problem = graph.read_root().err();
        Some(graph)
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        Arc::make_mut(&mut self.nodes[node.0])
    }

    fn read_wires(&mut self, node: NodeId, budget: &mut usize) {
        let (id, declaration) = (self[node].id.clone(), self[node].declaration.clone());
        let written = table_at(&self.source, &["op", &id, "in"]);
        for input in 0..self[node].inputs.len() {
            let name = self[node].inputs[input].0.clone();
            let port = declaration.as_ref().and_then(|declaration| declaration.inputs.get(input));
            let fault = match written.get(&name).map(|value| self.read_wire(value, *budget)) {
                Some(Ok(wire)) => {
                    self.node_mut(node).inputs[input].1 = Some(wire);
                    self.node_mut(wire.node).users.push(Use { node, input, output: wire.output });
                    let misfit = port.and_then(|port| self.misfit(wire, port.object));
                    misfit.map(|cause| (Fault::Wire, format!("input `{name}`: {cause}")))
                }
                Some(Err(cause)) => {
                    *budget = budget.saturating_sub(self.nodes.len());
                    Some((Fault::Wire, format!("input `{name}`: {cause}")))
                }
                None if self[node].is_bypassed && &*self[node].kind != MARK => None,
                // A misspelt input is one mistake, and has its problem already.
                None if self[node].problems.iter().any(|p| p.fault == Fault::Unknown) => None,
                None => (port.filter(|port| !port.optional))
                    .map(|_| (Fault::Unconnected, format!("the input `{name}` is not connected"))),
            };
            if let Some((fault, cause)) = fault {
                let problem = self.source.problem(&["op", &id, "in", &name], fault, cause);
                self.node_mut(node).problems.push(problem);
            }
        }
    }

    fn read_wire(&self, value: &Value, candidates: usize) -> Result<Wire, String> {
        self.resolve(value.as_text().ok_or("must be an operator's id in quotes")?, candidates)
    }

    fn mark_cycles(&mut self) {
        let sources = |node: &Arc<Node>| node.wires().map(|wire| wire.node.0).collect();
        let components = cycles::components(&self.nodes.iter().map(sources).collect::<Vec<_>>());
        for index in 0..self.nodes.len() {
            let node = &self.nodes[index];
            let circular = node.inputs.iter().find_map(|(name, wire)| {
                wire.filter(|wire| components[wire.node.0] == components[index]).zip(Some(name))
            });
            if let Some((wire, name)) = circular {
                let from = &self[wire.node].id;
                let cause =
                    format!("input `{name}` makes a cycle: `{from}` depends on `{}`", node.id);
                let problem =
                    self.source.problem(&["op", &node.id, "in", name], Fault::Cycle, cause);
                self.node_mut(NodeId(index)).problems.push(problem);
            }
        }
    }

    fn check_spares_and_marks(&mut self) {
        for node in &self.nodes {
            let is_lost = |host: &&Arc<str>| node.users.is_empty() && self.find(host).is_none();
            // The spare itself is sound, and can be viewed and used.
            if let Some(host) = node.spare_of.as_ref().filter(is_lost) {
                let cause = format!("`spare` names no operator: there is no `{host}`");
                self.problems.push(self.source.problem(
                    &["op", &node.id, "spare"],
                    Fault::Wire,
                    cause,
                ));
            }
        }
        for node in self.nodes.iter_mut().filter(|node| &*node.kind == MARK).map(Arc::make_mut) {
            let label = node.name.as_ref().unwrap_or(&node.id);
            if let Some(first) = self.interface.marks.get(label).filter(|&first| *first != node.id)
            {
                let cause = format!("the mark `{first}` has the label `{label}` already");
                node.problems.push(self.source.problem(
                    &["op", &node.id, "name"],
                    Fault::Value,
                    cause,
                ));
            }
        }
    }

    fn read_root(&mut self) -> Result<(), Problem> {
        let path = ["graph", "root"];
        let source = self.source.clone();
        let Some(value) = source.document.root().at(&path) else {
            // An empty document is as it should be when new. It only has no result yet.
            if self.nodes.is_empty() {
                return Ok(());
            }
            let cause = "no operator is the document's result; name one as `root` in `[graph]`";
            return Err(source.problem(&path, Fault::Unconnected, cause));
        };
        let broken = |cause| source.problem(&path, Fault::Wire, format!("root: {cause}"));
        let wire = self.read_wire(value, usize::MAX).map_err(broken)?;
        self.root = Some(wire);
        self.misfit(wire, &source.document.header().object).map(broken).map_or(Ok(()), Err)
    }
}

pub(crate) fn table_at(source: &Source, path: &[&str]) -> Table {
    source.document.root().at(path).and_then(Value::as_table).cloned().unwrap_or_default()
}

/// Why the body cannot be read as a graph at all.
fn unsupported(registry: &Registry, source: &Source) -> Option<Problem> {
    let Header { app, object, .. } = source.document.header();
    let (key, fault, cause) = match registry.object_of_app(app) {
        None => ("app", Fault::Unknown, format!("this Werkbank has no app `{app}`")),
        Some(made) if made != object => {
            ("object", Fault::Value, format!("the app `{app}` makes a {made}, not a {object}"))
        }
        Some(_) if table_at(source, &["op"]).len() > OPERATOR_LIMIT => {
            ("op", Fault::Value, "there are more operators than the limit of 100,000".into())
        }
        Some(_) => return None,
    };
    Some(source.problem(&[key], fault, cause))
}

fn document_problems(source: &Source, sections: &[Section]) -> Vec<Problem> {
    let (root, header) = (source.document.root(), source.document.header());
    let mut problems = Vec::new();
    if header.is_newer() {
        let cause = format!("format {} needs a newer Werkbank; it is read-only", header.format);
        problems.push(source.problem(&["format"], Fault::Unknown, cause));
    }
    let names = sections.iter().map(|section| section.name);
    for key in names.clone() {
        if root.get(key).is_some_and(|value| value.as_table().is_none()) {
            problems.push(source.problem(&[key], Fault::Value, format!("`{key}` must be a table")));
        }
    }
    let mut check_keys = |path: &[&str], table: &Table, known: &[&str]| {
        problems.extend(unknown_keys(source, path, table, "key", known));
    };
    check_keys(&[], root, &Vec::from_iter(Header::KEYS.into_iter().chain(names).chain([EXPORT])));
    for &Section { name, keys } in sections {
        keys.inspect(|keys| check_keys(&[name], &table_at(source, &[name]), keys));
    }
    for alias in header.links.keys() {
        check_keys(&["links", alias], &table_at(source, &["links", alias]), &["guid", "file"]);
    }
    problems
}

/// A problem for each key of `table`, which stands at `path`, that is not among the `known`.
pub fn unknown_keys(
    source: &Source,
    path: &[&str],
    table: &Table,
    noun: &str,
    known: &[&str],
) -> Vec<Problem> {
    let problem = |key: &str| {
        let cause = format!("unknown {noun} `{key}`{}", suggestion(key, known.iter().copied()));
        source.problem(&[path, &[key]].concat(), Fault::Unknown, cause)
    };
    table.iter().map(|(key, _)| &**key).filter(|key| !known.contains(key)).map(problem).collect()
}
