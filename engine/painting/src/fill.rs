//! Finds the area of like colour around a pixel.

use crate::{Coverage, Pixel, Sheet, fractions};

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
        let belongs = |at: [usize; 2]| {
            let mut pairs = weighted(self.at(at)).into_iter().zip(wanted);
            pairs.all(|(found, wanted)| (found - wanted).abs() <= tolerance)
                && selection.is_none_or(|selection| selection.at(at) > 0.0)
        };
        let mut is_reached = vec![false; width * height];
        // In the order of arrival, so that only the front of the area waits.
        let mut front = std::collections::VecDeque::from_iter(belongs(seed).then_some(seed));
        is_reached[seed[1] * width + seed[0]] = !front.is_empty();
        while let Some([x, y]) = front.pop_front() {
            for [dx, dy] in [[-1, 0], [1, 0], [0, -1], [0, 1]] {
                if let Some(next @ [x, y]) = self.inside([x as i64 + dx, y as i64 + dy], wraps)
                    && !is_reached[y * width + x]
                    && belongs(next)
                {
                    is_reached[y * width + x] = true;
                    front.push_back(next);
                }
            }
        }
        Coverage::from_fn(self.size(), 0.0, |[x, y]| is_reached[y * width + x].into())
    }
}
