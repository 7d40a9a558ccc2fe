//! Draws one picture of the showroom, away from the UI thread.

use werkbank_graph::{Context, Failure, Object};
use werkbank_gui::Image;
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Vec2;
use werkbank_render::{Camera, Detail, Frame};
use werkbank_space::{Grain, Haste};
use werkbank_staging::{Showroom, Stand};
use werkbank_texture::Material;

use super::Setup;
use super::exhibit::Exhibit;

/// All that decides a picture.
#[derive(Clone, PartialEq)]
pub(super) struct Motif {
    pub material: Exhibit,
    pub mesh: Option<Exhibit>,
    pub panorama: Option<Exhibit>,
    pub setup: Setup,
    pub tiling: f32,
    pub camera: Camera,
    /// In the units of the GUI.
    pub size: Vec2,
}

pub(super) struct Drawn {
    pub motif: Motif,
    pub image: Option<Image>,
    /// Why the image is only the processor's sphere, which knows nothing of the camera.
    pub fault: Option<String>,
}

pub(super) fn draw(motif: Motif, grain: Grain, context: &Context) -> Drawn {
    let Some(material) = motif.material.get::<Material>() else {
        return Drawn { motif, image: None, fault: None };
    };
    let (pixels, fault) = match render(&motif, material, grain, context) {
        Ok(pixels) => (Some(pixels), None),
        Err(failure) => (material.preview(grain.size, context).ok(), Some(failure.to_string())),
    };
    let image = pixels.map(|pixels| Image::from_rgba8(grain.size[0], grain.size[1], &pixels));
    Drawn { motif, image, fault }
}

fn render(
    motif: &Motif,
    material: &Material,
    grain: Grain,
    context: &Context,
) -> Result<Vec<u8>, Failure> {
    let Setup { shape, look, turn, is_level, .. } = motif.setup;
    let is_fine = grain.haste == Haste::Fine;
    let mesh = motif.mesh.as_ref().and_then(Exhibit::get::<Mesh>);
    let showroom = Showroom {
        stand: mesh.map_or(Stand::Shape(shape), |it| Stand::Mesh(it.clone().into())),
        tiling: motif.tiling,
        is_displaced: !is_level,
        is_fine,
        look,
        turn,
        panorama: motif.panorama.as_ref().and_then(|it| it.get().cloned()),
    };
    let scene = showroom.scene(material, context)?;
    let frame = Frame {
        eye: Some(motif.camera.eye(motif.size)),
        detail: if is_fine { Detail::Full } else { Detail::AtHand },
        ..Frame::of(&scene, grain.size)
    };
    Ok(frame.take(context)?.pixels)
}
