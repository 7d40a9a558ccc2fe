//! Adds a mirror image.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_mesh::glam::{Affine3A, Vec3};
use werkbank_mesh::{Column, EdgeId, Handle, Mesh, VertexId};

use super::bends::shade_by_bend;
use super::copies::copies;
use super::fusing::Fusion;
use super::slicing::{Plane, Sliced};
use crate::Axis;

choice! {
    /// What is mirrored.
    MirrorHalf {
        /// The mesh as it is.
        Whole = "whole",
        /// What lies further along the axis than the plane. The rest is cut away.
        Positive = "positive",
        /// What lies before the plane. The rest is cut away.
        Negative = "negative",
    }
}

operator! {
    /// Adds a mirror image, so that only one half of a thing needs to be modelled.
    ///
    /// A mesh that is the same on both sides of the plane looks as before: move it, or the plane.
    Mirror = "mesh.mirror", (source: Mesh) -> Mesh {
        /// The direction that is reversed.
        axis: Axis = Axis::X;
        /// Where the plane is along that axis.
        offset: f32 = 0.0, limit -1e6..=1e6, slider -2.0..=2.0, unit Metres;
        /// What is mirrored.
        half: MirrorHalf = MirrorHalf::Whole;
        /// Whether the two are joined where they meet in the plane. Faces that lie in it go.
        weld: bool = true;
    }
}

impl Operator for Mirror {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let plane = Plane { normal: Vec3::AXES[self.axis as usize], offset: self.offset };
        let half = if self.half == MirrorHalf::Whole {
            source.clone()
        } else {
            // Halves that are not joined are each closed.
            let (above, is_capped) = (self.half == MirrorHalf::Positive, !self.weld);
            Sliced::new(&source, plane, context)?.half(above, is_capped, context)?.0
        };
        let mut mirror = Affine3A::from_scale(1.0 - 2.0 * plane.normal);
        mirror.translation = (2.0 * self.offset * plane.normal).into();
        let both = copies(&half, &[Affine3A::IDENTITY, mirror], context)?;
        if !self.weld {
            return Ok(both);
        }

        let (topology, heights) = (half.topology(), plane.heights(&source, &half));
        let is_level = |vertex: &VertexId| heights[*vertex] == 0.0;
        let is_dropped =
            Vec::from_iter(topology.polygons().iter().map(|it| it.iter().all(is_level)));
        // A flat mesh in the plane is its own image.
        if !is_dropped.is_empty() && plane.heights(&source, &source).iter().all(|&it| it == 0.0) {
            return Ok(source);
        }
        // A closed piece that only touches the plane stays apart from its image.
        let is_open = |&edge: &EdgeId| {
            let (all, [start, _]) = (topology.edge_corners(edge), topology.ends(edge));
            let left = all.iter().filter(|&&it| !is_dropped[topology.face(it)]);
            let ways = left.map(|&it| if topology.vertex(it) == start { 1 } else { -1 });
            all.is_empty() || ways.sum::<i32>() != 0
        };
        let is_seam = |vertex: VertexId| {
            let edges = topology.vertex_edges(vertex);
            is_level(&vertex) && (edges.is_empty() || edges.iter().any(is_open))
        };
        let count = topology.vertex_count();
        let image = |it: VertexId| if is_seam(it) { it } else { VertexId::at(count + it.index()) };
        let targets = Column::from_iter(topology.vertices().chain(topology.vertices().map(image)));
        let fusion =
            Fusion { targets, is_dropped: is_dropped.repeat(2).into(), meets_halfway: true };
        let (mut mesh, is_joint) = fusion.apply(&both, context)?;
        // Given normals have settled which edges are hard.
        if mesh.given_normals().is_none() {
            let mut seam = Vec::from_iter(mesh.topology().edges());
            seam.retain(|&edge| mesh.topology().ends(edge).iter().all(|&end| is_joint[end]));
            shade_by_bend(&mut mesh, &seam);
        }
        Ok(mesh)
    }

    fn summary(&self) -> String {
        self.axis.name().to_uppercase()
    }
}
