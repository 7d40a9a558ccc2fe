//! The last step before a mesh is drawn or exported: triangles, and vertices that have one of
//! each value.

mod ears;
mod vertex_buffer;
mod vertex_cache;

use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;
use werkbank_graph::{Context, Failure};

pub use self::ears::triangulate;
pub use self::vertex_buffer::Attribute;
use crate::{Column, CornerId, FaceId, Fans, Mesh, PartId, SurfaceId, Weighed, memo};

/// The triangles of one part that have one surface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cluster {
    /// Their part.
    pub part: PartId,
    /// Their surface.
    pub surface: SurfaceId,
    /// Where they are in [`Triangles::indices`].
    pub triangles: Range<usize>,
}

/// A mesh as a graphics card wants it. A vertex is split wherever its corners differ.
#[derive(Debug)]
pub struct Triangles {
    /// For each split vertex, one of the corners that it stands for.
    pub corners: Vec<CornerId>,
    /// Three split vertices each. Within a cluster they are in a good order for the vertex cache.
    pub indices: Vec<[u32; 3]>,
    /// The face of each triangle.
    pub faces: Vec<FaceId>,
    /// Sorted by part and then by surface. None is empty.
    pub clusters: Vec<Cluster>,
}

impl Weighed for Triangles {
    fn bytes(&self) -> usize {
        self.corners.bytes() + self.indices.bytes() + self.faces.bytes() + self.clusters.bytes()
    }
}

impl Mesh {
    /// Its triangles. The same list serves as long as vertices only move, and no face needs
    /// other diagonals. Vertices are split by `tangents` too, if it has one for each corner.
    pub fn triangles(
        &self,
        tangents: Option<&Column<Vec4>>,
        context: &Context,
    ) -> Result<Arc<Triangles>, Failure> {
        let (structure, of_corners) = (&self.structure, Column::from(self.triangulation(context)?));
        let faces = (&structure.face_parts, &structure.face_surfaces);
        let values = (&structure.hard_edges, &self.uvs, &self.colors, tangents);
        memo((self.topology(), &of_corners, faces, values), context, || {
            let stand_ins = self.stand_ins(&*self.fans(context)?, tangents);
            let split = Vec::from_iter(of_corners.iter().map(|it| it.map(|it| stand_ins[it].0)));
            context.check()?;
            let face = |triangle: u32| self.topology().face(of_corners[triangle as usize][0]);
            let cluster =
                |face: FaceId| (structure.face_parts[face], structure.face_surfaces[face]);
            let mut order = vertex_cache::order(&split, stand_ins.len());
            order.sort_by_key(|&triangle| cluster(face(triangle)));
            context.check()?;

            // Vertices are numbered as they are first used, so that they are also read in order.
            let (mut corners, mut numbers) = (Vec::new(), vec![u32::MAX; stand_ins.len()]);
            let mut number = |corner: u32| {
                if numbers[corner as usize] == u32::MAX {
                    numbers[corner as usize] = corners.len() as u32;
                    corners.push(CornerId(corner));
                }
                numbers[corner as usize]
            };
            let indices = order.iter().map(|&it| split[it as usize].map(&mut number)).collect();
            let (faces, mut end) = (Vec::from_iter(order.into_iter().map(face)), 0);
            let clusters = faces.chunk_by(|&a, &b| cluster(a) == cluster(b)).map(|run| {
                let (part, surface) = cluster(run[0]);
                end += run.len();
                Cluster { part, surface, triangles: end - run.len()..end }
            });
            Ok(Triangles { corners, indices, clusters: clusters.collect(), faces })
        })
    }

    /// For each corner, the first one of its fan that has all the same values.
    fn stand_ins(&self, fans: &Fans, tangents: Option<&Column<Vec4>>) -> Vec<CornerId> {
        let uvs = self.uvs.iter().flatten().map(|it| (bytemuck::cast_slice(it), 2));
        let wide =
            self.colors.iter().flatten().chain(tangents).map(|it| (bytemuck::cast_slice(it), 4));
        let columns: Vec<(&[u32], usize)> = uvs.chain(wide).collect();
        let values = |corner: &CornerId| {
            let at = corner.0 as usize;
            columns.iter().map(move |(words, lanes)| &words[at * lanes..][..*lanes])
        };
        let (mut stand_ins, mut sorted) = (vec![CornerId(0); fans.of_corners.len()], Vec::new());
        for corners in fans.corners.iter() {
            corners.clone_into(&mut sorted);
            sorted.sort_by(|a, b| values(a).cmp(values(b)));
            for same in sorted.chunk_by(|a, b| values(a).eq(values(b))) {
                same.iter().for_each(|&corner| stand_ins[corner] = same[0]);
            }
        }
        stand_ins
    }
}
