//! The faces and edges after one step. Their numbers follow from the old ones, without a search.

use std::sync::Arc;

use bytemuck::{NoUninit, Pod};

use super::points::Points;
use super::{EdgeRole, Level, softened};
use crate::program::{Area, Command, Program, Sums};
use crate::{Column, EdgeId, FaceId, Handle, Polygons, Structure, Topology, VertexId};

impl Level<'_> {
    pub(super) fn split(&self, points: &Points) -> Structure {
        let (old, topology) = (self.source, self.new_topology(points));
        let (edges, faces) = (topology.edge_count(), topology.face_count());
        let is_inner = |edge: EdgeId| self.roles[edge] == EdgeRole::Inner;
        let crease = |edge: EdgeId| match self.roles[edge] {
            EdgeRole::Kept => old.creases[edge],
            _ => softened(old.creases[edge]),
        };
        // Smoothing takes away every edge that no crease holds.
        let is_hard = |edge| if is_inner(edge) { crease(edge) > 0.0 } else { old.hard_edges[edge] };
        let vertex_marks = (points.faces.iter().map(|&face| old.face_marks[face]))
            .chain(points.edges.iter().map(|&edge| old.edge_marks[edge]))
            .chain(points.vertices.iter().map(|&vertex| old.vertex_marks[vertex]));
        Structure {
            vertex_marks: vertex_marks.collect(),
            edge_marks: self.per_edge(edges, |it| old.edge_marks[it], |it| old.face_marks[it]),
            creases: match is_zero(&old.creases) {
                true => Column::filled(0.0, edges),
                false => self.per_edge(edges, crease, |_| 0.0),
            },
            hard_edges: match is_zero(&old.creases) && is_zero(&old.hard_edges) {
                true => Column::filled(false, edges),
                false => self.per_edge(edges, is_hard, |_| false),
            },
            face_marks: self.per_face(faces, &old.face_marks),
            face_surfaces: self.per_face(faces, &old.face_surfaces),
            face_parts: self.per_face(faces, &old.face_parts),
            topology: Arc::new(topology),
        }
    }

    /// The halves of the old edges come first, and then the spokes of each face that is split.
    fn new_topology(&self, points: &Points) -> Topology {
        let old = &*self.source.topology;
        let mut ends = Vec::with_capacity(2 * old.edge_count() + old.corner_count());
        let mut first_halves = Vec::with_capacity(old.edge_count());
        for edge in old.edges() {
            first_halves.push(ends.len() as u32);
            let ([a, b], middle) =
                (old.ends(edge).map(|it| points.of_vertices[it]), points.of_edges[edge]);
            match self.roles[edge] {
                EdgeRole::Kept => ends.push([a, b]),
                _ => ends.extend([[a, middle], [middle, b]]),
            }
        }
        let half = |edge: EdgeId, at: VertexId| {
            EdgeId(first_halves[edge] + u32::from(old.ends(edge)[0] != at))
        };

        let mut polygons = Polygons::with_capacity(old.corner_count(), 4 * old.corner_count());
        let (mut corner_edges, mut widened) =
            (Vec::with_capacity(4 * old.corner_count()), Vec::new());
        for face in old.faces() {
            let (vertices, edges) = (old.face_vertices(face), old.face_edges(face));
            if self.is_split[face] {
                let (center, first_spoke) = (points.of_faces[face], ends.len());
                ends.extend(edges.iter().map(|&edge| [center, points.of_edges[edge]]));
                let mut before = edges.len() - 1;
                for (at, (&vertex, &edge)) in vertices.iter().zip(edges).enumerate() {
                    let [ahead, behind] = [edge, edges[before]].map(|it| points.of_edges[it]);
                    polygons.push([points.of_vertices[vertex], ahead, center, behind]);
                    let [inward, outward] = [at, before].map(|it| EdgeId::at(first_spoke + it));
                    corner_edges.extend([
                        half(edge, vertex),
                        inward,
                        outward,
                        half(edges[before], vertex),
                    ]);
                    before = at;
                }
                continue;
            }
            for (&vertex, &edge) in vertices.iter().zip(edges) {
                widened.push(points.of_vertices[vertex]);
                if self.roles[edge] == EdgeRole::Kept {
                    corner_edges.push(EdgeId(first_halves[edge]));
                } else {
                    widened.push(points.of_edges[edge]);
                    corner_edges
                        .extend([half(edge, vertex), half(edge, old.other_end(edge, vertex))]);
                }
            }
            polygons.push(widened.drain(..));
        }
        let vertex_count = points.faces.len() + points.edges.len() + points.vertices.len();
        Topology::with_edges(vertex_count, polygons, corner_edges, ends)
    }

    /// Blends the values of corners within each face, so that seams stay where they are.
    pub(super) fn corner_program(&self) -> Program {
        let (old, mut program) = (&self.source.topology, Program::default());
        let centers = Sums::from_iter(old.faces().map(|face| {
            let share = 1.0 / old.corner_range(face).len() as f32;
            old.corners(face).map(move |corner| (corner.0, share))
        }));
        program
            .scratch(centers.len(), [Command::Load(Area::INPUT, centers.into()), Command::Store]);
        let mut of_corners = Sums::with_capacity(4 * old.corner_count(), 5 * old.corner_count());
        let mut of_centers = Sums::with_capacity(4 * old.corner_count(), old.corner_count());
        let mut add = |corners: &[(u32, f32)], center: Option<FaceId>| {
            of_corners.push(corners.iter().copied());
            of_centers.push(center.map(|face| (face.0, 1.0)));
        };
        for face in old.faces() {
            for corner in old.corners(face) {
                add(&[(corner.0, 1.0)], None);
                if self.roles[old.edge(corner)] != EdgeRole::Kept {
                    add(&[(corner.0, 0.5), (old.next(corner).0, 0.5)], None);
                }
                if self.is_split[face] {
                    add(&[], Some(face));
                    add(&[(old.previous(corner).0, 0.5), (corner.0, 0.5)], None);
                }
            }
        }
        let count = of_corners.len();
        let loads = [(Area::INPUT, of_corners), (Area::Scratch, of_centers)];
        let loads = loads.map(|(area, sums)| Command::Load(area, sums.into()));
        program.output(count, loads.into_iter().chain([Command::Store]));
        program
    }

    fn per_edge<T: Copy>(
        &self,
        count: usize,
        of_edge: impl Fn(EdgeId) -> T,
        of_spokes: impl Fn(FaceId) -> T,
    ) -> Column<T> {
        let (old, mut values) = (&self.source.topology, Vec::with_capacity(count));
        for edge in old.edges() {
            match self.roles[edge] {
                EdgeRole::Kept => values.push(of_edge(edge)),
                _ => values.extend([of_edge(edge); 2]),
            }
        }
        for face in old.faces().filter(|&face| self.is_split[face]) {
            repeat(&mut values, of_spokes(face), old.corner_range(face).len());
        }
        values.into()
    }

    fn per_face<T: Pod>(&self, count: usize, column: &[T]) -> Column<T> {
        if is_zero(column) {
            return bytemuck::zeroed_vec(count).into();
        }
        let (old, mut values) = (&self.source.topology, Vec::with_capacity(count));
        for face in old.faces() {
            let children = if self.is_split[face] { old.corner_range(face).len() } else { 1 };
            repeat(&mut values, column[face], children);
        }
        values.into()
    }
}

/// Most meshes leave most columns at zero, and zeros cost nothing until they are read.
fn is_zero(column: &[impl NoUninit]) -> bool {
    bytemuck::cast_slice::<_, u8>(column).iter().fold(0, |any, byte| any | byte) == 0
}

/// Nearly every face is a quadrilateral, for which a known count is much faster.
#[inline(always)]
fn repeat<T: Copy>(values: &mut Vec<T>, value: T, count: usize) {
    if count == 4 { values.extend([value; 4]) } else { values.resize(values.len() + count, value) }
}
