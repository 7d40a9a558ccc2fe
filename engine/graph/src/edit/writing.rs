//! The text of wires: what a document has, and what a draft puts there.

use std::collections::BTreeMap;
use std::sync::Arc;

use werkbank_document::{Patch, Value};

use super::Refusal;
use super::draft::{Draft, Socket};
use crate::typeless::BRANCH;
use crate::{Graph, Node, NodeId, Wire};

impl Graph {
    /// The text of the wire into a socket, which is empty if there is none.
    pub(super) fn written_feed(&self, socket: Socket) -> &str {
        let root = self.document().root();
        let written = match socket {
            Socket::Root => root.at(&["graph", "root"]),
            Socket::Input(node, at) => {
                root.at(&["op", &self[node].id, "in", &self[node].inputs[at].0])
            }
        };
        written.and_then(Value::as_text).unwrap_or_default()
    }
}

impl<'a> Draft<'a> {
    fn key(&self, node: NodeId, input: usize) -> &str {
        if let Some(new) = self.newcomer(node) {
            return &new.inputs[input].0;
        }
        let own = &self.graph[node].inputs;
        own.get(input).map_or_else(|| &self.branches[&node][input - own.len()], |it| &it.0)
    }

    pub fn text(&self, wire: Wire) -> String {
        match self.newcomer(wire.node) {
            Some(new) if wire.output > 0 => format!("{}.{}", new.id, new.outputs[wire.output].0),
            Some(new) => new.id.clone(),
            None => self.graph.wire_text(wire),
        }
    }

    /// How all wires from an unknown operator end, which a new one then does too.
    fn usual_ending(&self, node: NodeId) -> Result<&'a str, Refusal> {
        let (graph, id) = (self.graph, &*self.graph[node].id);
        let written = self.former_uses(node).map(|(socket, _)| graph.written_feed(socket));
        let mut endings = written.filter_map(|text| text.strip_prefix(id));
        let first = endings.next().unwrap_or_default();
        let unclear = || {
            Refusal::Misfit(format!(
                "`{id}` is of an unknown kind, so its outputs cannot be told apart"
            ))
        };
        endings.all(|it| it == first).then_some(first).ok_or_else(unclear)
    }

    pub fn write_wires(&self, mut patch: Patch) -> Result<Patch, Refusal> {
        let mut usual_endings = BTreeMap::new();
        let mut emptied = BTreeMap::<_, Vec<&str>>::new();
        let mut wires = Vec::new();
        for (socket, wire) in self.changes() {
            let (table, key) = match socket {
                Socket::Root => (vec!["graph"], "root"),
                Socket::Input(node, input) => {
                    (vec!["op", self.id(node), "in"], self.key(node, input))
                }
            };
            match (wire, socket) {
                (Some(wire), _) => {
                    let is_unknown = |it: &Arc<Node>| it.declaration.is_none();
                    let text = match self.endings.get(&socket) {
                        Some(ending) => format!("{}{ending}", self.id(wire.node)),
                        None if self.graph.nodes.get(wire.node.0).is_some_and(is_unknown) => {
                            let usual = usual_endings.entry(wire.node);
                            let usual = usual.or_insert_with(|| self.usual_ending(wire.node));
                            self.text(wire) + usual.clone()?
                        }
                        None => self.text(wire),
                    };
                    let is_branch = self.needed(socket) == Some(BRANCH);
                    let own = is_branch.then(|| self.graph.branch_key(table[1], key, &text));
                    wires.push((table, own.flatten().unwrap_or_else(|| key.into()), text));
                }
                (None, Socket::Input(node, _)) if self.newcomer(node).is_some() => {}
                (None, _) => emptied.entry(table).or_default().push(key),
            }
        }
        for (table, keys) in emptied {
            patch = self.graph.without(patch, &table, &keys);
        }
        Ok(wires.into_iter().fold(patch, |patch, (table, key, text)| {
            patch.set(&[&table[..], &[&*key]].concat(), text)
        }))
    }
}
