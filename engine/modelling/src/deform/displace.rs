//! Raises and lowers a surface by a bitmap.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Marking, Object, Operator, choice, operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Handle, Mesh, VertexId, memo};
use werkbank_texture::Bitmap;

use super::movers::{GRAIN, Movers};
use crate::sampling::{Lookup, seen_along, uv_set};

choice! {
    /// How a vertex finds its place in a bitmap.
    DisplaceLookup {
        /// By its UVs.
        Uv = "uv",
        /// By its position, seen along all three axes and blended by its normal.
        Triplanar = "triplanar",
    }
}

operator! {
    /// Moves vertices out along their normals where a bitmap is bright, and in where it is dark.
    ///
    /// It adds no vertices, so subdivide or tessellate first. A vertex on a UV seam takes the mean of
    /// both sides, and nothing tears.
    Displace = "mesh.displace", (source: Mesh, map: Bitmap) -> Mesh {
        /// How far white stands above black.
        amount: f32 = 0.1, limit -10000.0..=10000.0, slider 0.0..=0.5, unit Metres;
        /// The grey that stays in place.
        level: f32 = 0.5, limit 0.0..=1.0;
        /// Whether the bitmap lies on the UVs, or is projected from three sides and needs none.
        lookup: DisplaceLookup = DisplaceLookup::Uv;
        /// How wide one tile is: in UV units, or in metres if it is triplanar.
        size: f32 = 1.0, limit 0.0001..=100000.0, slider 0.1..=4.0;
        /// Which set of UVs, from 1 to 4.
        uv_set: i32 = 1, limit 1..=4;
        /// The vertices that move.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Displace {
    fn evaluate(&self, (source, map): Self::Inputs, context: &Context) -> Result<Mesh, Failure> {
        let (topology, movers) = (source.topology(), Movers::new(&source, self.on, context));
        let normals = source.vertex_normals(context)?;
        let lookup = || Lookup::new(&map, topology.corner_count(), context);
        let raised = |vertex: usize, position: Vec3, height: f32| {
            position + normals[vertex] * ((height - self.level) * self.amount)
        };
        if self.lookup == DisplaceLookup::Triplanar {
            let lookup = lookup()?;
            return movers.map(|vertex, position| {
                raised(vertex, position, triplanar(&lookup, position / self.size, normals[vertex]))
            });
        }
        let uvs = uv_set(&source, self.uv_set, "uv_set")?;
        let content =
            ("heights", topology, uvs, map.key(), map.natural_size(), self.size.to_bits());
        let heights = memo(content, context, || {
            let lookup = lookup()?;
            let mean = |vertex| {
                let corners = topology.vertex_corners(VertexId::at(vertex));
                let heights = corners.iter().map(|&corner| lookup.grey(uvs[corner] / self.size));
                (!corners.is_empty()).then(|| heights.sum::<f32>() / corners.len() as f32)
            };
            Ok((0..normals.len()).into_par_iter().with_min_len(GRAIN).map(mean).collect::<Vec<_>>())
        })?;
        movers.map(|at, position| raised(at, position, heights[at].unwrap_or(self.level)))
    }
}

/// A flat side shows what a box projection puts there.
fn triplanar(lookup: &Lookup, position: Vec3, normal: Vec3) -> f32 {
    // Sides that would hardly show are not looked up.
    let weights = ((normal * normal) * (normal * normal) - 0.01).max(Vec3::ZERO);
    let seen = (0..3).filter(|&axis| weights[axis] > 0.0);
    let grey = |axis: usize| lookup.grey(seen_along(axis, normal[axis] < 0.0, position));
    seen.map(|axis| grey(axis) * weights[axis]).sum::<f32>() / weights.element_sum()
}
