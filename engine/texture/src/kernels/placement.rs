//! Decides where stamps go. It depends on a picture's shape, but not on its size in pixels.

use std::{array::from_fn, ops::Range};

use werkbank_graph::Failure;

use super::{
    Number, max,
    random::{Random, even_point},
    saturate,
};
use crate::page::{Page, Size};

/// The longer side of the maps, in pixels. Were it the picture's, stamps would come and go with that.
pub(super) const MAP_SIDE: usize = 512;
/// Scattering stops once the stamps could cover the picture this often, which bounds its time.
const MOST_LAYERS: f32 = 48.0;
/// In that count, a stamp is wider and taller by this share of the width, for its outline.
const OUTLINE: f32 = 0.002;
/// Stamps that reach across a very flat or narrow picture come back many times. Their copies, and
/// the rows of all copies, may be this many.
const MOST_COPIES: usize = 1_000_000;
const MOST_ROWS: usize = 1 << 26;
/// A larger picture may have more rows, by this many for each pixel.
const ROWS_PER_PIXEL: usize = 32;

#[derive(Clone, Copy, Hash)]
pub(crate) enum Layout {
    /// So many points. Sizes are in widths.
    Scattered(usize),
    /// Cells across and down, with each row shifted against the one above. Sizes are in cells.
    Grid { count: [usize; 2], offset: Number },
}

#[derive(Clone, Hash)]
pub(crate) struct Placement {
    pub layout: Layout,
    pub size: [Number; 2],
    pub jitter: Number,
    pub size_jitter: Number,
    /// In degrees.
    pub angle: Number,
    pub angle_jitter: Number,
    pub brightness_jitter: Number,
    /// How many patterns the source holds, across and down.
    pub variants: [usize; 2],
    /// Which of the maps for density, size and angle there are.
    pub has_maps: [bool; 3],
    pub seed: i32,
}

/// One copy of the pattern, in pixels. One that crosses an edge comes again on the other side.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pub center: [f32; 2],
    pub size: [f32; 2],
    /// The cosine and sine of its angle.
    pub turn: [f32; 2],
    /// How many times it is smaller than the largest by the root of 2, rounded.
    pub level: usize,
    pub variant: usize,
    pub brightness: f32,
    pub id: f32,
}

impl Stamp {
    /// How far it reaches from its middle along an axis of the picture.
    fn reach(&self, axis: usize) -> f32 {
        let [along, across] = [self.turn[axis], self.turn[1 - axis]].map(f32::abs);
        ((self.size[0] + 1.0) * along + (self.size[1] + 1.0) * across) / 2.0
    }

    pub fn rows(&self, height: usize) -> Range<usize> {
        let row = |y: f32| ((y + 0.5) as usize).min(height);
        row(self.center[1] - self.reach(1))..row(self.center[1] + self.reach(1))
    }
}

impl Placement {
    /// The width and height of the largest stamp, in pixels.
    pub fn largest(&self, size: Size) -> [f32; 2] {
        let (width, height) = (size.width as f32, size.height as f32);
        let unit = match self.layout {
            Layout::Scattered(_) => [width; 2],
            Layout::Grid { count, .. } => [width / count[0] as f32, height / count[1] as f32],
        };
        from_fn(|axis| self.size[axis].0 * unit[axis])
    }

    /// How small a stamp can get, relative to the largest.
    pub fn smallest_share(&self) -> f32 {
        if self.has_maps[1] { 0.0 } else { 1.0 - self.size_jitter.0 }
    }

    /// About the most memory that the stamps take, with their copies and the lists of them.
    pub fn bytes(&self) -> usize {
        let count = match self.layout {
            Layout::Scattered(count) => count,
            Layout::Grid { count, .. } => count[0] * count[1],
        };
        8 * count * size_of::<Stamp>()
    }

    fn count(&self, size: Size) -> usize {
        match self.layout {
            Layout::Scattered(count) => {
                let area = (self.size[0].0 + OUTLINE) * (self.size[1].0 + OUTLINE);
                let room = MOST_LAYERS * (size.height as f32 / size.width as f32);
                count.min((room / area) as usize + 1)
            }
            Layout::Grid { count, .. } => count[0] * count[1],
        }
    }

    /// The `u` and `v` of a stamp before it strays, and how far it may stray along each.
    fn home(&self, index: usize, total: usize, random: Random) -> ([f32; 2], [f32; 2]) {
        match self.layout {
            Layout::Scattered(_) => {
                let along = even_point(index);
                let home =
                    from_fn(|axis| Random(random.at(axis).0.wrapping_add(along[axis])).unit());
                (home, [2.0 * self.jitter.0 * self.jitter.0 / (total as f32).sqrt(); 2])
            }
            Layout::Grid { count: [columns, rows], offset } => {
                let (column, row) = ((index % columns) as f32, (index / columns) as f32);
                let shift = row * offset.0 - (row * offset.0).floor();
                let home = [(column + 0.5 + shift) / columns as f32, (row + 0.5) / rows as f32];
                (home, [columns, rows].map(|count| self.jitter.0 / 2.0 / count as f32))
            }
        }
    }

    /// What `maps` say at a place: the density, the size and the angle.
    fn read(&self, maps: &[&Page], place: [f32; 2]) -> [f32; 3] {
        let mut maps = maps.iter();
        let mut given = self.has_maps.into_iter().map(|has| if has { maps.next() } else { None });
        [1.0, 1.0, 0.0].map(|neutral| {
            given.next().flatten().map_or(neutral, |map| {
                let Size { width, height } = map.size;
                let pixel = |place: f32, side: usize| {
                    let at = (place - place.floor() + 1.0) * side as f32 - 0.5;
                    (at as usize, at - at.floor())
                };
                let ((x, across), (y, down)) = (pixel(place[0], width), pixel(place[1], height));
                let [above, below] = [y, y + 1].map(|y| {
                    let mut pair = [0.0; 2];
                    map.read(0, [x, y], &mut pair);
                    pair[0] + (pair[1] - pair[0]) * across
                });
                above + (below - above) * down
            })
        })
    }

    /// The stamp at a place, unless the maps leave it out.
    fn stamp(&self, place: [f32; 2], random: Random, size: Size, maps: &[&Page]) -> Option<Stamp> {
        let [chance, smaller, turned, darker, id] = from_fn(|it| random.at(2 + it).unit());
        let [density, scale, turns] = self.read(maps, place);
        let scale = saturate(scale) * (1.0 - smaller * self.size_jitter.0);
        let degrees = self.angle.0 + (2.0 * turned - 1.0) * self.angle_jitter.0 + turns * 360.0;
        let stamp = Stamp {
            center: [place[0] * size.width as f32, place[1] * size.height as f32],
            size: self.largest(size).map(|it| it * scale),
            turn: crate::operators::direction(degrees),
            level: max(0.5 - 2.0 * libm::log2f(scale), 0.0) as usize,
            variant: random.at(7).0 as usize % (self.variants[0] * self.variants[1]),
            brightness: 1.0 - darker * self.brightness_jitter.0,
            id: (1.0 + 254.0 * id) / 255.0,
        };
        (chance < density && stamp.size.iter().all(|&it| it > 1e-6)).then_some(stamp)
    }

    /// All that touch the picture, from the bottom of the pile to its top.
    pub fn stamps(&self, size: Size, maps: &[&Page]) -> Result<Vec<Stamp>, Failure> {
        let (total, sides) = (self.count(size), [size.width as f32, size.height as f32]);
        let (mut pile, mut rows) = (Vec::with_capacity(total), 0);
        for index in 0..total {
            let (home, straying) = self.home(index, total, Random::new(self.seed, 0x57a0));
            let random = Random::new(self.seed, 0x57a1).at(index);
            let place =
                from_fn(|axis| home[axis] + (2.0 * random.at(axis).unit() - 1.0) * straying[axis]);
            let Some(stamp) = self.stamp(place, random, size, maps) else { continue };
            let [across, down] = from_fn(|axis| {
                let reach = stamp.reach(axis) / sides[axis];
                (-reach - place[axis]).ceil() as i32..(1.0 + reach - place[axis]).floor() as i32 + 1
            });
            let copies = across.len() * down.len();
            rows += copies * size.height.min(2 * stamp.reach(1) as usize);
            if pile.len() + copies > MOST_COPIES
                || rows > MOST_ROWS + ROWS_PER_PIXEL * size.pixels()
            {
                let Size { width, height } = size;
                return Err(Failure::new(format!(
                    "at {width} × {height} the stamps wrap around the picture more often than the \
                     limit allows: make them fewer or smaller, or the picture more square"
                )));
            }
            for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
                let shift = [x as f32, y as f32];
                let center = from_fn(|axis| stamp.center[axis] + shift[axis] * sides[axis]);
                // A grid's rows overlap like shingles, also from one tile to the next.
                let rank = match self.layout {
                    Layout::Scattered(_) => [index as i32, -y, x],
                    Layout::Grid { count: [columns, _], .. } => {
                        [-y, -((index / columns) as i32), x]
                    }
                };
                pile.push((rank, Stamp { center, ..stamp }));
            }
        }
        pile.sort_by_key(|&(rank, _)| rank);
        Ok(pile.into_iter().map(|(_, stamp)| stamp).collect())
    }
}
