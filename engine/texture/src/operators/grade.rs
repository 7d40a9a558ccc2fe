//! Operators that correct colours.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_jit::Float;

use super::{short, tone::tinted};
use crate::{Bitmap, pixel::Pixel};

operator! {
    /// Changes hue, saturation, contrast and brightness, in that order.
    ///
    /// Results are not clamped.
    Hscb = "texture.hscb", (source: Bitmap) -> Bitmap {
        /// Turns the colour wheel: 120 makes red green, and green blue.
        hue: f32 = 0.0, limit -3600.0..=3600.0, slider -180.0..=180.0, unit Degrees;
        /// 0 is grey of the same brightness, and above 1 is more colourful.
        saturation: f32 = 1.0, limit 0.0..=100.0, slider 0.0..=2.0;
        /// Multiplies the distance from mid grey.
        contrast: f32 = 1.0, limit 0.0..=100.0, slider 0.0..=3.0;
        /// Multiplies every value.
        brightness: f32 = 1.0, limit 0.0..=100.0, slider 0.0..=2.0;
    }
}

/// Moves a colour round the hexagon of HSV, on which its largest and smallest values stay.
fn turn_hue<'b>(pixel: &Pixel<'b>, sixths: Float<'b>) -> Pixel<'b> {
    let ([red, green, blue], [low, high]) = (pixel.rgb(), pixel.color_range());
    let chroma = high - low;
    let unless_red = high.eq(green).select(blue - red + 2.0 * chroma, red - green + 4.0 * chroma);
    let hue = high.eq(red).select(green - blue, unless_red) / chroma.max(1e-30) + sixths;
    let color = [5.0, 3.0, 1.0].map(|start| {
        let place = (hue + start).modulo(6.0);
        high - chroma * place.min(4.0 - place).saturate()
    });
    Pixel::from_parts(color, pixel.alpha())
}

impl Operator for Hscb {
    const TITLE: Option<&'static str> = Some("HSCB");

    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { hue, saturation, contrast, brightness } = *self;
        Ok(Bitmap::per_pixel(&[&source], move |site, inputs| {
            let turned = if hue != 0.0 && inputs[0].color().len() == 3 {
                turn_hue(&inputs[0], site.uniform(hue / 60.0))
            } else {
                inputs[0].clone()
            };
            let [more_color, more_contrast, brightness] =
                [saturation - 1.0, contrast - 1.0, brightness].map(|it| site.uniform(it));
            let graded = turned.map_color(|value| {
                let value = value + (value - turned.grey()) * more_color;
                (value + (value - 0.5) * more_contrast) * brightness
            });
            graded.bounded()
        }))
    }

    fn summary(&self) -> String {
        let factors = [
            ("saturation", self.saturation),
            ("contrast", self.contrast),
            ("brightness", self.brightness),
        ];
        let hue = (self.hue != 0.0).then_some(("hue", self.hue));
        let changed = hue.into_iter().chain(factors.into_iter().filter(|it| it.1 != 1.0));
        Vec::from_iter(changed.map(|(name, value)| format!("{name} {}", short(value)))).join(", ")
    }
}

operator! {
    /// Tints the shadows, the middle tones and the highlights, each in its own way.
    ///
    /// Each parameter adds red, green and blue. Below 0, it adds cyan, magenta and yellow.
    ColorBalance = "texture.color_balance", (source: Bitmap) -> Bitmap {
        /// What is added to black, fading out towards mid grey.
        shadows: [f32; 3] = [0.0; 3], limit -1.0..=1.0, slider -0.25..=0.25;
        /// What is added to mid grey, fading out towards black and white.
        midtones: [f32; 3] = [0.0; 3], limit -1.0..=1.0, slider -0.25..=0.25;
        /// What is added to white, fading out towards mid grey.
        highlights: [f32; 3] = [0.0; 3], limit -1.0..=1.0, slider -0.25..=0.25;
        /// Changes only the tint of each pixel.
        keep_brightness: bool = true;
    }
}

impl Operator for ColorBalance {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { shadows, midtones, highlights, keep_brightness } = *self;
        let balanced = Bitmap::per_pixel(&[&source], move |site, inputs| {
            let tone = inputs[0].grey().saturate() * 2.0 - 1.0;
            let [dark, bright] = [-tone, tone].map(|it| it.max(0.0) * it.max(0.0));
            let mut color = inputs[0].rgb();
            for (tint, weight) in
                [(shadows, dark), (midtones, 1.0 - dark - bright), (highlights, bright)]
            {
                let tint = Pixel::new(tint.map(|it| site.uniform(it)));
                let brightening = tint.grey() * site.uniform(f32::from(keep_brightness));
                for (value, added) in color.iter_mut().zip(tint.rgb()) {
                    *value += (added - brightening) * weight;
                }
            }
            Pixel::from_parts(color, inputs[0].alpha())
        });
        Ok(balanced.with_meaning(tinted(&source)))
    }

    fn summary(&self) -> String {
        let ranges = [
            ("shadows", self.shadows),
            ("midtones", self.midtones),
            ("highlights", self.highlights),
        ];
        Vec::from_iter(ranges.iter().filter(|it| it.1 != [0.0; 3]).map(|it| it.0)).join(", ")
    }
}

operator! {
    /// Mixes each channel anew from red, green, blue and alpha, to swap, copy or tint them.
    ///
    /// The result has alpha if the source has, or if the matrix changes it.
    Matrix = "texture.matrix", (source: Bitmap) -> Bitmap {
        /// How much of red, green, blue and alpha makes the new red.
        red: [f32; 4] = [1.0, 0.0, 0.0, 0.0], limit -100.0..=100.0, slider -1.0..=1.0;
        /// The same for the new green.
        green: [f32; 4] = [0.0, 1.0, 0.0, 0.0], limit -100.0..=100.0, slider -1.0..=1.0;
        /// The same for the new blue.
        blue: [f32; 4] = [0.0, 0.0, 1.0, 0.0], limit -100.0..=100.0, slider -1.0..=1.0;
        /// The same for the new alpha.
        alpha: [f32; 4] = [0.0, 0.0, 0.0, 1.0], limit -100.0..=100.0, slider -1.0..=1.0;
        /// What is then added to each of the four.
        offset: [f32; 4] = [0.0; 4], limit -100.0..=100.0, slider -1.0..=1.0;
    }
}

impl Operator for Matrix {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { red, green, blue, alpha, offset } = *self;
        let keeps_alpha = alpha == Self::default().alpha && offset[3] == 0.0;
        let mixed = Bitmap::per_pixel(&[&source], move |site, inputs| {
            let planes = if keeps_alpha && inputs[0].alpha().is_none() { 3 } else { 4 };
            let rows = [red, green, blue, alpha].into_iter().zip(offset).take(planes);
            Pixel::new(rows.map(|(row, offset)| {
                let terms = inputs[0].rgba().into_iter().zip(row);
                terms.fold(site.uniform(offset), |sum, (it, share)| sum + it * site.uniform(share))
            }))
            .bounded()
        });
        Ok(mixed.with_meaning(tinted(&source)))
    }
}
