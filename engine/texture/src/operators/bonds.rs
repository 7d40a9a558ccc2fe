//! The ways to lay bricks other than in plain courses.

use werkbank_jit::{Float, Mask};

use super::{
    pattern::Grid,
    paving::{Corner, Slab},
};
use crate::pixel::Site;

/// A brick of `size` cells whose top left is at `start`.
fn brick<'b>(
    grid: Grid<'b>,
    start: [Float<'b>; 2],
    size: [Float<'b>; 2],
    joints: Float<'b>,
) -> Slab<'b> {
    let uv = [0, 1].map(|axis| ((grid.place[axis] - start[axis]) / size[axis]).saturate());
    let pixels = [0, 1].map(|axis| size[axis] * grid.cell[axis]);
    let depths = [0, 1].map(|axis| uv[axis].min(1.0 - uv[axis]) * pixels[axis]);
    let corners = vec![Corner { depths, cosine: joints.builder().float(0.0) }];
    Slab { grid, home: start, uv, corners, room: pixels[0].min(pixels[1]) * 0.5, joints }
}

/// Courses of long and short bricks in turn.
pub(super) fn flemish<'b>(site: &Site<'b>, [pairs, rows]: [usize; 2], offset: f32) -> Slab<'b> {
    let mut grid = Grid::new(site, [pairs * 3, rows]);
    let row = grid.place[1].floor();
    grid.place[0] -= (row * site.uniform(offset)).fract() * 3.0;
    let pair = (grid.place[0] / 3.0).floor() * 3.0;
    let is_long = (grid.place[0] - pair).lt(2.0);
    let size = [is_long.select(2.0, 1.0), site.builder.float(1.0)];
    let joints = (2.0 / 3.0) / grid.cell[0] + 1.0 / grid.cell[1];
    brick(grid, [is_long.select(pair, pair + 2.0), row], size, joints)
}

/// A floor of square cells, of which each brick takes `length` in a line.
struct Parquet<'b> {
    grid: Grid<'b>,
    length: Float<'b>,
    cell: [Float<'b>; 2],
}

impl<'b> Parquet<'b> {
    fn new(site: &Site<'b>, [across, down]: [usize; 2]) -> Self {
        let (bricks, widths) = (across.min(down), across.max(down));
        let length = ((widths + bricks / 2) / bricks).max(2);
        let grid = Grid::new(site, [bricks.next_multiple_of(2) * length; 2]);
        Self { cell: grid.place.map(Float::floor), grid, length: site.uniform(length as f32) }
    }

    /// The brick in which the pixel's cell has `before` others to its left, or above it.
    fn brick(self, is_level: Mask<'b>, before: Float<'b>) -> Slab<'b> {
        let Self { grid, length, cell: [column, row] } = self;
        let start = [is_level.select(column - before, column), is_level.select(row, row - before)];
        let size = [is_level.select(length, 1.0), is_level.select(1.0, length)];
        let joints = (0.5 + 0.5 / length) * (1.0 / grid.cell[0] + 1.0 / grid.cell[1]);
        let slab = brick(grid, start, size, joints);
        let [x, y] = slab.uv;
        Slab { uv: [is_level.select(x, y), is_level.select(y, 1.0 - x)], ..slab }
    }
}

/// Level and upright bricks in stairs.
pub(super) fn herringbone<'b>(site: &Site<'b>, count: [usize; 2]) -> Slab<'b> {
    let floor = Parquet::new(site, count);
    let period = floor.length * 2.0;
    let step = (floor.cell[0] - floor.cell[1]).modulo(period);
    let is_level = step.lt(floor.length);
    floor.brick(is_level, is_level.select(step, period - 1.0 - step))
}

/// Squares of level and of upright bricks in turn.
pub(super) fn basket<'b>(site: &Site<'b>, count: [usize; 2]) -> Slab<'b> {
    let floor = Parquet::new(site, count);
    let [across, down] = floor.cell.map(|cell| (cell / floor.length).floor());
    let is_level = ((across + down) * 0.5).fract().eq(0.0);
    let before = is_level.select(floor.cell[0], floor.cell[1]).modulo(floor.length);
    floor.brick(is_level, before)
}
