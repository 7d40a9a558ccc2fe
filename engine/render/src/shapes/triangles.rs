//! Triangles that are drawn just as they are given.

use werkbank_graph::Failure;
use werkbank_mesh::Column;
use werkbank_scene::{Attribute, Interleaved, Number};
use wgpu::VertexFormat::{Float32, Float32x2, Float32x3, Float32x4, Unorm8x4};

use super::Shape;
use crate::drawing::{Drawing, Life, Stream};

impl Stream {
    /// The layout that follows from some attributes.
    pub fn of(attributes: &[Attribute]) -> Self {
        let attributes = attributes.iter().scan(0, |end, it| {
            let format = match it.number {
                Number::Float => [Float32, Float32x2, Float32x3, Float32x4][it.count - 1],
                Number::Byte => Unorm8x4,
            };
            let offset = std::mem::replace(end, *end + format.size());
            Some(wgpu::VertexAttribute { format, offset, shader_location: it.location })
        });
        Self { step: wgpu::VertexStepMode::Vertex, attributes: attributes.collect() }
    }
}

pub(super) fn shape(
    drawing: &mut Drawing,
    vertices: &Interleaved,
    indices: &Column<[u32; 3]>,
) -> Result<Option<Shape>, Failure> {
    if vertices.count() == 0 || indices.is_empty() {
        return Ok(None);
    }
    let words = drawing.geometry((&vertices.words, Life::Static), || Ok(&vertices.words[..]))?;
    Ok(Some(Shape {
        code: Vec::new(),
        streams: vec![(words, Stream::of(&vertices.attributes))],
        elements: None,
        indices: drawing.geometry((indices, Life::Static), || Ok(&indices[..]))?,
        runs: vec![(0..3 * indices.len() as u32, 0)],
        topology: wgpu::PrimitiveTopology::TriangleList,
        has_sides: true,
    }))
}
