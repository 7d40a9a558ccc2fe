//! Faces that hang together, with numbers of their own for faces and corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use werkbank_mesh::glam::DVec3;
use werkbank_mesh::{CornerId, FaceId, Groups, Handle, Unions};

use super::surface::Surface;

/// For each corner of a chart, the corner that its edge is glued to.
pub(super) type Glue = [Option<u32>];

pub(super) struct Chart<'a> {
    pub surface: &'a Surface<'a>,
    pub faces: &'a [FaceId],
    /// The mesh's corners, face by face.
    pub corners: Groups<CornerId>,
    corner_faces: Vec<u32>,
    pub glue: Vec<Option<u32>>,
}

/// How a walk over a chart came to a face.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub face: usize,
    /// The corner of an earlier face whose edge it crossed. A face that it started at has none.
    pub from: Option<usize>,
}

impl<'a> Chart<'a> {
    /// `places` has, for each face of the mesh, its chart and its number in that.
    pub fn new(surface: &'a Surface, faces: &'a [FaceId], places: &[[u32; 2]]) -> Self {
        let topology = surface.mesh.topology();
        let corners = Groups::from_iter(faces.iter().map(|&face| topology.corners(face)));
        let corner_faces =
            corners.iter().zip(0..).flat_map(|(all, at)| all.iter().map(move |_| at));
        let glue = corners.items().iter().map(|&corner| {
            let other = surface.across[corner]?;
            let face = topology.face(other);
            let ([chart, at], offset) = (places[face], topology.corner_range(face).start);
            let own = || (corners.range(at as usize).start + other.index() - offset) as u32;
            (chart == places[faces[0]][0]).then(own)
        });
        Self { surface, faces, corner_faces: corner_faces.collect(), glue: glue.collect(), corners }
    }

    pub fn face(&self, corner: usize) -> usize {
        self.corner_faces[corner] as usize
    }

    pub fn next(&self, corner: usize) -> usize {
        let Range { start, end } = self.corners.range(self.face(corner));
        if corner + 1 == end { start } else { corner + 1 }
    }

    pub fn position(&self, corner: usize) -> DVec3 {
        self.surface.position(self.corners.items()[corner])
    }

    /// The direction that a face looks in, as long as its area.
    pub fn area(&self, face: usize) -> DVec3 {
        self.surface.areas[self.faces[face]]
    }

    pub fn center(&self, face: usize) -> DVec3 {
        self.surface.centers[self.faces[face]]
    }

    /// Each two corners that are glued, once.
    pub fn joints<'g>(glue: &'g Glue) -> impl Iterator<Item = [usize; 2]> + use<'g> {
        let pairs = glue.iter().enumerate().filter_map(|(at, it)| Some([at, (*it)? as usize]));
        pairs.filter(|[a, b]| a < b)
    }

    /// The corners of the triangles that it is drawn as.
    pub fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        self.faces.iter().enumerate().flat_map(|(at, &face)| {
            let (start, first) = (self.corners.range(at).start, self.corners.get(at)[0].index());
            let triangles = self.surface.triangles(face).iter();
            triangles.map(move |corners| corners.map(|it| start + it.index() - first))
        })
    }

    /// The point in the plane that each corner belongs to, and how many there are.
    pub fn points(&self, glue: &Glue) -> (Vec<u32>, usize) {
        let mut points = Unions::new(glue.len());
        for [a, b] in Self::joints(glue) {
            points.join(a, self.next(b));
            points.join(b, self.next(a));
        }
        points.numbered()
    }

    /// Every face, the nearest to `starts` first.
    pub fn walk(&self, starts: impl Iterator<Item = usize>) -> Vec<Step> {
        self.walk_by(starts, |from, to| self.center(from).distance(self.center(to)))
    }

    /// The same, where `way` tells how far a face is from its neighbour.
    pub fn walk_by(
        &self,
        starts: impl Iterator<Item = usize>,
        way: impl Fn(usize, usize) -> f64,
    ) -> Vec<Step> {
        // Distances are not negative, so their bits are in their order.
        let mut front = BinaryHeap::from_iter(starts.map(|face| Reverse((0, face, None))));
        let (mut is_reached, mut steps) = (vec![false; self.faces.len()], Vec::new());
        while let Some(Reverse((distance, face, from))) = front.pop() {
            if std::mem::replace(&mut is_reached[face], true) {
                continue;
            }
            steps.push(Step { face, from });
            for corner in self.corners.range(face) {
                let other = self.glue[corner].map(|it| self.face(it as usize));
                if let Some(other) = other.filter(|&it| !is_reached[it]) {
                    let distance = (f64::from_bits(distance) + way(face, other)).to_bits();
                    front.push(Reverse((distance, other, Some(corner))));
                }
            }
        }
        steps
    }

    /// A walk from the face that lies farthest from the rim.
    pub fn walk_from_middle(&self) -> Vec<Step> {
        let rim = (0..self.glue.len()).filter(|&corner| self.glue[corner].is_none());
        let middle = self.walk(rim.map(|corner| self.face(corner))).last().map_or(0, |it| it.face);
        self.walk([middle].into_iter())
    }

    /// The glue that leaves a disc of a tube, a ring or a handle: it is cut where `walk` meets
    /// itself. None if there is nothing to cut.
    pub fn opened(&self, walk: &[Step]) -> Option<Vec<Option<u32>>> {
        let mut is_cut = Vec::from_iter(self.glue.iter().map(|_| true));
        for corner in walk.iter().filter_map(|step| step.from) {
            (is_cut[corner], is_cut[self.glue[corner]? as usize]) = (false, false);
        }
        // For each point: how many cuts and rims end there, and the xor of their corners.
        let (points, count) = self.points(&self.glue);
        let ends = |corner: usize| [corner, self.next(corner)].map(|it| points[it] as usize);
        let mut cuts = vec![(0_u32, 0); count];
        for corner in (0..is_cut.len()).filter(|&it| is_cut[it]) {
            // A rim counts twice, so that it is never closed.
            let Some(times) =
                self.glue[corner].map_or(Some(2), |it| (corner < it as usize).then_some(1))
            else {
                continue;
            };
            for end in ends(corner) {
                cuts[end] = (cuts[end].0 + times, cuts[end].1 ^ corner);
            }
        }
        // Cuts that lead nowhere are closed again, from their tips.
        let mut tips = Vec::from_iter(0..count);
        while let Some(tip) = tips.pop() {
            let (1, corner) = cuts[tip] else { continue };
            (is_cut[corner], is_cut[self.glue[corner]? as usize]) = (false, false);
            for end in ends(corner) {
                cuts[end] = (cuts[end].0 - 1, cuts[end].1 ^ corner);
                tips.push(end);
            }
        }
        let glue = self.glue.iter().zip(is_cut).map(|(glue, is_cut)| glue.filter(|_| !is_cut));
        Some(Vec::from_iter(glue)).filter(|glue| *glue != self.glue)
    }
}
