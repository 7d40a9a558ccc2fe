//! A material's picture. It is a bitmap like any other, which reads the maps from their pages.

use werkbank_graph::{
    AnyObject, Context, Cost, Failure, Histogram, Object, ProbedPixel, Reading, Size, Values,
};

use super::{Channel, Material, Slot, light, surface};
use crate::{
    Bitmap, Meaning,
    operators::direction,
    pixel::{Pixel, lerp},
    plan::costs,
    preview,
};

/// The red, green and blue behind the sphere, at the top and at the bottom.
const BACKDROP: [[f32; 2]; 3] = [[0.165, 0.075], [0.18, 0.083], [0.22, 0.1]];

/// The sphere's picture fills at least this, so that its outline is smooth however small the maps.
const SPHERE_SIZE: Size = Size::Fit([2048, 1024]);

/// What a material is shown on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ShowcaseShape {
    /// One tile, seen from so far away that the picture tiles too.
    #[default]
    Tile,
    /// One tile seen from near by, so that a highlight lies on a part of it.
    Plate,
    /// A ball with the relief in its outline, before a dark wall.
    Sphere,
}

/// How a material is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Showcase {
    /// What it lies on.
    pub shape: ShowcaseShape,
    /// Where the lamp stands, in degrees: 0 is the right, 90 the top.
    pub angle: f32,
    /// How high the lamp stands, in degrees: at 90 it is where the viewer is.
    pub elevation: f32,
}

impl Default for Showcase {
    fn default() -> Self {
        Self { shape: ShowcaseShape::default(), angle: 130.0, elevation: 45.0 }
    }
}

impl Showcase {
    /// The unit vector towards the lamp: x right, y up, z towards the viewer.
    fn lamp(self) -> [f32; 3] {
        let ([right, up], [level, high]) = (direction(self.angle), direction(self.elevation));
        [right * level, up * level, high]
    }
}

/// A material in its showcase.
#[derive(Clone)]
pub struct LitMaterial {
    material: Material,
    shape: ShowcaseShape,
    picture: Bitmap,
}

impl LitMaterial {
    pub(super) fn new(material: Material, showcase: Showcase) -> Self {
        let mut maps = Vec::new();
        let sources = Channel::ALL.map(|channel| match material.slot(channel) {
            Slot::Even(value) => surface::Source::Even(*value),
            Slot::Map(map) => {
                maps.push(map);
                surface::Source::Page(maps.len() - 1)
            }
        });
        let has_holes = material.map(Channel::Opacity).is_some();
        let (relief, lamp, shape) = (material.relief(), showcase.lamp(), showcase.shape);
        let emission_strength = material.emission_strength;
        let picture = Bitmap::per_pixel_with_pages(&maps, &[], move |site, _| {
            let lamp = light::Vector(lamp.map(|part| site.uniform(part)));
            let point =
                surface::Maps { site, sources, relief, emission_strength }.point_on(shape, lamp);
            let color = light::shade(&point, lamp);
            if shape != ShowcaseShape::Sphere {
                return Pixel::from_parts(color, has_holes.then_some(point.coverage));
            }
            let wall = BACKDROP.map(|[top, bottom]| site.v * (bottom - top) + top);
            Pixel::new([0, 1, 2].map(|band| lerp(wall[band], color[band], point.coverage)))
        });
        let size = match shape {
            ShowcaseShape::Sphere => {
                SPHERE_SIZE.resolve(material.resolution).max(material.resolution)
            }
            _ => material.resolution,
        };
        let picture = picture.with_meaning(Meaning::Color).with_size(size);
        Self { material, shape, picture }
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
        self.picture.natural_size()
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        self.picture.preview(size, context)
    }

    fn costs(&self, size: [u32; 2], makers: &[AnyObject], context: &Context) -> Vec<Option<Cost>> {
        let Ok(size) = preview::sampled_size(&self.picture, size) else { return Vec::new() };
        // An operator that makes a material answers for all of its maps.
        let parts = |maker: &AnyObject| match maker.downcast::<Material>() {
            Some(it) => {
                it.slots.iter().filter_map(Slot::map).cloned().map(AnyObject::new).collect()
            }
            None => vec![maker.clone()],
        };
        let parts: Vec<Vec<_>> = makers.iter().map(parts).collect();
        let mut costs =
            costs::share_out(&[&self.picture], &parts.concat(), size, context).into_iter();
        parts.iter().map(|it| costs.by_ref().take(it.len()).flatten().reduce(Cost::and)).collect()
    }

    fn values(&self) -> Option<&dyn Values> {
        Some(self)
    }
}

impl Values for LitMaterial {
    /// Those of the maps, except on the sphere, whose pixels are not theirs.
    fn probe(&self, at: ProbedPixel, context: &Context) -> Result<Vec<Reading>, Failure> {
        if self.shape == ShowcaseShape::Sphere {
            return Ok(vec![self.picture.reading("lit", at, context)?]);
        }
        let read = |it: Channel| Some(self.material.map(it)?.reading(it.name(), at, context));
        Channel::ALL.into_iter().filter_map(read).collect()
    }

    fn histograms(&self, size: [u32; 2], context: &Context) -> Result<Vec<Histogram>, Failure> {
        self.picture.histograms(size, context)
    }

    fn has_coverage(&self) -> bool {
        true
    }
}
