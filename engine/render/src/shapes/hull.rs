//! Triangles with their neighbours. They are joined by where their corners are, so a mesh that was
//! split along its seams is whole again, and any soup of faces will do.

use std::collections::HashMap;

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{FaceId, Mesh};

use super::listing::{Knot, Knots, NONE};

/// Corner `n` of triangle `t` is `3 * t + n`, and so is the side that leads from it to the next.
pub(super) struct Hull {
    /// For each corner.
    pub knots: Vec<Knot>,
    /// For each triangle.
    pub faces: Vec<FaceId>,
    /// For each side, the one that runs against it, or [`NONE`].
    pub opposites: Vec<u32>,
    /// 1 if it is closed, -1 if it is also inside out, and 0 if it is open.
    pub closure: f32,
}

/// The corner after one in its triangle.
pub(super) fn next(corner: usize) -> usize {
    corner / 3 * 3 + (corner + 1) % 3
}

impl Hull {
    /// Of the faces that it `takes`. If it `may_tear`, corners are one only where a height map
    /// moves them alike.
    pub fn of(
        mesh: &Mesh,
        (takes, may_tear): (impl Fn(FaceId) -> bool, bool),
        context: &Context,
    ) -> Result<Self, Failure> {
        let (all, mut known) = (Knots::of(mesh, context)?, HashMap::new());
        let (mut knots, mut faces, mut places) = (Vec::new(), Vec::new(), Vec::new());
        let has_faces = mesh.topology().face_count() > 0;
        let triangles = if has_faces { mesh.triangulation(context)? } else { Vec::new() };
        for some in triangles.chunks(4096) {
            context.check()?;
            for corners in some.iter().filter(|it| takes(mesh.topology().face(it[0]))) {
                let three = corners.map(|it| all.of_corner(it));
                let [a, b, c] = three.map(|Knot { position, normal, uv, .. }| {
                    let moves = if may_tear { [normal, uv.extend(0.0)] } else { [Vec3::ZERO; 2] };
                    // Adding 0 makes one number of 0 and -0.
                    let bits = [position, moves[0], moves[1]]
                        .map(|it| (it + 0.0).to_array().map(f32::to_bits));
                    let count = known.len() as u32;
                    *known.entry(bits).or_insert(count)
                });
                if a != b && b != c && c != a {
                    knots.extend(three);
                    places.extend([a, b, c]);
                    faces.push(mesh.topology().face(corners[0]));
                }
            }
        }
        let opposites = opposites(&places);
        context.check()?;
        let cone = |it: &[Knot]| {
            let [a, b, c] = [0, 1, 2].map(|at| (it[at].position - knots[0].position).as_dvec3());
            a.dot(b.cross(c))
        };
        let volume: f64 = knots.chunks(3).map(cone).sum();
        let closure = if opposites.contains(&NONE) { 0.0 } else { volume.signum() as f32 };
        let mut hull = Self { knots, faces, opposites, closure };
        hull.find_outward(&places, known.len());
        Ok(hull)
    }

    /// Along the normals that meet at a place, or at a rim along the faces and away from them.
    fn find_outward(&mut self, places: &[u32], count: usize) {
        let mut sums = vec![[Vec3::ZERO; 2]; count];
        for corner in 0..places.len() {
            let [here, after, before] =
                [corner, next(corner), next(next(corner))].map(|it| self.knots[it].position);
            let [along, back] = [after, before].map(|it| (it - here).normalize_or_zero());
            let normal = along.cross(back).normalize_or_zero();
            let angle = along.dot(back).clamp(-1.0, 1.0).acos();
            sums[places[corner] as usize][0] += normal * angle;
            if self.opposites[corner] == NONE {
                for end in [corner, next(corner)] {
                    sums[places[end] as usize][1] += along.cross(normal);
                }
            }
        }
        let side = if self.closure < 0.0 { -1.0 } else { 1.0 };
        for (knot, &place) in self.knots.iter_mut().zip(places) {
            let [normal, off_the_rim] = sums[place as usize];
            knot.outward = off_the_rim.try_normalize().unwrap_or(side * normal.normalize_or_zero());
        }
    }
}

/// Where more than two sides lie on one edge, any pairs will do.
fn opposites(places: &[u32]) -> Vec<u32> {
    let side = |at: usize| {
        let (from, to) = (places[at], places[next(at)]);
        ([from.min(to), from.max(to)], from < to, at as u32)
    };
    let mut sides = Vec::from_iter((0..places.len()).map(side));
    sides.sort_unstable();
    let mut opposites = vec![NONE; places.len()];
    for edge in sides.chunk_by(|a, b| a.0 == b.0) {
        let (falling, rising) = edge.split_at(edge.partition_point(|it| !it.1));
        for (&(.., a), &(.., b)) in falling.iter().zip(rising) {
            (opposites[a as usize], opposites[b as usize]) = (b, a);
        }
    }
    opposites
}
