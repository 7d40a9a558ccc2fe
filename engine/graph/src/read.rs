//! Reads a document as a graph, turning whatever is wrong into problems.

use werkbank_document::{Guid, Header, Name, Table, Value};

use crate::problem::suggestion;
use crate::{
    Declaration, Fault, Graph, Node, NodeId, OPERATOR_LIMIT, Problem, Registry, Section, Setting,
    Snapshot, Source, Use, Wire, cycles,
};

/// The keys that any operator may have beside its parameters.
pub(crate) const OPERATOR_KEYS: [&str; 3] = ["kind", "name", "in"];

const GRAPH_SECTIONS: &[Section] =
    &[Section { name: "graph", keys: Some(&["root"]) }, Section { name: "op", keys: None }];

/// How many ids are compared in all to find what broken wires meant. Without a bound, a large
/// document full of them would take quadratic time.
const SUGGESTION_BUDGET: usize = 1_000_000;

impl Graph {
    /// Reads one document of a snapshot, unless the snapshot lacks it.
    pub fn read(registry: &Registry, snapshot: &Snapshot, document: Guid) -> Option<Self> {
        let source = snapshot.get(document)?;
        let mut graph = Self {
            snapshot: snapshot.clone(),
            source: source.clone(),
            compiler: registry.compiler(&source.document.header().app).cloned(),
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
        let operators = table_at(source, &["op"]);
        let read = |(id, value)| read_node(registry, snapshot, source, id, value);
        graph.nodes = operators.iter().map(read).collect();
        let mut budget = SUGGESTION_BUDGET;
        for index in 0..graph.nodes.len() {
            graph.read_wires(NodeId(index), &mut budget);
        }
        graph.mark_cycles();
        graph.root_problem = graph.read_root().err();
        Some(graph)
    }

    fn read_wires(&mut self, node: NodeId, budget: &mut usize) {
        let (id, declaration) = (self[node].id.clone(), self[node].declaration.clone());
        let written = table_at(&self.source, &["op", &id, "in"]);
        for input in 0..self[node].inputs.len() {
            let name = self[node].inputs[input].0.clone();
            let port = declaration.as_ref().and_then(|declaration| declaration.inputs.get(input));
            let fault = match written.get(&name).map(|value| self.read_wire(value, *budget)) {
                Some(Ok(wire)) => {
                    self.nodes[node.0].inputs[input].1 = Some(wire);
                    self.nodes[wire.node.0].users.push(Use { node, input, output: wire.output });
                    let misfit = port.and_then(|port| self.misfit(wire, port.object));
                    misfit.map(|cause| (Fault::Wire, format!("input `{name}`: {cause}")))
                }
                Some(Err(cause)) => {
                    *budget = budget.saturating_sub(self.nodes.len());
                    Some((Fault::Wire, format!("input `{name}`: {cause}")))
                }
                // A misspelt input is one mistake, and has its problem already.
                None if self[node].problems.iter().any(|p| p.fault == Fault::Unknown) => None,
                None => (port.filter(|port| !port.optional))
                    .map(|_| (Fault::Unconnected, format!("the input `{name}` is not connected"))),
            };
            if let Some((fault, cause)) = fault {
                let problem = self.source.problem(&["op", &id, "in", &name], fault, cause);
                self.nodes[node.0].problems.push(problem);
            }
        }
    }

    fn read_wire(&self, value: &Value, candidates: usize) -> Result<Wire, String> {
        self.resolve(value.as_text().ok_or("must be an operator's id in quotes")?, candidates)
    }

    fn mark_cycles(&mut self) {
        let sources = |node: &Node| node.wires().map(|wire| wire.node.0).collect();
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
                self.nodes[index].problems.push(problem);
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

fn table_at(source: &Source, path: &[&str]) -> Table {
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
    check_keys(&[], root, &Vec::from_iter(Header::KEYS.into_iter().chain(names)));
    for &Section { name, keys } in sections {
        keys.inspect(|keys| check_keys(&[name], &table_at(source, &[name]), keys));
    }
    for alias in header.links.keys() {
        check_keys(&["links", alias], &table_at(source, &["links", alias]), &["guid", "file"]);
    }
    problems
}

fn unknown_keys(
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

/// Reads all of an operator but its wires, which need the other operators.
fn read_node(
    registry: &Registry,
    snapshot: &Snapshot,
    source: &Source,
    id: &Name,
    value: &Value,
) -> Node {
    let table = value.as_table().cloned().unwrap_or_default();
    let text =
        |key| if let Some(Value::Text(text)) = table.get(key) { Some(text.clone()) } else { None };
    let problem = |key, fault, cause: String| source.problem(&["op", id, key], fault, cause);
    let kind = text("kind").unwrap_or_default();
    let mut node = Node {
        id: id.clone(),
        declaration: registry.declaration(&kind).cloned(),
        name: text("name"),
        kind,
        inputs: Vec::new(),
        users: Vec::new(),
        settings: Vec::new(),
        link: None,
        linked_output: None,
        alias: None,
        linked_object: None,
        linked_name: None,
        problems: Vec::new(),
    };
    let written = table.get("in").and_then(Value::as_table);
    match node.declaration.clone() {
        Some(declaration) => {
            node.read_declared(source, &declaration, &table);
            node.find_data(snapshot, source, &declaration);
        }
        None if node.kind.is_empty() => {
            node.problems.push(problem("kind", Fault::Unknown, "needs a `kind` in quotes".into()));
        }
        None => {
            let hint = suggestion(&node.kind, registry.declarations().map(|known| known.kind));
            let cause = format!("unknown kind `{}`{hint}", node.kind);
            node.problems.push(problem("kind", Fault::Unknown, cause));
        }
    }
    // Inputs that the declaration lacks are wired too, so that the editor can show what is there.
    let declared = node.inputs.len();
    for (name, _) in written.iter().flat_map(|written| written.iter()) {
        if node.inputs[..declared].iter().all(|(other, _)| other != name) {
            node.inputs.push((name.clone(), None));
        }
    }
    if written.is_none() && table.get("in").is_some() {
        let cause = "inputs are written as `in.NAME = \"id\"`";
        node.problems.push(problem("in", Fault::Value, cause.into()));
    }
    if node.name.is_none() && table.get("name").is_some() {
        node.problems.push(problem("name", Fault::Value, "`name` must be text in quotes".into()));
    }
    if let Err((fault, cause)) = node.read_link(registry, snapshot, source) {
        node.problems.push(problem("to", fault, cause));
    }
    node
}

impl Node {
    fn find_data(&mut self, snapshot: &Snapshot, source: &Source, declaration: &Declaration) {
        let listed = &source.document.header().data;
        for (setting, parameter) in self.settings.iter_mut().zip(&declaration.parameters) {
            let Some(data) = setting.data_mut() else { continue };
            (data.name, data.source) = (listed.get(&data.alias).cloned(), snapshot.data_source());
            if data.name.is_none() {
                let (key, alias) = (parameter.name, &data.alias);
                let hint = suggestion(alias, listed.keys().take(100).map(|alias| &**alias));
                let cause = format!("`{key}` must name an entry of `[data]`, not `{alias}`{hint}");
                self.problems.push(source.problem(&["op", &self.id, key], Fault::Value, cause));
            }
        }
    }

    fn read_declared(&mut self, source: &Source, declaration: &Declaration, table: &Table) {
        let id = &*self.id;
        let parameters = declaration.parameters.iter();
        let keys: Vec<_> = parameters.clone().map(|p| p.name).chain(OPERATOR_KEYS).collect();
        self.problems = unknown_keys(source, &["op", id], table, "parameter", &keys);
        let inputs: Vec<_> = declaration.inputs.iter().map(|port| port.name).collect();
        if let Some(Value::Table(written)) = table.get("in") {
            self.problems.extend(unknown_keys(
                source,
                &["op", id, "in"],
                written,
                "input",
                &inputs,
            ));
        }
        self.inputs = inputs.into_iter().map(|name| (name.into(), None)).collect();
        for parameter in parameters {
            let setting = table.get(parameter.name).and_then(|value| {
                let problem =
                    |cause| source.problem(&["op", id, parameter.name], Fault::Value, cause);
                Setting::read(parameter, value).map_err(|e| self.problems.push(problem(e))).ok()
            });
            self.settings.push(setting.unwrap_or_else(|| Setting::default_of(parameter)));
        }
    }
}
