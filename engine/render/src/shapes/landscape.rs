//! A height field over a cluster, as square grids within each other that follow the eye.

use bytemuck::NoUninit;
use werkbank_graph::Failure;
use werkbank_mesh::glam::{Vec2, Vec3Swizzles};
use werkbank_scene::Bounds;

use super::Shape;
use super::listing::{Cluster, PIXELS};
use crate::device::Bytes;
use crate::drawing::{Drawing, Slice};

pub(super) const LAND: &str = include_str!("../shaders/finalisers/land.wgsl");

/// Each grid is twice as fine as the one around it.
const MOST_GRIDS: u32 = 10;

/// `Land` of the shaders.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
struct Measures {
    low: Vec2,
    size: Vec2,
    level: f32,
    reach: u32,
    grids: u32,
    padding: u32,
}

pub(super) struct Land {
    pub measures: Slice,
    /// Of all grids, those that are left out included.
    pub cells: usize,
}

impl Land {
    /// There is none over a cluster without an extent.
    pub fn of(
        drawing: &mut Drawing,
        cluster: Cluster,
        reach: u32,
    ) -> Result<Option<Self>, Failure> {
        let Cluster { coat, mesh, surface } = cluster;
        let key = coat.body_key.with(("extent", surface));
        let bounds = *drawing.keep((key, key), || {
            let faces = mesh.topology().faces().filter(|&it| cluster.has(it));
            let vertices = faces.flat_map(|it| mesh.topology().face_vertices(it));
            let bounds = match mesh.topology().face_count() {
                0 => Bounds::around(mesh.positions().iter().copied()),
                _ => Bounds::around(vertices.map(|&it| mesh.positions()[it])),
            };
            Ok((bounds, Bytes::sent(0)))
        })?;
        let size = (bounds.high - bounds.low).xz();
        if size.min_element() <= 0.0 {
            return Ok(None);
        }
        let [width, height] = coat.heights.as_ref().map_or([1; 2], |it| drawing.detail.size_of(it));
        let texels = width.max(height) as f32 * coat.tiling.abs();
        // The grids line up only if it is even, and need some room to blend in.
        let reach = reach.clamp(16, 512).next_multiple_of(2);
        let grids = (1..MOST_GRIDS).find(|it| (reach << it) as f32 >= texels).unwrap_or(MOST_GRIDS);
        let (low, level) = (bounds.low.xz(), bounds.center().y);
        let measures =
            drawing.values(&[Measures { low, size, level, reach, grids, padding: 0 }])?;
        Ok(Some(Self { measures, cells: (grids * 4 * reach * reach) as usize }))
    }
}

pub(super) fn shape(
    drawing: &mut Drawing,
    cluster: Cluster,
    reach: u32,
) -> Result<Option<Shape>, Failure> {
    let Some(land) = Land::of(drawing, cluster, reach)? else { return Ok(None) };
    let code = [PIXELS, LAND, include_str!("../shaders/finalisers/landscape.wgsl")];
    let quads = Shape::of_quads(drawing, (land.cells, Some(land.measures)), &code)?;
    Ok(Some(Shape { has_sides: true, ..quads }))
}
