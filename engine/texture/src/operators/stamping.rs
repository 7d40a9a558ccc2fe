//! Operators that stamp a pattern many times.

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};
use werkbank_jit::Float;

use super::{
    combine::mask_of,
    generate::counts,
    mixing::{has_vectors, lean_of, normal_of},
};
use crate::{
    Bitmap, Channels, Meaning,
    kernels::{
        Number,
        placement::{Layout, Placement},
        stamps::{StampOutput, Stamps},
    },
    pixel::{Pixel, lerp, share},
};

/// A pattern without alpha covers what is below it fully from this brightness or lean on.
const OPAQUE_FROM: f32 = 1.0 / 16.0;

choice! {
    /// What happens where stamps overlap. Normal maps always lie over each other.
    StampMode {
        /// The brighter wins, so that heights push through each other.
        Max = "max",
        /// They add up.
        Add = "add",
        /// One covers the other, except where it is transparent or, without alpha, black or flat.
        Over = "over",
    }
}

/// A pattern's values times its coverage, and that coverage.
fn ink_of(pattern: &Bitmap) -> Bitmap {
    let is_normal = has_vectors(pattern);
    Bitmap::per_pixel(&[pattern], move |site, inputs| {
        let pixel = &inputs[0].bounded();
        let values: Vec<_> = if is_normal { lean_of(pixel).into() } else { pixel.color().to_vec() };
        let shown =
            if is_normal { values[0].abs() + values[1].abs() } else { pixel.color_range()[1] };
        let (weight, coverage) = match pixel.alpha() {
            Some(alpha) => (alpha.saturate(), alpha.saturate()),
            None => (site.builder.float(1.0), (shown / OPAQUE_FROM).saturate()),
        };
        Pixel::new(values.into_iter().map(|it| it * weight).chain([coverage]))
    })
}

/// Beside black, a pixel of ink without alpha may be dark only because it is partly covered. It
/// then covers as much as it has of its brightest neighbour, which leaves no dark outline.
fn with_soft_rim(ink: &Bitmap) -> Bitmap {
    let shown = Bitmap::per_pixel(&[ink], |_, inputs| {
        let values = inputs[0].planes().iter().rev().skip(1).copied();
        Pixel::new(values.reduce(Float::max))
    });
    Bitmap::per_pixel_with_pages(&[&shown], &[ink], |site, inputs| {
        let [columns, rows] = [0, 1].map(|axis| {
            let (here, last) = (site.position[axis].to_float(), site.size[axis] - 1.0);
            [here - 1.0, here, here + 1.0].map(|at| at.max(0.0).min(last).to_int())
        });
        let width = site.size[0].to_int();
        let near = rows.map(|row| columns.map(|column| site.pages[0][0].get(row * width + column)));
        let own = near[1][1];
        let [low, high] =
            [Float::min, Float::max].map(|pick| near.into_iter().flatten().fold(own, pick));
        let rim = (own / high.max(OPAQUE_FROM)).saturate();
        let mut planes = inputs[0].planes().to_vec();
        let coverage = planes.pop().map(|inner| lerp(rim, inner, (low / OPAQUE_FROM).saturate()));
        Pixel::new(planes.into_iter().chain(coverage))
    })
}

/// The stamps, their ids and their own places.
fn stamp(
    (pattern, density, sizes, angles): <Scatter as werkbank_graph::Declared>::Inputs,
    mode: StampMode,
    placement: impl FnOnce([bool; 3]) -> Placement,
) -> (Bitmap, Bitmap, Bitmap) {
    let maps = [density, sizes, angles].map(|map| map.as_ref().map(mask_of));
    let placement = placement(maps.each_ref().map(Option::is_some));
    let (mut ink, has_vectors) = (ink_of(&pattern), has_vectors(&pattern));
    if mode == StampMode::Over && !has_vectors && pattern.channels() != Channels::Rgba {
        ink = with_soft_rim(&ink);
    }
    let inputs = Vec::from_iter([&ink].into_iter().chain(maps.iter().flatten()));
    let mode = if has_vectors { StampMode::Over } else { mode };
    let draw = |planes, output| {
        let kernel = Stamps { placement: placement.clone(), mode, has_vectors, output };
        Bitmap::per_page(&inputs, planes, kernel).sized_like(maps.iter().flatten())
    };

    let mut picture = draw(pattern.node.planes, StampOutput::Picture(pattern.node.planes));
    if has_vectors {
        picture = Bitmap::per_pixel(&[&picture], |_, inputs| {
            Pixel::from_parts(normal_of(inputs[0].rgb()), inputs[0].alpha())
        });
    } else if pattern.channels() == Channels::Rgba {
        picture = Bitmap::per_pixel(&[&picture], |_, inputs| {
            let alpha = inputs[0].alpha_or_opaque().saturate();
            Pixel::from_parts(inputs[0].rgb().map(|it| share(it, alpha)), Some(alpha))
        });
    }
    let owner = draw(3, StampOutput::Owner).with_meaning(Meaning::Data);
    let id = Bitmap::per_pixel(&[&owner], |_, inputs| Pixel::new([inputs[0].planes()[0]]));
    let uv = Bitmap::per_pixel(&[&owner], |site, inputs| {
        let [_, u, v] = inputs[0].rgb();
        Pixel::new([u, v, site.builder.float(0.0)])
    });
    (picture, id, uv)
}

operator! {
    /// Strews copies of a pattern over the picture, for pebbles, leaves, straw and stains.
    ///
    /// Each stamp reads three optional maps at its middle: `density` is the chance that it is
    /// there, `sizes` multiplies its size, and `angles` turns it by up to a whole turn.
    ///
    /// `id` is a random grey for the stamp on top, and 0 between stamps. `uv` is the place within
    /// that stamp. Neither is anti-aliased. To colour heights, colorize the `id`, or remap a picture
    /// by the `uv`.
    Scatter = "texture.scatter",
    (pattern: Bitmap, density: Option<Bitmap>, sizes: Option<Bitmap>, angles: Option<Bitmap>)
        -> (out: Bitmap, id: Bitmap, uv: Bitmap) {
        /// How many stamps there are, but no more than would cover the picture 48 times.
        count: i32 = 100, limit 1..=100_000, slider 1..=2000;
        /// The width and height of the largest, as fractions of the width.
        size: [f32; 2] = [0.14, 0.14], limit 0.0..=1.0, slider 0.0..=0.4, unit Width;
        /// 0 spreads the stamps evenly, and 1 leaves clumps and gaps.
        jitter: f32 = 0.4, limit 0.0..=1.0;
        /// By how much of its size a stamp may be smaller.
        size_jitter: f32 = 0.5, limit 0.0..=1.0;
        /// Turns every stamp anticlockwise.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |_| Handle::Angle(Handle::MIDDLE);
        /// How far a stamp may turn from that, to either side.
        angle_jitter: f32 = 180.0, limit 0.0..=180.0, unit Degrees;
        /// By how much of its brightness a stamp may be darker.
        brightness_jitter: f32 = 0.5, limit 0.0..=1.0;
        /// What happens where stamps overlap.
        mode: StampMode = StampMode::Max;
        /// How many patterns the input holds across and down, as an atlas does. Each stamp picks one.
        atlas: [i32; 2] = [1, 1], limit 1..=9, slider 1..=4;
        /// Picks other places, sizes and angles.
        seed: i32 = 0, slider 0..=100;
    }
}

operator! {
    /// Stamps a pattern into each cell of a grid, for tiles, shingles, scales and rivets.
    ///
    /// Each row lies over the one below it. The maps and outputs are those of scatter: `density`,
    /// `sizes` and `angles` steer the stamps, and `id` and `uv` belong to the stamp on top.
    TileSampler = "texture.tile_sampler",
    (pattern: Bitmap, density: Option<Bitmap>, sizes: Option<Bitmap>, angles: Option<Bitmap>)
        -> (out: Bitmap, id: Bitmap, uv: Bitmap) {
        /// How many cells fit across and down.
        count: [i32; 2] = [6, 6], limit 1..=256, slider 1..=64, handle |_| Handle::Count;
        /// How far each row is shifted against the one above, in cells.
        offset: f32 = 0.0, limit 0.0..=1.0;
        /// The width and height of the largest stamp, in cells. Above 1 they overlap.
        size: [f32; 2] = [1.0, 1.0], limit 0.0..=6.0, slider 0.0..=2.5;
        /// How far a stamp may stray from the middle of its cell. At 1 it reaches the border.
        jitter: f32 = 0.0, limit 0.0..=4.0, slider 0.0..=1.0;
        /// The most that a stamp shrinks, as a share of its size.
        size_jitter: f32 = 0.0, limit 0.0..=1.0;
        /// How far all stamps turn anticlockwise.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |_| Handle::Angle(Handle::MIDDLE);
        /// The most that a stamp turns beyond that, either way.
        angle_jitter: f32 = 0.0, limit 0.0..=180.0, unit Degrees;
        /// The most that a stamp darkens, as a share of its brightness.
        brightness_jitter: f32 = 0.0, limit 0.0..=1.0;
        /// How overlapping stamps combine.
        mode: StampMode = StampMode::Max;
        /// The columns and rows of an input that is an atlas. Each stamp picks one of its patterns.
        atlas: [i32; 2] = [1, 1], limit 1..=9, slider 1..=4;
        /// Picks other random changes.
        seed: i32 = 0, slider 0..=100;
    }
}

/// The two operators differ only in their layout, and name all else alike.
macro_rules! stamped {
    ($operator:expr, $layout:expr, $inputs:expr) => {
        stamp($inputs, $operator.mode, |has_maps| Placement {
            layout: $layout,
            size: $operator.size.map(Number),
            jitter: Number($operator.jitter),
            size_jitter: Number($operator.size_jitter),
            angle: Number($operator.angle),
            angle_jitter: Number($operator.angle_jitter),
            brightness_jitter: Number($operator.brightness_jitter),
            variants: counts($operator.atlas),
            has_maps,
            seed: $operator.seed,
        })
    };
}

impl Operator for Scatter {
    fn evaluate(&self, inputs: Self::Inputs, _: &Context) -> Result<Self::Outputs, Failure> {
        Ok(stamped!(self, Layout::Scattered(self.count.max(1) as usize), inputs))
    }

    fn summary(&self) -> String {
        if self.count == 1 { "1 stamp".into() } else { format!("{} stamps", self.count) }
    }
}

impl Operator for TileSampler {
    fn evaluate(&self, inputs: Self::Inputs, _: &Context) -> Result<Self::Outputs, Failure> {
        let layout = Layout::Grid { count: counts(self.count), offset: Number(self.offset) };
        Ok(stamped!(self, layout, inputs))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}
