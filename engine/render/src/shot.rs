//! What a picture of a mesh is to show.

use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Column, Mesh};

use crate::Camera;

/// One picture of a mesh in the light of a studio that turns with the camera.
#[derive(Clone)]
pub struct Shot<'a> {
    /// What it shows.
    pub mesh: &'a Mesh,
    /// From where.
    pub camera: Camera,
    /// In pixels.
    pub size: [u32; 2],
    /// What the faces show.
    pub covering: Covering,
    /// How fine materials are.
    pub detail: Detail,
    /// Whether solid faces shade others from the lamp.
    pub has_shadows: bool,
    /// The sRGB colour, with alpha, that is laid over the selected faces.
    pub selection: Option<[f32; 4]>,
    /// Lines and dots, from the undermost.
    pub strokes: &'a [Strokes],
}

impl<'a> Shot<'a> {
    /// A mesh with its materials, and nothing else.
    pub fn of(mesh: &'a Mesh, camera: Camera, size: [u32; 2]) -> Self {
        let (covering, detail) = (Covering::Materials, Detail::Full);
        Self {
            mesh,
            camera,
            size,
            covering,
            detail,
            has_shadows: false,
            selection: None,
            strokes: &[],
        }
    }
}

/// What faces show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Covering {
    /// Their materials with all their passes, times their first colours.
    Materials,
    /// The [checker](crate::checker), on this set of UVs.
    Checker(usize),
}

/// How much work goes into materials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    /// Small maps, whose bumps lie as the UVs of each triangle say.
    Draft,
    /// Full where that is [prepared](crate::Device::prepare) already, and a draft elsewhere.
    AtHand,
    /// Maps as large as the picture can show, up to 2,048 pixels, and the mesh's tangents.
    Full,
}

/// Lines or dots of one colour, which faces hide.
#[derive(Clone, Debug)]
pub struct Strokes {
    /// In the mesh's space.
    pub points: Column<Vec3>,
    /// One point for each dot, or two for each line.
    pub indices: Column<u32>,
    /// How they are drawn.
    pub pen: Pen,
}

/// The look of [`Strokes`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// Whether it draws dots, and not lines.
    pub dots: bool,
    /// sRGB with straight alpha.
    pub color: [f32; 4],
    /// In pixels.
    pub width: f32,
    /// How much nearer than they are they count against faces, as a share of their depth.
    pub lift: f32,
    /// They fade away towards this distance from the camera's target.
    pub reach: Option<f32>,
}

impl Pen {
    /// For lines that lie on faces.
    pub const fn lines(color: [f32; 4], width: f32) -> Self {
        Self { dots: false, color, width, lift: 0.001, reach: None }
    }

    /// For square dots that lie on faces.
    pub const fn dots(color: [f32; 4], width: f32) -> Self {
        Self { dots: true, lift: 0.006, ..Self::lines(color, width) }
    }
}
