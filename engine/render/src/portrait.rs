//! The picture that stands for a mesh.

use werkbank_graph::{Context, Failure, Lens, Object};
use werkbank_mesh::glam::Vec2;
use werkbank_mesh::{Column, Mesh, Viewpoint, before_a_wall, memo};

use crate::{Camera, Detail, Device, Pen, Shot, Strokes};

/// How much of the picture the mesh takes.
const SHARE: f32 = 0.86;

/// A mesh whose picture is lit and has its materials. Without an adapter, that is the mesh's own sketch.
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

    /// Why portraits are only sketches on this machine, if they are.
    pub fn hindrance() -> Option<Failure> {
        Device::shared().err()
    }

    /// Shows meshes as their portraits, before a wall.
    pub fn lens() -> Lens {
        Lens::new((), |mesh: &Mesh| Self { has_wall: true, ..Self::of(mesh) })
    }
}

impl Strokes {
    /// The edges that no face uses and the vertices that no edge does, for a picture that has
    /// `scale` pixels to a unit.
    pub fn loose(mesh: &Mesh, scale: f32, context: &Context) -> Result<[Self; 2], Failure> {
        const GREEN: [f32; 4] = [0.44, 0.81, 0.59, 1.0];
        let topology = mesh.topology();
        let lists = memo(("loose", topology), context, || {
            let ends = topology.wires().flat_map(|edge| topology.ends(edge)).map(|it| it.0);
            Ok((Column::from_iter(ends), Column::from_iter(topology.loose_points().map(|it| it.0))))
        })?;
        let (ends, points) = (*lists).clone();
        let pens =
            [(ends, Pen::lines(GREEN, 2.0 * scale)), (points, Pen::dots(GREEN, 3.0 * scale))];
        Ok(pens.map(|(indices, pen)| Self { points: mesh.positions().clone(), indices, pen }))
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

    fn is_makeshift(&self) -> bool {
        Self::hindrance().is_some()
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        let (mesh, room) = (&self.mesh, Vec2::from(size.map(|side| side as f32)));
        let camera = Camera::default().turned_to(mesh.viewpoint.unwrap_or(Viewpoint::USUAL));
        let shot = Shot {
            detail: Detail::of_preview(size),
            has_shadows: true,
            strokes: &Strokes::loose(mesh, (room.min_element() / 512.0).clamp(0.5, 4.0), context)?,
            ..Shot::of(mesh, camera.fitted(mesh.positions(), room, SHARE), size)
        };
        let pixels =
            if self.is_makeshift() { mesh.sketch(size, context)? } else { shot.take(context)? };
        Ok(if self.has_wall { before_a_wall(pixels, size) } else { pixels })
    }
}
