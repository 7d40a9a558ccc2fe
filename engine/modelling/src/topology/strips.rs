//! The extrusion of rims and wires.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{
    CornerId, EdgeId, EdgeKind, Element, Handle, Mesh, Polygons, Rebuild, Recording, Structure,
    Topology, Unions, VertexId, check_size,
};

use super::Extrude;
use super::bends::shade_by_bend;
use super::new_faces::mark_faces;

/// How many times the distance a sharp corner goes out at most.
const LONGEST_MITRE: f32 = 4.0;

/// An edge that a strip grows from.
struct Foot {
    edge: EdgeId,
    /// In the order in which the first new face has them.
    ends: [VertexId; 2],
    /// Of the face that it is the rim of, at those ends.
    corners: Option<[CornerId; 2]>,
}

/// Wires that hang together all run one way.
fn feet(topology: &Topology, mut is_left: Vec<bool>) -> Vec<Foot> {
    let mut feet = Vec::new();
    for edge in topology.edges() {
        if let (true, EdgeKind::Rim(corner)) = (is_left[edge], topology.edge_kind(edge)) {
            let corners = [topology.next(corner), corner];
            let ends = corners.map(|it| topology.vertex(it));
            feet.push(Foot { edge, ends, corners: Some(corners) });
        }
        let mut waiting = vec![(edge, topology.ends(edge))];
        while let Some((edge, ends)) = waiting.pop() {
            if topology.is_wire(edge) && std::mem::take(&mut is_left[edge]) {
                feet.push(Foot { edge, ends, corners: None });
                let beyond = |end| {
                    let edges = topology.vertex_edges(end).iter().filter(|&&it| is_left[it]);
                    edges.take(2).map(move |&it| (it, topology.other_end(it, end)))
                };
                waiting.extend(beyond(ends[0]).map(|(it, far)| (it, [far, ends[0]])));
                waiting.extend(beyond(ends[1]).map(|(it, far)| (it, [ends[1], far])));
            }
        }
    }
    feet
}

impl Extrude {
    /// Pulls a strip of faces out of each matching rim and wire, and selects where the strips end.
    pub(super) fn pull_strips(&self, source: &Mesh, context: &Context) -> Result<Mesh, Failure> {
        let feet = feet(source.topology(), source.structure.matching(Element::Edges, self.on));
        if feet.is_empty() {
            let cause = format!("Extrude takes faces, rims and wires, and `{}` has none", self.on);
            return Err(Failure::parameter("on", cause));
        }
        let for_faces = [("inset", self.inset), ("twist", self.twist), ("bend", self.bend)];
        if let Some((name, _)) = for_faces.into_iter().find(|it| it.1 != 0.0) {
            let cause = format!("`{name}` works on faces, and `{}` has only edges", self.on);
            return Err(Failure::parameter(name, cause));
        }
        let (topology, added) = (source.topology(), feet.len() as u64 * self.steps as u64);
        check_size(
            topology.face_count() as u64 + added,
            topology.corner_count() as u64 + 4 * added,
        )?;
        let mut roots = Vec::from_iter(feet.iter().flat_map(|foot| foot.ends));
        roots.sort_unstable();
        roots.dedup();
        let slots = Vec::from_iter(
            feet.iter().map(|foot| foot.ends.map(|end| roots.partition_point(|&it| it < end))),
        );

        // Every new face needs an old one for its values, and a wire has none.
        let mut whole = source.clone();
        if feet.iter().any(|foot| foot.corners.is_none()) {
            let mut blank = Mesh::new(Polygons::of([[0, 1, 2]]), Vec3::AXES.into())?;
            blank.uvs[0] = (topology.face_count() == 0).then(|| vec![Vec2::ZERO; 3].into());
            whole = Mesh::join(&[whole, blank], context)?;
        }
        let settings = ("strips", &source.structure, self.on, self.steps);
        let record = |old: &Structure| self.record_strips(old, topology, &feet, &roots, &slots);
        let recording = whole.record((settings, self.mark_sides), context, record)?;
        let positions = self.rows(source, &feet, &roots, &slots);
        let mut mesh = recording.replay_at(&whole, positions, context)?;
        self.lay_strips(&mut mesh, &feet, topology.corner_count());
        let firsts = (topology.corner_count()..).step_by(4 * self.steps as usize).take(feet.len());
        let joint = Vec::from_iter(firsts.map(|it| mesh.topology().edge(CornerId::at(it))));
        shade_by_bend(&mut mesh, &joint);
        Ok(mesh)
    }

    /// `old` is the `own` topology, with a blank face behind it if there are wires.
    fn record_strips(
        &self,
        old: &Structure,
        own: &Topology,
        feet: &[Foot],
        roots: &[VertexId],
        slots: &[[usize; 2]],
    ) -> Result<Recording, Failure> {
        let (mut rebuild, steps) = (Rebuild::new(old), self.steps as usize);
        own.vertices().for_each(|vertex| _ = rebuild.kept(vertex));
        own.faces().for_each(|face| _ = rebuild.keep_face(face));
        rebuild.keep_loose();
        (0..steps).flat_map(|_| roots).for_each(|&root| _ = rebuild.copy(root));
        let vertex = |row: usize, slot: usize| match row {
            0 => roots[slot],
            _ => VertexId::at(own.vertex_count() + (row - 1) * roots.len() + slot),
        };
        for (foot, &[a, b]) in feet.iter().zip(slots) {
            let [from, to] = foot.corners.unwrap_or([CornerId::at(own.corner_count()); 2]);
            for row in 0..steps {
                let corners = [(row, a, from), (row, b, to), (row + 1, b, to), (row + 1, a, from)];
                let corners = corners.map(|(row, slot, corner)| (vertex(row, slot), corner));
                rebuild.face(old.topology.face(from), corners);
                rebuild.edge(
                    [a, b].map(|it| vertex(row + 1, it)),
                    (row + 1 == steps).then_some(foot.edge),
                );
            }
        }
        let mut recording = rebuild.finish()?;
        let structure = &mut recording.structure;
        let (topology, last_row) = (structure.topology.clone(), vertex(steps, 0));
        let is_end = |edge| topology.ends(edge).iter().all(|&end| end >= last_row);
        structure.select(Element::Edges, &Vec::from_iter(topology.edges().map(is_end)));
        mark_faces(structure, own.face_count()..topology.face_count(), self.mark_sides);
        Ok(recording)
    }

    /// The old positions, and those of each new row. A rim carries its face on.
    fn rows(
        &self,
        source: &Mesh,
        feet: &[Foot],
        roots: &[VertexId],
        slots: &[[usize; 2]],
    ) -> Vec<Vec3> {
        let mut positions = source.positions().to_vec();
        let (mut sums, mut runs) = (vec![(Vec3::ZERO, 0.0); roots.len()], Unions::new(roots.len()));
        let mut normals = vec![None; source.topology().face_count()];
        for (foot, &[a, b]) in feet.iter().zip(slots) {
            let way = foot.corners.map_or(self.toward.into(), |[corner, _]| {
                let face = source.topology().face(corner);
                let normal =
                    normals[face].get_or_insert_with(|| source.face_area(face).normalize_or_zero());
                normal.cross(positions[foot.ends[1]] - positions[foot.ends[0]])
            });
            for slot in [a, b] {
                sums[slot] = (sums[slot].0 + way.normalize_or_zero(), sums[slot].1 + 1.0);
            }
            runs.join(a, b);
        }
        let moves = Vec::from_iter(sums.into_iter().map(|(sum, count): (Vec3, f32)| {
            let mitre = (count / sum.length()).min(LONGEST_MITRE);
            sum.normalize_or_zero() * mitre * self.distance + Vec3::from(self.translate)
        }));
        let ((runs, count), factor) = (runs.numbered(), Vec3::from(self.stretch) * self.scale);
        let mut row = Vec::from_iter(roots.iter().map(|&root| positions[root]));
        for _ in 0..self.steps {
            let mut middles = vec![(Vec3::ZERO, 0.0); count];
            for ((point, &by), &run) in row.iter_mut().zip(&moves).zip(&runs) {
                *point += by;
                let (sum, count) = &mut middles[run as usize];
                (*sum, *count) = (*sum + *point, *count + 1.0);
            }
            for (point, &run) in row.iter_mut().zip(&runs) {
                let (sum, count): (Vec3, f32) = middles[run as usize];
                *point += (*point - sum / count) * (factor - 1.0);
            }
            positions.extend(&row);
        }
        positions
    }

    /// The texture goes on beyond a rim at the scale that it has there, and else a tile a metre.
    fn lay_strips(&self, mesh: &mut Mesh, feet: &[Foot], first: usize) {
        let (topology, positions) = (mesh.structure.topology.clone(), mesh.positions().clone());
        let place = |corner: usize| positions[topology.vertex(CornerId::at(corner))];
        let steps = self.steps as usize;
        for set in mesh.uvs.iter_mut().flatten() {
            *set = set.edited(|uvs| {
                let mut walked = 0.0;
                for (at, foot) in feet.iter().enumerate() {
                    let start = first + 4 * steps * at;
                    let length = place(start).distance(place(start + 1)).max(1e-6);
                    let given = foot.corners.map(|it| it.map(|corner| uvs[corner]));
                    let plain = [walked, walked + length].map(|u| Vec2::new(u, 1.0));
                    let [mut a, mut b] = given.filter(|[a, b]| a != b).unwrap_or(plain);
                    let outward = -(b - a).perp() / length;
                    for quad in (0..steps).map(|step| start + 4 * step) {
                        let rise =
                            |from, to| outward * place(quad + from).distance(place(quad + to));
                        let (next_a, next_b) = (a + rise(0, 3), b + rise(1, 2));
                        uvs[quad..quad + 4].copy_from_slice(&[a, b, next_b, next_a]);
                        (a, b) = (next_a, next_b);
                    }
                    walked += length;
                }
            });
        }
    }
}
