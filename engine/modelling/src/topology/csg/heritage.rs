//! The parts and bones that the faces of a tool take over from what they cut.

use std::collections::VecDeque;

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Caster, FaceId, Handle, Mesh, Sides, Spot, VertexId, Weights};

/// A result, and which of it comes from the source.
pub(super) struct Traced {
    pub mesh: Mesh,
    /// For each face.
    pub is_of_source: Vec<bool>,
    /// For each vertex that lies on a skinned source.
    pub weights: Vec<Option<Weights>>,
}

impl Traced {
    /// `is_inside` says that the tool's faces lie within the source.
    pub fn inherited(
        mut self,
        [source, tool]: &[Mesh; 2],
        is_inside: bool,
        context: &Context,
    ) -> Result<Mesh, Failure> {
        let takes_parts = source.parts.iter().any(|part| !part.name.is_empty());
        let takes_bones = source.skin.is_some() && tool.skin.is_none();
        let walls = (is_inside && (takes_parts || takes_bones)).then_some(source);
        let walls = Walls { source, caster: walls.map(|it| Caster::of(it, context)).transpose()? };
        if takes_parts {
            self.join_parts(&walls);
        }
        if takes_bones {
            self.follow_bones(&walls, context)?;
        }
        Ok(self.mesh)
    }

    fn join_parts(&mut self, walls: &Walls) {
        let (mesh, topology) = (&self.mesh, self.mesh.topology());
        let mut parts = Vec::from_iter(topology.faces().map(|face| {
            let part = mesh.structure.face_parts[face];
            (self.is_of_source[face] || !mesh.parts[part].name.is_empty()).then_some(part)
        }));
        let neighbours = |face| {
            let across = topology.corners(FaceId::at(face)).filter_map(|it| topology.opposite(it));
            across.map(|it| topology.face(it).index())
        };
        spread(&mut parts, neighbours);
        // A cavity has no seam.
        let first_of_cavity = |face| {
            let (spot, _) =
                walls.around(mesh.face_center(face)).min_by(|a, b| a.1.total_cmp(&b.1))?;
            let face = walls.source.topology().face(spot.corners[0]);
            let name = &walls.source.parts[walls.source.structure.face_parts[face]].name;
            mesh.parts.iter().position(|it| it.name == *name).map(Handle::at)
        };
        let old = &mesh.structure.face_parts;
        let part =
            |face: FaceId| parts[face].or_else(|| first_of_cavity(face)).unwrap_or(old[face]);
        self.mesh.structure.face_parts = topology.faces().map(part).collect();
    }

    /// Within the source a vertex follows the walls around it, and outside the nearest seam.
    fn follow_bones(&mut self, walls: &Walls, context: &Context) -> Result<(), Failure> {
        let topology = self.mesh.structure.topology.clone();
        for (weights, &point) in self.weights.iter_mut().zip(self.mesh.positions().iter()) {
            context.check()?;
            *weights = weights.or_else(|| walls.weights_at(point));
        }
        spread(&mut self.weights, |vertex| {
            let (topology, vertex) = (&*topology, VertexId::at(vertex));
            let edges = topology.vertex_edges(vertex).iter();
            edges.map(move |&edge| topology.other_end(edge, vertex).index())
        });
        if let Some(skin) = &mut self.mesh.skin {
            skin.weights = self.weights.iter().map(|it| it.unwrap_or_default()).collect();
        }
        Ok(())
    }
}

/// The source, as a point within it sees it.
struct Walls<'a> {
    source: &'a Mesh,
    caster: Option<std::sync::Arc<Caster>>,
}

impl Walls<'_> {
    /// What lies along each axis, both ways, and how far away.
    fn around(&self, point: Vec3) -> impl Iterator<Item = (Spot, f32)> {
        let ways = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        ways.filter_map(move |way| self.caster.as_ref()?.first(point, way, f32::MAX, Sides::Both))
    }

    fn weights_at(&self, point: Vec3) -> Option<Weights> {
        let (skin, mut all) = (self.source.skin.as_ref()?, Vec::new());
        for (spot, distance) in self.around(point) {
            for (corner, share) in spot.corners.into_iter().zip(spot.shares.to_array()) {
                let own = skin.weights[self.source.topology().vertex(corner)].iter();
                all.extend(own.map(|(joint, it)| (joint, it * share / distance.max(1e-9))));
            }
        }
        (!all.is_empty()).then(|| Weights::strongest(all))
    }
}

/// Gives each element that lacks a value that of the one which is the fewest steps away.
fn spread<T: Copy, I: Iterator<Item = usize>>(
    values: &mut [Option<T>],
    neighbours: impl Fn(usize) -> I,
) {
    let mut front = VecDeque::from_iter((0..values.len()).filter(|&at| values[at].is_some()));
    while let Some(at) = front.pop_front() {
        for next in neighbours(at) {
            if values[next].is_none() {
                values[next] = values[at];
                front.push_back(next);
            }
        }
    }
}
