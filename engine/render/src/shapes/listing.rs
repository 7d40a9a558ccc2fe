//! Lists of a mesh's points, edges or triangles that a vertex stage reads. They do not depend on
//! the eye, so a moving camera sends nothing.

use std::collections::HashMap;

use werkbank_graph::{Context, Failure, Key};
use werkbank_mesh::glam::{Vec2, Vec3, Vec4};
use werkbank_mesh::{CornerId, FaceId, Mesh, SurfaceId, VertexId};
use werkbank_scene::Coat;

use super::Shape;
use crate::device::Bytes;
use crate::drawing::{Code, Drawing, Slice};

/// Stands in a record for what is not there.
pub(super) const NONE: u32 = u32::MAX;

/// The faces that a coat draws.
#[derive(Clone, Copy)]
pub(super) struct Cluster<'a> {
    pub coat: &'a Coat,
    pub mesh: &'a Mesh,
    pub surface: SurfaceId,
}

impl Cluster<'_> {
    pub fn has(&self, face: FaceId) -> bool {
        self.mesh.structure.face_surfaces[face] == self.surface
    }

    /// Whether it is the first of its mesh, and so has the wires and the loose points.
    pub fn has_loose_parts(&self) -> bool {
        self.mesh.structure.face_surfaces.iter().all(|&it| it >= self.surface)
    }

    /// Whether a height map moves it.
    pub fn is_displaced(&self) -> bool {
        self.coat.heights.is_some()
    }
}

/// A vertex as one of its corners has it.
#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub position: Vec3,
    /// Zeros where there is no face.
    pub normal: Vec3,
    pub uv: Vec2,
    pub color: Vec4,
    /// Away from the mesh, the same for all corners at one place.
    pub outward: Vec3,
}

impl Knot {
    /// As `knots.wgsl` reads it.
    fn rows(self) -> [[u32; 4]; 3] {
        let pack = |pair: Vec2| {
            let [low, high] =
                pair.to_array().map(|it| (it.clamp(-1.0, 1.0) * 32767.0) as i16 as u16);
            u32::from(low) | u32::from(high) << 16
        };
        let ([red, green, blue, alpha], [x, y, z]) = (self.color.into(), self.outward.into());
        [
            self.position.extend(self.uv.x).to_array().map(f32::to_bits),
            self.normal.extend(self.uv.y).to_array().map(f32::to_bits),
            [[red, green], [blue, alpha], [x, y], [z, 0.0]].map(|it| pack(it.into())),
        ]
    }
}

/// The knots of a mesh.
pub(super) struct Knots<'a> {
    mesh: &'a Mesh,
    normals: Vec<Vec3>,
}

impl<'a> Knots<'a> {
    pub fn of(mesh: &'a Mesh, context: &Context) -> Result<Self, Failure> {
        let has_faces = mesh.topology().face_count() > 0;
        Ok(Self { mesh, normals: if has_faces { mesh.corner_normals(context)? } else { vec![] } })
    }

    pub fn of_corner(&self, corner: CornerId) -> Knot {
        let Mesh { uvs: [uvs, ..], colors: [colors, ..], .. } = self.mesh;
        Knot {
            normal: self.normals[corner],
            uv: uvs.as_ref().map_or(Vec2::ZERO, |it| it[corner]),
            color: colors.as_ref().map_or(Vec4::ONE, |it| it[corner]),
            ..self.bare(self.mesh.topology().vertex(corner))
        }
    }

    /// As its first corner has it, if it has any.
    pub fn of_vertex(&self, vertex: VertexId) -> Knot {
        let corner = self.mesh.topology().vertex_corners(vertex).first();
        corner.map_or_else(|| self.bare(vertex), |&it| self.of_corner(it))
    }

    fn bare(&self, vertex: VertexId) -> Knot {
        let (position, none) = (self.mesh.positions()[vertex], Vec3::ZERO);
        Knot { position, normal: none, uv: Vec2::ZERO, color: Vec4::ONE, outward: none }
    }
}

/// Knots, and records that name them by their numbers.
#[derive(Default)]
pub(super) struct Listing {
    knots: Vec<[[u32; 4]; 3]>,
    numbers: HashMap<[[u32; 4]; 3], u32>,
    pub records: Vec<[u32; 4]>,
    /// What a shader needs to know of all records.
    pub note: f32,
}

impl Listing {
    /// Equal knots have one number.
    pub fn number(&mut self, knot: Knot) -> u32 {
        *self.numbers.entry(knot.rows()).or_insert_with_key(|&rows| {
            self.knots.push(rows);
            self.knots.len() as u32 - 1
        })
    }
}

/// A listing on the device.
#[derive(Clone)]
pub(super) struct Listed {
    pub rows: Slice,
    pub records: usize,
}

impl Listed {
    /// What `list` makes of a cluster, unless that has no records. `kind` names the way of listing.
    pub fn of(
        drawing: &mut Drawing,
        (kind, cluster): (&str, Cluster),
        list: fn(Cluster, &Context) -> Result<Listing, Failure>,
    ) -> Result<Option<Self>, Failure> {
        let (device, context) = (drawing.device, drawing.context);
        let what = Key::of((kind, cluster.surface, cluster.is_displaced()));
        let keys = (what.with(cluster.coat.body_key), what.with(cluster.mesh.topology()));
        let listed = drawing.keep(keys, || {
            let Listing { knots, records, note, .. } = list(cluster, context)?;
            if records.is_empty() {
                return Ok((None, Bytes::sent(0)));
            }
            let head = [1 + 3 * knots.len() as u32, note.to_bits(), 0, 0];
            let rows = [&[head], knots.as_flattened(), &records].concat();
            let buffer = device.buffer(&rows, wgpu::BufferUsages::STORAGE)?;
            let slice = Slice { start: 0, bytes: buffer.size(), buffer };
            let listed = Self { rows: slice, records: records.len() };
            Ok((Some(listed), Bytes::sent(size_of_val(&rows[..]))))
        })?;
        Ok(Option::clone(&listed))
    }
}

impl Shape {
    /// So many quads without sides, which `code` places by the numbers of their vertices.
    pub(super) fn of_quads(
        drawing: &mut Drawing,
        (count, elements): (usize, Option<Slice>),
        code: &[&'static str],
    ) -> Result<Self, Failure> {
        if count > i32::MAX as usize / 4 {
            return Err(Failure::new(format!("{count} quads are past the limit of 536 million")));
        }
        let (indices, runs) = drawing.quads(count)?;
        Ok(Self {
            code: code.iter().copied().map(Code::Fixed).collect(),
            streams: Vec::new(),
            elements,
            indices,
            runs,
            topology: wgpu::PrimitiveTopology::TriangleList,
            has_sides: false,
        })
    }
}

/// What the shaders that read a listing start with.
pub(super) const KNOTS: &str = include_str!("../shaders/finalisers/knots.wgsl");
/// Pixels and depths, for all finalisers but polygons.
pub(super) const PIXELS: &str = include_str!("../shaders/finalisers/pixels.wgsl");
/// What widens a line on the screen.
pub(super) const RIBBONS: &str = include_str!("../shaders/finalisers/ribbons.wgsl");
