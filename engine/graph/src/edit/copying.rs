//! Edits that add copies of operators, from the same graph or from another.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::{Name, Table, Value};

use super::draft::{Draft, Newcomer, Plug, Socket, input_type};
use super::{Added, Refusal};
use crate::moving::{Aliases, unused};
use crate::{Argument, Graph, INPUT, NodeId, Wire};

/// For each operator that was copied, its copy.
pub(super) type Copies = BTreeMap<NodeId, NodeId>;

/// What copies have in common with their originals, beside their keys.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    /// Whether they have the same ids, where those are free.
    pub keeps_ids: bool,
    /// Whether a wire to an operator that is not copied goes to the one of that id here.
    pub shares_inputs: bool,
}

/// For copies that stand beside their originals.
const TWINS: Likeness = Likeness { keeps_ids: false, shares_inputs: true };

/// A copy would be one more input, which the links to the document do not feed.
fn only_once() -> Refusal {
    Refusal::Misfit("an exposed input is shared, never copied".into())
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
            &*self[node].kind != INPUT && (node == wire.node || !self.ends_stack(node))
        });
        let copies = draft.copy(self, &Vec::from_iter(stack), TWINS, random)?;
        let node = *copies.get(&wire.node).ok_or_else(only_once)?;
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
        let mut originals = self.operators(operators)?;
        originals.retain(|&node| &*self[node].kind != INPUT);
        if originals.is_empty() && !operators.is_empty() {
            return Err(only_once());
        }
        let copies = draft.copy(self, &originals, TWINS, random)?;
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

    /// An id for the copy of each of `originals`, which are operators of `giver`.
    fn ids_for(
        &self,
        giver: &Graph,
        originals: &[NodeId],
        likeness: Likeness,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Vec<String>, Refusal> {
        let fresh = self.fresh_ids(originals.len(), random)?;
        if !likeness.keeps_ids {
            return Ok(fresh);
        }
        let mut taken = self.ids();
        // A broken wire that came to life could close a cycle.
        for (node, broken) in self.nodes().filter(|(_, it)| !it.problems.is_empty()) {
            let texts =
                (0..broken.inputs.len()).map(|at| self.written_feed(Socket::Input(node, at)));
            taken.extend(texts.filter_map(|text| text.split('.').next()).map(String::from));
        }
        let is_free =
            Vec::from_iter(originals.iter().map(|&it| taken.insert(giver[it].id.to_string())));
        let choose = |((&original, is_free), fresh): ((&NodeId, bool), String)| {
            let node = &giver[original];
            match is_free {
                true => node.id.to_string(),
                // The id of an input is the key that links feed, and so stays a word.
                false if &*node.kind == INPUT => unused(&node.id, &mut taken),
                false => unused(&fresh, &mut taken),
            }
        };
        Ok(originals.iter().zip(is_free).zip(fresh).map(choose).collect())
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
    /// Adds copies of `originals`, which are operators of `giver`, with the entries of the header
    /// that they need.
    pub fn copy(
        &mut self,
        giver: &Graph,
        originals: &[NodeId],
        likeness: Likeness,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Copies, Refusal> {
        let (own, theirs) = (self.graph.document().header(), giver.document().header());
        let mut links = Aliases::new("links", own.links.iter().map(|(at, it)| (at, it.guid)));
        let mut data = Aliases::new("data", own.data.iter());
        let mut names = Names::of(self.graph);
        let mut copies = Copies::new();
        let inputs = originals.iter().filter(|&&node| &*giver[node].kind == INPUT).count();
        let last = self.graph.order_for_inputs(inputs)?;
        let ids = self.graph.ids_for(giver, originals, likeness, random)?;
        for (&original, id) in originals.iter().zip(ids) {
            let node = &giver[original];
            let mut table = without_keys(&giver.table_of(original), &["in", "spare"]);
            if &*node.kind == INPUT && (id != *node.id || !likeness.shares_inputs) {
                table = table.with("order", last);
            }
            if let Some(name) = &node.name {
                table = table.with("name", names.claim(name));
            }
            if let Some((linked, alias)) = node.link.zip(node.alias.as_deref()) {
                let output = node.linked_output.iter().map(|output| format!(".{output}"));
                let to = links.enter(linked, alias, giver) + &String::from_iter(output);
                table = table.with("to", to);
            }
            let parameters = node.declaration.iter().flat_map(|it| &it.parameters);
            for (parameter, argument) in parameters.zip(node.arguments(0.0)) {
                if let Argument::Data(used) = argument
                    && let Some(name) = theirs.data.get(used.alias())
                {
                    table = table.with(parameter.name, data.enter(name, used.alias(), giver));
                }
            }
            copies.insert(original, self.add(giver.as_newcomer(original, id, table)));
        }
        self.entries = links.patch.then(data.patch);
        for (&original, &copy) in &copies {
            self.copy_wires(giver, original, &copies, likeness);
            if let Some(keeper) = giver.keeper(original).and_then(|keeper| copies.get(&keeper)) {
                self.keepers.insert(copy, Some(*keeper));
            }
        }
        Ok(copies)
    }

    fn copy_wires(&mut self, giver: &Graph, original: NodeId, copies: &Copies, likeness: Likeness) {
        let graph = self.graph;
        for (input, (_, wire)) in giver[original].inputs.iter().enumerate() {
            let socket = Socket::Input(copies[&original], input);
            let text = giver.written_feed(Socket::Input(original, input));
            let inside = wire.and_then(|wire| {
                Some((Wire { node: *copies.get(&wire.node)?, ..wire }, &giver[wire.node].id))
            });
            let outside = || {
                let wire = graph.resolve(text, 0).ok().filter(|_| likeness.shares_inputs)?;
                Some((wire, &graph[wire.node].id))
            };
            if let Some((wire, id)) = inside.or_else(outside).filter(|it| self.fits(it.0, socket)) {
                self.set_as_written(socket, wire, id, text);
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
        Self(graph.nodes.iter().filter_map(|node| Some((node.name.clone()?, 1))).collect())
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
