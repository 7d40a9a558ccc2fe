//! The names that the things of a scene have in its document, for an export.

use std::collections::{BTreeSet, VecDeque};

use werkbank_graph::{Context, Evaluator, Graph, Key, NodeId, Object, Target, Text};
use werkbank_mesh::Mesh;
use werkbank_scene::{Content, Scene};
use werkbank_texture::Material;

/// What the user has called an operator, or the document that it links.
fn name_of(graph: &Graph, node: NodeId) -> Option<&str> {
    let node = &graph[node];
    node.name.as_deref().or(node.link.map(|_| node.title()))
}

/// The name of the nearest operator that a mesh comes from which has one.
fn name_of_mesh(graph: &Graph, placer: NodeId) -> Option<&str> {
    let above = |&node: &NodeId| {
        let wire = graph[node].wires().next()?;
        (graph.object_type(wire) == Some(Mesh::TYPE)).then_some(wire.node)
    };
    let chain = std::iter::successors(Some(placer), above).take(graph.nodes().len());
    chain.into_iter().find_map(|it| name_of(graph, it))
}

/// For [`ModelOptions::names`](crate::export::ModelOptions::names). Only a scene has any.
pub fn stage_names(
    evaluator: &mut Evaluator,
    (target, time): (&Target, f32),
    context: &Context,
) -> Vec<(Key, Text)> {
    let Some(graph) = evaluator.graph(target.document) else { return Vec::new() };
    let start = target.output.as_ref().map_or(graph.root(), |it| graph.wire(it).ok());
    let start = start.filter(|&it| graph.object_type(it) == Some(Scene::TYPE));
    let (mut pending, mut seen) = (VecDeque::from_iter(start), BTreeSet::new());
    let mut names = Vec::new();
    while let Some(wire) = pending.pop_front() {
        if !seen.insert(wire.node) {
            continue;
        }
        let node = &graph[wire.node];
        pending.extend(node.wires().take(if node.is_bypassed { 1 } else { usize::MAX }));
        let is_named_material =
            graph.object_type(wire) == Some(Material::TYPE) && name_of(&graph, wire.node).is_some();
        if !is_named_material && &*node.kind != "scene.mesh" {
            continue;
        }
        let target = Target { output: Some(graph.wire_text(wire).into()), ..target.clone() };
        let Ok(object) = evaluator.evaluate(&target, time, context) else { continue };
        let of_material =
            |it: &Material| Some((it.look(), Text::from(name_of(&graph, wire.node)?)));
        let of_scene = |Scene { tree, .. }: &Scene| {
            let Some(Content::Model(model)) = &tree.content else { return None };
            let label = Some(&*tree.label).filter(|it| !it.is_empty());
            Some((model.key(), label.or(name_of_mesh(&graph, wire.node))?.into()))
        };
        names.extend(object.downcast().and_then(of_material));
        names.extend(object.downcast().and_then(of_scene));
    }
    names
}
