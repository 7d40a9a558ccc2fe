//! Kernels that read a page away from the pixel they make.

use super::{Row, TILE_WIDTH, Tile, TileKernel, TileTask, max, min, to_integer};
use crate::operators::Edges;

/// How much a grey page rises per picture width, to the right and upwards.
#[derive(Hash)]
pub(crate) struct Slope;

impl TileKernel for Slope {
    const PAGES: usize = 1;

    #[inline(always)]
    fn fill(&self, task: &TileTask, out: &mut [Box<Tile>]) {
        let (page, size) = (task.pages[0], task.size);
        // Central differences, which span two pixels.
        let scale = size.width as f32 / 2.0;
        let [mut above, mut middle, mut below] = [[0.0; TILE_WIDTH + 2]; 3];
        let left = task.x + size.width - 1;
        page.read(0, [left, task.y + size.height - 1], &mut above);
        page.read(0, [left, task.y], &mut middle);
        for y in 0..task.rows {
            page.read(0, [left, task.y + y + 1], &mut below);
            for (x, right) in out[0].0[y].iter_mut().enumerate() {
                *right = (middle[x + 2] - middle[x]) * scale;
            }
            for (x, up) in out[1].0[y].iter_mut().enumerate() {
                *up = (above[x + 1] - below[x + 1]) * scale;
            }
            (above, middle) = (middle, below);
        }
    }
}

/// A grey page from far away on itself, which makes a second, unrelated picture of the same kind.
#[derive(Hash)]
pub(crate) struct Elsewhere;

impl TileKernel for Elsewhere {
    const PAGES: usize = 1;

    #[inline(always)]
    fn fill(&self, task: &TileTask, out: &mut [Box<Tile>]) {
        // Eighths are whole pixels at every usual size, and unlike a half leave no symmetry.
        let (x, top) = (task.x + task.size.width * 3 / 8, task.y + task.size.height * 5 / 8);
        for (y, row) in out[0].0[..task.rows].iter_mut().enumerate() {
            task.pages[0].read(0, [x, top + y], row);
        }
    }
}

/// Moves a page by a field of offsets in picture widths, right and up, filtering bilinearly.
#[derive(Hash)]
pub(crate) struct Displace(pub Edges);

/// The two pixels along one axis that each pixel of a row lies between.
pub(super) struct Taps {
    first: [u32; TILE_WIDTH],
    second: [u32; TILE_WIDTH],
    share: Row,
}

impl Taps {
    /// Keeps positions where f32 counts whole pixels exactly.
    const FARTHEST: f32 = 2_000_000.0;

    #[inline(always)]
    pub fn new(edges: Edges, side: usize, starts: &Row, offsets: &Row, scale: f32) -> Self {
        let side = side as f32;
        let repeat = |pixel: f32, period: f32| pixel - (pixel / period).floor() * period;
        match edges {
            Edges::Wrap => Self::inside(starts, offsets, scale, |pixel| repeat(pixel, side)),
            Edges::Clamp => {
                Self::inside(starts, offsets, scale, |pixel| min(max(pixel, 0.0), side - 1.0))
            }
            Edges::Mirror => Self::inside(starts, offsets, scale, |pixel| {
                let pixel = repeat(pixel, 2.0 * side);
                min(pixel, 2.0 * side - 1.0 - pixel)
            }),
        }
    }

    #[inline(always)]
    fn inside(starts: &Row, offsets: &Row, scale: f32, bring_inside: impl Fn(f32) -> f32) -> Self {
        let (first, second) = ([0; TILE_WIDTH], [0; TILE_WIDTH]);
        let mut taps = Self { first, second, share: [0.0; TILE_WIDTH] };
        for x in 0..TILE_WIDTH {
            let offset = min(max(offsets[x] * scale, -Self::FARTHEST), Self::FARTHEST);
            let pixel = starts[x] + offset.floor();
            taps.share[x] = offset - offset.floor();
            taps.first[x] = to_integer(bring_inside(pixel));
            taps.second[x] = to_integer(bring_inside(pixel + 1.0));
        }
        taps
    }
}

/// Reads a row's worth of places in a plane, filtering bilinearly.
#[inline(always)]
pub(super) fn interpolate(plane: &[f32], width: usize, [across, down]: [&Taps; 2], out: &mut Row) {
    let [mut top_left, mut top_right, mut bottom_left, mut bottom_right] = [[0.0; TILE_WIDTH]; 4];
    for x in 0..TILE_WIDTH {
        let (left, right) = (across.first[x] as usize, across.second[x] as usize);
        let top = down.first[x] as usize * width;
        let bottom = down.second[x] as usize * width;
        [top_left[x], top_right[x]] = [plane[top + left], plane[top + right]];
        [bottom_left[x], bottom_right[x]] = [plane[bottom + left], plane[bottom + right]];
    }
    let lerp = |from: f32, to: f32, share: f32| from + (to - from) * share;
    for (x, value) in out.iter_mut().enumerate() {
        let top = lerp(top_left[x], top_right[x], across.share[x]);
        let bottom = lerp(bottom_left[x], bottom_right[x], across.share[x]);
        *value = lerp(top, bottom, down.share[x]);
    }
}

impl TileKernel for Displace {
    const PAGES: usize = 1;

    #[inline(always)]
    fn fill(&self, task: &TileTask, out: &mut [Box<Tile>]) {
        let (width, height) = (task.size.width, task.size.height);
        let columns = std::array::from_fn(|x| (task.x + x) as f32);
        for y in 0..task.rows {
            // What moves right comes from the left, and what moves up from a later row.
            let across = Taps::new(self.0, width, &columns, &task.tiles[0].0[y], -(width as f32));
            let rows = [(task.y + y) as f32; TILE_WIDTH];
            let down = Taps::new(self.0, height, &rows, &task.tiles[1].0[y], width as f32);

            for (plane, tile) in task.pages[0].planes.iter().zip(&mut *out) {
                interpolate(plane, width, [&across, &down], &mut tile.0[y]);
            }
        }
    }
}
