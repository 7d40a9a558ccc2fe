//! Operators that go by how a picture's values are distributed.

use werkbank_graph::{Context, Failure, Operator, operator};

use super::{relief::brightness, short};
use crate::{
    Bitmap, Meaning,
    kernels::{
        Number,
        histogram::{Redistribute, Spread},
    },
    pixel::{Pixel, steepness},
};

fn redistribute(source: &Bitmap, spread: Spread) -> Bitmap {
    let kernel = Redistribute { spread, has_coverage: source.has_coverage() };
    Bitmap::per_page(&[source], source.node.planes, kernel)
}

operator! {
    /// Makes a mask of the brightest part of a picture, by the share of the area that it covers.
    ///
    /// A position of 0.3 covers 30% with moss or rust, whatever the noise and its contrast. Areas
    /// of exactly one grey turn white together.
    HistogramScan = "texture.histogram_scan", (source: Bitmap) -> Bitmap {
        /// The share of the picture that turns white.
        position: f32 = 0.5, limit 0.0..=1.0;
        /// How hard the mask's edge is. Its mean brightness stays the same.
        contrast: f32 = 0.8, limit 0.0..=1.0;
    }
}

impl Operator for HistogramScan {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { position, contrast } = *self;
        let softness = 2.0 * (1.0 - contrast) * position.min(1.0 - position);
        // At its ends the scan passes the very brightest and darkest pixels too.
        let middle = 0.5 + (0.5 - position) * 1.000_001;
        let ranks = redistribute(&brightness(&source), Spread::Rank);
        let mask = Bitmap::per_pixel(&[&ranks], move |site, inputs| {
            let above = inputs[0].grey() - site.uniform(middle);
            Pixel::new([(0.5 + above * site.uniform(steepness(softness))).saturate()])
        });
        Ok(mask.with_meaning(Meaning::Data))
    }

    fn summary(&self) -> String {
        format!("{}% white", short(self.position * 100.0))
    }
}

operator! {
    /// Stretches a picture's values to fill 0 to 1.
    ///
    /// Red, green and blue are stretched alike, so greys stay grey. Transparent pixels do not count.
    AutoLevels = "texture.auto_levels", (source: Bitmap) -> Bitmap {
        /// The share of the values that is cut off at each end, so that a few outliers do no harm.
        clip: f32 = 0.001, limit 0.0..=0.45, slider 0.0..=0.05;
        /// Makes every grey equally common instead, which needs no clipping.
        equalize: bool = false;
    }
}

impl Operator for AutoLevels {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let spread = if self.equalize { Spread::Rank } else { Spread::Stretch(Number(self.clip)) };
        Ok(redistribute(&source, spread))
    }

    fn summary(&self) -> String {
        if self.equalize { "equalized".into() } else { format!("clip {}", short(self.clip)) }
    }
}
