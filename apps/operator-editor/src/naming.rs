//! What operators and their outputs are called on screen.

use werkbank_graph::{Graph, LINK, Node, NodeId, Problem, Wire};

/// The name that the user gave it, or else its title.
pub(crate) fn operator_name(node: &Node) -> &str {
    node.name.as_deref().unwrap_or(node.title())
}

/// A label for a new mark. Without one, its exports would be named after its id.
pub(crate) fn free_label(graph: &Graph) -> String {
    let marks = &graph.interface().marks;
    let mut labels = (1..=marks.len() + 1).map(|number| format!("Mark {number}"));
    labels.find(|label| !marks.contains_key(&**label)).unwrap_or_default()
}

/// The name of an output, where its operator has several and the name tells something.
pub(crate) fn output_name(graph: &Graph, wire: Wire) -> Option<&'static str> {
    let outputs = &graph[wire.node].declaration.as_ref()?.outputs;
    Some(outputs[wire.output].name).filter(|&name| outputs.len() > 1 && name != "out")
}

/// Such as "Height", or "Wall · id".
pub(crate) fn wire_name(graph: &Graph, wire: Wire) -> String {
    let name = operator_name(&graph[wire.node]);
    output_name(graph, wire).map_or_else(|| name.to_owned(), |output| format!("{name} · {output}"))
}

/// What the `to` of an operator leads to.
pub(crate) fn linked_name(graph: &Graph, node: NodeId) -> String {
    let is_plain = &*graph[node].kind == LINK && !graph[node].is_titled_by_link();
    if is_plain { graph.summary(node, 0.0) } else { graph[node].title().into() }
}

/// What is wrong with an operator or with the document that it runs, if `problem` is either.
pub(crate) fn blame(graph: &Graph, node: &Node, problem: &Problem) -> Option<String> {
    let is_in = |guid| graph.snapshot().get(guid).is_some_and(|source| source.file == problem.file);
    if is_in(graph.document().header().guid) {
        return (problem.operator.as_ref() == Some(&node.id)).then(|| problem.cause.clone());
    }
    (node.is_titled_by_link() && node.link.is_some_and(is_in)).then(|| problem.on_screen())
}

/// A problem in this document is told by its operator's name, and any other by its place.
pub(crate) fn problem_text(graph: &Graph, problem: &Problem) -> String {
    let own = graph.snapshot().get(graph.document().header().guid);
    let is_here = own.is_some_and(|source| source.file == problem.file);
    match problem.operator.as_ref().and_then(|id| graph.find(id)) {
        Some(node) if is_here => format!("{}: {}", operator_name(&graph[node]), problem.cause),
        None if is_here => problem.cause.clone(),
        _ => problem.on_screen(),
    }
}
