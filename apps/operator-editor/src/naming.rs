//! What operators and their outputs are called on screen.

use werkbank_graph::{Graph, Node, Wire};

/// The name that the user gave it, or else its title.
pub(crate) fn operator_name(node: &Node) -> &str {
    node.name.as_deref().unwrap_or(node.title())
}

/// The name of an output, where its operator has several.
pub(crate) fn output_name(graph: &Graph, wire: Wire) -> Option<&'static str> {
    let outputs = &graph[wire.node].declaration.as_ref()?.outputs;
    (outputs.len() > 1).then(|| outputs[wire.output].name)
}

/// Such as "Height", or "Wall · id".
pub(crate) fn wire_name(graph: &Graph, wire: Wire) -> String {
    let name = operator_name(&graph[wire.node]);
    output_name(graph, wire).map_or_else(|| name.to_owned(), |output| format!("{name} · {output}"))
}
