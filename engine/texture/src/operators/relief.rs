//! Operators that read a picture as heights.

use werkbank_graph::{Context, Failure, Handle, Operator, operator};
use werkbank_jit::Float;

use super::{Edges, direction, short};
use crate::{
    Bitmap, Channels, Meaning,
    kernels::{
        Number,
        blur::BlurKernel,
        neighbours::{Displace, Slope},
    },
    pixel::Pixel,
};

/// The size of a shadow, in depths of the relief.
const SHADOW_REACH: f32 = 0.2;
/// The shadow is full where the surroundings stand this many depths higher.
const SHADOW_RISE: f32 = 0.3;

pub(super) fn brightness(picture: &Bitmap) -> Bitmap {
    match picture.channels() {
        Channels::Grey => picture.clone(),
        _ => Bitmap::per_pixel(&[picture], |_, inputs| Pixel::new([inputs[0].grey()])),
    }
}

/// How much a picture's brightness rises per width, to the right and upwards.
pub(super) fn slope(height: &Bitmap) -> Bitmap {
    Bitmap::per_tile(&[&brightness(height)], 2, Slope)
}

/// The unit normal: x right, y up, z towards the viewer.
fn normal<'b>(slope: &Pixel<'b>, depth: Float<'b>) -> [Float<'b>; 3] {
    let [x, y] = [0, 1].map(|axis| -slope.planes()[axis] * depth);
    let z = 1.0 / (x * x + y * y + 1.0).sqrt();
    [x * z, y * z, z]
}

operator! {
    /// Makes a normal map of a height map, with green up.
    Normals = "texture.normals" key 'N', (source: Bitmap) -> Bitmap {
        /// How far white stands above black, as a fraction of the width.
        depth: f32 = 0.05, limit -4.0..=4.0, slider 0.0..=0.2, unit Width;
    }
}

impl Operator for Normals {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let depth = self.depth;
        let normals = Bitmap::per_pixel(&[&slope(&source)], move |site, inputs| {
            Pixel::new(normal(&inputs[0], site.uniform(depth)).map(|part| part * 0.5 + 0.5))
        });
        Ok(normals.with_meaning(Meaning::Normal))
    }

    fn summary(&self) -> String {
        format!("depth {}", short(self.depth))
    }
}

operator! {
    /// Lights the first input as a relief whose heights are the second, or its own brightness.
    ///
    /// Level ground keeps its colour, apart from the highlight.
    Bump = "texture.bump" key 'U', (source: Bitmap, height: Option<Bitmap>) -> Bitmap {
        /// How far white stands above black, as a fraction of the width.
        depth: f32 = 0.05, limit -4.0..=4.0, slider 0.0..=0.1, unit Width;
        /// Where the light comes from: 0 is the right, 90 the top.
        angle: f32 = 135.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |_| Handle::Angle(Handle::MIDDLE);
        /// How high the light stands. A low light gives more contrast.
        elevation: f32 = 50.0, limit 5.0..=90.0, unit Degrees;
        /// The share of the light that comes from the whole sky and fills the shadows.
        ambient: f32 = 0.35, limit 0.0..=1.0;
        /// How dark the soft shadows are, in hollows and behind edges.
        shadow: f32 = 0.5, limit 0.0..=1.0;
        /// The brightness of the highlight.
        shine: f32 = 0.1, limit 0.0..=4.0, slider 0.0..=1.0;
        /// How small and sharp the highlight is.
        gloss: f32 = 0.5, limit 0.0..=1.0;
    }
}

impl Bump {
    /// The average height of what lies around each pixel, on the side of the light.
    fn surroundings(&self, height: &Bitmap, light: [f32; 3]) -> Bitmap {
        let reach = (self.depth.abs() * SHADOW_REACH).min(0.5);
        let away = Bitmap::per_pixel(&[], move |site, _| {
            Pixel::new([0, 1].map(|axis| site.uniform(-light[axis] * reach * 1.5)))
        });
        let blurred = Bitmap::per_page(&[height], 1, BlurKernel(Number(reach)));
        Bitmap::per_tile(&[&blurred, &away], 1, Displace(Edges::Wrap))
    }
}

impl Operator for Bump {
    fn evaluate(&self, (source, height): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let Self { depth, angle, elevation, ambient, shadow, shine, gloss } = *self;
        let ([right, up], [level, high]) = (direction(angle), direction(elevation));
        let light = [right * level, up * level, high];
        // Halfway between the light and a viewer straight above.
        let halfway = [light[0], light[1], high + 1.0].map(|it| it / (2.0 + 2.0 * high).sqrt());
        let sharpness = libm::exp2f(2.0 + 8.0 * gloss);

        let height = brightness(height.as_ref().unwrap_or(&source));
        let shadowed = shadow > 0.0 && depth != 0.0;
        let around = if shadowed { self.surroundings(&height, light) } else { height.clone() };
        Ok(Bitmap::per_pixel(&[&source, &slope(&height), &height, &around], move |site, inputs| {
            let normal = normal(&inputs[1], site.uniform(depth));
            let facing = |towards: [f32; 3]| {
                let [x, y, z] = towards.map(|part| site.uniform(part));
                (normal[0] * x + normal[1] * y + normal[2] * z).saturate()
            };
            let direct = facing(light) / site.uniform(high);
            let sky = 0.5 + 0.5 * normal[2];
            let shade = direct + (sky - direct) * site.uniform(ambient);
            let highlight = facing(halfway).pow(site.uniform(sharpness)) * site.uniform(shine);
            let rise = inputs[3].grey() - inputs[2].grey();
            let hidden = (rise * site.uniform(depth.signum() / SHADOW_RISE)).saturate();
            let lit = 1.0 - hidden * (2.0 - hidden) * site.uniform(shadow);
            inputs[0].map_color(|value| (value * shade + highlight) * lit).bounded()
        }))
    }

    fn summary(&self) -> String {
        let sides = [
            "right",
            "top right",
            "top",
            "top left",
            "left",
            "bottom left",
            "bottom",
            "bottom right",
        ];
        let side = sides[((self.angle / 45.0).round() as i32).rem_euclid(8) as usize];
        format!("depth {}, light from {side}", short(self.depth))
    }
}
