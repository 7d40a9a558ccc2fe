//! Resamples an image to the pixels of a span: first down each column, then along the row.

use super::lanes::{LANES, Words};
use super::{Layout, vectors};
use crate::area::Area;
use crate::damage::CELL_HEIGHT;
use crate::job::Picture;

#[derive(Default)]
pub(super) struct Resampler {
    /// The texels under one row of pixels, mixed from up to three rows of the image.
    line: Vec<u32>,
    /// Premultiplied, and laid out like the span.
    pixels: Vec<u32>,
}

impl Resampler {
    #[inline(always)]
    pub fn resample<W: Words>(&mut self, layout: Layout, area: Area, picture: &Picture) -> &[u32] {
        let Picture { columns, rows, .. } = picture;
        let level = &picture.image.levels()[picture.level];
        let column_of = |x: i32| (x - picture.area.x0) as usize;
        let ends = [area.x0, area.x1 - 1].map(|x| columns.first[column_of(x)] as usize);
        let texels = ends[0].min(ends[1])..(ends[0].max(ends[1]) + 3).min(level.width);
        self.line.resize(self.line.len().max(level.width + LANES + 2), 0);
        self.pixels.resize(self.pixels.len().max(layout.stride * CELL_HEIGHT), 0);

        for y in area.rows() {
            let row = (y - picture.area.y0) as usize;
            let start =
                |tap: usize| (rows.first[row] as usize + tap).min(level.height - 1) * level.width;
            let starts = [start(0), start(1), start(2)];
            let second = W::splat(rows.second[row]);
            for texel in texels.clone().step_by(LANES) {
                let mut mixed = W::load(&level.texels, starts[0] + texel)
                    .mix(W::load(&level.texels, starts[1] + texel), second);
                if let Some(&third) = rows.third.get(row) {
                    mixed = mixed.mix(W::load(&level.texels, starts[2] + texel), W::splat(third));
                }
                mixed.store(&mut self.line, texel);
            }
            for x in vectors(area.x0, area.x1) {
                let column = column_of(x);
                let mut taps = [[0; LANES]; 3];
                for (lane, &first) in columns.first[column..column + LANES].iter().enumerate() {
                    let texels = &self.line[first as usize..first as usize + 3];
                    [taps[0][lane], taps[1][lane], taps[2][lane]] =
                        [texels[0], texels[1], texels[2]];
                }
                let mut mixed = W::from_array(&taps[0])
                    .mix(W::from_array(&taps[1]), W::load(&columns.second, column));
                if !columns.third.is_empty() {
                    mixed = mixed.mix(W::from_array(&taps[2]), W::load(&columns.third, column));
                }
                mixed.store(&mut self.pixels, layout.index(x, y));
            }
        }
        &self.pixels
    }
}
