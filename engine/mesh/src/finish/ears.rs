//! Cuts polygons into triangles, concave ones too.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use glam::{DVec2, DVec3, Vec3};
use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

use crate::{CornerId, FaceId, Handle, Mesh};

const FACES_AT_ONCE: usize = 8192;

impl Mesh {
    /// The corners of triangles that cover the faces, face by face. Each has two fewer than corners.
    pub fn triangulation(&self, context: &Context) -> Result<Vec<[CornerId; 3]>, Failure> {
        let (topology, count) = (self.topology(), self.topology().face_count());
        let shares = (0..count).into_par_iter().step_by(FACES_AT_ONCE).map(|start| {
            let (mut triangles, mut points) = (Vec::with_capacity(2 * FACES_AT_ONCE), Vec::new());
            for face in (start..count.min(start + FACES_AT_ONCE)).map(FaceId::at) {
                points.clear();
                points.extend(topology.face_vertices(face).iter().map(|&it| self.positions[it]));
                let first = topology.corner_range(face).start;
                triangulate(&points, |it| triangles.push(it.map(|at| CornerId::at(first + at))));
            }
            context.check().map(|()| triangles)
        });
        Ok(shares.collect::<Result<Vec<_>, _>>()?.concat())
    }
}

/// Calls `emit` with the positions in `polygon` of each triangle's corners. There are always two
/// fewer triangles than corners, and every side is used once, whatever the shape.
pub fn triangulate(polygon: &[Vec3], mut emit: impl FnMut([usize; 3])) {
    match *polygon {
        [_, _, _] => emit([0, 1, 2]),
        [a, b, c, d] => {
            // How far the two triangles of a diagonal look the same way.
            let agreement = |a: Vec3, b: Vec3, c: Vec3, d: Vec3| {
                (b - a).cross(c - a).as_dvec3().dot((c - a).cross(d - a).as_dvec3())
            };
            // The first diagonal is preferred by a wide margin, so that small moves flip nothing.
            let is_first = 8.0 * agreement(a, b, c, d) >= agreement(b, c, d, a).max(0.0);
            let halves = if is_first { [[0, 1, 2], [0, 2, 3]] } else { [[1, 2, 3], [1, 3, 0]] };
            halves.into_iter().for_each(emit);
        }
        _ => Outline::of(polygon).clip(emit),
    }
}

/// What is left of a polygon, laid flat and running anticlockwise.
struct Outline {
    points: Vec<DVec2>,
    before: Vec<usize>,
    after: Vec<usize>,
    is_clipped: Vec<bool>,
    /// The corners that can lie in an ear, sorted along each axis. Without loops, no convex one can.
    dents: [Vec<usize>; 2],
}

impl Outline {
    fn of(polygon: &[Vec3]) -> Self {
        let count = polygon.len();
        let spoke = |at: usize| polygon[at].as_dvec3() - polygon[0].as_dvec3();
        let normal: DVec3 = (2..count).map(|at| spoke(at - 1).cross(spoke(at))).sum();
        let axis = normal.abs().max_position();
        let flat =
            |it: DVec3| DVec2::new(it[(axis + 1) % 3] * normal[axis].signum(), it[(axis + 2) % 3]);
        let mut outline = Self {
            points: (0..count).map(|at| flat(spoke(at))).collect(),
            before: (0..count).map(|at| (at + count - 1) % count).collect(),
            after: (0..count).map(|at| (at + 1) % count).collect(),
            is_clipped: vec![false; count],
            dents: Default::default(),
        };
        let is_looped = outline.turns() != 1;
        outline.dents = [0, 1].map(|axis| {
            let mut dents =
                Vec::from_iter((0..count).filter(|&at| is_looped || !outline.is_convex(at)));
            dents.sort_by(|&a, &b| outline.points[a][axis].total_cmp(&outline.points[b][axis]));
            dents
        });
        outline
    }

    /// How often its sides turn full circle. That is once, unless it has loops.
    fn turns(&self) -> i32 {
        let sides = self.points.iter().zip(&self.after).map(|(&from, &to)| self.points[to] - from);
        let sides = sides.filter(|&it| it != DVec2::ZERO);
        let passes = sides.clone().zip(sides.cycle().skip(1)).map(|(from, to)| {
            let way = i32::from(from.y < 0.0) - i32::from(to.y < 0.0);
            if f64::from(way) * from.perp_dot(to) > 0.0 { way } else { 0 }
        });
        passes.sum()
    }

    fn triangle(&self, at: usize) -> [usize; 3] {
        [self.before[at], at, self.after[at]]
    }

    /// A corner that is straight but for rounding would make a triangle without a normal.
    fn is_convex(&self, at: usize) -> bool {
        let [a, b, c] = self.triangle(at).map(|it| self.points[it]);
        (b - a).perp_dot(c - b) > 1e-6 * (b - a).length() * (c - b).length()
    }

    /// Whether a corner lies where a neighbour does, or makes a loop with the next one. The
    /// polygon is better off without it.
    fn is_needless(&self, at: usize) -> bool {
        let [a, b, c] = self.triangle(at).map(|it| self.points[it]);
        let d = self.points[self.after[self.after[at]]];
        let parts = |[from, to]: [DVec2; 2], [p, q]: [DVec2; 2]| {
            (to - from).perp_dot(p - from) * (to - from).perp_dot(q - from) < 0.0
        };
        a == b || b == c || (parts([a, b], [c, d]) && parts([c, d], [a, b]))
    }

    /// Sorts as the area of a corner's triangle does, whichever way that runs.
    fn size(&self, at: usize) -> u64 {
        let [a, b, c] = self.triangle(at).map(|it| self.points[it]);
        (b - a).perp_dot(c - b).abs().to_bits()
    }

    /// A corner that lies within the triangle of another.
    fn intruder(&self, at: usize) -> Option<usize> {
        let corners @ [a, b, c] = self.triangle(at).map(|it| self.points[it]);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let [across, down] = [0, 1].map(|axis| {
            let (dents, along) = (&self.dents[axis], |it: &usize| self.points[*it][axis]);
            let start = dents.partition_point(|it| along(it) < low[axis]);
            &dents[start..dents.partition_point(|it| along(it) <= high[axis]).max(start)]
        });
        let fewer = if across.len() < down.len() { across } else { down };
        fewer.iter().copied().filter(|&it| !self.is_clipped[it]).find(|&it| {
            let point = self.points[it];
            let is_left = |from: DVec2, to: DVec2| {
                (to - from).perp_dot(point - from) >= -1e-7 * (to - from).length_squared()
            };
            is_left(a, b) && is_left(b, c) && is_left(c, a) && !corners.contains(&point)
        })
    }

    fn clip(mut self, mut emit: impl FnMut([usize; 3])) {
        let (mut left, mut at) = (self.points.len(), 0);
        // Clipping an ear changes only its neighbours, so only they are looked at again.
        let needless = (0..left).filter(|&it| self.is_needless(it));
        let mut waiting = VecDeque::from_iter(needless.chain(0..left).map(|it| (it, 0)));
        let (mut changes, mut blocked) = (vec![0_u32; left], vec![Vec::new(); left]);
        let mut refused = BinaryHeap::new();
        while left > 3 {
            // A polygon that crosses itself or has no area runs out of ears. Its smallest corner goes
            // then, so that a small fault stays small.
            let is_forced = waiting.is_empty();
            let smallest = || refused.pop().map(|Reverse((_, it))| it);
            let (corner, seen) = waiting.pop_front().or_else(smallest).unwrap_or((at, changes[at]));
            if seen != changes[corner] || self.is_clipped[corner] {
                continue;
            }
            if !is_forced && !self.is_needless(corner) {
                let is_convex = self.is_convex(corner);
                let intruder = is_convex.then(|| self.intruder(corner)).flatten();
                if !is_convex || intruder.is_some() {
                    intruder.into_iter().for_each(|it| blocked[it].push((corner, seen)));
                    refused.push(Reverse((self.size(corner), (corner, seen))));
                    continue;
                }
            }
            let triangle @ [before, _, after] = self.triangle(corner);
            emit(triangle);
            (self.after[before], self.before[after], self.is_clipped[corner]) =
                (after, before, true);
            for neighbour in [before, after] {
                changes[neighbour] += 1;
                waiting.push_back((neighbour, changes[neighbour]));
            }
            // Any other corner may have been in the way of ears.
            if is_forced {
                waiting.append(&mut std::mem::take(&mut blocked[corner]).into());
            }
            (left, at) = (left - 1, self.after[after]);
        }
        emit(self.triangle(at));
    }
}
