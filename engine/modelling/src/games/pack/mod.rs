//! Packs islands of UVs into the unit square.

mod grid;
mod island;
mod shelves;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_mesh::glam::{DAffine2, DVec2};
use werkbank_mesh::{CornerId, EdgeKind, FaceId, Groups, Handle, Mesh, Topology, Unions};

use self::island::Island;
use crate::sampling::uv_set;

/// More islands than this are packed by their boxes alone.
const MOST_FITTED: usize = 1000;

operator! {
    /// Moves the islands of a mesh's UVs side by side into the square, as large as they fit. Use it
    /// after adding meshes that have UVs of their own.
    PackUvs = "mesh.pack_uvs", (source: Mesh) -> Mesh {
        /// The gap between islands. It narrows if there are too many islands for it.
        margin: f32 = 0.008, limit 0.0..=0.25, slider 0.0..=0.05, unit Width;
        /// Whether islands may be turned.
        may_turn: bool = true;
        /// Whether all islands get as many pixels to the metre. If not, they keep their proportions.
        even: bool = true;
        /// Which set it packs, from 1 to 4.
        uv_set: i32 = 1, limit 1..=4;
    }
}

impl Operator for PackUvs {
    const TITLE: Option<&'static str> = Some("Pack UVs");

    fn evaluate(&self, mut source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (topology, old) = (source.topology(), uv_set(&source, self.uv_set, "uv_set")?);
        let mut uvs = Vec::from_iter(old.iter().map(|uv| uv.as_dvec2()));
        let areas = Vec::from_iter(topology.faces().map(|face| uv_area(topology, &uvs, face)));
        let mut islands = Unions::new(topology.face_count());
        for edge in topology.edges() {
            if let EdgeKind::Inner(corners) = topology.edge_kind(edge) {
                let [a, b] = corners.map(|corner| topology.face(corner));
                // A mirrored half lies on the other, and gets a place of its own.
                if topology.joins_uvs(&uvs, corners) && areas[a] * areas[b] >= 0.0 {
                    islands.join(a.index(), b.index());
                }
            }
        }
        let (island_of, count) = islands.numbered();
        let islands =
            Groups::sorted(count, topology.faces().map(|it| (island_of[it] as usize, it)));
        for faces in islands.iter().filter(|_| self.even) {
            let real: f64 = faces.iter().map(|&it| source.face_area(it).as_dvec3().length()).sum();
            let flat: f64 = faces.iter().map(|&face| areas[face].abs()).sum();
            let corners = faces.iter().flat_map(|&face| topology.corners(face));
            let first = uvs[topology.corner_range(faces[0]).start];
            let reach = corners.clone().map(|it| uvs[it].distance(first)).fold(0.0, f64::max);
            // An island that is only a line must not become endless.
            let scale = (real / flat.max(1e-6 * reach * reach).max(1e-60)).sqrt();
            corners.for_each(|corner| uvs[corner] = (uvs[corner] - first) * scale);
        }
        let packing = Packing { margin: self.margin.into(), may_turn: self.may_turn };
        let uvs = packed(topology, &islands, &uvs, packing, context)?;
        source.uvs[self.uv_set as usize - 1] = Some(uvs.iter().map(|uv| uv.as_vec2()).collect());
        Ok(source)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Packing {
    /// Between islands. Half of it is kept to the square's sides, where the texture repeats.
    pub margin: f64,
    pub may_turn: bool,
}

/// The UVs of all corners, with the islands moved into the unit square at one scale.
pub(super) fn packed(
    topology: &Topology,
    faces: &Groups<FaceId>,
    uvs: &[DVec2],
    Packing { margin, may_turn }: Packing,
    context: &Context,
) -> Result<Vec<DVec2>, Failure> {
    let mut island_of = vec![0; topology.face_count()];
    for (island, faces) in faces.iter().enumerate() {
        faces.iter().for_each(|&face| island_of[face] = island);
    }
    let island = |at: usize| {
        let is_inside = |corner: CornerId| {
            let other = topology.opposite(corner).filter(|&it| island_of[topology.face(it)] == at);
            other.is_some_and(|other| topology.joins_uvs(uvs, [corner, other]))
        };
        let corners = faces.get(at).iter().flat_map(|&face| topology.corners(face));
        let rim = corners.clone().filter(|&corner| !is_inside(corner));
        let outline = rim.map(|corner| [uvs[corner], uvs[topology.next(corner)]]).collect();
        let area = faces.get(at).iter().map(|&face| uv_area(topology, uvs, face).abs()).sum();
        Island::new(outline, corners.map(|corner| uvs[corner]), area, may_turn)
    };
    let islands: Vec<_> = (0..faces.len()).into_par_iter().map(island).collect();
    let margin = margin.min(0.4 / (islands.len() as f64).sqrt());
    let (scale, mut places) = shelves::arranged(&islands, margin, context)?;
    if (2..=MOST_FITTED).contains(&islands.len()) {
        let packing = Packing { margin, may_turn };
        places = grid::arranged(&islands, packing, scale, context)?.unwrap_or(places);
    }
    let mut result = vec![DVec2::ZERO; uvs.len()];
    for ((faces, island), place) in faces.iter().zip(&islands).zip(places) {
        let matrix: DAffine2 = place * island.upright;
        for corner in faces.iter().flat_map(|&face| topology.corners(face)) {
            result[corner] = matrix.transform_point2(uvs[corner]).clamp(DVec2::ZERO, DVec2::ONE);
        }
    }
    Ok(result)
}

/// Negative for a face that is not mirrored, because `v` runs down.
pub(super) fn uv_area(topology: &Topology, uvs: &[DVec2], face: FaceId) -> f64 {
    let uvs = &uvs[topology.corner_range(face)];
    uvs.windows(2).map(|side| (side[0] - uvs[0]).perp_dot(side[1] - uvs[0])).sum::<f64>() / 2.0
}
