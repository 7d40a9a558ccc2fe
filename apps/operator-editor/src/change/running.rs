//! The operators that run another document: which one fits it, and where that goes.

use werkbank_document::Document;
use werkbank_graph::{Declaration, Graph, NodeId, Placement, Registry, finishes};
use werkbank_shader::{Role, text_of};

use super::{InputName, natural_place};
use crate::model::Model;

/// The operator that runs a document, unless that is one for a plain link.
pub(crate) fn runner_of<'a>(
    registry: &'a Registry,
    document: &Document,
) -> Option<&'a Declaration> {
    let object = &*document.header().object;
    let runners = registry.declarations().filter(|it| it.linked_object() == Some(object));
    let for_role = Role::of_text(&text_of(document)).map(Role::operator);
    runners.min_by_key(|it| Some(it.kind) != for_role)
}

fn gives(graph: &Graph, node: NodeId, object: &str) -> bool {
    graph.object_type(graph.main_output(node)) == Some(object)
}

/// The first input of an operator that takes this type of object. An empty one comes before others.
pub(super) fn input_for(graph: &Graph, node: NodeId, object: &str) -> Option<Placement> {
    let ports = graph[node].declaration.as_ref()?.inputs.iter().enumerate();
    let fitting = ports.filter(|(_, port)| port.object == object).map(|(input, _)| input);
    let input = fitting.min_by_key(|&input| graph[node].inputs[input].1.is_some())?;
    Some(InputName::of(graph, node, input).placement())
}

/// The place at which an operator works on the document's result, if that has this type.
pub(super) fn at_the_end(graph: &Graph, object: &str) -> Option<Placement> {
    let root = graph.root().filter(|it| gives(graph, it.node, object))?;
    Some(match finishes(&graph[root.node].kind) {
        true => InputName::of(graph, root.node, 0).placement(),
        false => Placement::Below(graph.wire_text(root)),
    })
}

/// The nearest place for what a runner gives: at the cursor, in an input of the selected operator,
/// or at the document's end. Without any it is a spare.
pub(super) fn place(model: &Model, runner: &Declaration) -> Placement {
    let (graph, object) = (&*model.graph, runner.outputs[0].object);
    let fits_the_cursor = match model.inlet {
        Some(inlet) => {
            let declaration = graph[inlet.node].declaration.as_ref();
            declaration.and_then(|it| it.inputs.get(inlet.input)).is_none_or(|it| it.takes(object))
        }
        None => model.selected.is_some_and(|it| gives(graph, it, object)),
    };
    if fits_the_cursor || graph.root().is_none() && model.selected.is_none() {
        return natural_place(model, true);
    }
    let spare = || model.selected.map(|it| Placement::Spare(graph[it].id.to_string()));
    (model.selected.and_then(|it| input_for(graph, it, object)))
        .or_else(|| at_the_end(graph, object))
        .or_else(spare)
        .unwrap_or(Placement::Loose)
}
