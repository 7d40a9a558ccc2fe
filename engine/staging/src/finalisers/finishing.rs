//! What the operators of finalisers share: how their pass joins a material.

use werkbank_graph::{Color, Context, Failure, choice};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Blend, Finaliser, Pass, Shading, States, Texture, Width, light_of};
use werkbank_texture::Material;

use crate::passes::{passes_of, white, with_one_more};

choice! {
    /// What becomes of the passes that a material has.
    Finishing {
        /// They stay, and a further one draws this in its plain colour, in the shape of the last.
        Add = "add",
        /// The same, but on the mesh as it is.
        Afresh = "afresh",
        /// The last one draws this instead, with its own maps and shading.
        Replace = "replace",
    }
}

choice! {
    /// What a width is measured in.
    Measure {
        /// Pixels, which stay the same at any distance.
        Pixels = "pixels",
        /// The mesh's metres, which look smaller from further away.
        Metres = "metres",
    }
}

impl Measure {
    pub(super) fn of(self, pixels: f32, metres: f32) -> Width {
        match self {
            Self::Pixels => Width::Pixels(pixels),
            Self::Metres => Width::Metres(metres),
        }
    }
}

pub(super) fn in_words(width: Width) -> String {
    match width {
        Width::Pixels(pixels) => format!("{pixels} px"),
        Width::Metres(metres) => format!("{metres} m"),
    }
}

/// How a finaliser is drawn.
pub(super) struct Finish {
    pub finaliser: Finaliser,
    pub mode: Finishing,
    pub blend: Blend,
    pub color: Color,
    pub intensity: f32,
    pub texture: Option<Texture>,
}

impl Finish {
    /// Without a source it is all that the material draws.
    pub fn on(self, source: Option<Material>, context: &Context) -> Result<Material, Failure> {
        let (mut passes, material) = passes_of(source, context)?;
        let plain =
            Pass { maps: Some(white(context)?), shading: Shading::Unlit, ..Pass::new(self.blend) };
        let mut pass = match (self.mode, passes.last()) {
            (Finishing::Replace, _) => passes.pop().unwrap_or(plain),
            (Finishing::Add, Some(last)) => plain.following(last),
            _ => plain,
        };
        if self.mode != Finishing::Add || !matches!(pass.finaliser, Finaliser::Landscape { .. }) {
            pass.finaliser = self.finaliser;
        } else if self.finaliser != Finaliser::Polygons {
            return Err(Failure::new(
                "only faces can follow a landscape. Put this under `material.pass_displace` on a \
                 fine grid instead",
            ));
        }
        pass.states = States { depth_test: pass.states.depth_test, ..States::of(self.blend) };
        pass.tint *= light_of(self.color) * Vec3::splat(self.intensity).extend(1.0);
        pass.textures[0] = self.texture.or(pass.textures[0].take());
        with_one_more(passes, pass, material)
    }
}
