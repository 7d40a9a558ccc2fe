//! From an operator to its things in a scene, and from a thing to the operator that moves it.

use std::collections::BTreeSet;

use werkbank_document::Name;
use werkbank_graph::{Graph, NodeId, Object};
use werkbank_mesh::Mesh;
use werkbank_scene::glam::Affine3A;
use werkbank_scene::{Bounds, Scene, Stage};

use crate::survey::Survey;

/// The operator that moves what has no place of its own.
pub(crate) const TRANSFORM: &str = "scene.transform";

/// What the selected operator has in a scene.
#[derive(Default)]
pub(crate) struct Selection {
    pub operator: Option<Name>,
    /// By visit. It is empty if there are none.
    visits: Vec<bool>,
    /// From the space of its parameters to the world, if it has one in this scene.
    pub frame: Option<Affine3A>,
    /// Whether it brings models that only a new Transform could move.
    pub lacks_transform: bool,
}

fn gives(graph: &Graph, node: NodeId, object: &str) -> bool {
    graph.object_type(graph.main_output(node)) == Some(object)
}

pub(crate) fn is_scene(graph: &Graph, node: NodeId) -> bool {
    gives(graph, node, Scene::TYPE)
}

fn has(graph: &Graph, node: NodeId, name: &str) -> bool {
    !graph[node].is_bypassed && graph[node].parameters().any(|it| it.0.name == name)
}

fn has_place(graph: &Graph, node: NodeId) -> bool {
    ["translate", "position", "azimuth"].iter().any(|name| has(graph, node, name))
}

/// The Transform that is there for this operator alone.
fn transform_of(graph: &Graph, node: NodeId) -> Option<NodeId> {
    let [only] = graph[node].users[..] else { return None };
    (&*graph[only.node].kind == TRANSFORM && !graph[only.node].is_bypassed).then_some(only.node)
}

/// The operators that bring a result into a scene. For a scene that is its own.
fn bearers(graph: &Graph, start: NodeId) -> BTreeSet<NodeId> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(node) = pending.pop() {
        if seen.insert(node) && !is_scene(graph, node) {
            pending.extend(graph[node].users.iter().map(|it| it.node));
        }
    }
    seen
}

impl Selection {
    /// An operator that is used twice has its frame where the visit `clicked` is.
    pub fn of(
        (graph, node): (&Graph, NodeId),
        (stage, owners): (&Stage, &[NodeId]),
        clicked: usize,
    ) -> Self {
        let (bearers, is_own) = (bearers(graph, node), is_scene(graph, node));
        // A light only stands beside its input, and a Transform carries it.
        let first = graph[node].declaration.as_ref().and_then(|it| it.inputs.first());
        let carries = first.is_some_and(|it| it.object == Scene::TYPE && !it.optional);
        let (mut visits, mut entry) = (Vec::<bool>::new(), None);
        for (at, (visit, owner)) in stage.visits.iter().zip(owners).enumerate() {
            let is_entry =
                bearers.contains(owner) && visit.parent.is_none_or(|it| owners[it] != *owner);
            if is_entry && (at <= clicked || entry.is_none()) {
                entry = Some(at);
            }
            visits.push(
                bearers.contains(owner) || carries && visit.parent.is_some_and(|it| visits[it]),
            );
        }
        // What feeds an operator works within that one's node. A mesh has a gizmo in its own view.
        let inner =
            |entry: usize| stage.visits.get(entry + 1).filter(|it| it.parent == Some(entry));
        let stand = entry.filter(|_| !gives(graph, node, Mesh::TYPE));
        let stand = stand.map(|at| inner(at).filter(|_| !is_own).unwrap_or(&stage.visits[at]));
        let is_placeless = !has_place(graph, node);
        let mut taken = stage.placed.iter().map(|it| visits[it.visit]);
        let has_models = taken.clone().any(|it| it);
        if carries && is_placeless && taken.all(|it| it) {
            visits.clear();
        }
        Self {
            operator: Some(graph[node].id.clone()),
            visits,
            frame: stand.map(|it| it.frame),
            lacks_transform: is_own
                && is_placeless
                && has_models
                && !carries
                && transform_of(graph, node).is_none(),
        }
    }

    pub fn has(&self, visit: usize) -> bool {
        self.visits.get(visit) == Some(&true)
    }
}

impl Survey {
    /// Around what is selected.
    pub fn selected_bounds(&self) -> Bounds {
        let (stage, has) = (&self.stage, |visit| self.selection.has(visit));
        let lights =
            stage.lights.iter().filter(|it| it.visit.is_some_and(has)).map(|it| it.position);
        let eyes = stage.eyes.iter().filter(|it| has(it.1)).map(|it| it.0.position());
        let models = stage.placed.iter().filter(|it| has(it.visit) && it.bounds.is_finite());
        models.map(|it| it.bounds).fold(Bounds::around(lights.chain(eyes)), Bounds::union)
    }

    /// The nearest operator that moves a visit: its own, the source of its particles, or its
    /// Transform. Without any it is its own.
    pub fn mover_of(&self, visit: usize) -> NodeId {
        let (graph, owner) = (&*self.graph, self.owners[visit]);
        let above = |&node: &NodeId| graph[node].wires().next().map(|it| it.node);
        let feeders = std::iter::successors(above(&owner), above).take(graph.nodes().len());
        let feeders =
            feeders.take_while(|&it| !is_scene(graph, it) && !gives(graph, it, Mesh::TYPE));
        let movers = [owner].into_iter().chain(feeders).chain(transform_of(graph, owner));
        movers.into_iter().find(|&it| has_place(graph, it)).unwrap_or(owner)
    }

    /// The next operator that moves a visit together with other things, after the selected one.
    pub fn group_of(&self, visit: usize) -> NodeId {
        let (graph, nearest) = (&*self.graph, self.mover_of(visit));
        let path = std::iter::successors(Some(visit), |&it| self.stage.visits[it].parent);
        let groups = path.map(|it| self.owners[it]).filter(|&it| has(graph, it, "translate"));
        let mut chain = Vec::from_iter([nearest].into_iter().chain(groups));
        chain.dedup();
        let selected =
            chain.iter().position(|&it| Some(&graph[it].id) == self.selection.operator.as_ref());
        chain[(selected.unwrap_or(0) + 1) % chain.len()]
    }
}
