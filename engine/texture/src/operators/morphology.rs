//! Operators that take the brightest or darkest value nearby.

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};

use super::{mixing::mixed, short};
use crate::{
    Bitmap, Meaning,
    kernels::{Number, shifts::Extreme},
    pixel::Pixel,
};

choice! {
    /// The shape that a single point grows into.
    Footprint {
        /// A disc, which rounds corners. It is true to about a hundredth of a large radius.
        Round = "round",
        /// A square, which keeps upright corners.
        Square = "square",
    }
}

impl Footprint {
    fn extreme(self, source: &Bitmap, radius: f32, is_brightest: bool) -> Bitmap {
        let kernel =
            Extreme { radius: Number(radius), is_round: self == Self::Round, is_brightest };
        Bitmap::per_page(&[source], source.node.planes, kernel)
    }
}

operator! {
    /// Makes bright areas grow: each pixel takes the brightest value nearby.
    ///
    /// Greys are kept, and each channel grows by itself. Followed by an equal erode, it closes gaps.
    Dilate = "texture.dilate", (source: Bitmap) -> Bitmap {
        /// How far bright areas grow.
        radius: f32 = 0.01, limit 0.0..=0.5, slider 0.0..=0.05, unit Width,
            handle |_| Handle::Radius(Handle::MIDDLE);
        /// What a bright point grows into.
        form: Footprint = Footprint::Round;
    }
}

impl Operator for Dilate {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        Ok(mixed(&source, |source| self.form.extreme(source, self.radius, true)))
    }

    fn summary(&self) -> String {
        format!("radius {}", short(self.radius))
    }
}

operator! {
    /// Makes bright areas shrink: each pixel takes the darkest value nearby.
    ///
    /// Greys are kept, and each channel shrinks by itself. Followed by an equal dilate, it removes
    /// specks and rounds corners.
    Erode = "texture.erode", (source: Bitmap) -> Bitmap {
        /// How far bright areas shrink.
        radius: f32 = 0.01, limit 0.0..=0.5, slider 0.0..=0.05, unit Width,
            handle |_| Handle::Radius(Handle::MIDDLE);
        /// What a dark point grows into.
        form: Footprint = Footprint::Round;
    }
}

impl Operator for Erode {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        Ok(mixed(&source, |source| self.form.extreme(source, self.radius, false)))
    }

    fn summary(&self) -> String {
        format!("radius {}", short(self.radius))
    }
}

operator! {
    /// Draws white lines of an even width where a picture changes.
    ///
    /// Each pixel is the largest difference within half the width, in any channel, times the gain.
    /// With a high gain, it outlines every area of an id picture.
    FindEdges = "texture.edges", (source: Bitmap) -> Bitmap {
        /// The width of the lines.
        width: f32 = 0.008, limit 0.0..=1.0, slider 0.0..=0.05, unit Width;
        /// Brightens the lines. At 1, only a step from black to white gives white.
        gain: f32 = 2.0, limit 0.0..=100_000.0, slider 1.0..=50.0;
    }
}

impl Operator for FindEdges {
    fn evaluate(&self, mut source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        if source.has_coverage() {
            // The colour of a transparent pixel makes no edge.
            source = Bitmap::per_pixel(&[&source], |_, inputs| {
                inputs[0].map_color(|value| value * inputs[0].alpha_or_opaque())
            });
        }
        let [high, low] = [true, false]
            .map(|is_brightest| Footprint::Round.extreme(&source, self.width / 2.0, is_brightest));
        let gain = self.gain;
        let edges = Bitmap::per_pixel(&[&high, &low], move |site, inputs| {
            let pairs = inputs[0].planes().iter().zip(inputs[1].planes());
            let step =
                pairs.fold(site.builder.float(0.0), |most, (&high, &low)| most.max(high - low));
            Pixel::new([(step * site.uniform(gain)).saturate()])
        });
        Ok(edges.with_meaning(Meaning::Data))
    }

    fn summary(&self) -> String {
        format!("width {}", short(self.width))
    }
}
