//! Where the arrow keys lead. They follow the graph, so they work with no stack in sight.

use werkbank_document::Name;
use werkbank_graph::Graph;
use werkbank_gui::Key;

use crate::action::Spot;
use crate::change::InputName;
use crate::model::{Inlet, Model, offered_inputs};
use crate::stack::StackView;

/// The inputs that the cursor went through, so that the opposite key leads back through them.
#[derive(Default)]
pub(crate) struct Trail(Vec<InputName>);

impl Trail {
    const LENGTH: usize = 256;

    fn note(&mut self, graph: &Graph, inlet: Inlet) {
        self.0.drain(..self.0.len().saturating_sub(Self::LENGTH));
        self.0.push(InputName::of(graph, inlet.node, inlet.input));
    }

    fn latest(&self, graph: &Graph, fits: impl Fn(Inlet) -> bool) -> Option<Inlet> {
        self.0.iter().rev().filter_map(|name| name.find(graph)).find(|&inlet| fits(inlet))
    }
}

/// What stands on an input: a box, or else a chip or a slot.
fn standing_on(graph: &Graph, inlet: Inlet) -> Spot {
    match inlet.wire(graph).filter(|wire| !graph.ends_stack(wire.node)) {
        Some(wire) => Spot::Operator(graph[wire.node].id.clone()),
        None => Spot::Input(InputName::of(graph, inlet.node, inlet.input)),
    }
}

pub(crate) fn step(model: &Model, stack: &StackView, trail: &mut Trail, key: Key) -> Option<Spot> {
    let graph = &*model.graph;
    let operator = |id: &Name| Some(Spot::Operator(id.clone()));
    let Some(node) = model.selected else { return operator(&graph.nodes().next()?.1.id) };
    let first_use = graph[node].users.first().map(|it| Inlet { node: it.node, input: it.input });
    // The input that the cursor stands on.
    let beneath = model.inlet.or(first_use.filter(|_| !graph.ends_stack(node)));
    match (key, model.inlet, beneath) {
        (Key::Up, Some(chip), _) => {
            trail.note(graph, chip);
            operator(&graph[chip.wire(graph)?.node].id)
        }
        (Key::Up, None, _) if graph[node].inputs.is_empty() => {
            let id = Some(&graph[node].id);
            operator(&graph.nodes().find(|(_, other)| other.spare_of.as_ref() == id)?.1.id)
        }
        (Key::Up, None, _) => {
            let offered = |it: Inlet| it.node == node && it.input < offered_inputs(&graph[node]);
            let inlet = trail.latest(graph, offered).unwrap_or(Inlet { node, input: 0 });
            Some(standing_on(graph, inlet))
        }
        (Key::Down, _, Some(inlet)) => {
            trail.note(graph, inlet);
            operator(&graph[inlet.node].id)
        }
        (Key::Down, _, None) => {
            let feeds = |inlet: Inlet| inlet.wire(graph).is_some_and(|wire| wire.node == node);
            match trail.latest(graph, feeds).or(first_use) {
                Some(inlet) => Some(standing_on(graph, inlet)),
                None => operator(&graph[graph.find(graph[node].spare_of.as_ref()?)?].id),
            }
        }
        _ => {
            let direction: isize = if key == Key::Left { -1 } else { 1 };
            let sibling = beneath.and_then(|inlet| {
                let input = inlet.input.checked_add_signed(direction)?;
                (input < offered_inputs(&graph[inlet.node])).then_some(Inlet { input, ..inlet })
            });
            match sibling {
                Some(inlet) => Some(standing_on(graph, inlet)),
                None => operator(&graph[stack.beside(model, direction as f64)?].id),
            }
        }
    }
}
