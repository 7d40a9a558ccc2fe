//! Tells a finished scene from one that is fit to be a part of another as it is.

use std::collections::HashSet;

use werkbank_document::{Guid, Value};
use werkbank_graph::Snapshot;

/// How the kinds start that bring what a scene has only once. A model file may hold anything.
const TRAPPINGS: [&str; 9] = [
    "scene.camera",
    "scene.sun",
    "scene.environment",
    "scene.sky",
    "scene.fog",
    "scene.tone",
    "scene.upm",
    "effect.",
    "layer.",
];
/// Likewise those that bring things.
const THINGS: [&str; 6] = [
    "scene.mesh",
    "scene.ray_marcher",
    "scene.point_light",
    "scene.spot_light",
    "scene.upm",
    "particles.",
];

/// Whether a document has things, and cameras, suns, surroundings or effects for them, itself or
/// in the scenes that it links. One without things is linked for those others.
pub(super) fn is_finished_scene(snapshot: &Snapshot, document: Guid) -> bool {
    let (mut kinds, mut met, mut pending) = (HashSet::new(), HashSet::new(), vec![document]);
    while let Some(guid) = pending.pop() {
        let source = snapshot.get(guid).filter(|it| it.document.header().object == "scene");
        let Some(source) = source.filter(|_| met.insert(guid)) else { continue };
        let operators = source.document.root().get("op").and_then(Value::as_table);
        let operators = operators.into_iter().flat_map(|it| it.iter());
        kinds.extend(operators.filter_map(|(_, it)| it.as_table()?.get("kind")?.as_text()));
        pending.extend(source.document.header().links.values().map(|it| it.guid));
    }
    let has =
        |starts: &[&str]| starts.iter().any(|it| kinds.iter().any(|kind| kind.starts_with(it)));
    has(&THINGS) && has(&TRAPPINGS)
}
