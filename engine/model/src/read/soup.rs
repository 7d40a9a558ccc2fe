//! A mesh while it is being read.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_graph::{Failure, Text};
use werkbank_mesh::glam::{Vec2, Vec3, Vec4};
use werkbank_mesh::{
    COLOR_SETS, Column, Handle, Mesh, Part, PartId, Polygons, Skeleton, Skin, Structure, Surface,
    SurfaceId, Topology, UV_SETS, VertexId, Weights,
};

use super::intake::Warnings;

/// Values that some elements have and others lack. They take no room until one has any.
#[derive(Default)]
pub struct Sparse<T> {
    values: Vec<T>,
}

impl<T: Copy> Sparse<T> {
    /// Sets a value after all that were set before.
    pub fn put(&mut self, at: usize, value: T, missing: T) {
        self.values.resize(at, missing);
        self.values.push(value);
    }

    /// A value for each of `count` elements, if any has one.
    pub fn finish(mut self, count: usize, missing: T) -> Option<Vec<T>> {
        (!self.values.is_empty()).then(|| {
            self.values.resize(count, missing);
            self.values
        })
    }
}

#[derive(Default)]
pub struct Soup {
    pub positions: Vec<Vec3>,
    /// For each vertex.
    pub weights: Sparse<Weights>,
    pub skeleton: Skeleton,
    pub faces: Polygons,
    pub wires: Vec<[VertexId; 2]>,
    pub points: Vec<VertexId>,
    /// For each corner.
    pub uvs: [Sparse<Vec2>; UV_SETS],
    pub colors: [Sparse<Vec4>; COLOR_SETS],
    pub face_surfaces: Vec<SurfaceId>,
    pub face_parts: Vec<PartId>,
    pub surfaces: Vec<Text>,
    pub parts: Vec<Part>,
    /// How many faces were dropped for having fewer than three different corners.
    pub collapsed: usize,
}

impl Soup {
    /// The mesh, in which each vertex has become `one_of(vertex)`, and without those that nothing
    /// uses then. It has no normals yet.
    pub fn into_mesh(
        self,
        mut one_of: impl FnMut(VertexId) -> VertexId,
        warnings: &mut Warnings,
    ) -> Result<Mesh, Failure> {
        if self.collapsed > 0 {
            let count = self.collapsed;
            warnings.add(format!("faces without three different corners are left out: {count}"));
        }
        let (count, corners) = (self.positions.len(), self.faces.items().len());
        let mut is_used = vec![false; count];
        let uses = self.faces.items().iter().chain(self.wires.as_flattened()).chain(&self.points);
        uses.for_each(|&vertex| is_used[one_of(vertex)] = true);
        let kept = Vec::from_iter(VertexId::first(count).filter(|&it| is_used[it]));
        let mut numbers = vec![VertexId(0); count];
        kept.iter().zip(0..).for_each(|(&old, new)| numbers[old] = VertexId(new));
        let numbers = Vec::from_iter(VertexId::first(count).map(|it| numbers[one_of(it)]));

        let faces = self.faces.iter().map(|face| face.iter().map(|&it| numbers[it])).collect();
        let wires = Vec::from_iter(self.wires.iter().map(|wire| wire.map(|it| numbers[it])));
        let mut structure = Structure::new(Topology::new(kept.len(), faces, &wires)?);
        structure.face_surfaces = self.face_surfaces.into();
        structure.face_parts = self.face_parts.into();
        let mut mesh = Mesh::of(structure, kept.iter().map(|&it| self.positions[it]).collect())?;
        mesh.uvs = self.uvs.map(|it| it.finish(corners, Vec2::ZERO).map(Column::from));
        mesh.colors = self.colors.map(|it| it.finish(corners, Vec4::ONE).map(Column::from));
        mesh.skin = self.weights.finish(count, Weights::default()).map(|weights| Skin {
            skeleton: Arc::new(self.skeleton),
            weights: kept.iter().map(|&it| weights[it]).collect(),
        });
        if mesh.topology().face_count() > 0 {
            let surface = |name| Surface { name, ..Surface::default() };
            mesh.surfaces = self.surfaces.into_iter().map(surface).collect();
            mesh.parts = self.parts.into();
        }
        Ok(mesh)
    }
}

/// Takes out of a face the corners that stay at a vertex, or go to one and straight back.
pub fn without_repeats<T: Copy>(corners: &mut [T], vertex: impl Fn(T) -> u32) -> &[T] {
    let is_same = |a: T, b: T| vertex(a) == vertex(b);
    let mut end = 0;
    for at in 0..corners.len() {
        if end >= 2 && is_same(corners[end - 2], corners[at]) {
            end -= 1;
        } else if end == 0 || !is_same(corners[end - 1], corners[at]) {
            corners[end] = corners[at];
            end += 1;
        }
    }
    // The same can happen where the last corner leads to the first.
    let mut rest = &corners[..end];
    loop {
        rest = match *rest {
            [first, _, .., last] if is_same(first, last) => &rest[..rest.len() - 1],
            [first, .., before, _] if is_same(first, before) => &rest[..rest.len() - 2],
            [_, second, .., last] if is_same(second, last) => &rest[2..],
            _ => return rest,
        };
    }
}

/// Names of which no two are the same.
#[derive(Default)]
pub struct Names {
    given: FxHashSet<Text>,
    counts: FxHashMap<String, usize>,
}

impl Names {
    /// `wanted`, or that with a number.
    pub fn add(&mut self, wanted: &str) -> Text {
        let (count, mut name) = (self.counts.entry(wanted.into()).or_insert(1), Text::from(wanted));
        while !self.given.insert(name.clone()) {
            *count += 1;
            name = format!("{wanted} {count}").into();
        }
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cleaned_face_never_stays_or_turns_back() {
        assert_eq!(without_repeats(&mut [1, 1, 2, 5, 2, 3, 1], |it| it), [1, 2, 3]);
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..5000 {
            let mut face = Vec::from_iter((0..random.usize(..10)).map(|_| random.u32(..4)));
            let face = without_repeats(&mut face, |it| it);
            let differs = |at: usize, step| face[at] != face[(at + step) % face.len()];
            assert!(face.len() < 3 || (0..face.len()).all(|at| differs(at, 1) && differs(at, 2)));
        }
    }
}
