//! What the operators of finalisers share: how their pass joins a material.

use werkbank_graph::{Color, Context, Failure, Operator, choice};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Blend, Finaliser, Pass, Passes, Shading, States, Texture, Width, light_of};
use werkbank_texture::{Bitmap, Channel, Material, Pbr};

use crate::passes::with_one_more;

choice! {
    /// What becomes of the passes that a material has.
    Finishing {
        /// They stay, and a further one draws this in its plain colour.
        Add = "add",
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

/// A white material, with a height map if there is one.
pub(super) fn white(heights: Option<Bitmap>, context: &Context) -> Result<Material, Failure> {
    let inputs = (None, None, None, None, None, None, heights, None);
    Ok(Pbr { color: Color([1.0; 4]), ..Pbr::default() }.evaluate(inputs, context)?.0)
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
        let mut passes = source.as_ref().map_or_else(Vec::new, |it| Passes::of(Some(it)).0);
        let material = source.map_or_else(|| white(None, context), Ok)?;
        let mut pass = match passes.pop_if(|_| self.mode == Finishing::Replace) {
            Some(last) => last,
            None => plain_after(passes.last(), &material, context)?,
        };
        pass.finaliser = self.finaliser;
        pass.states = States { depth_test: pass.states.depth_test, ..States::of(self.blend) };
        pass.tint *= light_of(self.color) * Vec3::splat(self.intensity).extend(1.0);
        pass.textures[0] = self.texture.or(pass.textures[0].take());
        with_one_more(passes, pass, material)
    }
}

/// A white pass whose mesh is bent and displaced as that of the one before it.
fn plain_after(
    last: Option<&Pass>,
    material: &Material,
    context: &Context,
) -> Result<Pass, Failure> {
    let mut pass = Pass { shading: Shading::Unlit, ..Pass::new(Blend::Opaque) };
    let mut heights = None;
    if let Some(last) = last {
        (pass.effects, pass.order) = (last.effects.clone(), last.order);
        // The heights of a landscape are not those of its mesh.
        if last.displacement != 0.0 && !matches!(last.finaliser, Finaliser::Landscape { .. }) {
            pass.displacement = last.displacement;
            heights = last.maps.as_ref().unwrap_or(material).map(Channel::Height);
        }
    }
    pass.maps = Some(white(heights, context)?);
    Ok(pass)
}
