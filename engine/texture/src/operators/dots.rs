//! Round spots, in rows or strewn.

use werkbank_graph::{Context, Failure, Handle, Operator, operator};
use werkbank_jit::Float;

use super::{
    generate::counts,
    pattern::{Dice, Grid, Profile, covered, faded, grey, length},
};
use crate::{Bitmap, pixel::Site};

operator! {
    /// Round dots, from rows of rivets to random speckles.
    ///
    /// `shape` is 0 between the dots and 1 in their middles. `id` is one random grey per dot, and
    /// fills the ground around it too, without anti-aliasing.
    /// For a regular pattern, set both jitters to 0.
    Dots = "texture.dots", () -> (shape: Bitmap, id: Bitmap) {
        /// How many cells fit across and down. Each holds one dot at most.
        count: [i32; 2] = [12, 12], limit 1..=2048, slider 1..=128, handle |_| Handle::Count;
        /// The diameter, as a share of a cell's shorter side.
        size: f32 = 0.6, limit 0.0..=1.0;
        /// How much smaller some dots are.
        size_jitter: f32 = 0.6, limit 0.0..=1.0;
        /// How far the dots stray from the middles of their cells.
        jitter: f32 = 0.7, limit 0.0..=1.0;
        /// How far each row is shifted from the one above, in cells.
        offset: f32 = 0.0, limit 0.0..=1.0;
        /// The share of the cells that have a dot.
        density: f32 = 1.0, limit 0.0..=1.0;
        /// How the height rises across a dot.
        profile: Profile = Profile::Flat;
        /// Picks other places, sizes and ids.
        seed: i32 = 0, slider 0..=100;
    }
}

impl Dots {
    /// The height and the id of the highest dot.
    fn highest<'b>(&self, site: &Site<'b>) -> [Float<'b>; 2] {
        let (grid, dice) = (Grid::new(site, counts(self.count)), Dice::new(site, self.seed, 160));
        let [size_jitter, jitter, offset, density] =
            [self.size_jitter, self.jitter, self.offset, self.density].map(|it| site.uniform(it));
        let largest = grid.cell[0].min(grid.cell[1]) * site.uniform(self.size / 2.0);
        let volume = site.uniform(self.profile.volume_of_disc());
        let [mut top, mut id] = [f32::MIN, 0.0].map(|start| site.builder.float(start));
        // No dot reaches past the middle of the next cell, so four are enough.
        for [right, down] in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]] {
            let row = (grid.place[1] - 0.5).floor() + down;
            let across = grid.place[0] - (row.modulo(grid.count[1]) * offset).fract();
            let column = (across - 0.5).floor() + right;
            let mut throw = grid.throw(dice, [column, row]);
            let [own, x, y, shrink, luck] = [(); 5].map(|()| {
                throw = throw.next();
                throw.unit()
            });
            let away = [
                (across - column - 0.5 - (x - 0.5) * jitter) * grid.cell[0],
                (grid.place[1] - row - 0.5 - (y - 0.5) * jitter) * grid.cell[1],
            ];
            let radius = luck.lt(density).select(largest * (1.0 - shrink * size_jitter), 0.0);
            let distance = length(away);
            let sharp =
                covered(radius - distance) * self.profile.height(1.0 - distance / radius.max(0.5));
            // A dot too small to show its form shares its weight among the four nearest pixels.
            let [near_x, near_y] = away.map(|part| (1.0 - part.abs()).saturate());
            let speck = (near_x * near_y * radius * radius * volume).min(1.0);
            let height = faded(sharp, speck, radius * 2.0);
            // The ground goes to the nearest dot, so that a soft edge has the id of its dot.
            let rank = height.gt(0.0).select(height, (radius - distance).min(0.0));
            (top, id) = (top.max(rank), rank.gt(top).select(own, id));
        }
        let mean_square = 1.0 - size_jitter + size_jitter * size_jitter / 3.0;
        let share = largest * largest * mean_square * density / (grid.cell[0] * grid.cell[1]);
        [grid.faded(top.max(0.0), share * volume), grid.faded(id, site.builder.float(0.5))]
    }
}

impl Operator for Dots {
    fn evaluate(&self, (): (), _: &Context) -> Result<Self::Outputs, Failure> {
        let output = |dots: Self, index: usize| grey(move |site| dots.highest(site)[index]);
        Ok((output(self.clone(), 0), output(self.clone(), 1)))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}
