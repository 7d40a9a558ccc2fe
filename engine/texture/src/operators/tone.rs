//! Operators that remap each value by itself.

use werkbank_graph::{Context, Curve, Failure, Operator, choice, operator};
use werkbank_jit::Float;

use super::{combine::mask_of, short};
use crate::{
    Bitmap, Channels, Meaning,
    pixel::{Pixel, Site, steepness},
};

choice! {
    /// Which channels an operator changes.
    ChannelChoice {
        /// Red, green and blue, or grey.
        All = "all",
        /// Red alone.
        Red = "red",
        /// Green alone.
        Green = "green",
        /// Blue alone.
        Blue = "blue",
        /// Alpha alone, which is 1 in a picture that has none.
        Alpha = "alpha",
    }
}

impl ChannelChoice {
    fn change(
        self,
        source: &Bitmap,
        change: impl for<'b> Fn(&Site<'b>, Float<'b>) -> Float<'b> + Send + Sync + 'static,
    ) -> Bitmap {
        let plane = match self {
            Self::All => None,
            Self::Red => Some(0),
            Self::Green => Some(1),
            Self::Blue => Some(2),
            Self::Alpha => Some(3),
        };
        let changed = Bitmap::per_pixel(&[source], move |site, inputs| {
            let Some(plane) = plane else { return inputs[0].map_color(|it| change(site, it)) };
            let mut rgba = inputs[0].rgba();
            rgba[plane] = change(site, rgba[plane]);
            Pixel::new(rgba.into_iter().take(inputs[0].planes().len().max(plane + 1).max(3)))
        });
        changed.with_meaning(if plane.is_some() { tinted(source) } else { source.meaning() })
    }
}

/// What a picture is once its channels may differ: grey turns into colour.
pub(super) fn tinted(source: &Bitmap) -> Meaning {
    if source.channels() == Channels::Grey { Meaning::Color } else { source.meaning() }
}

operator! {
    /// Remaps values along a curve, for contrast, tints and the profile of a height.
    ///
    /// Beyond its first and last points, the curve is level.
    Curves = "texture.curves", (source: Bitmap) -> Bitmap {
        /// What each value becomes, from black on the left to white.
        curve: Curve = Curve::new([[0.0, 0.0], [0.3, 0.18], [0.7, 0.82], [1.0, 1.0]]);
        /// Which channels follow the curve.
        channel: ChannelChoice = ChannelChoice::All;
    }
}

impl Operator for Curves {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let points: Vec<_> = self.curve.points().zip(self.curve.slopes()).collect();
        Ok(self.channel.change(&source, move |site, value| {
            let first = site.uniform(points[0].0[1]);
            points.windows(2).fold(first, |before, pair| {
                let [([left, from], leaving), ([right, to], arriving)] = [pair[0], pair[1]];
                let (run, rise) = (right - left, to - from);
                let [left, right, scale, from, to, rise, early, late] = [
                    left,
                    right,
                    steepness(run),
                    from,
                    to,
                    rise,
                    leaving * run - rise,
                    arriving * run - rise,
                ]
                .map(|it| site.uniform(it));
                let gone = (value - left) * scale;
                let bend = (1.0 - gone) * early - gone * late;
                let between = from + gone * (rise + (1.0 - gone) * bend);
                value.ge(right).select(to, value.ge(left).select(between, before))
            })
        }))
    }

    fn summary(&self) -> String {
        match self.channel {
            ChannelChoice::All => format!("{} points", self.curve.points().len()),
            channel => channel.name().into(),
        }
    }
}

operator! {
    /// Swaps black and white.
    ///
    /// Inverting green turns a normal map with green down into one with green up.
    Invert = "texture.invert" key 'I', (source: Bitmap) -> Bitmap {
        /// Which channels are inverted.
        channel: ChannelChoice = ChannelChoice::All;
    }
}

impl Operator for Invert {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        Ok(self.channel.change(&source, |_, value| 1.0 - value))
    }

    fn summary(&self) -> String {
        if self.channel == ChannelChoice::All { String::new() } else { self.channel.name().into() }
    }
}

/// Rises from 0 to 1 over a range of `softness` around `middle`.
pub(super) fn soft_step<'b>(
    site: &Site<'b>,
    value: Float<'b>,
    middle: f32,
    softness: f32,
) -> Float<'b> {
    let start = site.uniform(middle - softness / 2.0);
    ((value - start) * site.uniform(steepness(softness))).saturate()
}

operator! {
    /// Makes a mask that is white where the picture is brighter than a level, and black elsewhere.
    ///
    /// Transparent colour counts as black.
    Threshold = "texture.threshold", (source: Bitmap) -> Bitmap {
        /// The brightness at the edge of the mask.
        threshold: f32 = 0.5, limit -100.0..=100.0, slider 0.0..=1.0;
        /// The range of brightness over which black turns white. 0 is a hard, jagged edge.
        softness: f32 = 0.02, limit 0.0..=100.0, slider 0.0..=1.0;
    }
}

impl Operator for Threshold {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { threshold, softness } = *self;
        let mask = Bitmap::per_pixel(&[&mask_of(&source)], move |site, inputs| {
            Pixel::new([soft_step(site, inputs[0].grey(), threshold, softness)])
        });
        Ok(mask.with_meaning(Meaning::Data))
    }

    fn summary(&self) -> String {
        format!("above {}", short(self.threshold))
    }
}

operator! {
    /// Reduces each channel to a few even steps from black to white, for terraces and flat colours.
    Posterize = "texture.posterize", (source: Bitmap) -> Bitmap {
        /// How many values are left.
        steps: i32 = 5, limit 2..=256, slider 2..=32;
        /// The share of each step that slopes up to the next.
        softness: f32 = 0.0, limit 0.0..=1.0;
    }
}

impl Operator for Posterize {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let (steps, softness) = (self.steps.max(2) as f32, self.softness);
        Ok(ChannelChoice::All.change(&source, move |site, value| {
            let (place, risers) = (value * site.uniform(steps), site.uniform(steps - 1.0));
            let nearest = place.round().clamp(1.0, risers);
            (nearest - 1.0 + soft_step(site, place - nearest, 0.0, softness)) / risers
        }))
    }

    fn summary(&self) -> String {
        format!("{} steps", self.steps)
    }
}
