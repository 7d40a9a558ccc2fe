//! Reads one operator: all but its wires, which need the other operators.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use werkbank_document::{Guid, Name, Table, Value};

use crate::link::Offer;
use crate::problem::suggestion;
use crate::read::unknown_keys;
use crate::typeless::branch_keys;
use crate::{
    Declaration, Fault, INPUT, LIBRARY, LINK, Node, Registry, Setting, Snapshot, Source, Variables,
};

/// The keys that any operator may have beside its parameters.
pub const OPERATOR_KEYS: [&str; 6] = ["kind", "name", "in", "comment", "bypass", "spare"];

/// The keys beside its parameters that an operator of one kind may have.
pub(crate) fn other_keys(kind: &str) -> impl Iterator<Item = &'static str> + use<> {
    let own = match kind {
        LINK => Some("variant"),
        INPUT => Some("object"),
        _ => None,
    };
    OPERATOR_KEYS.into_iter().chain(own)
}

/// What is wrong with the value of one of the [`other_keys`], if anything is.
pub(crate) fn misfit_of_key(key: &str, value: &Value) -> Option<String> {
    match (key, value) {
        ("in", Value::Table(_)) | ("bypass", Value::Bool(_)) => None,
        ("in", _) => Some("inputs are written as `in.NAME = \"id\"`".into()),
        ("bypass", _) => Some("`bypass` must be true or false".into()),
        // An operator without a kind is told so in other words.
        ("kind", _) | (_, Value::Text(_)) => None,
        _ => Some(format!("`{key}` must be text in quotes")),
    }
}

/// Reads the operators of one document.
pub(crate) struct Reader<'a> {
    pub registry: &'a Registry,
    pub snapshot: &'a Snapshot,
    pub source: &'a Source,
    pub variables: &'a Variables,
    /// Each linked document is looked at once, however many links there are to it.
    pub offers: FxHashMap<Guid, Offer>,
}

impl Reader<'_> {
    pub fn read(&mut self, id: &Name, value: &Value) -> Node {
        let table = value.as_table().cloned().unwrap_or_default();
        let text = |key| match table.get(key) {
            Some(Value::Text(text)) => Some(text.clone()),
            _ => None,
        };
        let kind = text("kind").unwrap_or_default();
        let mut node = Node {
            id: id.clone(),
            declaration: self.registry.declaration(&kind).cloned(),
            name: text("name"),
            comment: text("comment"),
            is_bypassed: table.get("bypass") == Some(&Value::from(true)),
            spare_of: text("spare"),
            variant: text("variant").filter(|_| &*kind == LINK),
            kind,
            ..Node::default()
        };
        match node.declaration.clone() {
            Some(declaration) => self.read_settings(&mut node, &declaration, &table),
            None if node.kind.is_empty() => {
                self.note(&mut node, &["kind"], Fault::Unknown, "needs a `kind` in quotes".into());
            }
            None => {
                let kinds = self.registry.declarations().map(|known| known.kind);
                let cause =
                    format!("unknown kind `{}`{}", node.kind, suggestion(&node.kind, kinds));
                self.note(&mut node, &["kind"], Fault::Unknown, cause);
            }
        }
        for key in other_keys(&node.kind) {
            if let Some(cause) = table.get(key).and_then(|value| misfit_of_key(key, value)) {
                self.note(&mut node, &[key], Fault::Value, cause);
            }
        }
        if let Err((fault, cause)) = self.read_link(&mut node) {
            self.note(&mut node, &["to"], fault, cause);
        }
        self.read_inputs(&mut node, &table);
        node
    }

    /// Gives an operator a problem with the key at `path` in its table.
    pub fn note(&self, node: &mut Node, path: &[&str], fault: Fault, cause: String) {
        let problem = self.source.problem(&[&["op", &node.id], path].concat(), fault, cause);
        node.problems.push(problem);
    }

    fn read_settings(&self, node: &mut Node, declaration: &Declaration, table: &Table) {
        let names = declaration.parameters.iter().map(|parameter| parameter.name);
        let keys: Vec<_> = names.chain(other_keys(&node.kind)).collect();
        node.problems = unknown_keys(self.source, &["op", &node.id], table, "parameter", &keys);
        for parameter in &declaration.parameters {
            let key = parameter.name;
            let setting = table.get(key).and_then(|value| {
                let setting = Setting::read(parameter, value, self.variables);
                setting.map_err(|cause| self.note(node, &[key], Fault::Value, cause)).ok()
            });
            let mut setting = setting.unwrap_or_else(|| Setting::default_of(parameter));
            if let Some(data) = setting.data_mut() {
                let (listed, alias) = (&self.source.document.header().data, data.alias.clone());
                (data.name, data.source) =
                    (listed.get(&alias).cloned(), self.snapshot.data_source());
                if data.name.is_none() {
                    let hint = suggestion(&alias, listed.keys().take(100).map(|alias| &**alias));
                    let cause =
                        format!("`{key}` must name an entry of `[data]`, not `{alias}`{hint}");
                    self.note(node, &[key], Fault::Value, cause);
                }
            }
            node.settings.push(setting);
        }
    }

    fn read_inputs(&self, node: &mut Node, table: &Table) {
        let written = table.get("in").and_then(Value::as_table).cloned().unwrap_or_default();
        let mut keys: Vec<Name> = match (&node.interface, &mut node.declaration) {
            (Some(interface), _) => interface.inputs.iter().map(|it| it.id.clone()).collect(),
            (_, Some(declaration)) if declaration.kind == LIBRARY => {
                let keys = branch_keys(&written);
                let ports = &mut Arc::make_mut(declaration).inputs;
                ports.resize(keys.len(), ports[0]);
                node.inputs = keys.into_iter().map(|key| (key, None)).collect();
                return;
            }
            (_, declaration) => {
                declaration.iter().flat_map(|it| &it.inputs).map(|port| port.name.into()).collect()
            }
        };
        if let Some(declaration) = node.declaration.as_ref().filter(|it| it.kind == INPUT) {
            let object = self.registry.object_of_input(&self.source.document, table);
            node.declaration =
                Some(declaration.for_object(object.unwrap_or_else(|own| own)).into());
            if let (Err(_), Some(Value::Text(name))) = (object, table.get("object")) {
                self.note(node, &["object"], Fault::Unknown, format!("unknown object `{name}`"));
            }
        }
        // Of a document that is missing, nothing says what inputs it has.
        if node.declaration.is_some() && (&*node.kind != LINK || node.interface.is_some()) {
            let (path, known) =
                (["op", &node.id, "in"], Vec::from_iter(keys.iter().map(|it| &**it)));
            let unknown = unknown_keys(self.source, &path, &written, "input", &known);
            node.problems.extend(unknown);
        }
        // Inputs that the declaration lacks are wired too, so that the editor can show what is there.
        let strays = written.iter().map(|(key, _)| key.clone()).filter(|key| !keys.contains(key));
        keys.extend(strays.collect::<Vec<_>>());
        node.inputs = keys.into_iter().map(|key| (key, None)).collect();
    }
}
