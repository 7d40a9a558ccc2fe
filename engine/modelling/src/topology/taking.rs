//! Which kind of element a marking stands for.

use werkbank_graph::{Failure, Marking};
use werkbank_mesh::{Element, Mesh};

/// Faces if any match, or else edges, or else vertices.
pub(super) fn largest(mesh: &Mesh, on: Marking) -> Option<Element> {
    let mut kinds = [Element::Faces, Element::Edges, Element::Vertices].into_iter();
    kinds.find(|&kind| mesh.structure.marks(kind).iter().any(|mark| mark.matches(on)))
}

/// The answer of an operator that found nothing of what it `takes`: the mesh as it is if nothing
/// matches at all, and else an error.
pub(super) fn refuse_lesser(mesh: Mesh, on: Marking, takes: &str) -> Result<Mesh, Failure> {
    match largest(&mesh, on) {
        None => Ok(mesh),
        Some(kind) => {
            Err(Failure::parameter("on", format!("{takes}, and `{on}` has only {}", kind.name())))
        }
    }
}
