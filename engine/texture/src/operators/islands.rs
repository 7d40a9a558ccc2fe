//! Operators that tell the parts of a pattern apart, and vary each.

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};
use werkbank_jit::Float;

use super::{combine::mask_of, distance::spread, pattern::Dice, short};
use crate::{
    Bitmap, Meaning,
    kernels::islands::{DescribeIslands, NameIslands, SHORE},
    pixel::{Pixel, Site, share},
};

operator! {
    /// Finds the separate shapes of a mask, so that each can be varied by itself.
    ///
    /// An island is what is brighter than 0.5 and hangs together, also across the edges; pixels that
    /// touch only at a corner do not, except for specks of up to four pixels.
    ///
    /// `id` is one random grey above 0 for each, the same at every
    /// size that shows the same islands. `uv` runs from 0 to 1 over its bounding box, red to the
    /// right and green down. `size` is the longer side of that box, as a fraction of the width.
    /// `center` is the middle of the box, as red and green. None is anti-aliased.
    FloodFill = "texture.flood_fill",
    (mask: Bitmap) -> (id: Bitmap, uv: Bitmap, size: Bitmap, center: Bitmap) {
        /// Gives the gaps to the nearest island, so that soft edges get no dark fringe. Otherwise
        /// they are black.
        fill_gaps: bool = true;
    }
}

impl Operator for FloodFill {
    fn evaluate(&self, mask: Bitmap, _: &Context) -> Result<Self::Outputs, Failure> {
        let mask = mask_of(&mask).with_meaning(Meaning::Data);
        let names = Bitmap::per_page(&[&mask], 1, NameIslands);
        let mut islands = Bitmap::per_page(&[&mask, &names], 5, DescribeIslands);
        if self.fill_gaps {
            islands = spread(&islands, &mask, SHORE);
        }
        let id = Bitmap::per_pixel(&[&islands], |_, inputs| Pixel::new([inputs[0].planes()[0]]));
        let uv = Bitmap::per_pixel(&[&islands], |site, inputs| {
            let [u, v] = [(site.u, 1), (site.v, 3)].map(|(at, plane)| {
                let [middle, extent] = [plane, plane + 1].map(|it| inputs[0].planes()[it]);
                share((at - middle + 0.5).fract() - 0.5 + 0.5 * extent, extent)
            });
            Pixel::new([u, v, site.builder.float(0.0)])
        });
        let size = Bitmap::per_pixel(&[&islands], |site, inputs| {
            let island = inputs[0].planes();
            Pixel::new([island[2].max(island[4] * site.size[1] / site.size[0])])
        });
        let center = Bitmap::per_pixel(&[&islands], |site, inputs| {
            Pixel::new([inputs[0].planes()[1], inputs[0].planes()[3], site.builder.float(0.0)])
        });
        Ok((id, uv, size, center))
    }

    fn summary(&self) -> String {
        if self.fill_gaps { "gaps filled" } else { "gaps black" }.into()
    }
}

/// Three unrelated numbers from 0 up to 1 for an id. Ids are rounded as a 16-bit file rounds them.
pub(super) fn random_numbers<'b>(
    site: &Site<'b>,
    id: Float<'b>,
    seed: i32,
    stream: u32,
) -> [Float<'b>; 3] {
    let dice = Dice::new(site, seed, stream).at((id * 65_535.0).round().to_int());
    [dice, dice.next(), dice.next().next()].map(Dice::unit)
}

choice! {
    /// What is drawn for each id.
    RandomKind {
        /// One grey.
        Grey = "grey",
        /// Red, green and blue, each by itself.
        Color = "color",
    }
}

operator! {
    /// Gives each grey of an id picture a new random value, so that one id can vary many things.
    ///
    /// Values are spread evenly over the range. An id of 0 stays black. Ids must not be blurred or
    /// anti-aliased: a smooth picture turns into white noise.
    RandomPerId = "texture.random_per_id" except [SameLook], (id: Bitmap) -> Bitmap {
        /// Whether to draw greys or colours.
        mode: RandomKind = RandomKind::Grey;
        /// The lowest and the highest value.
        range: [f32; 2] = [0.0, 1.0], limit -100.0..=100.0, slider 0.0..=1.0;
        /// Picks other values.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for RandomPerId {
    fn evaluate(&self, id: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { mode, range: [low, high], seed } = *self;
        let (planes, meaning) = match mode {
            RandomKind::Grey => (1, Meaning::Data),
            RandomKind::Color => (3, Meaning::Color),
        };
        let random = Bitmap::per_pixel(&[&id], move |site, inputs| {
            let id = inputs[0].grey();
            let numbers = random_numbers(site, id, seed, 0x1d00_0000).into_iter().take(planes);
            let [low, span] = [low, high - low].map(|it| site.uniform(it));
            Pixel::new(numbers.map(|number| id.eq(0.0).select(0.0, low + number * span)))
        });
        Ok(random.with_meaning(meaning))
    }

    fn summary(&self) -> String {
        format!("seed {}", self.seed)
    }
}

operator! {
    /// Gives each brick or island a slope of its own, so that none lies quite level.
    ///
    /// It takes the `uv` and `id` of bricks or a flood fill. The middle of each is 0.5, and the
    /// steepest slope runs from 0 to 1 between its corners. An id of 0 stays black. Add it to a
    /// height, or take the darker of the two to cut facets.
    Tilt = "texture.tilt" except [SameLook], (uv: Bitmap, id: Bitmap) -> Bitmap {
        /// The direction in which the slopes rise: 0 is right and 90 is up.
        angle: f32 = 90.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |_| Handle::Angle(Handle::MIDDLE);
        /// How far each turns from that at most, to either side.
        angle_jitter: f32 = 180.0, limit 0.0..=180.0, unit Degrees;
        /// How much the slopes differ in steepness. At 1, some are level.
        slope_jitter: f32 = 0.5, limit 0.0..=1.0;
        /// Picks other slopes.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Operator for Tilt {
    fn evaluate(&self, (uv, id): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let Self { angle, angle_jitter, slope_jitter, seed } = *self;
        let tilt = Bitmap::per_pixel(&[&uv, &id], move |site, inputs| {
            let ([u, v, _], id) = (inputs[0].rgb(), inputs[1].grey());
            let [turned, flattened, _] = random_numbers(site, id, seed, 0x7100_0000);
            let [angle, angle_jitter] =
                [angle, angle_jitter].map(|degrees| site.uniform(degrees.to_radians()));
            let angle = angle + (2.0 * turned - 1.0) * angle_jitter;
            let (right, up) = (angle.cos(), angle.sin());
            let rise = ((u - 0.5) * right - (v - 0.5) * up) / (right.abs() + up.abs());
            Pixel::new([id
                .eq(0.0)
                .select(0.0, 0.5 + rise * (1.0 - flattened * site.uniform(slope_jitter)))])
        });
        Ok(tilt.with_meaning(Meaning::Data))
    }

    fn summary(&self) -> String {
        format!("{}° ± {}°", short(self.angle), short(self.angle_jitter))
    }
}
