//! The faces of a cluster.

use std::ops::Range;
use std::sync::Arc;

use werkbank_graph::{Failure, Key};
use werkbank_mesh::glam::Vec4;
use werkbank_mesh::{Attribute, Column, CornerId, Mesh, SurfaceId, Triangles, Weighed};
use werkbank_scene::Coat;
use werkbank_texture::Channel;
use wgpu::{VertexStepMode, vertex_attr_array};

use super::Shape;
use crate::Detail;
use crate::device::Bytes;
use crate::drawing::{Code, Drawing, Life, Stream};

/// The triangles of a mesh, which are kept because finding them reads all of it.
struct Split {
    triangles: Arc<Triangles>,
    tangents: Option<Column<Vec4>>,
    /// A mesh whose vertices have only moved shares its indices with the one before.
    order: Key,
}

pub(super) fn shape(
    drawing: &mut Drawing,
    coat: &Coat,
    (mesh, surface): (&Mesh, SurfaceId),
) -> Result<Option<Shape>, Failure> {
    use Attribute::{Color, Normal, Position, Uv};
    if mesh.topology().face_count() == 0 {
        return Ok(None);
    }
    let context = drawing.context;
    let is_at_hand = || drawing.device.kept::<Split>(coat.body_key.with(true)).is_some();
    let has_tangents = coat.maps.as_ref().is_some_and(|it| it.even(Channel::Normal).is_none())
        && (drawing.detail == Detail::Full || drawing.detail == Detail::AtHand && is_at_hand());
    let key = coat.body_key.with(has_tangents);
    let family = |part: &str| Key::of((part, mesh.topology(), has_tangents));
    let split = drawing.keep((key, family("split")), || {
        let tangents = has_tangents.then(|| mesh.tangents(context)).transpose()?;
        let triangles = mesh.triangles(tangents.as_ref(), context)?;
        let held = triangles.bytes() + tangents.as_ref().map_or(0, Weighed::bytes);
        let order = Key::of(bytemuck::cast_slice::<_, u8>(&triangles.indices));
        Ok((Split { triangles, tangents, order }, Bytes { sent: 0, held }))
    })?;
    let triangles = &split.triangles;
    let of_surface = triangles.clusters.iter().filter(|it| it.surface == surface);
    let run = |it: &Range<usize>| (3 * it.start as u32..3 * it.end as u32, 0);
    let runs = Vec::from_iter(of_surface.map(|it| run(&it.triangles)));

    let vertices = drawing
        .geometry((("vertices", key), Life::Among(family("vertices"))), || {
            mesh.vertex_buffer(triangles, &[Position, Normal, Uv(0), Color(0)], context)
        })?;
    let attributes =
        vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Float32x2, 3 => Snorm16x4];
    let mut streams =
        vec![(vertices, Stream { step: VertexStepMode::Vertex, attributes: attributes.into() })];
    if let Some(tangents) = &split.tangents {
        let pack = |&corner: &CornerId| {
            tangents[corner].to_array().map(|it| (it * f32::from(i16::MAX)) as i16)
        };
        let fill = || Ok(Vec::from_iter(triangles.corners.iter().map(pack)));
        let tangents =
            drawing.geometry((("tangents", key), Life::Among(family("tangents"))), fill)?;
        let attributes = vertex_attr_array![4 => Snorm16x4].into();
        streams.push((tangents, Stream { step: VertexStepMode::Vertex, attributes }));
    }
    let entry = match coat.pass.program() {
        // `with_depth.wgsl` has its own.
        Some(program) if program.writes_depth => "",
        _ if coat.pass.reach().is_some() => MOVED,
        _ if has_tangents => WITH_TANGENTS,
        _ => WITHOUT_TANGENTS,
    };
    Ok(Some(Shape {
        code: [include_str!("../shaders/polygons.wgsl"), entry].map(Code::Fixed).into(),
        streams,
        elements: None,
        indices: drawing
            .geometry((split.order, Life::Among(family("indices"))), || Ok(&triangles.indices))?,
        runs,
        topology: wgpu::PrimitiveTopology::TriangleList,
        has_sides: true,
    }))
}

const MOVED: &str = "@vertex fn place(vertex: Vertex, copy: Copy) -> Spot {
    let it = moved(vertex.position, vertex.normal.xyz, vertex.uv);
    var spot = spot_of(Vertex(it[0], vec4f(it[1], 0.0), vertex.uv, vertex.color), vec4f(0.0), copy);
    spot.local = vertex.position;
    return spot;
}";
const WITH_TANGENTS: &str =
    "@vertex fn place(vertex: Vertex, @location(4) tangent: vec4f, copy: Copy) -> Spot {
    return spot_of(vertex, tangent, copy);
}";
const WITHOUT_TANGENTS: &str = "@vertex fn place(vertex: Vertex, copy: Copy) -> Spot {
    return spot_of(vertex, vec4f(0.0), copy);
}";
