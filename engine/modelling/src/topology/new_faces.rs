//! The marks that an operator gives the faces that it makes.

use werkbank_graph::Marking;
use werkbank_mesh::Structure;

/// Gives some faces the marking's number, if it has one, and turns its switches on.
pub(super) fn mark_faces(
    structure: &mut Structure,
    faces: impl Iterator<Item = usize>,
    marking: Marking,
) {
    structure.face_marks = structure.face_marks.edited(|marks| {
        for face in faces {
            let mark = &mut marks[face];
            mark.switches |= marking.switches;
            if marking.number != 0 {
                mark.number = marking.number;
            }
        }
    });
}
