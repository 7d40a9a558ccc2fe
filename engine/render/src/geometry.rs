//! The triangles of a mesh on the device.

use std::ops::Range;
use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key};
use werkbank_mesh::{Attribute, CornerId, Mesh, SurfaceId, Triangles, Weighed};
use werkbank_texture::Channel;
use wgpu::BufferUsages;

use crate::device::Bytes;
use crate::{Covering, Detail, Device};

/// The buffers of one mesh. Each is kept by its own content, so a mesh whose vertices have only
/// moved shares its indices with the one before.
pub(crate) struct Geometry {
    pub vertices: wgpu::Buffer,
    /// Four 16-bit fractions for each vertex. Zeros leave it to the shader to find them.
    pub tangents: Option<wgpu::Buffer>,
    /// Which indices each surface has.
    pub runs: Vec<(SurfaceId, Range<u32>)>,
    triangles: Arc<Triangles>,
    order: Key,
}

/// What decides the buffers of a mesh.
#[derive(Clone, Copy, Hash)]
struct Need {
    uv_set: usize,
    has_maps: bool,
    has_tangents: bool,
}

impl Need {
    fn key(self, mesh: &Mesh) -> Key {
        let structure = &mesh.structure;
        let faces = (&structure.face_surfaces, &structure.face_parts);
        let shape = (mesh.topology(), &structure.hard_edges, mesh.positions());
        Key::of((self, faces, shape, mesh.given_normals(), &mesh.uvs, &mesh.colors))
    }
}

impl Geometry {
    /// That of a mesh with faces.
    pub fn of(
        device: &Device,
        mesh: &Mesh,
        (covering, detail): (Covering, Detail),
        context: &Context,
    ) -> Result<Arc<Self>, Failure> {
        let mut materials = mesh.surfaces.iter().filter_map(|it| it.material.as_ref());
        let full = match covering {
            Covering::Checker(uv_set) => Need { uv_set, has_maps: true, has_tangents: false },
            Covering::Materials => Need {
                uv_set: 0,
                has_maps: materials.clone().next().is_some(),
                has_tangents: materials.any(|it| it.map(Channel::Normal).is_some()),
            },
        };
        if let Some(kept) = device.kept(full.key(mesh)).filter(|_| detail != Detail::Draft) {
            return Ok(kept);
        }
        let need = Need { has_tangents: full.has_tangents && detail == Detail::Full, ..full };
        let family = Key::of((need, mesh.topology()));
        device.keep_among((need.key(mesh), family), || Self::upload(device, mesh, need, context))
    }

    fn upload(
        device: &Device,
        mesh: &Mesh,
        need: Need,
        context: &Context,
    ) -> Result<(Self, Bytes), Failure> {
        use Attribute::{Color, Normal, Position, Uv};
        let tangents = need.has_tangents.then(|| mesh.tangents(context)).transpose()?;
        let triangles = mesh.triangles(tangents.as_ref(), context)?;
        let layout = [Position, Normal, Uv(need.uv_set), Color(0)];
        let words = mesh.vertex_buffer(&triangles, &layout, context)?;
        let vertices = device.buffer(&words, BufferUsages::VERTEX)?;
        let pack = |corner: CornerId| {
            let tangent = tangents.as_ref().map(|it| it[corner]).unwrap_or_default();
            tangent.to_array().map(|it| (it * f32::from(i16::MAX)) as i16)
        };
        let packed = || Vec::from_iter(triangles.corners.iter().copied().map(pack));
        let tangents = need.has_maps.then(|| device.buffer(&packed(), BufferUsages::VERTEX));
        let tangents = tangents.transpose()?;
        let sent = vertices.size() + tangents.as_ref().map_or(0, wgpu::Buffer::size);
        let bytes = Bytes { sent: sent as usize, held: triangles.bytes() };
        let runs = triangles.clusters.iter().map(|cluster| {
            (cluster.surface, 3 * cluster.triangles.start as u32..3 * cluster.triangles.end as u32)
        });
        let lists: [&[u32]; 2] =
            [triangles.indices.as_flattened(), bytemuck::cast_slice(&triangles.faces)];
        let (runs, order) = (runs.collect(), Key::of(lists));
        Ok((Self { vertices, tangents, runs, triangles, order }, bytes))
    }

    /// Those of all triangles.
    pub fn indices(&self, device: &Device) -> Result<Arc<wgpu::Buffer>, Failure> {
        device.kept_buffer((self.order, BufferUsages::INDEX), || Ok(&self.triangles.indices))
    }

    /// Those of the triangles of selected faces.
    pub fn selected(&self, device: &Device, mesh: &Mesh) -> Result<Arc<wgpu::Buffer>, Failure> {
        let (marks, triangles) = (&mesh.structure.face_marks, &self.triangles);
        device.kept_buffer(((self.order, marks), BufferUsages::INDEX), || {
            let all = triangles.indices.iter().zip(&triangles.faces);
            let selected = all.filter(|&(_, &face)| marks[face].is_selected());
            Ok(Vec::from_iter(selected.map(|(&corners, _)| corners)))
        })
    }
}
