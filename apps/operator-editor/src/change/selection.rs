//! Aims a new operator at the selection that was made for it.

use werkbank_graph::{
    Added, Argument, Declaration, Graph, Marking, Node, Parameter, ParameterType, Placement,
};

use super::InputName;

/// The group of the operators whose job is to select.
const SELECTION: &str = "Selection";
/// These select what they make, for a Transform to move it.
const CUTTERS: [&str; 3] = ["mesh.loop_cut", "mesh.divide", "mesh.cut"];
const TRANSFORM: &str = "mesh.transform";

fn parameter<'a>(declaration: &'a Declaration, name: &str) -> Option<&'a Parameter> {
    declaration.parameters.iter().find(|it| it.name == name)
}

fn argument(node: &Node, name: &str) -> Option<Argument> {
    let mut all = node.parameters().zip(node.arguments(0.0));
    all.find(|((it, _), _)| it.name == name).map(|(_, argument)| argument)
}

fn selects(node: &Node) -> bool {
    node.declaration.as_ref().is_some_and(|it| it.group == SELECTION)
}

fn moves(declaration: &Declaration) -> bool {
    parameter(declaration, "translate").is_some_and(|it| it.value_type == ParameterType::Floats(3))
}

/// The operators that lead to a place, from the nearest.
fn chain<'a>(graph: &'a Graph, placement: &Placement) -> impl Iterator<Item = &'a Node> {
    let nearest = match placement {
        Placement::Below(output) => graph.wire(output).ok(),
        Placement::Into { operator, input } => {
            let name = InputName { operator: (**operator).into(), input: (**input).into() };
            name.find(graph).and_then(|inlet| inlet.wire(graph))
        }
        Placement::Root | Placement::Spare(_) | Placement::Loose => None,
    };
    let wires = std::iter::successors(nearest, |wire| graph[wire.node].inputs.first()?.1);
    // A file may have a cycle.
    wires.take(graph.nodes().len()).map(|wire| &graph[wire.node]).filter(|it| !it.is_bypassed)
}

/// The operator whose selection a new one is meant for. That is the one right above it. What moves
/// also takes the caps that were pulled out of a selection, and a Transform what was cut.
fn selector<'a>(graph: &'a Graph, new: &Declaration, place: &Placement) -> Option<&'a Node> {
    let mut chain = chain(graph, place).peekable();
    let follows_caps = moves(new) && argument(chain.peek()?, "mark_caps").is_some();
    let carries = |node: &&Node| {
        follows_caps
            && node.declaration.as_deref().is_some_and(moves)
            && argument(node, "on") == Some(Argument::Marking(Marking::SELECTED))
    };
    let is_cut = |node: &Node| new.kind == TRANSFORM && CUTTERS.contains(&&*node.kind);
    chain.find(|node| !carries(node)).filter(|node| selects(node) || is_cut(node))
}

/// Has it take the selected elements, of the kind that was selected and about their middle, as far
/// as it has parameters for that.
pub(super) fn aim(graph: &Graph, new: &Declaration, place: &Placement, added: Added) -> Added {
    let can_be_aimed = new.group != SELECTION && parameter(new, "on").is_some();
    let Some(selector) = selector(graph, new, place).filter(|_| can_be_aimed) else { return added };
    let settings = [
        ("on", Some(Argument::Marking(Marking::SELECTED))),
        ("element", argument(selector, "element")),
        ("pivot", Some(Argument::Choice("center"))),
    ];
    let Added { id, mut patch } = added;
    for (name, value) in settings {
        let fits = |value: &Argument| match (parameter(new, name).map(|it| it.value_type), value) {
            (Some(ParameterType::Choice(names)), Argument::Choice(it)) => names.contains(it),
            (Some(ParameterType::Marking), Argument::Marking(_)) => true,
            _ => false,
        };
        if let Some(value) = value.filter(fits) {
            patch = patch.set(&["op", &id, name], &value);
        }
    }
    Added { id, patch }
}
