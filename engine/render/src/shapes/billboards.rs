//! Rectangles that face the eye.

use werkbank_graph::{Failure, Key};
use werkbank_scene::Billboard;

use super::Shape;
use crate::drawing::{Code, Drawing, Life};

pub(super) fn shape(
    drawing: &mut Drawing,
    key: Key,
    billboards: &[Billboard],
) -> Result<Option<Shape>, Failure> {
    if billboards.is_empty() {
        return Ok(None);
    }
    let (indices, runs) = drawing.quads(billboards.len())?;
    Ok(Some(Shape {
        code: vec![Code::Fixed(include_str!("../shaders/scene/billboards.wgsl"))],
        streams: Vec::new(),
        elements: Some(drawing.geometry((key, Life::Dynamic), || Ok(billboards))?),
        indices,
        runs,
        topology: wgpu::PrimitiveTopology::TriangleList,
        has_sides: false,
    }))
}
