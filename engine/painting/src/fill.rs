//! Finds the area of like colour around a pixel.

use crate::{Coverage, Pixel, Sheet, fractions};

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unlike,
    Alike,
    Reached,
}

/// Colours count as far as they can be seen, so that all transparent pixels are alike.
fn weighted(pixel: Pixel) -> [f32; 4] {
    let [red, green, blue, alpha] = fractions(pixel);
    [red * alpha, green * alpha, blue * alpha, alpha]
}

impl Sheet {
    /// The pixels that join `seed` by their sides, and in no channel differ from it by more than
    /// `tolerance`. The area does not spread through what a selection leaves out.
    pub fn area_around(
        &self,
        seed: [usize; 2],
        tolerance: f32,
        wraps: bool,
        selection: Option<&Coverage>,
    ) -> Coverage {
        let (wanted, [width, height]) = (weighted(self.at(seed)), self.size());
        let mut marks = vec![Mark::Unlike; width * height];
        let mut last = (self.at(seed), true);
        for (y, row) in marks.chunks_mut(width).enumerate() {
            for (x, mark) in row.iter_mut().enumerate() {
                let pixel = self.at([x, y]);
                if pixel != last.0 {
                    let mut pairs = weighted(pixel).into_iter().zip(wanted);
                    last =
                        (pixel, pairs.all(|(found, wanted)| (found - wanted).abs() <= tolerance));
                }
                if last.1 && selection.is_none_or(|selection| selection.at([x, y]) > 0.0) {
                    *mark = Mark::Alike;
                }
            }
        }

        // Each seed fills its run of the row, and sows one in every run that touches that.
        let mut seeds = vec![seed];
        while let Some([x, y]) = seeds.pop() {
            let (row, ends) =
                (&mut marks[y * width..][..width], |mark: &Mark| *mark != Mark::Alike);
            if ends(&row[x]) {
                continue;
            }
            let start = row[..x].iter().rposition(ends).map_or(0, |end| end + 1);
            let end = row[x..].iter().position(ends).map_or(width, |length| x + length);
            row[start..end].fill(Mark::Reached);
            let beyond = [start as i64 - 1, end as i64].map(|x| self.inside([x, y as i64], wraps));
            seeds.extend(beyond.into_iter().flatten());
            for [_, y] in
                [-1, 1].into_iter().filter_map(|dy| self.inside([0, y as i64 + dy], wraps))
            {
                let row = &marks[y * width..][..width];
                let begins_run = |&x: &usize| !ends(&row[x]) && (x == start || ends(&row[x - 1]));
                seeds.extend((start..end).filter(begins_run).map(|x| [x, y]));
            }
        }
        Coverage::from_fn(self.size(), 0.0, |[x, y]| (marks[y * width + x] == Mark::Reached).into())
    }
}
