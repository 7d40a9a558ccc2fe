//! Writes the values of the corners of some faces.

use std::ops::Range;

use rayon::prelude::*;
use werkbank_graph::Marking;
use werkbank_mesh::{Column, FaceId, Handle, Mesh};

/// How many faces a thread takes at a time.
const SHARE: usize = 4096;

/// A column of corners in which `write` has changed each face that matches. It gets the face, where
/// its corners lie in the column, and their `old` values, which are `missing` if there are none.
pub(super) fn rewritten<T: Copy + Send>(
    mesh: &Mesh,
    on: Marking,
    (old, missing): (&Option<Column<T>>, T),
    write: impl Fn(FaceId, Range<usize>, &mut [T]) + Sync,
) -> Column<T> {
    let (topology, marks) = (mesh.topology(), &mesh.structure.face_marks);
    let mut values =
        old.as_ref().map_or_else(|| vec![missing; topology.corner_count()], |it| it.to_vec());
    let (mut shares, mut rest) = (Vec::new(), &mut values[..]);
    for first in (0..topology.face_count()).step_by(SHARE) {
        let faces = first..topology.face_count().min(first + SHARE);
        let start = topology.corner_range(FaceId::at(first)).start;
        let end = topology.corner_range(FaceId::at(faces.end - 1)).end;
        let (share, later) = rest.split_at_mut(end - start);
        shares.push((faces, start, share));
        rest = later;
    }
    shares.into_par_iter().for_each(|(faces, start, share)| {
        for face in faces.map(FaceId::at).filter(|&face| marks[face].matches(on)) {
            let corners = topology.corner_range(face);
            write(face, corners.clone(), &mut share[corners.start - start..corners.end - start]);
        }
    });
    values.into()
}
