//! The vertices that an operator moves.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Marking};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Vec3;

/// The fewest vertices that are worth a thread.
pub(super) const GRAIN: usize = 4096;

/// The vertices of a mesh that match a marking.
#[derive(Clone, Copy)]
pub(super) struct Movers<'a> {
    mesh: &'a Mesh,
    on: Marking,
    context: &'a Context<'a>,
}

impl<'a> Movers<'a> {
    pub fn new(mesh: &'a Mesh, on: Marking, context: &'a Context) -> Self {
        Self { mesh, on, context }
    }

    #[inline]
    pub fn has(self, vertex: usize) -> bool {
        self.mesh.structure.vertex_marks[vertex].matches(self.on)
    }

    pub fn are_all(self) -> bool {
        self.on == Marking::ALL || (0..self.mesh.positions().len()).all(|it| self.has(it))
    }

    /// The least and the greatest corner of the box around them, or the origin if there are none.
    pub fn bounds(self) -> [Vec3; 2] {
        let all = self.mesh.positions().par_iter().enumerate().with_min_len(GRAIN);
        // Adding zero turns -0 into 0, so that the order of comparing does not show.
        let boxes = all.filter(|it| self.has(it.0)).map(|(_, &it)| [it + 0.0; 2]);
        boxes.reduce_with(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
    }

    /// The mesh with these at their place in `positions`, and the others where they were.
    pub fn put(self, mut positions: Vec<Vec3>) -> Result<Mesh, Failure> {
        if !(0..positions.len()).any(|vertex| self.has(vertex)) {
            return Ok(self.mesh.clone());
        }
        if self.are_all() {
            return self.mesh.with_positions(positions);
        }
        let all = positions.iter_mut().zip(self.mesh.positions().iter()).enumerate();
        all.filter(|it| !self.has(it.0)).for_each(|(_, (new, old))| *new = *old);
        self.mesh.with_some_moved(positions, self.context)
    }

    /// The same with positions that follow from each vertex's number and position.
    pub fn map(self, place: impl Fn(usize, Vec3) -> Vec3 + Sync) -> Result<Mesh, Failure> {
        let all = self.mesh.positions().par_iter().enumerate().with_min_len(GRAIN);
        self.put(all.map(|(vertex, &position)| place(vertex, position)).collect())
    }
}
