//! Edits that add copies of operators, from the same graph or from another.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::{Name, Table, Value};

use super::aliases::Aliases;
use super::draft::{Draft, Newcomer, Plug, Socket, input_type};
use super::{Added, Refusal};
use crate::{Graph, INPUT, Node, NodeId, Wire, finishes};

/// For each operator that is to be copied, the id of its copy.
pub(super) type Ids = BTreeMap<NodeId, String>;

/// For each operator that was copied, its copy.
pub(super) type Copies = BTreeMap<NodeId, NodeId>;

impl Node {
    /// A copy of an exposed input would be one more input, which the links to the document do not
    /// feed. A second operator that finishes it would silently give the export another size.
    fn is_unique(&self) -> bool {
        &*self.kind == INPUT || finishes(&self.kind)
    }

    /// Why it is not copied.
    pub(super) fn only_once(&self) -> Refusal {
        Refusal::Misfit(match &*self.kind {
            INPUT => "an exposed input is shared, never copied".into(),
            _ => format!("the document has a {} already", self.title()),
        })
    }
}

impl Graph {
    /// Gives one use of a shared result a copy of that result's stack. What the stack takes from
    /// other stacks stays shared, and so does an exposed input.
    pub fn make_unique(
        &self,
        operator: &str,
        input: &str,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let mut draft = Draft::of(self);
        let socket = draft.socket(operator, input)?;
        let wire = draft.feed(socket).filter(|wire| draft.former_uses(wire.node).count() > 1);
        let wire = wire.ok_or(Refusal::Unchanged)?;
        let stack = self.closure([wire.node], |node| {
            !self[node].is_unique() && (node == wire.node || !self.ends_stack(node))
        });
        let copies = draft.copy_beside(&Vec::from_iter(stack), random)?;
        let node = *copies.get(&wire.node).ok_or_else(|| self[wire.node].only_once())?;
        // With a name it would end a stack of its own, and the use would still be a chip.
        let copy = &mut draft.newcomers[node.0 - self.nodes.len()];
        copy.table = without_keys(&copy.table, &["name"]);
        let (id, text) = (&self[wire.node].id, self.written_feed(socket));
        draft.set_as_written(socket, Wire { node, ..wire }, id, text);
        draft.finish_with(node)
    }

    /// Adds copies that take the same inputs. Each branch fills an input that the user of its
    /// original lacks, or else becomes a spare beside the original. Exposed inputs stay shared.
    pub fn duplicate(
        &self,
        operators: &[impl AsRef<str>],
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let mut draft = Draft::of(self);
        let (unique, originals): (Vec<_>, Vec<_>) =
            self.operators(operators)?.into_iter().partition(|&node| self[node].is_unique());
        if let Some(&node) = unique.first().filter(|_| originals.is_empty()) {
            return Err(self[node].only_once());
        }
        let copies = draft.copy_beside(&originals, random)?;
        let ends = draft.loose_ends(&copies);
        for &original in &ends {
            let wire = Wire { node: copies[&original], ..self.main_output(original) };
            draft.keepers.insert(wire.node, self.base(original).or(Some(original)));
            let Some(user) = self[original].users.first().map(|used| used.node) else { continue };
            let ports = self[user].declaration.iter().flat_map(|it| it.inputs.iter().enumerate());
            let required =
                ports.filter(|(_, it)| !it.optional).map(|(at, _)| Socket::Input(user, at));
            let mut lacking = required.filter(|&it| draft.feed(it).is_none());
            if let Some(socket) = lacking.find(|&socket| draft.fits(wire, socket)) {
                draft.set(socket, Some(wire));
            }
        }
        let first = ends.first().or(copies.keys().next()).ok_or(Refusal::Unchanged)?;
        draft.finish_with(copies[first])
    }

    /// Whether an operator ends a stack of its own: it is the root, named, or not used just once.
    pub fn ends_stack(&self, node: NodeId) -> bool {
        let is_root = self.root.is_some_and(|root| root.node == node);
        is_root || self[node].name.is_some() || self[node].users.len() != 1
    }

    /// The keys of an operator as the document has them.
    pub(super) fn table_of(&self, node: NodeId) -> Table {
        let table = self.document().root().at(&["op", &self[node].id]);
        table.and_then(Value::as_table).cloned().unwrap_or_default()
    }

    /// The `comment` that keeps the `#` comment of an operator of `giver`, unless the text of this
    /// document still has that for the id.
    fn comment_for(&self, id: &str, giver: &Graph, original: &Node) -> Option<String> {
        let remark = giver.document().comment_on(&["op", &original.id])?;
        let own = original.comment.as_deref().unwrap_or_default();
        let is_there = self.document().comment_on(&["op", id]).as_ref() == Some(&remark);
        (!is_there && !own.contains(&remark)).then(|| format!("{remark}\n{own}").trim().into())
    }

    fn as_newcomer(&self, node: NodeId, id: String, table: Table) -> Newcomer {
        let inputs = self[node].inputs.iter().enumerate();
        let taken = |input| input_type(&self[node], input).map(Name::from);
        let declared = self[node].declaration.as_ref().map(|it| &it.outputs);
        let output = |output: usize| -> Plug {
            let name = declared.map_or("", |outputs| outputs[output].name);
            (name.into(), self.object_type(Wire { node, output }).map(Name::from))
        };
        Newcomer {
            id,
            title: self[node].title().into(),
            table,
            inputs: inputs.map(|(input, (name, _))| (name.clone(), taken(input))).collect(),
            outputs: (0..declared.map_or(1, Vec::len)).map(output).collect(),
        }
    }
}

impl Draft<'_> {
    /// Adds copies of operators of `giver`, with the wires among them and the entries of the header
    /// that they need.
    pub fn copy(&mut self, giver: &Graph, ids: Ids) -> Copies {
        let graph = self.graph;
        let (mut aliases, mut names) = (Aliases::between(giver, graph), Names::of(graph));
        let mut copies = Copies::new();
        for (original, id) in ids {
            let node = &giver[original];
            let mut table = without_keys(&giver.table_of(original), &["in", "spare"]);
            if let Some(name) = &node.name {
                table = table.with("name", names.claim(name));
            }
            if let Some(comment) = graph.comment_for(&id, giver, node) {
                table = table.with("comment", comment);
            }
            let table = aliases.rewrite(node, table);
            copies.insert(original, self.add(giver.as_newcomer(original, id, table)));
        }
        self.entries = aliases.into_patch();
        self.feed_copies(giver, &copies, |wire, _| {
            let wire = wire?;
            Some((Wire { node: *copies.get(&wire.node)?, ..wire }, giver[wire.node].id.clone()))
        });
        for (&original, &copy) in &copies {
            if let Some(keeper) = giver.keeper(original).and_then(|keeper| copies.get(&keeper)) {
                self.keepers.insert(copy, Some(*keeper));
            }
        }
        copies
    }

    /// Adds copies of the graph's own operators, which take the same inputs.
    fn copy_beside(
        &mut self,
        originals: &[NodeId],
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Copies, Refusal> {
        let graph = self.graph;
        let ids = originals.iter().copied().zip(graph.fresh_ids(originals.len(), random)?);
        let copies = self.copy(graph, ids.collect());
        self.feed_copies(graph, &copies, |wire, _| wire.map(|it| (it, graph[it.node].id.clone())));
        Ok(copies)
    }

    /// Feeds the inputs of copies that are still empty. `source` gets the wire of the original and
    /// its text, and gives the output that stands for it, with the id that this has in the text.
    pub fn feed_copies(
        &mut self,
        giver: &Graph,
        copies: &Copies,
        source: impl Fn(Option<Wire>, &str) -> Option<(Wire, Name)>,
    ) {
        for (&original, &copy) in copies {
            for (input, &(_, wire)) in giver[original].inputs.iter().enumerate() {
                let socket = Socket::Input(copy, input);
                let text = giver.written_feed(Socket::Input(original, input));
                if self.feed(socket).is_none()
                    && let Some((wire, id)) = source(wire, text)
                    && self.fits(wire, socket)
                {
                    self.set_as_written(socket, wire, &id, text);
                }
            }
        }
    }

    /// The originals whose copies no other copy uses or keeps.
    pub fn loose_ends(&self, copies: &Copies) -> Vec<NodeId> {
        let used: FxHashSet<_> = copies.values().flat_map(|&copy| self.sources(copy)).collect();
        let is_loose = |copy| !used.contains(copy) && !self.keepers.contains_key(copy);
        copies.iter().filter(|(_, copy)| is_loose(*copy)).map(|(&original, _)| original).collect()
    }
}

pub(super) fn without_keys(table: &Table, keys: &[&str]) -> Table {
    let kept = table.iter().filter(|(key, _)| !keys.contains(&&***key));
    kept.map(|(key, value)| (key.clone(), value.clone())).collect()
}

/// The names that operators have, each with the last number that a copy was given.
struct Names(FxHashMap<Name, u32>);

impl Names {
    fn of(graph: &Graph) -> Self {
        let names = graph.nodes.iter().filter_map(|node| node.name.clone());
        let inputs = graph.interface.inputs.iter().map(|input| input.title.clone());
        Self(names.chain(inputs).map(|name| (name, 1)).collect())
    }

    /// `wish`, with a number if it is taken.
    fn claim(&mut self, wish: &Name) -> Value {
        let mut name = wish.clone();
        while self.0.contains_key(&name) {
            let number = self.0.entry(wish.clone()).and_modify(|number| *number += 1).or_insert(1);
            name = format!("{wish} {number}").into();
        }
        self.0.insert(name.clone(), 1);
        Value::Text(name)
    }
}
