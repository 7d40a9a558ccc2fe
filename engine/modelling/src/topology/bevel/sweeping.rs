//! Takes along the vertices that a bevel passes over.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{CornerId, FaceId, Topology, VertexId};

use super::layout::Layout;
use super::room::Room;

/// A face with more corners is left as it is, so that the time stays linear.
const MOST_CORNERS: usize = 16;

/// How far from a border a vertex can be and still be taken to it, in the border's own moves.
const REACH: f32 = 3.0;

/// How many faces an anchor is followed over at most.
const MOST_CROSSED: usize = 32;

impl Room<'_> {
    /// Drops an offset that sets out in the face of a corner onto the smooth surface that it is over.
    pub fn on_surface(&self, corner: CornerId, origin: Vec3, offset: Vec3) -> Vec3 {
        let (survey, old) = (self.survey, self.survey.mesh.topology());
        let (mut entry, margin) = (None, 1e-3 * offset.length());
        let from = |corner: CornerId| origin - survey.position(corner) + offset;
        for _ in 0..MOST_CROSSED {
            let sides = old.corners(old.face(entry.unwrap_or(corner)));
            if sides.len() > MOST_CORNERS {
                break;
            }
            let open = sides.filter(|&it| Some(it) != entry && self.is_smooth[old.edge(it)]);
            let depths = open.map(|side| (from(side).dot(survey.inward(side)), side));
            let exit = depths.filter(|it| it.0 < -margin).min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, side)) = exit else { break };
            entry = old.opposite(side);
        }
        entry.map_or(offset, |it| offset - survey.normal(it) * survey.normal(it).dot(from(it)))
    }

    /// The vertices of runs that lie within the patch at their end, each with the point of its run
    /// at which that patch ends.
    pub fn under_patches(&self, layout: &Layout, offsets: &[Vec3]) -> FxHashMap<VertexId, Vec3> {
        let (survey, old) = (self.survey, self.survey.mesh.topology());
        let mut passed = FxHashMap::default();
        for gaps in layout.gaps.iter().filter(|it| it.len() > 2) {
            for (gap, next) in gaps.iter().zip(gaps.iter().cycle().skip(1)) {
                let Some(side) = gap.strip else { continue };
                let middle = offsets[gap.anchor].midpoint(offsets[next.anchor]);
                let (start, along) = (survey.position(side), survey.along(side));
                let end = start + along * along.dot(middle);
                let (mut edge, mut vertex) = (old.edge(side), old.vertex(old.next(side)));
                while along.dot(end - survey.mesh.positions()[vertex]) > 0.0 {
                    let others = old.vertex_edges(vertex).iter().filter(|&&it| it != edge);
                    let mut onward = others.filter(|&&it| self.is_taken[it]);
                    let (Some(&following), None) = (onward.next(), onward.next()) else { break };
                    let beyond = old.other_end(following, vertex);
                    let [here, there] = [vertex, beyond].map(|it| survey.mesh.positions()[it]);
                    let is_straight = along.dot((there - here).normalize_or_zero()) > 0.7;
                    if !is_straight || passed.insert(vertex, end).is_some() {
                        break;
                    }
                    (edge, vertex) = (following, beyond);
                }
            }
        }
        passed
    }

    /// Moves the vertices that turn an old face over to the nearest anchor. `offsets` are those of
    /// the anchors, which are the first of the `positions` of the `new` topology.
    pub fn sweep(&self, new: &Topology, offsets: &[Vec3], positions: &mut [Vec3]) {
        let (survey, old) = (self.survey, self.survey.mesh.topology());
        let is_free = |corner: CornerId| {
            self.anchors.of_corners[corner].is_none()
                && old.vertex_edges(old.vertex(corner)).iter().all(|&it| self.is_smooth[it])
        };
        let mut waiting =
            VecDeque::from_iter(self.stars.corners.items().iter().map(|&it| old.face(it)));
        if waiting.len() == old.corner_count() {
            return;
        }
        // The anchor that each old vertex has been taken to.
        let mut taken_to = vec![None; old.vertex_count()];
        while let Some(face) = waiting.pop_front() {
            let corners = old.corners(face);
            if corners.len() > MOST_CORNERS || !self.is_turned(face, new, positions) {
                continue;
            }
            let anchors = corners.clone().flat_map(|it| {
                let own = self.anchors.of_corners[it].into_iter().flatten();
                own.chain(taken_to[old.vertex(it)])
            });
            let free = corners.filter(|&it| taken_to[old.vertex(it)].is_none() && is_free(it));
            let pairs = free.flat_map(|corner| anchors.clone().map(move |it: u32| (corner, it)));
            let near = pairs.filter_map(|(corner, anchor)| {
                let (to, offset) = (positions[anchor as usize], offsets[anchor as usize]);
                let way = to - survey.position(corner);
                // The vertex that lies furthest behind the border goes first.
                let ahead = way.length() - way.dot(offset.normalize_or_zero());
                (way.length() <= REACH * offset.length()).then_some((ahead, corner, anchor))
            });
            let Some((_, corner, anchor)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) else {
                continue;
            };
            let is_there = |it: &&VertexId| {
                it.0 as usize >= offsets.len() && positions[**it] == survey.position(corner)
            };
            let Some(&vertex) = new.face_vertices(face).iter().find(is_there) else { continue };
            (positions[vertex], taken_to[old.vertex(corner)]) =
                (positions[anchor as usize], Some(anchor));
            waiting.extend(old.vertex_corners(old.vertex(corner)).iter().map(|&it| old.face(it)));
        }
    }

    /// Whether an old face now looks the other way, as a whole or where its sides cross.
    fn is_turned(&self, face: FaceId, new: &Topology, positions: &[Vec3]) -> bool {
        let (vertices, normal) = (new.face_vertices(face), self.survey.normals[face]);
        let points = Vec::from_iter(vertices.iter().map(|&it| positions[it]));
        let mut is_turned = false;
        werkbank_mesh::triangulate(&points, |corners| {
            let [a, b, c] = corners.map(|it| points[it]);
            let area = (b - a).cross(c - a);
            is_turned |= area.dot(normal) < 0.5 * area.length();
        });
        is_turned
    }
}
