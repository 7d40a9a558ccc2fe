//! Operators that set or remap colours, and the one that ends a graph.

use werkbank_graph::{Color, Context, Failure, Gradient, Operator, operator};

use super::short;
use crate::{
    Bitmap, Meaning,
    pixel::{Pixel, lerp, steepness},
    preview::quantise,
};

operator! {
    /// One colour all over.
    Flat = "texture.flat" key 'F', () -> Bitmap {
        /// The colour, in sRGB with straight alpha.
        color: Color = Color([0.5, 0.5, 0.5, 1.0]);
    }
}

impl Operator for Flat {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let color = self.color.0;
        let planes = if color[3] == 1.0 { 3 } else { 4 };
        let flat = Bitmap::per_pixel(&[], move |site, _| {
            Pixel::new(color[..planes].iter().map(|&value| site.uniform(value)))
        });
        Ok(flat.with_meaning(Meaning::Color))
    }

    fn summary(&self) -> String {
        let [red, green, blue, _] = self.color.0.map(|value| quantise(value, 255.0));
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

operator! {
    /// Stretches a range of brightness, for contrast, thresholds and inverting.
    Levels = "texture.levels" key 'L', (source: Bitmap) -> Bitmap {
        /// The values that become black and white. What lies beyond them is clipped.
        range: [f32; 2] = [0.0, 1.0], limit -100.0..=100.0, slider 0.0..=1.0;
        /// Above 1 brightens the middle tones, below 1 darkens them.
        gamma: f32 = 1.0, limit 0.01..=100.0, slider 0.2..=5.0;
        /// What black and white become in the end. Swap them to invert.
        output: [f32; 2] = [0.0, 1.0], limit -100.0..=100.0, slider 0.0..=1.0;
    }
}

impl Operator for Levels {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { range: [black, white], gamma, output } = *self;
        Ok(Bitmap::per_pixel(&[&source], move |site, inputs| {
            let (start, scale) = (site.uniform(black), site.uniform(steepness(white - black)));
            let ([from, to], power) =
                (output.map(|it| site.uniform(it)), site.uniform(1.0 / gamma));
            inputs[0].map_color(|value| {
                let tone = ((value - start) * scale).saturate();
                lerp(from, to, if gamma == 1.0 { tone } else { tone.pow(power) })
            })
        }))
    }

    fn summary(&self) -> String {
        let (span, plain) =
            (|[from, to]: [f32; 2]| format!("{} to {}", short(from), short(to)), Self::default());
        if self.range == plain.range && self.output != plain.output {
            format!("output {}", span(self.output))
        } else if self.range == plain.range && self.gamma != plain.gamma {
            format!("gamma {}", short(self.gamma))
        } else {
            span(self.range)
        }
    }
}

operator! {
    /// Replaces each brightness by a colour from a gradient.
    Colorize = "texture.colorize" key 'C', (source: Bitmap) -> Bitmap {
        /// The colours for black, on the left, to white.
        gradient: Gradient = Gradient::new([
            (0.0, [0.1, 0.06, 0.14, 1.0]),
            (0.4, [0.55, 0.2, 0.17, 1.0]),
            (0.65, [0.92, 0.56, 0.25, 1.0]),
            (1.0, [1.0, 0.96, 0.8, 1.0]),
        ]);
    }
}

impl Operator for Colorize {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let gradient = self.gradient.clone();
        let planes = if gradient.stops().iter().all(|stop| stop.color[3] == 1.0) { 3 } else { 4 };
        let covers = source.has_coverage();
        let colored = Bitmap::per_pixel(&[&source], move |site, inputs| {
            let (stops, grey) = (gradient.stops(), inputs[0].grey());
            let mut color = stops[0].color.map(|value| site.uniform(value));
            // Each stop takes over from the one before it, as far as the pixel has come.
            for pair in stops.windows(2) {
                let scale = site.uniform(steepness(pair[1].position - pair[0].position));
                let share = ((grey - site.uniform(pair[0].position)) * scale).saturate();
                for (value, next) in color.iter_mut().zip(pair[1].color) {
                    *value = lerp(*value, site.uniform(next), share);
                }
            }
            let alphas = [color[..planes].get(3).copied(), inputs[0].alpha().filter(|_| covers)];
            let alpha = alphas.into_iter().flatten().reduce(|own, source| own * source);
            Pixel::from_parts(color[..3].iter().copied(), alpha)
        });
        Ok(colored.with_meaning(Meaning::Color))
    }

    fn summary(&self) -> String {
        match self.gradient.stops().len() {
            1 => "1 stop".into(),
            stops => format!("{stops} stops"),
        }
    }
}

operator! {
    /// Ends a texture, and says how large it is exported.
    Done = "texture.done" key 'D', (source: Bitmap) -> Bitmap {
        /// Width and height. The texture looks the same at any size.
        size: [i32; 2] = [1024, 1024], limit 1..=16384, slider 16..=4096, unit Pixels;
    }
}

impl Operator for Done {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        Ok(source.with_size(self.size.map(i32::unsigned_abs)))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.size[0], self.size[1])
    }
}
