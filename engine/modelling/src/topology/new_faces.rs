//! The marks that an operator writes on the faces that it makes.

use std::ops::Range;

use werkbank_graph::Marking;
use werkbank_mesh::Structure;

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
