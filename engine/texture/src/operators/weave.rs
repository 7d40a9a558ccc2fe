//! Cloth of interlaced threads.

use std::f32::consts::{FRAC_PI_4, TAU};

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};
use werkbank_jit::Float;

use super::{
    generate::counts,
    pattern::{Dice, Grid, Profile, TINY, banded, covered, eased, faded, grey},
};
use crate::{Bitmap, pixel::Site};

/// The height of a thread's edge where it lies under another.
const FLOOR: f32 = 0.1;
/// How far a thread's top stands above its edge, and how far it climbs to pass over another.
const THICKNESS: f32 = 0.45;

choice! {
    /// Which threads pass over which.
    Binding {
        /// Over one and under one, as in linen.
        Plain = "plain",
        /// Over two and under two in diagonals, as in carbon fibre.
        Twill = "twill",
        /// Over three and under one in diagonals.
        Denim = "denim",
        /// A twill that changes direction every four threads.
        Herringbone = "herringbone",
        /// Plain, with the threads in pairs.
        Basket = "basket",
        /// Over four and under one, with the crossings scattered.
        Satin = "satin",
    }
}

impl Binding {
    /// One repeat, with `|` where the warp lies on top. It must fit 32 bits.
    fn draft(self) -> &'static [&'static str] {
        match self {
            Self::Plain => &["|-", "-|"],
            Self::Twill => &["||--", "|--|", "--||", "-||-"],
            Self::Denim => &["|||-", "||-|", "|-||", "-|||"],
            Self::Herringbone => &["||--||--", "|--|-||-", "--||--||", "-||-|--|"],
            Self::Basket => &["||--", "||--", "--||", "--||"],
            Self::Satin => &["-||||", "||-||", "||||-", "|-|||", "|||-|"],
        }
    }

    fn repeat(self) -> [usize; 2] {
        [self.draft()[0].len(), self.draft().len()]
    }

    fn bits(self) -> u32 {
        self.draft().concat().bytes().rev().fold(0, |bits, it| bits << 1 | u32::from(it == b'|'))
    }

    /// 1 where the warp lies on top at a crossing, and 0 where the weft does.
    fn warp_on_top<'b>(self, site: &Site<'b>, [column, row]: [Float<'b>; 2]) -> Float<'b> {
        let [across, down] = self.repeat().map(|it| site.uniform(it as f32));
        let bit = (row.modulo(down) * across + column.modulo(across)).to_int();
        ((site.builder.uniform_int(self.bits() as i32) >> bit) & 1).to_float()
    }
}

operator! {
    /// Cloth of round threads that pass over and under each other.
    ///
    /// `height` is 0 in the holes and 1 on top of a crossing. `warp` is 1 where an upright thread
    /// shows, and 0 on the level ones and in the holes. `id` is one random grey per thread.
    Weave = "texture.weave", () -> (height: Bitmap, warp: Bitmap, id: Bitmap) {
        /// Which threads pass over which.
        binding: Binding = Binding::Plain;
        /// How many threads fit across and down, rounded up to whole repeats of the binding.
        count: [i32; 2] = [12, 12], limit 1..=2048, slider 2..=128, handle |_| Handle::Count;
        /// The share of its room that an upright thread fills, and a level one.
        width: [f32; 2] = [0.85, 0.85], limit 0.0..=1.0;
        /// How much thinner some threads are.
        size_jitter: f32 = 0.0, limit 0.0..=1.0;
        /// How deep the grooves are between the twisted strands of a thread.
        twist: f32 = 0.0, limit 0.0..=1.0;
        /// Picks other ids and widths.
        seed: i32 = 0, slider 0..=100;
    }
}

/// The nearest thread of one direction.
struct Thread<'b> {
    height: Float<'b>,
    /// The share of the pixel that it covers.
    cover: Float<'b>,
    id: Float<'b>,
}

/// The cloth at one pixel.
struct Crossing<'b> {
    grid: Grid<'b>,
    /// The warp and the weft.
    threads: [Thread<'b>; 2],
}

impl<'b> Crossing<'b> {
    /// The shares of the pixel in which the warp and the weft are seen.
    fn seen(&self) -> [Float<'b>; 2] {
        let [warp, weft] = &self.threads;
        // Where two threads press into each other, their heights part by about 2 per cell.
        let per_height = self.grid.cell[0].min(self.grid.cell[1]) * 0.5;
        let (above, both) =
            (covered((warp.height - weft.height) * per_height), warp.cover * weft.cover);
        [warp.cover - both * (1.0 - above), weft.cover - both * above]
    }
}

impl Weave {
    /// A thread of those that are counted along `axis`.
    fn thread<'b>(&self, site: &Site<'b>, grid: &Grid<'b>, axis: usize) -> Thread<'b> {
        let (index, along) = (grid.place[axis].floor(), grid.place[1 - axis] - 0.5);
        let dice = Dice::new(site, self.seed, 150 + axis as u32).wrapped(index, grid.count[axis]);
        let [from, to] = [along.floor(), along.floor() + 1.0].map(|other| match axis {
            0 => self.binding.warp_on_top(site, [index, other]),
            _ => 1.0 - self.binding.warp_on_top(site, [other, index]),
        });
        let level = from.mix(to, eased(along.fract()));

        let thinning = 1.0 - dice.next().unit() * site.uniform(self.size_jitter * 0.7);
        let width = site.uniform(self.width[axis]) * thinning;
        let offset = grid.place[axis] - index - 0.5;
        let across = offset * 2.0 / width.max(TINY);
        let mut round = Profile::Dome.height(1.0 - across.abs());
        if self.twist > 0.0 {
            let strand = ((along + across * 0.6 + dice.unit()) * TAU).sin().abs();
            let pixels = grid.cell[0].min(grid.cell[1]) * 0.25;
            let groove = faded(1.0 - strand, site.builder.float(0.36), pixels);
            round *= 1.0 - groove * site.uniform(self.twist * 0.6);
        }
        let cover = banded(offset.abs(), width, grid.cell[axis]);
        Thread { height: (level + round) * THICKNESS + FLOOR, cover, id: dice.unit() }
    }

    fn crossing<'b>(&self, site: &Site<'b>) -> Crossing<'b> {
        let (count, repeat) = (counts(self.count), self.binding.repeat());
        let grid = Grid::new(site, [0, 1].map(|it| count[it].next_multiple_of(repeat[it])));
        let threads = [0, 1].map(|axis| self.thread(site, &grid, axis));
        Crossing { grid, threads }
    }

    /// The averages of `height` and `warp`, for threads finer than the pixels.
    fn means(&self) -> [f32; 2] {
        let [warp, weft] = self.width.map(|width| width * (1.0 - self.size_jitter * 0.35));
        let [across, down] = self.binding.repeat();
        let on_top = self.binding.bits().count_ones() as f32 / (across * down) as f32;
        let round = FRAC_PI_4 * (1.0 - self.twist * 0.22);
        let height = |level: f32| (level + round) * THICKNESS + FLOOR;
        let (both, warp_alone, weft_alone) =
            (warp * weft, warp * (1.0 - weft), weft * (1.0 - warp));
        let alone = warp_alone * height(on_top) + weft_alone * height(1.0 - on_top);
        [both * height(0.9) + alone, both * on_top + warp_alone]
    }

    fn output(
        &self,
        mean: f32,
        value: impl for<'b> Fn(&Crossing<'b>) -> Float<'b> + Send + Sync + 'static,
    ) -> Bitmap {
        let weave = self.clone();
        grey(move |site| {
            let crossing = weave.crossing(site);
            crossing.grid.faded(value(&crossing), site.uniform(mean))
        })
    }
}

impl Operator for Weave {
    fn evaluate(&self, (): (), _: &Context) -> Result<Self::Outputs, Failure> {
        let [mean_height, mean_warp] = self.means();
        let height = self.output(mean_height, |it| {
            let [warp, weft] = it.seen();
            warp * it.threads[0].height + weft * it.threads[1].height
        });
        let id = self.output(0.5, |it| {
            let [warp, weft] = it.seen();
            warp.gt(weft).select(it.threads[0].id, it.threads[1].id)
        });
        Ok((height, self.output(mean_warp, |it| it.seen()[0]), id))
    }

    fn summary(&self) -> String {
        self.binding.name().into()
    }
}
