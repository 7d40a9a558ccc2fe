//! Ramps from black to white.

use std::f32::consts::TAU;

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};
use werkbank_jit::Float;

use super::{
    direction,
    pattern::{TINY, covered, faded, grey, length, turned},
};
use crate::{Bitmap, pixel::Site};

choice! {
    /// The lines along which a gradient stays the same.
    RampForm {
        /// Straight, rising along the angle.
        Linear = "linear",
        /// Circles, white in the middle.
        Radial = "radial",
        /// Squares, white in the middle: a pyramid.
        Square = "square",
        /// Rays, rising anticlockwise from the angle.
        Angular = "angular",
        /// Arms that wind out from the middle, one for each repeat.
        Spiral = "spiral",
    }
}

operator! {
    /// A ramp from black to white: straight, round, square or turning.
    ///
    /// It stretches with the picture, and keeps its last value beyond its length. A mirrored linear
    /// gradient tiles at right angles; `stripes` makes slanted ones that do.
    Ramp = "texture.gradient" except [Tiling], () -> Bitmap {
        /// The lines along which it stays the same.
        form: RampForm = RampForm::Linear;
        /// Its middle.
        position: [f32; 2] = [0.5, 0.5], limit -4.0..=4.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// How far it reaches from end to end. A spiral's arm turns once in half of that.
        length: f32 = 1.0, limit 0.0..=16.0, slider 0.0..=2.0, handle |it| Handle::Length {
            from: it.position, degrees: it.angle, start: 0.0, scale: 0.5
        };
        /// The direction in which it rises.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider -180.0..=180.0, unit Degrees,
            handle |it| Handle::Angle(it.position);
        /// How many ramps share the length.
        count: i32 = 1, limit 1..=1024, slider 1..=16;
        /// Lets each ramp fall again after it has risen, which leaves no step.
        mirror: bool = false;
    }
}

impl Ramp {
    /// How far the pixel has come from 0 to 1, and how much that changes from pixel to pixel.
    fn progress<'b>(&self, site: &Site<'b>) -> (Float<'b>, Float<'b>) {
        let [left, top] = self.position.map(|it| site.uniform(it));
        let [x, y] = turned(site, [site.u - left, site.v - top], self.angle);
        let steepness = site.uniform(1.0 / self.length.max(1e-6));
        let pixel = 1.0 / site.size[0].min(site.size[1]);
        let (radius, outwards) = (length([x, y]), steepness * 2.0);
        let turn = || ((-y).atan2(x) * (1.0 / TAU), pixel / (radius * TAU).max(TINY));
        match self.form {
            RampForm::Linear => {
                let along = direction(self.angle);
                let step = length([0, 1].map(|axis| site.uniform(along[axis]) / site.size[axis]));
                (x * steepness + 0.5, step * steepness)
            }
            RampForm::Radial => (1.0 - radius * outwards, pixel * outwards),
            RampForm::Square => (1.0 - x.abs().max(y.abs()) * outwards, pixel * outwards),
            RampForm::Angular => turn(),
            RampForm::Spiral => {
                let (turn, step) = turn();
                (turn - radius * outwards, length([step, pixel * outwards]))
            }
        }
    }

    fn value<'b>(&self, site: &Site<'b>) -> Float<'b> {
        let (progress, step) = self.progress(site);
        let count = site.uniform(self.count as f32);
        let is_endless = matches!(self.form, RampForm::Angular | RampForm::Spiral);
        let phase = if is_endless { progress } else { progress.saturate() } * count;
        let index = if is_endless { phase.floor() } else { phase.floor().min(count - 1.0) };
        let (share, pixels) = (phase - index, 1.0 / (step * count));
        let value = if self.mirror {
            1.0 - (share * 2.0 - 1.0).abs()
        } else {
            // A pixel on a step is partly on the ramp before or after.
            let [before, after] = [share, 1.0 - share].map(|it| covered(-it * pixels));
            match is_endless {
                true => share + before - after,
                false => {
                    share + index.gt(0.0).select(before, 0.0)
                        - index.lt(count - 1.0).select(after, 0.0)
                }
            }
        };
        let softened = faded(value, site.builder.float(0.5), pixels);
        if is_endless { softened } else { progress.eq(progress.saturate()).select(softened, value) }
    }
}

impl Operator for Ramp {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let ramp = self.clone();
        Ok(grey(move |site| ramp.value(site)))
    }

    fn summary(&self) -> String {
        self.form.name().into()
    }
}
