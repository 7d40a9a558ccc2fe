//! Finishes a bake: takes out its grain, and fills the gaps between its islands.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

/// Pixels in rows from the top. Those between the islands have no value.
pub(super) struct Texels<const PLANES: usize> {
    pub width: usize,
    pub values: Vec<Option<[f32; PLANES]>>,
}

impl Texels<1> {
    /// Each pixel mixed with its neighbours, which cast their rays in other directions.
    pub fn softened(self) -> Self {
        let (width, height) = (self.width, self.values.len() / self.width);
        let mixed = self.values.par_iter().enumerate().map(|(at, value)| {
            let (_, x, y) = ((*value)?, at % width, at / width);
            let (mut sum, mut weights) = (0.0, 0.0);
            for row in y.saturating_sub(1)..height.min(y + 2) {
                for column in x.saturating_sub(1)..width.min(x + 2) {
                    if let Some([value]) = self.values[row * width + column] {
                        let weight =
                            f32::from((1 + u8::from(row == y)) * (1 + u8::from(column == x)));
                        (sum, weights) = (sum + weight * value, weights + weight);
                    }
                }
            }
            Some([sum / weights])
        });
        Self { width, values: mixed.collect() }
    }
}

impl<const PLANES: usize> Texels<PLANES> {
    /// Planes in which each gap has the value of the nearest island, so that filtering and mip-maps
    /// show no seams. Without any island they are `blank`.
    pub fn spread(
        self,
        blank: [f32; PLANES],
        context: &Context,
    ) -> Result<[Vec<f32>; PLANES], Failure> {
        let (width, height) = (self.width as i32, (self.values.len() / self.width) as i32);
        // Farther from the picture than any two of its pixels are from each other.
        const NOWHERE: [i32; 2] = [-1 << 20; 2];
        let own = self
            .values
            .iter()
            .zip(0..)
            .map(|(it, at)| it.map_or(NOWHERE, |_| [at % width, at / width]));
        let mut nearest = Vec::from_iter(own);
        // Down and then up, each row hears from the one before, and from the left and the right.
        for (y, before) in
            (0..height).map(|y| (y, y - 1)).chain((0..height).rev().map(|y| (y, y + 1)))
        {
            context.check()?;
            for (x, beside) in
                (0..width).map(|x| (x, x - 1)).chain((0..width).rev().map(|x| (x, x + 1)))
            {
                let at = (y * width + x) as usize;
                if self.values[at].is_some() {
                    continue;
                }
                let far = |[a, b]: [i32; 2]| i64::from(a - x).pow(2) + i64::from(b - y).pow(2);
                for [column, row] in [[beside, y], [x, before], [beside, before]] {
                    if (0..width).contains(&column) && (0..height).contains(&row) {
                        let offer = nearest[(row * width + column) as usize];
                        if far(offer) < far(nearest[at]) {
                            nearest[at] = offer;
                        }
                    }
                }
            }
        }
        let value = |&[x, y]: &[i32; 2]| match [x, y] {
            NOWHERE => blank,
            _ => self.values[(y * width + x) as usize].unwrap_or(blank),
        };
        Ok(std::array::from_fn(|plane| nearest.par_iter().map(|it| value(it)[plane]).collect()))
    }
}
