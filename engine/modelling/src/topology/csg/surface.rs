//! From the library's solid back to polygons with all their values.

use manifold_rust::impl_mesh::ManifoldImpl;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{DVec3, Vec3};
use werkbank_mesh::{CornerId, EdgeId, Handle, Rebuild, Topology, VertexId, Weights};

use super::heritage::Traced;
use super::patches::{Blend, Patches};
use crate::gathering::gather;

/// The library's triangles, read with the patches that they are from. Triangle `t` has the sides
/// `3t` to `3t + 2`, and each side stands for the corner that it starts at.
struct Reading<'a> {
    patches: &'a Patches<'a>,
    solid: &'a ManifoldImpl,
    positions: Vec<Vec3>,
    /// For each side, the old corner that it starts at, if it is not on a new vertex.
    corners: Vec<Option<CornerId>>,
}

/// The faces from `first_reversed` on are now seen from behind.
pub(super) fn surface(
    patches: &Patches,
    solid: &ManifoldImpl,
    [first_of_tool, first_reversed]: [usize; 2],
    context: &Context,
) -> Result<Traced, Failure> {
    let (old, reading) = (patches.mesh, Reading::new(patches, solid));
    let (topology, old_normals) = (old.topology(), old.corner_normals(context)?);
    let mut is_cut = vec![false; topology.face_count()];
    for side in (0..solid.halfedge.len()).filter(|&side| reading.corners[side].is_none()) {
        is_cut[patches.face(reading.patch(side))] = true;
    }
    // A face that is bent comes back whole only if nothing has cut it.
    let across = |side: usize| {
        let twin = reading.twin(side);
        let [here, there] = [side, twin].map(|it| &solid.mesh_relation.tri_ref[it / 3]);
        let is_whole = || !is_cut[patches.face(reading.patch(side))];
        (here.face_id == there.face_id && (here.coplanar_id == there.coplanar_id || is_whole()))
            .then_some(twin)
    };
    let polygons =
        gather(solid.num_tri(), solid.num_vert(), |side| reading.vertex(side), across, |_| true);
    context.check()?;

    let mut rebuild = Rebuild::new(&old.structure);
    let (mut positions, mut normals) = (Vec::new(), Vec::with_capacity(polygons.items().len()));
    // For each of the library's vertices, the new one, and the old one that it is a copy of.
    let mut made: Vec<Option<(VertexId, Option<VertexId>)>> = vec![None; solid.num_vert()];
    let (mut doubtful, mut is_of_source, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    for sides in polygons.iter() {
        let face = patches.face(reading.patch(sides[0] as usize));
        is_of_source.push(face.index() < first_of_tool);
        let sign = if face.index() < first_reversed { 1.0 } else { -1.0 };
        // From the same corner as before, a face has the same diagonals as before.
        let first = (0..sides.len()).min_by_key(|&at| reading.corners[sides[at] as usize]);
        let (later, earlier) = sides.split_at(first.unwrap_or(0));
        let mut is_as_before = true;
        for side in earlier.iter().chain(later).map(|&side| side as usize) {
            let blend = reading.blend(side);
            let terms = blend.into_iter().take_while(|it| it.1 > 0.0);
            let original = reading.corners[side].map(|corner| topology.vertex(corner));
            let (vertex, copied) = *made[reading.vertex(side)].get_or_insert_with(|| {
                positions.push(reading.positions[reading.vertex(side)]);
                (rebuild.vertex(terms.clone().map(|it| (topology.vertex(it.0), it.1))), original)
            });
            if let Some(skin) = &old.skin {
                weights.resize(positions.len(), None);
                let shares = terms.clone().flat_map(|(corner, by)| {
                    skin.weights[topology.vertex(corner)].iter().map(move |it| (it.0, it.1 * by))
                });
                if face.index() < first_of_tool {
                    weights[vertex.index()].get_or_insert_with(|| Weights::strongest(shares));
                }
            }
            is_as_before &= original.is_some() && original == copied;
            normals.push(terms.clone().map(|it| old_normals[it.0] * it.1).sum::<Vec3>() * sign);
            rebuild.corner(vertex, terms);
        }
        rebuild.end_face(face);
        if !is_as_before {
            doubtful.extend(sides.iter().map(|&side| side as usize));
        }
    }
    let mut seam = Vec::new();
    for side in doubtful {
        let twin = reading.twin(side);
        let [Some((from, _)), Some((to, _))] = [side, twin].map(|it| made[reading.vertex(it)])
        else {
            continue;
        };
        let [here, there] = [side, twin].map(|it| reading.edge_under(it));
        let [near, far] = [side, twin].map(|it| patches.face(reading.patch(it)));
        rebuild.edge([from, to], if side < twin { here.or(there) } else { there.or(here) });
        if near != far && (here.is_none() || here != there) {
            seam.push([from, to]);
        }
    }
    context.check()?;

    let mut mesh = rebuild.finish()?.replay_at(old, positions, context)?;
    let mut hard = mesh.structure.hard_edges.to_vec();
    let seam = seam.into_iter().filter_map(|[from, to]| mesh.topology().edge_between(from, to));
    seam.for_each(|edge| hard[edge] = true);
    mesh = mesh.with_normals(normals);
    mesh.structure.hard_edges = hard.into();
    Ok(Traced { mesh, is_of_source, weights })
}

impl<'a> Reading<'a> {
    fn new(patches: &'a Patches<'a>, solid: &'a ManifoldImpl) -> Self {
        let positions =
            solid.vert_pos.iter().map(|it| DVec3::new(it.x, it.y, it.z).as_vec3()).collect();
        let mut reading = Self { patches, solid, positions, corners: Vec::new() };
        let corner =
            |side| patches.corner_at(reading.patch(side), reading.positions[reading.vertex(side)]);
        reading.corners = (0..solid.halfedge.len()).map(corner).collect();
        reading
    }

    fn patch(&self, side: usize) -> usize {
        self.solid.mesh_relation.tri_ref[side / 3].face_id as usize
    }

    fn vertex(&self, side: usize) -> usize {
        self.solid.halfedge[side].start_vert as usize
    }

    fn twin(&self, side: usize) -> usize {
        self.solid.halfedge[side].paired_halfedge as usize
    }

    fn blend(&self, side: usize) -> Blend {
        if let Some(corner) = self.corners[side] {
            return [(corner, 1.0), (corner, 0.0), (corner, 0.0)];
        }
        let point = self.solid.vert_pos[self.vertex(side)];
        self.patches.blend_at(self.patch(side), DVec3::new(point.x, point.y, point.z))
    }

    /// The edge of its old face that a side lies along.
    fn edge_under(&self, side: usize) -> Option<EdgeId> {
        let topology: &Topology = self.patches.mesh.topology();
        let ends = [side, side - side % 3 + (side + 1) % 3].map(|it| self.blend(it));
        let corners = ends.as_flattened().iter().filter(|it| it.1 > 0.0).map(|it| it.0);
        let (low, high) = (corners.clone().min()?, corners.clone().max()?);
        let start =
            [[low, high], [high, low]].into_iter().find(|it| topology.next(it[0]) == it[1])?[0];
        corners.clone().all(|it| it == low || it == high).then(|| topology.edge(start))
    }
}
