//! Operators that read a picture as heights.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_jit::Float;

use super::{direction, short};
use crate::{Bitmap, Channels, Meaning, kernels::neighbours::Slope, pixel::Pixel};

/// How much a picture's brightness rises per width, to the right and upwards.
pub(super) fn slope(height: &Bitmap) -> Bitmap {
    let grey = match height.channels() {
        Channels::Grey => height.clone(),
        _ => Bitmap::per_pixel(&[height], |_, inputs| Pixel::new([inputs[0].grey()])),
    };
    Bitmap::per_tile(&[&grey], 2, Slope)
}

/// The unit normal: x right, y up, z towards the viewer.
fn normal<'b>(slope: &Pixel<'b>, depth: Float<'b>) -> [Float<'b>; 3] {
    let [x, y] = [0, 1].map(|axis| -slope.planes()[axis] * depth);
    let z = 1.0 / (x * x + y * y + 1.0).sqrt();
    [x * z, y * z, z]
}

operator! {
    /// Makes a normal map of a height map, with green up.
    Normals = "texture.normals", (source: Bitmap) -> Bitmap {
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
    Bump = "texture.bump", (source: Bitmap, height: Option<Bitmap>) -> Bitmap {
        /// How far white stands above black, as a fraction of the width.
        depth: f32 = 0.03, limit -4.0..=4.0, slider 0.0..=0.1, unit Width;
        /// Where the light comes from: 0 is the right, 90 the top.
        angle: f32 = 135.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees;
        /// How high the light stands. A low light gives more contrast.
        elevation: f32 = 50.0, limit 5.0..=90.0, unit Degrees;
        /// The share of the light that comes from the whole sky and fills the shadows.
        ambient: f32 = 0.35, limit 0.0..=1.0;
        /// The brightness of the highlight.
        shine: f32 = 0.1, limit 0.0..=4.0, slider 0.0..=1.0;
        /// How small and sharp the highlight is.
        gloss: f32 = 0.5, limit 0.0..=1.0;
    }
}

impl Operator for Bump {
    fn evaluate(&self, (source, height): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let Self { depth, angle, elevation, ambient, shine, gloss } = *self;
        let ([right, up], [level, high]) = (direction(angle), direction(elevation));
        let light = [right * level, up * level, high];
        // Halfway between the light and a viewer straight above.
        let halfway = [light[0], light[1], high + 1.0].map(|it| it / (2.0 + 2.0 * high).sqrt());
        let sharpness = libm::exp2f(2.0 + 8.0 * gloss);

        let slope = slope(height.as_ref().unwrap_or(&source));
        Ok(Bitmap::per_pixel(&[&source, &slope], move |site, inputs| {
            let normal = normal(&inputs[1], site.uniform(depth));
            let facing = |towards: [f32; 3]| {
                let [x, y, z] = towards.map(|part| site.uniform(part));
                (normal[0] * x + normal[1] * y + normal[2] * z).saturate()
            };
            let direct = facing(light) / site.uniform(high);
            let sky = 0.5 + 0.5 * normal[2];
            let shade = direct + (sky - direct) * site.uniform(ambient);
            let highlight = facing(halfway).pow(site.uniform(sharpness)) * site.uniform(shine);
            inputs[0].map_color(|value| value * shade + highlight)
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
