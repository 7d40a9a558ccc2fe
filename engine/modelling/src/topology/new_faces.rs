//! The marks and the normals that an operator gives the faces that it makes.

use std::ops::Range;

use werkbank_graph::Marking;
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Mesh, Structure};

/// Gives some faces the marking's number, if it has one, and turns its switches on.
pub(super) fn mark_faces(structure: &mut Structure, faces: Range<usize>, marking: Marking) {
    structure.face_marks = structure.face_marks.edited(|marks| {
        for mark in &mut marks[faces] {
            mark.switches |= marking.switches;
            if marking.number != 0 {
                mark.number = marking.number;
            }
        }
    });
}

/// The mesh with a normal for each corner, and the hard edges that it has. If those changed with a
/// length, all that follows would be recorded again.
pub(super) fn shaded(mesh: &Mesh, normals: Vec<Vec3>) -> Mesh {
    let mut shaded = mesh.with_normals(normals);
    shaded.structure.hard_edges = mesh.structure.hard_edges.clone();
    shaded
}
