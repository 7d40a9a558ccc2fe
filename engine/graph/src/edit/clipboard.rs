//! Operators as text, and that text as operators of any document.
//!
//! The text is the body of a document: the `[op]` tables as they were written, with the entries
//! of `[links]`, `[data]` and `[param]` that they need. The text of a whole file will do too.

use std::collections::BTreeSet;

use werkbank_document::{Document, Error, Header, Name, Patch, Table, Value};

use super::draft::{Draft, Socket};
use super::{Added, Placement, Refusal};
use crate::{
    Data, DocumentParameter, Graph, INTERFACE_LIMIT, NodeId, OPERATOR_LIMIT, Registry, Source, Wire,
};

/// The tables that copied operators consist of.
const TABLES: [&str; 5] = ["links", "data", "graph", "param", "op"];

/// Operators that have been read from text, for one graph to [paste](Graph::paste).
pub struct Copied(Graph);

impl Copied {
    /// The operator that all of it leads to: the root, or else the first that stands on no other.
    fn end(&self) -> Wire {
        let mut nodes = self.0.nodes().map(|(node, _)| node);
        let last = nodes.find(|&node| self.0.base(node).is_none()).unwrap_or(NodeId(0));
        self.0.root.unwrap_or(Wire { node: last, output: 0 })
    }

    /// The operator at the top of the chain, if its first input is not fed by one of the copy.
    fn open_top(&self) -> Option<NodeId> {
        let above = |&node: &NodeId| Some(self.0[node].inputs.first()?.1?.node);
        let chain = std::iter::successors(Some(self.end().node), above).take(self.0.nodes.len());
        chain.last().filter(|&top| matches!(self.0[top].inputs.first(), Some((_, None))))
    }

    /// Whether it is a chain that takes an input, and so can go below another operator.
    pub fn takes_input(&self) -> bool {
        self.open_top().is_some()
    }
}

impl Graph {
    /// The operators as text. Ids that the graph lacks are left out.
    pub fn copy_as_text(&self, operators: &[impl AsRef<str>]) -> String {
        let nodes: BTreeSet<_> = operators.iter().filter_map(|id| self.find(id.as_ref())).collect();
        let (copied, root) = (|| nodes.iter().map(|&node| &self[node]), self.document().root());
        let has_root = self.root.is_some_and(|root| nodes.contains(&root.node));
        let keys: [Vec<Name>; 5] = [
            copied().filter_map(|node| node.alias.clone()).collect(),
            copied().flat_map(|node| node.data_aliases()).collect(),
            Vec::from_iter(has_root.then(|| "root".into())),
            self.parameters_read_by(&nodes).map(|it| it.knob.name.clone()).collect(),
            copied().map(|node| node.id.clone()).collect(),
        ];
        let Ok(blank) = self.with_body("") else { return String::new() };
        let mut whole = blank.root().clone();
        for (table, keys) in TABLES.into_iter().zip(keys) {
            let entry = |key: Name| Some((key.clone(), root.at(&[table, &key])?.clone()));
            let entries: Table = keys.into_iter().filter_map(entry).collect();
            whole = if entries.is_empty() { whole } else { whole.with(table, entries) };
        }
        let text = blank.with_root(whole).map(|it| it.to_text()).unwrap_or_default();
        text.strip_prefix(&blank.to_text()).unwrap_or(&text).trim_start().into()
    }

    /// Reads what [`Graph::copy_as_text`] wrote in any document, or what a person has typed.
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
        self.check_reach(&graph).map(|()| Copied(graph))
    }

    /// Refuses links that would lead back here, and bulk data that this project lacks.
    fn check_reach(&self, copied: &Graph) -> Result<(), Refusal> {
        let own = self.document().header();
        let linked: BTreeSet<_> = copied.nodes.iter().filter_map(|node| node.link).collect();
        if linked.into_iter().any(|linked| self.snapshot.reaches(linked, own.guid)) {
            return Err(Refusal::Cycle);
        }
        let listed: BTreeSet<_> = own.data.values().collect();
        for (alias, name) in &copied.document().header().data {
            let source = self.snapshot.data_source();
            let data = Data { alias: alias.clone(), name: Some(name.clone()), source };
            if !listed.contains(name) && data.read().is_err() {
                let cause = format!("this project lacks {name}; import that file here first");
                return Err(Refusal::NotFound(cause));
            }
        }
        Ok(())
    }

    /// Adds copied operators under fresh ids. If their chain is open at the top, what was in its
    /// place feeds it. Further branches become spares of the chain.
    pub fn paste(
        &self,
        copied: &Copied,
        placement: &Placement,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let (mut draft, giver) = (Draft::of(self), &copied.0);
        let originals: Vec<_> = giver.nodes().map(|(node, _)| node).collect();
        let copies = draft.copy(giver, &originals, random)?;
        let end = Wire { node: copies[&copied.end().node], ..copied.end() };
        for other in draft.loose_ends(&copies).iter().map(|it| copies[it]) {
            draft.keepers.extend((other != end.node).then_some((other, Some(end.node))));
        }
        draft.place(end, copied.open_top().map(|top| Socket::Input(copies[&top], 0)), placement)?;
        draft.entries = self.with_parameters(draft.entries, giver, &originals)?;
        draft.finish_with(end.node)
    }

    fn with_body(&self, body: &str) -> Result<Document, Error> {
        let Header { guid, name, app, object, .. } = self.document().header();
        Document::with_body(*guid, name, app, object, body)
    }

    /// Declares what `nodes` of `giver` read. A parameter that is here already stays as it is.
    fn with_parameters(
        &self,
        mut patch: Patch,
        giver: &Graph,
        nodes: &[NodeId],
    ) -> Result<Patch, Refusal> {
        let shape = |it: &DocumentParameter| (it.value_type, it.knob.value.len());
        let mut count = self.interface.parameters.len();
        for theirs in giver.parameters_read_by(&nodes.iter().copied().collect()) {
            let (name, own) = (&theirs.knob.name, &self.interface.parameters);
            let written = giver.document().root().at(&["param", name]);
            match (own.iter().find(|it| it.knob.name == *name), written) {
                (Some(own), _) if shape(own) != shape(theirs) => {
                    let cause = format!("this document's parameter `{name}` has another type");
                    return Err(Refusal::Misfit(cause));
                }
                (None, Some(written)) => {
                    patch = patch.set(&["param", name], written.clone());
                    count += 1;
                }
                _ => {}
            }
        }
        let too_many =
            || Refusal::Value(format!("a document has at most {INTERFACE_LIMIT} parameters"));
        (count <= INTERFACE_LIMIT).then_some(patch).ok_or_else(too_many)
    }
}
