//! Adds a pass to a material.

use werkbank_graph::{Color, Context, Failure, Operator, choice, operator};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Blend, Pass, Passes, Shading, Texture, light_of};
use werkbank_texture::{Material, Pbr};

/// The most passes of one material.
const PASS_LIMIT: usize = 256;

pub(crate) fn white(context: &Context) -> Result<Material, Failure> {
    Ok(Pbr { color: Color([1.0; 4]), ..Pbr::default() }.evaluate(Default::default(), context)?.0)
}

/// The passes of a source, and that itself. In place of none there is a white one without passes.
pub(crate) fn passes_of(
    source: Option<Material>,
    context: &Context,
) -> Result<(Vec<Pass>, Material), Failure> {
    match source {
        Some(source) => Ok((Passes::of(Some(&source)).0, source)),
        None => Ok((Vec::new(), white(context)?)),
    }
}

/// A material with some passes, and another after them.
pub(crate) fn with_one_more(
    mut passes: Vec<Pass>,
    pass: Pass,
    material: Material,
) -> Result<Material, Failure> {
    if passes.len() >= PASS_LIMIT {
        return Err(Failure::new("the material is past the limit of 256 passes"));
    }
    passes.push(pass);
    Ok(Passes(passes).put_on(material))
}

choice! {
    /// What colours a new pass.
    PassShading {
        /// The maps, as light falls on them.
        Lit = "lit",
        /// The colour and the emission of the maps, whatever the light.
        Unlit = "unlit",
        /// The tint alone, without maps or light.
        Plain = "plain",
    }
}

operator! {
    /// Draws a material's faces once more, for a glow, a second layer or an x-ray.
    ///
    /// The pass draws `maps` if that is connected, and else the material's own. `texture` goes
    /// into its first slot. Without a source it is the only pass of a white material. The other
    /// Pass operators change the last pass. Exports know only the material's own maps.
    AddPass = "material.pass" key 'P',
    (source: Option<Material>, maps: Option<Material>, texture: Option<Texture>) -> Material {
        /// Whether it shows the maps in the light, the maps as they are, or only the tint.
        shading: PassShading = PassShading::Unlit;
        /// How it joins what is there already.
        blend: Blend = Blend::Add;
        /// Multiplies its colour and its opacity.
        tint: Color = Color([1.0; 4]);
        /// How many times brighter it is.
        intensity: f32 = 1.0, limit 0.0..=10000.0, slider 0.0..=8.0;
        /// Above 0 it fades where faces look at the eye, and below 0 towards the outline. The
        /// further from 0, the less is left. An opaque pass cannot fade.
        rim: f32 = 0.0, limit -32.0..=32.0, slider -6.0..=6.0;
        /// Whether it takes the place of the passes that the material has.
        replace: bool = false;
        /// Whether it has the mesh as it is, and not as the pass before it bends and displaces it.
        afresh: bool = false;
    }
}

impl Operator for AddPass {
    const TITLE: Option<&'static str> = Some("Pass");

    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Material, Failure> {
        let (source, mut maps, texture) = inputs;
        if self.shading == PassShading::Plain {
            maps = Some(white(context)?);
        }
        // Passes within passes would nest without end.
        maps.iter_mut().for_each(|it| it.passes = None);
        let mut pass = Pass {
            maps,
            shading: if self.shading == PassShading::Lit { Shading::Lit } else { Shading::Unlit },
            tint: light_of(self.tint) * Vec3::splat(self.intensity).extend(1.0),
            rim: self.rim,
            ..Pass::new(self.blend)
        };
        pass.textures[0] = texture;
        let (mut passes, source) = passes_of(source, context)?;
        passes.retain(|_| !self.replace);
        if let Some(last) = passes.last().filter(|_| !self.afresh) {
            pass = pass.following(last);
        }
        with_one_more(passes, pass, source)
    }

    fn summary(&self) -> String {
        format!("{}, {}", self.shading.name(), self.blend.name())
    }
}
