//! Edits that add copies of operators, from the same graph or from another.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_document::{Name, Table, Value};

use super::draft::{Draft, Newcomer, Plug, Socket, input_type};
use super::{Added, Refusal};
use crate::moving::Aliases;
use crate::{Argument, Graph, NodeId, Wire};

/// For each operator that was copied, its copy.
pub(super) type Copies = BTreeMap<NodeId, NodeId>;

impl Graph {
    /// Gives one use of a shared result a copy of that result's stack. What the stack takes from
    /// other stacks stays shared.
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
        let stack = self.closure([wire.node], |node| node == wire.node || !self.ends_stack(node));
        let node = draft.copy(self, &Vec::from_iter(stack), random)?[&wire.node];
        // With a name it would end a stack of its own, and the use would still be a chip.
        let copy = &mut draft.newcomers[node.0 - self.nodes.len()];
        copy.table = without_keys(&copy.table, &["name"]);
        draft.set(socket, Some(Wire { node, ..wire }));
        draft.finish_with(node)
    }

    /// Adds copies that take the same inputs. Each branch fills an input that the user of its
    /// original lacks, or else becomes a spare beside the original.
    pub fn duplicate(
        &self,
        operators: &[impl AsRef<str>],
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let mut draft = Draft::of(self);
        let copies = draft.copy(self, &self.operators(operators)?, random)?;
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
    /// that they need. A wire to another operator stays if this graph has one of that id that fits.
    pub fn copy(
        &mut self,
        giver: &Graph,
        originals: &[NodeId],
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Copies, Refusal> {
        let (own, theirs) = (self.graph.document().header(), giver.document().header());
        let mut links = Aliases::new("links", own.links.iter().map(|(at, it)| (at, it.guid)));
        let mut data = Aliases::new("data", own.data.iter());
        let mut names = Names::of(self.graph);
        let mut copies = Copies::new();
        for (&original, id) in originals.iter().zip(self.graph.fresh_ids(originals.len(), random)?)
        {
            let node = &giver[original];
            let mut table = without_keys(&giver.table_of(original), &["in", "spare"]);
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
            self.copy_wires(giver, original, &copies);
            if let Some(keeper) = giver.keeper(original).and_then(|keeper| copies.get(&keeper)) {
                self.keepers.insert(copy, Some(*keeper));
            }
        }
        Ok(copies)
    }

    fn copy_wires(&mut self, giver: &Graph, original: NodeId, copies: &Copies) {
        let table = giver.table_of(original);
        for (input, (name, wire)) in giver[original].inputs.iter().enumerate() {
            let socket = Socket::Input(copies[&original], input);
            let inside =
                wire.and_then(|wire| Some(Wire { node: *copies.get(&wire.node)?, ..wire }));
            let outside = || self.graph.resolve(table.at(&["in", name])?.as_text()?, 0).ok();
            self.set(socket, inside.or_else(outside).filter(|&wire| self.fits(wire, socket)));
        }
    }

    /// The originals whose copies no other copy uses or keeps.
    pub fn loose_ends(&self, copies: &Copies) -> Vec<NodeId> {
        let used: FxHashSet<_> = copies.values().flat_map(|&copy| self.sources(copy)).collect();
        let is_loose = |copy| !used.contains(copy) && !self.keepers.contains_key(copy);
        copies.iter().filter(|(_, copy)| is_loose(*copy)).map(|(&original, _)| original).collect()
    }
}

fn without_keys(table: &Table, keys: &[&str]) -> Table {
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
