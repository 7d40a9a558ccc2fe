//! Courses of bricks, with edges filtered over each pixel.

use super::{
    Number, Row, TILE_WIDTH, Tile, TileKernel, TileTask, max, min, random::Random, saturate,
    visibility,
};

#[derive(Clone, Copy, Hash)]
pub(crate) enum BrickOutput {
    /// 0 in the mortar, rising over the bevel to 1.
    Shape,
    /// Each brick's random value, up to the middle of the mortar.
    Id,
    /// Three planes: how far along and down its brick a pixel lies, and 0.
    Uv,
}

/// Lengths are fractions of the width.
#[derive(Hash)]
pub(crate) struct BrickKernel {
    pub count: [usize; 2],
    pub offset: Number,
    pub jitter: Number,
    pub mortar: Number,
    pub bevel: Number,
    pub corner: Number,
    pub seed: i32,
    pub output: BrickOutput,
}

/// One course of bricks over the columns of a tile.
struct Course {
    index: usize,
    /// The distance to the middle of the nearest upright joint.
    inside: Row,
    ids: Row,
    /// From 0 at the left joint to 1 at the right.
    along: Row,
}

impl BrickKernel {
    #[inline(always)]
    fn course(&self, task: &TileTask, index: usize) -> Course {
        let columns = self.count[0] as f64;
        let course = Random::new(self.seed, 3).at(index);
        // Wrapping the number gives both halves of a brick on the picture's edge the same values.
        let brick = |number: f64| course.at(number.rem_euclid(columns) as usize);
        let joint = |number: f64| {
            number + f64::from((brick(number).at(0).unit() - 0.5) * 0.8 * self.jitter.0)
        };
        let shift = (index as f64 * f64::from(self.offset.0)).fract();
        let position =
            |x: usize| ((task.x + x) as f64 + 0.5) / task.size.width as f64 * columns - shift;

        let mut number = position(0).floor() - 1.0;
        let (mut left, mut right, mut id) = (joint(number), joint(number + 1.0), brick(number));
        let blank = [0.0; TILE_WIDTH];
        let mut course = Course { index, inside: blank, ids: blank, along: blank };
        for x in 0..TILE_WIDTH {
            let position = position(x);
            while position >= right {
                number += 1.0;
                (left, right, id) = (right, joint(number + 1.0), brick(number));
            }
            course.inside[x] = ((position - left).min(right - position) / columns) as f32;
            course.ids[x] = id.unit();
            course.along[x] = ((position - left) / (right - left)) as f32;
        }
        course
    }

    /// The average over the wall, for bricks smaller than the pixels.
    fn mean(&self, brick_height: f32) -> f32 {
        let gap = self.mortar.0 + self.bevel.0;
        match self.output {
            BrickOutput::Shape => {
                saturate(1.0 - gap * self.count[0] as f32) * saturate(1.0 - gap / brick_height)
            }
            BrickOutput::Id | BrickOutput::Uv => 0.5,
        }
    }
}

/// The height of a brick's edge, averaged over one pixel.
struct Profile {
    half_pixel: f32,
    per_pixel: f32,
    bevel: f32,
    per_two_bevels: f32,
}

impl Profile {
    /// `depth` is how far the pixel's centre lies inside the brick.
    #[inline(always)]
    fn at(&self, depth: f32) -> f32 {
        let (from, to) = (depth - self.half_pixel, depth + self.half_pixel);
        let on_top = saturate((to - self.bevel) * self.per_pixel);
        let on_brick = saturate(to * self.per_pixel);
        let on_bevel = |depth: f32| min(max(depth, 0.0), self.bevel);
        on_top + (on_brick - on_top) * (on_bevel(from) + on_bevel(to)) * self.per_two_bevels
    }
}

impl TileKernel for BrickKernel {
    #[inline(always)]
    fn fill(&self, task: &TileTask, out: &mut [Box<Tile>]) {
        let (width, height) = (task.size.width as f32, task.size.height as f32);
        let brick_height = height / width / self.count[1] as f32;
        let (visible, mean) = (visibility(task.size, self.count), self.mean(brick_height));
        let (first, others) = out.split_at_mut(1);
        if let [green, blue] = others {
            green.0.fill([mean; TILE_WIDTH]);
            blue.0.fill([0.0; TILE_WIDTH]);
        }
        if visible == 0.0 {
            return first[0].0.fill([mean; TILE_WIDTH]);
        }
        let (half_mortar, bevel) = (self.mortar.0 / 2.0, self.bevel.0);
        let shorter_side = min(brick_height, 1.0 / self.count[0] as f32);
        let radius = min(self.corner.0, max(shorter_side / 2.0 - half_mortar, 0.0));
        let per_two_bevels = 0.5 / max(bevel, 1e-12);
        let profile = Profile { half_pixel: 0.5 / width, per_pixel: width, bevel, per_two_bevels };

        let courses = self.count[1] as f64 / task.size.height as f64;
        let position = |y: usize| ((task.y + y) as f64 + 0.5) * courses;
        let mut course = self.course(task, position(0) as usize);
        for (y, row) in first[0].0[..task.rows].iter_mut().enumerate() {
            let (index, down) = (position(y) as usize, position(y).fract() as f32);
            if index != course.index {
                course = self.course(task, index);
            }
            match self.output {
                BrickOutput::Id => *row = course.ids,
                BrickOutput::Uv => {
                    *row = course.along;
                    others[0].0[y].fill(down * visible + mean * (1.0 - visible));
                }
                BrickOutput::Shape => {
                    let inside_y = min(down, 1.0 - down) * brick_height;
                    for (value, &inside_x) in row.iter_mut().zip(&course.inside) {
                        let depth = rounded(inside_x - half_mortar, inside_y - half_mortar, radius);
                        // A pixel wider than the joint also covers some of the next brick.
                        let neighbour = -min(inside_x, inside_y) - half_mortar;
                        *value = profile.at(depth) + profile.at(neighbour);
                    }
                }
            }
            for value in row {
                *value = saturate(*value * visible + mean * (1.0 - visible));
            }
        }
    }
}

/// The depth inside a corner of `radius`, from the depths inside its two sides.
#[inline(always)]
fn rounded(x: f32, y: f32, radius: f32) -> f32 {
    let (out_x, out_y) = (radius - x, radius - y);
    let around = radius - (out_x * out_x + out_y * out_y).sqrt();
    if min(out_x, out_y) > 0.0 { around } else { min(x, y) }
}
