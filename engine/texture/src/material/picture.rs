//! A material's picture. It is a bitmap like any other, which reads the maps from their pages.

use werkbank_graph::{AnyObject, Context, Cost, Failure, Object};

use super::{Channel, Material, Slot, light, surface};
use crate::{Bitmap, Meaning, operators::direction, plan::costs, preview};

/// What a material is shown on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum StageShape {
    /// One tile, seen from so far away that the picture tiles too.
    #[default]
    Tile,
    /// One tile seen from near by, so that a highlight lies on a part of it.
    Plate,
    /// A ball with the relief in its outline, before a transparent background.
    Sphere,
}

/// How a material is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    /// What it lies on.
    pub shape: StageShape,
    /// Where the lamp stands, in degrees: 0 is the right, 90 the top.
    pub angle: f32,
    /// How high the lamp stands, in degrees: at 90 it is where the viewer is.
    pub elevation: f32,
}

impl Default for Stage {
    fn default() -> Self {
        Self { shape: StageShape::default(), angle: 130.0, elevation: 45.0 }
    }
}

impl Stage {
    /// The unit vector towards the lamp: x right, y up, z towards the viewer.
    fn lamp(self) -> [f32; 3] {
        let ([right, up], [level, high]) = (direction(self.angle), direction(self.elevation));
        [right * level, up * level, high]
    }
}

/// A material on its stage.
#[derive(Clone)]
pub struct LitMaterial {
    material: Material,
    picture: Bitmap,
}

impl LitMaterial {
    pub(super) fn new(material: Material, stage: Stage) -> Self {
        let mut maps = Vec::new();
        let sources = Channel::ALL.map(|channel| match material.slot(channel) {
            Slot::Even(value) => surface::Source::Even(*value),
            Slot::Map(map) => {
                maps.push(map);
                surface::Source::Page(maps.len() - 1)
            }
        });
        let has_holes = material.map(Channel::Opacity).is_some();
        let (relief, lamp) = (material.relief(), stage.lamp());
        let picture = Bitmap::per_pixel_with_pages(&maps, &[], move |site, _| {
            let lamp = light::Vector(lamp.map(|part| site.uniform(part)));
            let point = surface::Maps { site, sources, relief }.point_on(stage.shape, lamp);
            let is_cut_out = has_holes || stage.shape == StageShape::Sphere;
            crate::pixel::Pixel::from_parts(
                light::shade(&point, lamp),
                is_cut_out.then_some(point.coverage),
            )
        });
        let picture = picture.with_meaning(Meaning::Color).with_size(material.resolution);
        Self { material, picture }
    }

    /// The picture, in sRGB.
    pub fn picture(&self) -> &Bitmap {
        &self.picture
    }
}

impl Object for LitMaterial {
    const TYPE: &'static str = "lit material";

    fn bytes(&self) -> usize {
        self.material.bytes()
    }

    fn natural_size(&self) -> [u32; 2] {
        self.material.resolution
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        self.picture.preview(size, context)
    }

    fn costs(&self, size: [u32; 2], makers: &[AnyObject], context: &Context) -> Vec<Option<Cost>> {
        let Ok(size) = preview::sampled_size(&self.picture, size) else { return Vec::new() };
        costs::share_out(&[&self.picture], makers, size, context)
    }
}
