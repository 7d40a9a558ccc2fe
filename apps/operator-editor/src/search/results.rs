//! The entries for results that the document already has.

use werkbank_graph::{Graph, NodeId, Registry, Wire};

use super::{Entry, Picture, Search, detours};
use crate::change::{Change, InputName, Structure, finishes};
use crate::model::{Inlet, Model, is_required};
use crate::naming::{operator_name, wire_name};

/// More are found by typing more of their names.
const MOST: usize = 60;

/// What taking a result does with it.
#[derive(Clone, Copy)]
enum Purpose {
    Feed(Inlet),
    /// Lays it over the selection, or feeds an empty input there if it has another type.
    Blend(NodeId),
    Replace(Wire),
}

/// For each operator, whether it is `used` or depends on it.
fn dependents(graph: &Graph, used: NodeId) -> Vec<bool> {
    let (mut depends, mut pending) = (vec![false; graph.nodes().len()], vec![used]);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut depends[node.index()], true) {
            pending.extend(graph[node].users.iter().map(|user| user.node));
        }
    }
    depends
}

/// An input that has to be filled, of the selected operator or of one that uses it.
fn empty_input_near(graph: &Graph, selected: NodeId) -> Option<Inlet> {
    let near = std::iter::once(selected).chain(graph[selected].users.iter().map(|used| used.node));
    let mut inlets =
        near.flat_map(|node| (0..graph[node].inputs.len()).map(move |input| Inlet { node, input }));
    inlets.find(|it| it.wire(graph).is_none() && is_required(&graph[it.node], it.input))
}

/// The kind of operator that lays one object of a type over another, and its second input.
fn blender(registry: &Registry, object: &str) -> Option<(&'static str, &'static str)> {
    let mut blends = registry.declarations().filter(|it| it.kind.ends_with(".blend"));
    blends
        .find_map(|it| Some((it.kind, it.inputs.get(1).filter(|port| port.object == object)?.name)))
}

impl Purpose {
    fn of(search: &Search, model: &Model) -> Option<Self> {
        let graph = &*model.graph;
        match search {
            Search::Input(input) => input.find(graph).map(Self::Feed),
            Search::Uses(output) => graph.wire(output).ok().map(Self::Replace),
            Search::Addition => {
                let selected = model.selected?;
                let inlet = model.inlet.or_else(|| empty_input_near(graph, selected));
                Some(inlet.map_or(Self::Blend(selected), Self::Feed))
            }
            Search::Document(_) | Search::Replacement(_) => None,
        }
    }

    /// For each operator, whether its result would make a cycle.
    fn circular(&self, graph: &Graph) -> Vec<bool> {
        match *self {
            Self::Feed(Inlet { node, .. }) | Self::Blend(node) => dependents(graph, node),
            Self::Replace(old) => {
                // The uses that the new result is made of stay, so one other use is enough.
                let mut all = vec![graph.root() != Some(old); graph.nodes().len()];
                let uses = graph[old.node].users.iter().filter(|used| used.output == old.output);
                for used in uses.take(8) {
                    all.iter_mut()
                        .zip(dependents(graph, used.node))
                        .for_each(|(all, one)| *all &= one);
                }
                all
            }
        }
    }

    fn for_result(&self, graph: &Graph, wire: Wire) -> Self {
        let Self::Blend(node) = *self else { return *self };
        let own = graph.object_type(Wire { node, output: 0 });
        let other = graph.object_type(wire).filter(|&it| Some(it) != own);
        let inlet =
            other.and_then(|it| detours::empty_input(graph, node, it, &wire_name(graph, wire)));
        inlet.map_or(*self, Self::Feed)
    }

    fn takes(&self, graph: &Graph, wire: Wire) -> bool {
        let same_type = |other| graph.object_type(wire) == graph.object_type(other);
        match *self {
            Self::Feed(inlet) => {
                let port = graph[inlet.node]
                    .declaration
                    .as_ref()
                    .and_then(|it| it.inputs.get(inlet.input));
                port.is_none_or(|port| graph.object_type(wire).is_none_or(|it| port.takes(it)))
            }
            Self::Blend(node) => same_type(Wire { node, output: 0 }),
            Self::Replace(old) => {
                wire != old && same_type(old) && !finishes(&graph[wire.node].kind)
            }
        }
    }

    /// The change, and words for it where the prompt has none.
    fn change(&self, graph: &Graph, registry: &Registry, wire: Wire) -> Option<(Change, String)> {
        let output = graph.wire_text(wire);
        Some(match *self {
            Self::Feed(inlet @ Inlet { node, input }) => (
                Change::Connect { input: InputName::of(graph, node, input), output },
                detours::feeds(graph, inlet),
            ),
            Self::Blend(node) => {
                let (kind, input) = blender(registry, graph.object_type(wire)?)?;
                (
                    Change::Blend { kind, input, output },
                    format!("Blends it over {}", operator_name(&graph[node])),
                )
            }
            Self::Replace(old) => (
                Structure::ReplaceUses { old: graph.wire_text(old), new: output }.into(),
                String::new(),
            ),
        })
    }
}

/// The best results whose names have all words of `typed`, which is in lower case.
pub(super) fn entries(
    search: &Search,
    model: &Model,
    registry: &Registry,
    typed: &str,
) -> Vec<Entry> {
    let graph = &*model.graph;
    let Some(purpose) = Purpose::of(search, model) else { return Vec::new() };
    let circular = purpose.circular(graph);
    // Among new operators, only the results with a stack of their own are worth a row.
    let is_offered = |node| *search != Search::Addition || graph.ends_stack(node);
    let usable = graph.nodes().filter(|&(id, _)| !circular[id.index()] && is_offered(id));
    let wires = usable.flat_map(|(id, node)| {
        let outputs = node.declaration.as_ref().map_or(0, |it| it.outputs.len());
        (0..outputs).map(move |output| Wire { node: id, output })
    });
    let rank = |wire: Wire| {
        let name =
            if typed.is_empty() { String::new() } else { wire_name(graph, wire).to_lowercase() };
        let matches = typed.split_whitespace().all(|word| name.contains(word));
        matches.then(|| {
            (name != typed, !name.starts_with(typed), graph[wire.node].name.is_none(), wire)
        })
    };
    let mut ranked: Vec<_> = wires
        .filter(|&wire| purpose.for_result(graph, wire).takes(graph, wire))
        .filter_map(rank)
        .collect();
    ranked.sort_unstable();
    let entry = |(.., wire): (bool, bool, bool, Wire)| {
        let (change, effect) = purpose.for_result(graph, wire).change(graph, registry, wire)?;
        let help =
            if *search == Search::Addition { effect } else { graph.summary(wire.node, model.time) };
        let picture = Picture::Of(model.target_of(wire));
        Some(Entry::new(wire_name(graph, wire), help, "existing", picture, change))
    };
    ranked.into_iter().take(MOST).filter_map(entry).collect()
}
