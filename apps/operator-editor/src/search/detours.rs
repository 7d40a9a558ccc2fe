//! Places for what does not fit below the selection: a branch, an empty input, or that of a generator.

use werkbank_graph::{Declaration, Graph, NodeId};

use super::Search;
use crate::change::{Change, InputName, Structure, places_meshes};
use crate::model::{Inlet, Model};
use crate::naming::operator_name;

/// A change, and the words that say where it puts the new thing.
pub(super) type Detour = (Change, String);

/// The selected operator, if the search is for something near its box.
fn selected_box(search: &Search, model: &Model) -> Option<NodeId> {
    model.selected.filter(|_| *search == Search::Addition && model.inlet.is_none())
}

/// An empty input for a type of object. One that `title` names comes first.
pub(super) fn empty_input(graph: &Graph, node: NodeId, object: &str, title: &str) -> Option<Inlet> {
    let (ports, title) = (&graph[node].declaration.as_ref()?.inputs, title.to_lowercase());
    let inlets = ports.iter().enumerate().map(|(input, port)| (Inlet { node, input }, port));
    let empty = inlets.filter(|(it, port)| port.object == object && it.wire(graph).is_none());
    empty.min_by_key(|(_, port)| !title.contains(port.name)).map(|(inlet, _)| inlet)
}

pub(super) fn feeds(graph: &Graph, Inlet { node, input }: Inlet) -> String {
    format!("Feeds {} of {}", graph[node].input_title(input), operator_name(&graph[node]))
}

/// The empty input of the selected box that something new could feed, with words for that.
pub(super) fn into_box(
    search: &Search,
    model: &Model,
    object: &str,
    title: &str,
) -> Option<(InputName, String)> {
    let graph = &*model.graph;
    let inlet = empty_input(graph, selected_box(search, model)?, object, title)?;
    Some((InputName::of(graph, inlet.node, inlet.input), feeds(graph, inlet)))
}

/// Whether it makes its result of an object of another type, as a bake does.
pub(super) fn converts(declaration: &Declaration) -> bool {
    let first = declaration.inputs.first().filter(|_| !declaration.is_typeless());
    first.is_some_and(|it| !it.optional && it.object != declaration.outputs[0].object)
}

/// Whether it makes a thing of a scene out of another object, and a scene is selected.
pub(crate) fn places(declaration: &Declaration, model: &Model) -> bool {
    converts(declaration)
        && declaration.outputs[0].object == "scene"
        && places_meshes(&model.graph, model.selected)
}

/// Where an operator can go that does not fit below the selection.
pub(super) fn around(declaration: &Declaration, search: &Search, model: &Model) -> Option<Detour> {
    let (graph, kind, gives) = (&*model.graph, declaration.kind, declaration.outputs[0].object);
    let source = search.source(model).filter(|_| *search == Search::Addition)?;
    let (object, first) = (graph.object_type(source)?, declaration.inputs.first());
    let empty = into_box(search, model, gives, &declaration.title);
    // An input that has its name is waiting for it.
    let is_awaited = empty.iter().any(|it| declaration.title.to_lowercase().contains(&*it.0.input));
    if let Some(first) = first.filter(|it| it.object == object && gives != object && !is_awaited) {
        let branch = Change::Branch { kind, input: first.name, output: graph.wire_text(source) };
        if gives == "scene" && graph.document().header().object == gives {
            return Some((
                branch,
                format!("Puts {} into the scene", operator_name(&graph[source.node])),
            ));
        }
        return Some((branch, format!("Branches off {}", operator_name(&graph[source.node]))));
    }
    match (empty, converts(declaration)) {
        (Some((input, words)), true) => Some((Change::Convert { kind, into: Some(input) }, words)),
        (Some((input, words)), false) if first.is_none_or(|it| it.optional) => {
            Some((Change::Add { kind, into: Some(input) }, words))
        }
        (None, true) if gives == object => {
            Some((Change::Convert { kind, into: None }, format!("Asks for a {}", first?.object)))
        }
        (None, false)
            if gives == "mesh" && first.is_none() && places_meshes(graph, model.selected) =>
        {
            Some((Change::Add { kind, into: None }, "Stands in the scene".into()))
        }
        _ => None,
    }
}

/// Puts a generator in the place of the one that the selected operator's chain starts with.
pub(super) fn instead(declaration: &Declaration, search: &Search, model: &Model) -> Option<Detour> {
    let graph = &*model.graph;
    let selected = selected_box(search, model).filter(|_| declaration.inputs.is_empty())?;
    let above = |&node: &NodeId| Some(graph[node].inputs.first()?.1?.node);
    let start = std::iter::successors(Some(selected), above).take(graph.nodes().len()).last()?;
    let (old, kind) = (&graph[start], declaration.kind);
    let is_alike = old.inputs.is_empty()
        && graph.object_type(graph.main_output(start)) == Some(declaration.outputs[0].object);
    (is_alike && *old.kind != *kind).then(|| {
        let replace = Structure::Replace { operator: old.id.clone(), kind };
        (replace.into(), format!("Takes the place of {}", operator_name(old)))
    })
}
