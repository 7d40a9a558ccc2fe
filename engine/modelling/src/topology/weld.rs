//! Joins vertices that are near each other.

use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::glam::{I64Vec3, Vec3};
use werkbank_mesh::{Column, Element, Mesh, VertexId};

use super::cycles::cycles;
use super::fusing::Fusion;

/// The distance that counts as none. With it, the cells of the widest mesh can still be numbered.
const LEAST_DISTANCE: f64 = 1e-9;

operator! {
    /// Joins vertices that are near each other. Faces that collapse go, and so do the walls
    /// between solids that touch.
    Weld = "mesh.weld", (source: Mesh) -> Mesh {
        /// How far a vertex may move to join an earlier one.
        distance: f32 = 0.001, limit 0.0..=1000.0, slider 0.0..=0.2, unit Metres;
        /// The vertices that may be joined.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Weld {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (topology, positions) = (source.topology(), source.positions());
        let chosen = source.structure.matching(Element::Vertices, self.on);
        let reach = f64::from(self.distance).max(LEAST_DISTANCE);
        // Only targets are listed, and they keep their distance, so a cell holds few.
        let mut lasts = FxHashMap::<I64Vec3, VertexId>::default();
        let (mut earlier, mut targets) =
            (vec![None; chosen.len()], Vec::from_iter(topology.vertices()));
        for vertex in topology.vertices().filter(|&vertex| chosen[vertex]) {
            context.check()?;
            let position = positions[vertex].as_dvec3();
            let place = position / (2.0 * reach);
            let first = (place - 0.5).floor().as_i64vec3();
            let cells = (0..8).map(|at| first + I64Vec3::new(at & 1, at >> 1 & 1, at >> 2));
            let listed = |cell| std::iter::successors(lasts.get(&cell).copied(), |&it| earlier[it]);
            let near =
                cells.flat_map(listed).map(|it| (positions[it].as_dvec3().distance(position), it));
            match near.filter(|it| it.0 <= reach).min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, target)) => targets[vertex] = target,
                None => earlier[vertex] = lasts.insert(place.floor().as_i64vec3(), vertex),
            }
        }
        keep_rings_open(&source, &mut targets);
        if targets.iter().copied().eq(topology.vertices()) {
            return Ok(source);
        }
        let is_dropped = Column::filled(false, topology.face_count());
        let fusion = Fusion { targets: targets.into(), is_dropped, meets_halfway: false };
        Ok(fusion.apply(&source, context)?.0)
    }

    fn summary(&self) -> String {
        format!("{} m", self.distance)
    }
}

/// Leaves vertices apart that would close a face around a hole. It would fall into a face that
/// covers the hole, and one that fills it from behind.
fn keep_rings_open(mesh: &Mesh, targets: &mut [VertexId]) {
    let (topology, positions) = (mesh.topology(), mesh.positions());
    for face in topology.faces() {
        let vertices = topology.face_vertices(face);
        if vertices.len() < 6 || vertices.iter().all(|&it| targets[it] == it) {
            continue;
        }
        let sides = vertices.iter().zip(vertices.iter().cycle().skip(1));
        let steps = Vec::from_iter(sides.map(|(&from, &to)| [targets[from], targets[to]]));
        let area = mesh.face_area(face);
        let is_hole = |ring: &Vec<usize>| {
            let spokes = |&at: &usize| steps[at].map(|it| positions[it] - positions[vertices[0]]);
            let twice: Vec3 = ring.iter().map(spokes).map(|[a, b]| a.cross(b)).sum();
            twice.dot(area) < -1e-3 * area.length_squared()
        };
        if cycles(&steps).iter().any(is_hole) {
            let mut visits = FxHashMap::<VertexId, u32>::default();
            for &[from, _] in steps.iter().filter(|[from, to]| from != to) {
                *visits.entry(from).or_default() += 1;
            }
            for (&vertex, [target, _]) in vertices.iter().zip(&steps) {
                if visits.get(target).is_some_and(|&it| it > 1) {
                    targets[vertex] = vertex;
                }
            }
        }
    }
}
