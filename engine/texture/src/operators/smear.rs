//! Blurs that follow a direction, and the opposite of a blur.

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};

use super::{
    Blur, Edges, direction,
    mixing::{has_vectors, lean_of, mixed, normal_of},
    relief::{brightness, slope},
    short,
};
use crate::{
    Bitmap,
    kernels::{Number, drip::Drip, neighbours::Displace, shifts::Streak},
    pixel::Pixel,
};

choice! {
    /// What streak a point becomes.
    DirectionalBlurMode {
        /// An even one, half to each side.
        Even = "even",
        /// One that runs along the angle and fades, to a sixteenth at its length. The brightest
        /// wins, so shapes keep their own brightness.
        Drip = "drip",
    }
}

operator! {
    /// Blurs along one direction, as motion does, for brushed metal, grain, streaks and drips.
    DirectionalBlur = "texture.directional_blur", (source: Bitmap) -> Bitmap {
        /// The length of the streak that a point becomes.
        length: f32 = 0.1, limit 0.0..=4.0, slider 0.0..=0.5, unit Width, handle |it| {
            let scale = if it.mode == DirectionalBlurMode::Even { 0.5 } else { 1.0 };
            Handle::Length { from: Handle::MIDDLE, degrees: it.angle, start: 0.0, scale }
        };
        /// The direction of the streaks: 0 is right, 90 is up and 270 is down.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |_| Handle::Angle(Handle::MIDDLE);
        /// What streak a point becomes.
        mode: DirectionalBlurMode = DirectionalBlurMode::Even;
    }
}

impl Operator for DirectionalBlur {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        if self.length == 0.0 {
            return Ok(source);
        }
        let line = direction(-self.angle).map(|part| Number(part * self.length));
        Ok(mixed(&source, |it| match self.mode {
            DirectionalBlurMode::Even => Bitmap::per_page(&[it], it.node.planes, Streak(line)),
            DirectionalBlurMode::Drip => Bitmap::per_page(&[it], it.node.planes, Drip(line)),
        }))
    }

    fn summary(&self) -> String {
        format!("length {}, {}°", short(self.length), short(self.angle))
    }
}

choice! {
    /// What becomes of the values along a path.
    SlopeBlurMode {
        /// Their mean, which smears.
        Blur = "blur",
        /// The darkest, which chips pieces out of bright shapes.
        Min = "min",
        /// The brightest, which makes bright shapes grow ragged.
        Max = "max",
    }
}

operator! {
    /// Smears the first input down the slopes of the second, for chipped edges and erosion.
    ///
    /// Each pixel gathers 32 values along a path that bends with the slope. Without a map, the
    /// picture runs down its own slopes.
    SlopeBlur = "texture.slope_blur", (source: Bitmap, map: Option<Bitmap>) -> Bitmap {
        /// How far pixels run where the map falls from white to black in a tenth of the width.
        /// Below 0 they run uphill.
        amount: f32 = 0.02, limit -1.0..=1.0, slider -0.05..=0.05, unit Width;
        /// What becomes of the values along the path.
        mode: SlopeBlurMode = SlopeBlurMode::Blur;
        /// Blurs the map first, so that its finest grain does not catch the paths.
        smoothness: f32 = 0.002, limit 0.0..=0.5, slider 0.0..=0.02, unit Width;
    }
}

impl SlopeBlur {
    /// How often the paths double in length.
    const DOUBLINGS: u32 = 5;

    /// Joins each path to the one that starts at its end, again and again.
    fn smear(&self, source: &Bitmap, mut offsets: Bitmap) -> Bitmap {
        let join = |near: &Bitmap, offsets: &Bitmap, mode: Option<SlopeBlurMode>| {
            let far = Bitmap::per_tile(&[near, offsets], near.node.planes, Displace(Edges::Wrap));
            Bitmap::per_pixel(&[near, &far], move |_, inputs| {
                let pairs = inputs[0].planes().iter().zip(inputs[1].planes());
                Pixel::new(pairs.map(|(&near, &far)| match mode {
                    None => near + far,
                    Some(SlopeBlurMode::Blur) => (near + far) * 0.5,
                    Some(SlopeBlurMode::Min) => near.min(far),
                    Some(SlopeBlurMode::Max) => near.max(far),
                }))
            })
        };
        let mut smeared = source.clone();
        for _ in 0..Self::DOUBLINGS {
            smeared = join(&smeared, &offsets, Some(self.mode));
            offsets = join(&offsets, &offsets, None);
        }
        smeared
    }
}

impl Operator for SlopeBlur {
    fn evaluate(&self, (source, map): Self::Inputs, context: &Context) -> Result<Bitmap, Failure> {
        let height = brightness(map.as_ref().unwrap_or(&source));
        let height = Blur { radius: self.smoothness }.evaluate(height, context)?;
        let step = -0.1 * self.amount / ((1 << Self::DOUBLINGS) - 1) as f32;
        let offsets = Bitmap::per_pixel(&[&slope(&height)], move |site, inputs| {
            Pixel::new(inputs[0].planes().iter().map(|&rise| rise * site.uniform(step)))
        });
        Ok(mixed(&source, |source| self.smear(source, offsets)))
    }

    fn summary(&self) -> String {
        format!("amount {}", short(self.amount))
    }
}

operator! {
    /// Brings out detail, by adding what a blur would take away.
    ///
    /// Values may leave 0 to 1 beside strong edges. The alpha of colour stays as it is.
    Sharpen = "texture.sharpen", (source: Bitmap) -> Bitmap {
        /// How much is added: 1 doubles the contrast of the finest detail.
        amount: f32 = 1.0, limit 0.0..=100.0, slider 0.0..=4.0;
        /// The size of the detail. A large radius raises the local contrast.
        radius: f32 = 0.003, limit 0.0..=0.5, slider 0.0..=0.03, unit Width,
            handle |_| Handle::Radius(Handle::MIDDLE);
    }
}

impl Operator for Sharpen {
    fn evaluate(&self, source: Bitmap, context: &Context) -> Result<Bitmap, Failure> {
        let soft = Blur { radius: self.radius }.evaluate(source.clone(), context)?;
        let (amount, has_coverage) = (self.amount, source.has_coverage());
        let is_normal = has_vectors(&source);
        Ok(Bitmap::per_pixel(&[&source, &soft], move |site, inputs| {
            let pairs = inputs[0].planes().iter().zip(inputs[1].planes()).enumerate();
            let sharp = Pixel::new(pairs.map(|(plane, (&own, &soft))| match plane {
                3 if has_coverage => own,
                _ => own + (own - soft) * site.uniform(amount),
            }))
            .bounded();
            if is_normal {
                Pixel::from_parts(normal_of(lean_of(&sharp)), sharp.alpha())
            } else {
                sharp
            }
        }))
    }

    fn summary(&self) -> String {
        format!("amount {}", short(self.amount))
    }
}
