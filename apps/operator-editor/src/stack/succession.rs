//! What a scene has only one of, and which later operator takes its place.

use werkbank_graph::{Graph, NodeId};

/// The kinds of operator that leave one of this kind without effect.
fn successors_of(kind: &str) -> &'static [&'static str] {
    match kind {
        "scene.sun" | "scene.sky" => &["scene.sky"],
        "scene.environment" => &["scene.sky", "scene.environment"],
        "scene.fog" => &["scene.fog"],
        "scene.tone" => &["scene.tone"],
        _ => &[],
    }
}

/// The operator below this one that takes its place, wherever it is used.
pub(super) fn successor(graph: &Graph, node: NodeId) -> Option<NodeId> {
    let kinds = Some(successors_of(&graph[node].kind)).filter(|it| !it.is_empty())?;
    // The second input of an effect is a picture of its own.
    let below = |&node: &NodeId| {
        let [only] = graph[node].users[..] else { return None };
        (only.input == 0 || &*graph[only.node].kind == "scene.add").then_some(only.node)
    };
    let mut way = std::iter::successors(below(&node), below).take(graph.nodes().len());
    way.find(|&it| !graph[it].is_bypassed && kinds.contains(&&*graph[it].kind))
}
