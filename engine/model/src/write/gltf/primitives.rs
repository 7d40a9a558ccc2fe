//! A mesh as glTF's primitives, each with vertices of its own.

use std::sync::Arc;

use serde_json::{Value, json};
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{Vec2, Vec3, Vec4};
use werkbank_mesh::{
    Column, CornerId, Fans, Handle, Mesh, PartId, SurfaceId, VertexId, box_around,
};

use super::buffer::{Buffer, Item, Target};
use super::skin;
use crate::write::wires_and_points;

/// The index with all bits set is reserved.
const SHORT_VERTICES: usize = u16::MAX as usize;

#[derive(Clone, Copy)]
enum Mode {
    Points = 0,
    Lines = 1,
    Triangles = 4,
}

pub struct Primitive {
    /// Wires and points have none.
    pub group: Option<(PartId, SurfaceId)>,
    mode: Mode,
    vertices: Vec<VertexId>,
    /// One for each of `vertices`, if it has faces.
    corners: Vec<CornerId>,
    indices: Vec<u32>,
}

pub struct Geometry<'a> {
    mesh: &'a Mesh,
    fans: Arc<Fans>,
    normals: Vec<Vec3>,
    tangents: Option<Column<Vec4>>,
    /// Sorted by part. Wires and points come last.
    pub primitives: Vec<Primitive>,
}

/// The distinct ones of `used`, and the position of each among them. `numbers` is scratch space
/// in which all are `u32::MAX`, before and after.
fn renumbered(used: &[u32], numbers: &mut [u32]) -> (Vec<u32>, Vec<u32>) {
    let mut distinct = Vec::new();
    let indices = Vec::from_iter(used.iter().map(|&it| {
        if numbers[it as usize] == u32::MAX {
            numbers[it as usize] = distinct.len() as u32;
            distinct.push(it);
        }
        numbers[it as usize]
    }));
    distinct.iter().for_each(|&it| numbers[it as usize] = u32::MAX);
    (distinct, indices)
}

/// The sets up to the last that is there, so that each keeps its number.
fn up_to_last<T>(sets: &[Option<T>]) -> &[Option<T>] {
    &sets[..sets.iter().rposition(Option::is_some).map_or(0, |last| last + 1)]
}

impl<'a> Geometry<'a> {
    pub fn of(mesh: &'a Mesh, context: &Context) -> Result<Self, Failure> {
        let tangents = mesh.uvs[0].as_ref().map(|_| mesh.tangents(context)).transpose()?;
        let (triangles, topology) = (mesh.triangles(tangents.as_ref(), context)?, mesh.topology());
        let mut numbers = vec![u32::MAX; triangles.corners.len().max(topology.vertex_count())];
        let mut primitives = Vec::from_iter(triangles.clusters.iter().map(|cluster| {
            let used = triangles.indices[cluster.triangles.clone()].as_flattened();
            let (split, indices) = renumbered(used, &mut numbers);
            let corners = Vec::from_iter(split.iter().map(|&it| triangles.corners[it as usize]));
            let vertices = corners.iter().map(|&it| topology.vertex(it)).collect();
            let group = Some((cluster.part, cluster.surface));
            Primitive { group, mode: Mode::Triangles, vertices, corners, indices }
        }));
        let (wires, points) = wires_and_points(topology);
        for (mode, used) in [(Mode::Lines, wires.as_flattened()), (Mode::Points, &points)] {
            let (vertices, indices) = renumbered(bytemuck::cast_slice(used), &mut numbers);
            let (vertices, corners) = (vertices.into_iter().map(VertexId).collect(), Vec::new());
            let primitive = Primitive { group: None, mode, vertices, corners, indices };
            primitives.extend((!used.is_empty()).then_some(primitive));
        }
        let fans = mesh.fans(context)?;
        Ok(Self { mesh, normals: mesh.fan_normals(&fans, context)?, fans, tangents, primitives })
    }

    /// Lays a primitive out about `pivot`. A textured one gets UVs even if the mesh has none.
    pub fn describe<'b>(
        &'b self,
        primitive: &'b Primitive,
        (pivot, is_textured): (Vec3, bool),
        buffer: &mut Buffer<'b>,
    ) -> Value {
        let (mesh, Primitive { vertices, corners, indices, .. }) = (self.mesh, primitive);
        let mut attributes = Attributes { buffer, json: json!({}) };
        let position = move |vertex: VertexId| mesh.positions()[vertex] - pivot;
        let accessor = attributes.add("POSITION", vertices, position);
        let [low, high] = box_around(vertices.iter().map(|&it| position(it)));
        attributes.buffer.bound(accessor, low.as_ref(), high.as_ref());
        if let Some(skin) = skin::of(mesh) {
            attributes.add("JOINTS_0", vertices, |it| skin::influence(skin, it).0);
            attributes.add("WEIGHTS_0", vertices, |it| skin::influence(skin, it).1);
        }
        if !corners.is_empty() {
            self.add_corner_values(corners, is_textured, &mut attributes);
        }
        let (attributes, target) = (attributes.json, Some(Target::Indices));
        let indices = if vertices.len() <= SHORT_VERTICES {
            buffer.accessor(target, indices.len(), |at| indices[at] as u16)
        } else {
            buffer.accessor(target, indices.len(), |at| indices[at])
        };
        json!({ "attributes": attributes, "indices": indices, "mode": primitive.mode as u8 })
    }

    fn add_corner_values<'b>(
        &'b self,
        corners: &'b [CornerId],
        is_textured: bool,
        attributes: &mut Attributes<'_, 'b>,
    ) {
        let normal = |it: CornerId| self.normals[self.fans.of_corners[it] as usize];
        attributes.add("NORMAL", corners, normal);
        if let Some(tangents) = &self.tangents {
            attributes.add("TANGENT", corners, |it| tangents[it]);
        } else if is_textured {
            attributes
                .add("TANGENT", corners, move |it| normal(it).any_orthonormal_vector().extend(1.0));
        }
        let sets = up_to_last(&self.mesh.uvs).len().max(is_textured.into());
        for (set, uvs) in self.mesh.uvs[..sets].iter().enumerate() {
            let uv = move |corner: CornerId| uvs.as_ref().map_or(Vec2::ZERO, |it| it[corner]);
            attributes.add(&format!("TEXCOORD_{set}"), corners, uv);
        }
        for (set, colors) in up_to_last(&self.mesh.colors).iter().enumerate() {
            let accessor = attributes.add(&format!("COLOR_{set}"), corners, move |corner| {
                let color = colors.as_ref().map_or(Vec4::ONE, |it| it[corner]);
                color.to_array().map(|it| (it * f32::from(u16::MAX) + 0.5) as u16)
            });
            attributes.buffer.accessors[accessor]["normalized"] = true.into();
        }
    }
}

struct Attributes<'a, 'b> {
    buffer: &'a mut Buffer<'b>,
    json: Value,
}

impl<'b> Attributes<'_, 'b> {
    /// Gives the number of its accessor.
    fn add<H: Handle, T: Item>(
        &mut self,
        name: &str,
        elements: &'b [H],
        value: impl Fn(H) -> T + 'b,
    ) -> usize {
        let item = move |at: usize| value(elements[at]);
        let accessor = self.buffer.accessor(Some(Target::Vertices), elements.len(), item);
        self.json[name] = accessor.into();
        accessor
    }
}
