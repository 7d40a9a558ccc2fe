//! The picture that stands for a mesh.

use werkbank_graph::{Context, Failure, Lens, Object};
use werkbank_mesh::glam::Vec2;
use werkbank_mesh::{Mesh, before_a_wall};

use crate::{Camera, Detail, Device, Pen, Shot, Strokes};

/// How much of the picture the mesh takes.
const SHARE: f32 = 0.86;
/// A picture of up to this side needs no finer materials than a draft has.
const SMALL: u32 = 256;

/// A mesh whose picture is lit and has its materials. Where it cannot be, that is the mesh's own sketch.
#[derive(Clone)]
pub struct Portrait {
    mesh: Mesh,
    has_wall: bool,
}

impl Portrait {
    /// On nothing.
    pub fn of(mesh: &Mesh) -> Self {
        Self { mesh: mesh.clone(), has_wall: false }
    }

    /// Shows meshes as their portraits, before a wall.
    pub fn lens() -> Lens {
        Lens::new((), |mesh: &Mesh| Self { has_wall: true, ..Self::of(mesh) })
    }
}

impl Strokes {
    /// The edges that no face uses and the vertices that no edge does, for a picture that has
    /// `scale` pixels to a unit.
    pub fn loose(mesh: &Mesh, scale: f32) -> [Self; 2] {
        const GREEN: [f32; 4] = [0.44, 0.81, 0.59, 1.0];
        let topology = mesh.topology();
        let wires = topology.edges().filter(|&edge| topology.edge_corners(edge).is_empty());
        let ends = wires.flat_map(|edge| topology.ends(edge)).map(|vertex| vertex.0);
        let points = topology.vertices().filter(|&it| topology.vertex_edges(it).is_empty());
        [
            (ends.collect(), Pen::lines(GREEN, 2.0 * scale)),
            (points.map(|vertex| vertex.0).collect(), Pen::dots(GREEN, 3.0 * scale)),
        ]
        .map(|(indices, pen)| Self { points: mesh.positions().clone(), indices, pen })
    }
}

impl Object for Portrait {
    const TYPE: &'static str = "portrait";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        self.mesh.natural_size()
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        let (mesh, room) = (&self.mesh, Vec2::from(size.map(|side| side as f32)));
        let shot = Shot {
            detail: if size[0].max(size[1]) <= SMALL { Detail::Draft } else { Detail::Full },
            has_shadows: true,
            strokes: &Strokes::loose(mesh, (room.min_element() / 512.0).clamp(0.5, 4.0)),
            ..Shot::of(mesh, Camera::default().fitted(mesh.positions(), room, SHARE), size)
        };
        let pixels = match Device::shared().and_then(|device| device.draw(&shot, context)) {
            Err(Failure::Refused { .. }) => mesh.sketch(size, context)?,
            drawn => drawn?,
        };
        Ok(if self.has_wall { before_a_wall(pixels, size) } else { pixels })
    }
}
