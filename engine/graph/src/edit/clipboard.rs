//! Operators as text, and that text as operators of any document.
//!
//! The text is the body of a document: the `[op]` tables as they were written, with the entries
//! of `[links]`, `[data]` and `[param]` that they need. The text of a whole file will do too.
//! `[copy]` names the document that they are `from`, the operators that were not selected but are
//! `needed` by those that were, and the `uses` that other operators made of them.

use std::collections::{BTreeMap, BTreeSet};

use werkbank_document::{Document, Error, Guid, Header, Name, Table, Value};

use super::Refusal;
use super::draft::Socket;
use crate::{Graph, NodeId, OPERATOR_LIMIT, Registry, Source, Wire, finishes};

/// The tables that copied operators consist of.
const TABLES: [&str; 5] = ["links", "data", "graph", "param", "op"];

/// Operators that have been read from text, for one graph to [paste](Graph::paste).
pub struct Copied {
    /// The selected operators, with all that they depend on.
    pub(super) graph: Graph,
    /// Never empty.
    pub(super) selected: BTreeSet<NodeId>,
    /// The document that they were copied in. Typed text has none.
    pub(super) origin: Option<Guid>,
    /// An operator there, its input, and the selected output that fed it.
    pub(super) uses: Vec<[Name; 3]>,
    /// The exposed inputs that the receiver has already, with their ids there. None is selected.
    pub(super) shared: BTreeMap<NodeId, Name>,
}

impl Copied {
    fn new(graph: Graph, notes: &Table) -> Option<Self> {
        let list = |key| notes.get(key).and_then(Value::as_list).unwrap_or_default().iter();
        let needed: BTreeSet<_> = list("needed").filter_map(Value::as_text).collect();
        let selected = graph.nodes().filter(|(_, it)| !needed.contains(&*it.id));
        let selected: BTreeSet<_> = selected.map(|(node, _)| node).collect();
        let read_use = |written: &Value| {
            let names = written.as_list()?.iter().filter_map(Value::as_text).map(Name::from);
            <[Name; 3]>::try_from(Vec::from_iter(names)).ok()
        };
        let uses = list("uses").filter_map(read_use).collect();
        let origin = notes.get("from").and_then(Value::as_text).and_then(Guid::parse);
        (!selected.is_empty()).then_some(Self {
            graph,
            selected,
            origin,
            uses,
            shared: BTreeMap::new(),
        })
    }

    /// Leaves out each exposed input that `receiver` has: the very one, or one of its name and type.
    fn sharing_inputs_of(mut self, receiver: &Graph) -> Result<Self, Refusal> {
        let is_origin = receiver.is_origin_of(&self);
        for theirs in &self.graph.interface.inputs {
            let fitting =
                || receiver.interface.inputs.iter().filter(|it| it.object == theirs.object);
            let same = fitting().find(|own| is_origin && own.id == theirs.id);
            let own = same.or(fitting().find(|own| own.title == theirs.title));
            let Some((node, own)) = self.graph.find(&theirs.id).zip(own) else { continue };
            self.shared.insert(node, own.id.clone());
            if self.selected.remove(&node) && self.selected.is_empty() {
                return Err(self.graph[node].only_once());
            }
        }
        Ok(self)
    }

    /// The operator that all of it leads to: the root, or else the first that stands on no other.
    pub(super) fn end(&self) -> Wire {
        let last = self.selected.iter().find(|&&node| self.graph.base(node).is_none());
        let stands_on_another =
            |node| self.graph.base(node).is_some_and(|base| self.selected.contains(&base));
        let last = last.or_else(|| self.selected.iter().find(|&&node| !stands_on_another(node)));
        let node = last.or(self.selected.first()).copied().unwrap_or(NodeId(0));
        let root = self.graph.root.filter(|root| self.selected.contains(&root.node));
        root.unwrap_or(Wire { node, output: 0 })
    }

    /// The operator at the top of the chain, if its first input is not fed by a selected one.
    pub(super) fn open_top(&self) -> Option<NodeId> {
        let above = |&node: &NodeId| {
            Some(self.graph[node].inputs.first()?.1?.node).filter(|it| self.selected.contains(it))
        };
        let chain = std::iter::successors(Some(self.end().node), above).take(self.selected.len());
        chain.last().filter(|top| !self.graph[*top].inputs.is_empty() && above(top).is_none())
    }

    /// Whether it is a chain that takes an input, and so can go below another operator.
    pub fn takes_input(&self) -> bool {
        self.open_top().is_some()
    }
}

impl Graph {
    /// The operators as text, with all that they depend on. Ids that the graph lacks are left out.
    pub fn copy_as_text(&self, operators: &[impl AsRef<str>]) -> String {
        let selected: BTreeSet<_> =
            operators.iter().filter_map(|id| self.find(id.as_ref())).collect();
        let nodes = self.closure(selected.iter().copied(), |_| true);
        let (copied, root) = (|| nodes.iter().map(|&node| &self[node]), self.document().root());
        let has_root = self.root.is_some_and(|root| selected.contains(&root.node));
        let keys: [Vec<Name>; 5] = [
            copied().filter_map(|node| node.alias.clone()).collect(),
            copied().flat_map(|node| node.data_aliases()).collect(),
            Vec::from_iter(has_root.then(|| "root".into())),
            self.parameters_read_by(&nodes).map(|it| it.knob.name.clone()).collect(),
            copied().map(|node| node.id.clone()).collect(),
        ];
        let Ok(blank) = self.with_body("") else { return String::new() };
        let mut whole = blank.root().clone().with("copy", self.notes_on(&selected, &nodes));
        for (table, keys) in TABLES.into_iter().zip(keys) {
            let entry = |key: Name| Some((key.clone(), root.at(&[table, &key])?.clone()));
            let entries: Table = keys.into_iter().filter_map(entry).collect();
            whole = if entries.is_empty() { whole } else { whole.with(table, entries) };
        }
        let text = blank.with_root(whole).map(|it| it.to_text()).unwrap_or_default();
        let text = self.with_comments(text, &nodes);
        text.strip_prefix(&blank.to_text()).unwrap_or(&text).trim_start().into()
    }

    /// The text of a document, with the `#` comments that these operators have here.
    fn with_comments(&self, text: String, nodes: &BTreeSet<NodeId>) -> String {
        let paths = nodes.iter().map(|&node| ["op", &*self[node].id]);
        let comments: Vec<_> =
            paths.filter_map(|path| Some((path, self.document().comment_on(&path)?))).collect();
        let parsed = (!comments.is_empty()).then(|| Document::parse(text.as_bytes()));
        let Some(Ok(document)) = parsed else { return text };
        let by_line: BTreeMap<_, _> =
            comments.iter().map(|(path, comment)| (document.place(path).line, comment)).collect();
        let mut commented = String::new();
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            for comment in by_line.get(&number).into_iter().flat_map(|it| it.lines()) {
                commented.extend(["# ", comment, "\n"]);
            }
            commented += line;
        }
        commented
    }

    /// The table `[copy]`.
    fn notes_on(&self, selected: &BTreeSet<NodeId>, all: &BTreeSet<NodeId>) -> Table {
        let needed = all.difference(selected).map(|&node| Value::Text(self[node].id.clone()));
        let users = selected.iter().flat_map(|&node| &self[node].users);
        let uses = users.filter(|used| !selected.contains(&used.node)).map(|used| {
            let (user, socket) = (&self[used.node], Socket::Input(used.node, used.input));
            let names = [&*user.id, &*user.inputs[used.input].0, self.written_feed(socket)];
            Value::from_iter(names.map(Value::from))
        });
        (Table::default().with("from", self.document().header().guid.to_string()))
            .with("needed", Value::from_iter(needed))
            .with("uses", Value::from_iter(uses))
    }

    /// Reads what [`Graph::copy_as_text`] wrote in any document, or what a person has typed.
    /// What this document has already and can have only once is left out.
    pub fn read_copy(&self, registry: &Registry, text: &str) -> Result<Copied, Refusal> {
        let no_operators = || Refusal::Value("the clipboard holds no operators".into());
        let unreadable = |error: Error| match error.place() {
            Some(place) if text.contains("[op.") => {
                Refusal::Value(format!("line {} of the clipboard: {error}", place.line))
            }
            Some(_) => no_operators(),
            None => Refusal::Value(format!("the clipboard cannot be read: {error}")),
        };
        let document = match Document::parse(text.as_bytes()) {
            Err(Error::Header { .. }) => (self.with_body(text.trim_start_matches('\u{feff}')))
                .map_err(|error| {
                    Refusal::Value(format!("the clipboard cannot be read: {error}"))
                })?,
            parsed => parsed.map_err(unreadable)?,
        };
        if document.header().is_newer() {
            return Err(Refusal::Value("these operators need a newer Werkbank".into()));
        }
        // It is read in place of this document, so that its links lead where they will lead here.
        let blank = self.with_body("").map_err(unreadable)?;
        let notes = document.root().get("copy").and_then(Value::as_table).cloned();
        let tables =
            TABLES.iter().filter_map(|&key| Some((key, document.root().get(key)?.clone())));
        let root = tables.fold(blank.root().clone(), |root, (key, table)| root.with(key, table));
        let source = Source::new(&self.source.file, document.with_root(root).map_err(unreadable)?);
        let (snapshot, guid) = (self.snapshot.clone().with(source), self.document().header().guid);
        let graph = Graph::read(registry, &snapshot, guid).ok_or_else(no_operators)?;
        if graph.nodes.is_empty() {
            let is_cut_off = graph.document().root().get("op").and_then(Value::as_table);
            let is_cut_off = is_cut_off.is_some_and(|all| all.len() > OPERATOR_LIMIT);
            return Err(if is_cut_off { Refusal::Full } else { no_operators() });
        }
        if let Some(node) = graph.nodes.iter().find(|node| node.kind.is_empty()) {
            return Err(Refusal::Value(format!("`{}` on the clipboard has no `kind`", node.id)));
        }
        let notes = notes.unwrap_or_default();
        let copied = Copied::new(graph, &notes).ok_or_else(no_operators)?;
        let ends = self.second_ends(&copied.graph);
        let Some(&first) = ends.first() else { return copied.sharing_inputs_of(self) };
        let graph = &copied.graph;
        let mut document = graph.document().clone();
        let ids = Vec::from_iter(ends.iter().map(|&node| &*graph[node].id));
        document.apply(&graph.delete(&ids)?.patch).map_err(unreadable)?;
        let snapshot = snapshot.with(Source::new(&self.source.file, document));
        let rest = Graph::read(registry, &snapshot, guid).and_then(|it| Copied::new(it, &notes));
        rest.ok_or_else(|| graph[first].only_once())?.sharing_inputs_of(self)
    }

    /// The operators of `giver` that would finish this document a second time.
    fn second_ends(&self, giver: &Graph) -> Vec<NodeId> {
        let aside = self.set_aside();
        let own = self.nodes().filter(|(node, it)| finishes(&it.kind) && !aside[node.0]);
        let kinds: BTreeSet<_> = own.map(|(_, it)| &it.kind).collect();
        giver.nodes().filter(|(_, it)| kinds.contains(&it.kind)).map(|(node, _)| node).collect()
    }

    fn with_body(&self, body: &str) -> Result<Document, Error> {
        let Header { guid, name, app, object, .. } = self.document().header();
        Document::with_body(*guid, name, app, object, body)
    }
}
