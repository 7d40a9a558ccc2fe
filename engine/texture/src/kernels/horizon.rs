//! Ambient occlusion from the horizon that each point of a relief sees in sixteen directions.
//!
//! Every pixel looks at the same offsets, so whole rows are compared at once and there is no noise.
//! The offsets thin out with distance, and read heights that are blurred to match, so that a sharp
//! edge leaves no copies of itself.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use super::{Number, Row, TILE_WIDTH, Tile, TileKernel, TileTask, max, min, saturate};
use crate::page::Size;

const DIRECTIONS: usize = 16;
const STEPS_PER_OCTAVE: usize = 3;
/// How many octaves of distance, from the radius inwards, have blurred heights of their own.
const BLURRED_OCTAVES: usize = 5;
/// Nearer than this many octaves inside the radius, only the slope counts.
const OCTAVES: usize = 8;
/// Makes up for what the blurs take off the crests.
const CREST: f32 = 1.08;
/// Keeps the square of a slope finite.
const STEEPEST: f32 = 1e6;

/// Reads the heights blurred by each of [`Self::blurs`], the plain heights, and their slope.
#[derive(Hash)]
pub(crate) struct Horizon {
    pub depth: Number,
    pub radius: Number,
}

/// One place at which the horizon is looked for.
struct Step {
    page: usize,
    /// Pixels to the right and down, wrapped into the picture.
    offset: [usize; 2],
    /// Turns a difference of brightness into a slope.
    rise: f32,
    /// The direction, right and up. It shrinks with `rise` as the step nears the radius.
    along: [f32; 2],
}

impl Horizon {
    /// The standard deviations of the blurred inputs.
    pub fn blurs(&self) -> [f32; BLURRED_OCTAVES] {
        std::array::from_fn(|octave| self.radius.0 / (12 << octave) as f32)
    }

    fn steps(&self, size: Size, direction: usize, [right, up]: [f32; 2]) -> Vec<Step> {
        let width = size.width as f32;
        // Neighbouring directions step in between each other.
        let stagger = [0.25, 0.75, 0.5, 1.0][direction % 4];
        let ratio = libm::exp2f(-1.0 / STEPS_PER_OCTAVE as f32);
        let mut share = libm::powf(ratio, stagger - 1.0);
        let mut steps = Vec::from_iter((0..OCTAVES * STEPS_PER_OCTAVE).filter_map(|index| {
            share *= ratio;
            let [x, y] = [right, up].map(|part| (part * share * self.radius.0 * width).round());
            let distance = (x * x + y * y).sqrt();
            let fading = saturate(2.0 * share - 1.0);
            let scale = CREST * (1.0 - fading * fading) / distance;
            let wrap = |at: f32, side: usize| (at as i32).rem_euclid(side as i32) as usize;
            (distance > 0.0).then(|| Step {
                page: BLURRED_OCTAVES.min(index / STEPS_PER_OCTAVE),
                offset: [wrap(x, size.width), wrap(-y, size.height)],
                rise: self.depth.0 * width * scale,
                along: [x * scale, y * scale],
            })
        }));
        steps.dedup_by_key(|step| step.offset);
        steps
    }
}

impl TileKernel for Horizon {
    const PAGES: usize = BLURRED_OCTAVES + 1;

    #[inline(always)]
    fn fill(&self, task: &TileTask, out: &mut [Box<Tile>]) {
        let Size { width, height } = task.size;
        let looks: [_; DIRECTIONS] = std::array::from_fn(|index| {
            let (up, right) = libm::sincosf(TAU * (index as f32 + 0.5) / DIRECTIONS as f32);
            let mut steps = self.steps(task.size, index, [right, up]);
            for Step { offset: [x, y], .. } in &mut steps {
                (*x, *y) = ((*x + task.x) % width, (*y + task.y) % height);
            }
            ([right, up], steps)
        });
        let [mut here, mut wrapped, mut right, mut up]: [Row; 4] = [[0.0; TILE_WIDTH]; 4];
        for y in 0..task.rows {
            task.pages[BLURRED_OCTAVES].read(0, [task.x, task.y + y], &mut here);
            for (slope, tile) in [&mut right, &mut up].into_iter().zip(task.tiles) {
                for (slope, rise) in slope.iter_mut().zip(&tile.0[y]) {
                    *slope = min(max(rise * self.depth.0, -STEEPEST), STEEPEST);
                }
            }
            let mut hidden = [0.0; TILE_WIDTH];
            for (towards, steps) in &looks {
                // How much steeper the horizon is than the ground.
                let mut excess = [0.0; TILE_WIDTH];
                for &Step { page, offset: [left, top], rise, along } in steps {
                    let (page, row) = (task.pages[page], top + y);
                    let row = if row < height { row } else { row - height };
                    let there: &Row = match page.row(0, row)[left..].first_chunk() {
                        Some(whole) => whole,
                        None => {
                            page.read(0, [left, row], &mut wrapped);
                            &wrapped
                        }
                    };
                    for x in 0..TILE_WIDTH {
                        let ground = right[x] * along[0] + up[x] * along[1];
                        excess[x] = max((there[x] - here[x]) * rise - ground, excess[x]);
                    }
                }
                for x in 0..TILE_WIDTH {
                    let ground = right[x] * towards[0] + up[x] * towards[1];
                    hidden[x] += light_between(ground, min(excess[x], STEEPEST));
                }
            }
            for (x, open) in out[0].0[y].iter_mut().enumerate() {
                let stretch = (1.0 + right[x] * right[x] + up[x] * up[x]).sqrt();
                *open = saturate(1.0 - hidden[x] / (stretch * DIRECTIONS as f32));
            }
        }
    }
}

/// Lambert's law, integrated over a slice of the sky from the slope `ground` up by `excess`.
#[inline(always)]
fn light_between(ground: f32, excess: f32) -> f32 {
    let horizon = ground + excess;
    horizon * excess / (1.0 + horizon * horizon) - ground * angle(excess, 1.0 + horizon * ground)
}

/// `atan2` for `y` of 0 or more, within 0.002, in a form that vectorises.
#[inline(always)]
fn angle(y: f32, x: f32) -> f32 {
    let tangent = min(y, x.abs()) / max(max(y, x.abs()), f32::MIN_POSITIVE);
    let eighth = tangent * (FRAC_PI_4 + (1.0 - tangent) * (0.2447 + 0.0663 * tangent));
    let quarter = if y > x.abs() { FRAC_PI_2 - eighth } else { eighth };
    if x < 0.0 { PI - quarter } else { quarter }
}
