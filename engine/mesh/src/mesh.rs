//! The mesh.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use werkbank_graph::{Context, Failure, Object, SharedMemory, Text};

use crate::limits::check_positions;
use crate::memo::Weighed;
use crate::{
    Column, EdgeId, EdgeKind, FaceId, Polygons, Skin, Structure, Surface, Topology, Viewpoint,
    box_around, sketch,
};

/// How many sets of UVs a mesh can have.
pub const UV_SETS: usize = 4;

/// How many sets of colours a mesh can have.
pub const COLOR_SETS: usize = 2;

/// Some faces that are exported as one object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// Empty for the faces that were given no part.
    pub name: Text,
    /// The point that the object turns about.
    pub pivot: Vec3,
}

/// Polygons with all their values. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Mesh {
    /// What stays the same when vertices move.
    pub structure: Structure,
    pub(crate) positions: Column<Vec3>,
    pub(crate) given_normals: Option<Column<Vec3>>,
    /// For each corner. `v` runs down, as in a bitmap.
    pub uvs: [Option<Column<Vec2>>; UV_SETS],
    /// Linear RGB and straight alpha, for each corner. None is white.
    pub colors: [Option<Column<Vec4>>; COLOR_SETS],
    /// Its bones.
    pub skin: Option<Skin>,
    /// One or more. Faces need not use them all.
    pub surfaces: Arc<[Surface]>,
    /// One or more. Faces need not use them all.
    pub parts: Arc<[Part]>,
    /// The side from which it is shown, if one was chosen. It is no part of an export.
    pub viewpoint: Option<Viewpoint>,
}

impl Mesh {
    /// A mesh of faces, all selected and smooth.
    pub fn new(polygons: Polygons, positions: Vec<Vec3>) -> Result<Self, Failure> {
        Self::of(Structure::new(Topology::new(positions.len(), polygons, &[])?), positions)
    }

    /// A mesh with nothing but positions, one for each vertex of `structure`.
    pub fn of(structure: Structure, positions: Vec<Vec3>) -> Result<Self, Failure> {
        assert_eq!(positions.len(), structure.topology.vertex_count());
        check_positions(&positions)?;
        Ok(Self {
            structure,
            positions: positions.into(),
            given_normals: None,
            uvs: Default::default(),
            colors: Default::default(),
            skin: None,
            surfaces: [Surface::default()].into(),
            parts: [Part::default()].into(),
            viewpoint: None,
        })
    }

    /// Its faces, edges and vertices.
    #[inline]
    pub fn topology(&self) -> &Topology {
        &self.structure.topology
    }

    /// Where each vertex is. These are also the mesh as a cloud of points.
    #[inline]
    pub fn positions(&self) -> &Column<Vec3> {
        &self.positions
    }

    /// The same mesh with its vertices elsewhere. Its normals follow from the new shape.
    pub fn with_positions(&self, positions: Vec<Vec3>) -> Result<Self, Failure> {
        assert_eq!(positions.len(), self.positions.len());
        check_positions(&positions)?;
        Ok(Self { positions: positions.into(), given_normals: None, ..self.clone() })
    }

    /// The least and the greatest corner of the box around it. An empty mesh is at the origin.
    pub fn bounds(&self) -> [Vec3; 2] {
        if self.positions.is_empty() {
            [Vec3::ZERO; 2]
        } else {
            box_around(self.positions.iter().copied())
        }
    }

    /// The mean of a face's vertices.
    pub fn face_center(&self, face: FaceId) -> Vec3 {
        let vertices = self.topology().face_vertices(face);
        vertices.iter().map(|&vertex| self.positions[vertex]).sum::<Vec3>() / vertices.len() as f32
    }

    /// The direction that a face looks in, as long as its area.
    pub fn face_area(&self, face: FaceId) -> Vec3 {
        let vertices = self.topology().face_vertices(face);
        let spoke = |at: usize| self.positions[vertices[at]] - self.positions[vertices[0]];
        (2..vertices.len()).map(|at| spoke(at - 1).cross(spoke(at))).sum::<Vec3>() * 0.5
    }

    /// What a closed mesh encloses, in cubic metres. It is negative for one that is inside out.
    pub fn volume(&self) -> f64 {
        let cone = |face| self.face_center(face).as_dvec3().dot(self.face_area(face).as_dvec3());
        self.topology().faces().map(cone).sum::<f64>() / 3.0
    }

    /// Fails at the first of `edges` that more than two faces use, or two that are wound against
    /// each other, and says where that is. Rims fail too if `must_be_closed`.
    pub fn check_manifold(
        &self,
        edges: impl IntoIterator<Item = EdgeId>,
        must_be_closed: bool,
    ) -> Result<(), Failure> {
        for edge in edges {
            let fault = match self.topology().edge_kind(edge) {
                EdgeKind::Rim(_) if must_be_closed => "the mesh has a hole".into(),
                EdgeKind::Twisted => "one of two faces is inside out".into(),
                EdgeKind::Shared(count) => format!("{count} faces meet"),
                _ => continue,
            };
            let [from, to] = self.topology().ends(edge).map(|end| self.positions[end]);
            return Err(Failure::new(format!(
                "{fault} at edge {}, which runs from {from:.3} to {to:.3}",
                edge.0
            )));
        }
        Ok(())
    }
}

impl Object for Mesh {
    const TYPE: &'static str = "mesh";

    fn bytes(&self) -> usize {
        size_of::<Self>() + SharedMemory::total(&self.shared())
    }

    fn shared(&self) -> Vec<SharedMemory> {
        let mut blocks = self.structure.shared();
        blocks.extend([&self.positions].into_iter().chain(&self.given_normals).map(Column::memory));
        blocks.extend(self.uvs.iter().flatten().map(Column::memory));
        blocks.extend(self.colors.iter().flatten().map(Column::memory));
        if let Some(Skin { skeleton, weights }) = &self.skin {
            blocks.extend([weights.memory(), SharedMemory::of(skeleton, skeleton.bytes())]);
        }
        blocks
    }

    fn natural_size(&self) -> [u32; 2] {
        [1024; 2]
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        Ok(sketch::before_a_wall(self.sketch(size, context)?, size))
    }
}
