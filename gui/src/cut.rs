//! Layout by cutting a rectangle into strips, rows, columns and grids.

use std::ops::RangeInclusive;

use crate::{Rect, Size};

/// The size of one row or column.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Track {
    /// So many units, as far as there is room.
    Fixed(f64),
    /// A share, by this weight, of what the fixed ones leave.
    Share(f64),
}

/// The start and end of each track between `start` and `end`. Edges fall on whole units.
fn spans(start: f64, end: f64, tracks: &[Track], gap: f64) -> Vec<(f64, f64)> {
    let (fixed, weights) = tracks.iter().fold((-gap, 0.0), |(fixed, weights), track| match track {
        Track::Fixed(length) => (fixed + length + gap, weights),
        Track::Share(weight) => (fixed + gap, weights + weight),
    });
    let per_weight = ((end - start - fixed) / weights).max(0.0);
    let place = |from_start: f64| (start + from_start.round()).min(end);
    let mut at = 0.0;
    let span = |track: &Track| {
        let length = match track {
            Track::Fixed(length) => *length,
            Track::Share(weight) => weight * per_weight,
        };
        let span = (place(at), place(at + length.max(0.0)));
        at += length + gap;
        span
    };
    tracks.iter().map(span).collect()
}

/// Rows and columns, from [`Cut::grid`].
#[derive(Clone, Debug)]
pub struct Grid {
    columns: Vec<(f64, f64)>,
    rows: Vec<(f64, f64)>,
}

impl Grid {
    /// One cell.
    pub fn cell(&self, column: usize, row: usize) -> Rect {
        self.area(column..=column, row..=row)
    }

    /// Several cells with the gaps between them. It is empty if one is outside the grid.
    pub fn area(&self, columns: RangeInclusive<usize>, rows: RangeInclusive<usize>) -> Rect {
        let extent = |spans: &[(f64, f64)], range| {
            let spans: &[(f64, f64)] = spans.get(range)?;
            Some((spans.first()?.0, spans.last()?.1))
        };
        let extents = extent(&self.columns, columns).zip(extent(&self.rows, rows));
        extents.map_or(Rect::ZERO, |((x0, x1), (y0, y1))| Rect::new(x0, y0, x1, y1))
    }
}

/// Cuts strips off a rectangle. A strip is never larger than what is left, so a window that is
/// too small gives empty rectangles and never inverted ones.
pub trait Cut: Sized {
    /// Removes a strip from the top and returns it.
    fn cut_top(&mut self, height: f64) -> Self;
    /// Removes a strip from the bottom and returns it.
    fn cut_bottom(&mut self, height: f64) -> Self;
    /// Removes a strip from the left and returns it.
    fn cut_left(&mut self, width: f64) -> Self;
    /// Removes a strip from the right and returns it.
    fn cut_right(&mut self, width: f64) -> Self;
    /// What is left inside margins of `x` at the sides and `y` above and below.
    #[must_use]
    fn shrink(self, x: f64, y: f64) -> Self;
    /// A rectangle of `size` in the middle, no larger than this one.
    #[must_use]
    fn centered(self, size: Size) -> Self;
    /// Rectangles side by side, `gap` apart.
    fn row<const N: usize>(self, tracks: [Track; N], gap: f64) -> [Self; N];
    /// Rectangles one below the other, `gap` apart.
    fn column<const N: usize>(self, tracks: [Track; N], gap: f64) -> [Self; N];
    /// Cells in columns and rows, `gap` apart.
    fn grid(self, columns: &[Track], rows: &[Track], gap: f64) -> Grid;
    /// `count` equal columns, `gap` apart.
    fn columns(self, count: usize, gap: f64) -> impl Iterator<Item = Self>;
}

impl Cut for Rect {
    fn cut_top(&mut self, height: f64) -> Self {
        let strip = Self { y1: (self.y0 + height).min(self.y1), ..*self };
        self.y0 = strip.y1;
        strip
    }

    fn cut_bottom(&mut self, height: f64) -> Self {
        let strip = Self { y0: (self.y1 - height).max(self.y0), ..*self };
        self.y1 = strip.y0;
        strip
    }

    fn cut_left(&mut self, width: f64) -> Self {
        let strip = Self { x1: (self.x0 + width).min(self.x1), ..*self };
        self.x0 = strip.x1;
        strip
    }

    fn cut_right(&mut self, width: f64) -> Self {
        let strip = Self { x0: (self.x1 - width).max(self.x0), ..*self };
        self.x1 = strip.x0;
        strip
    }

    fn shrink(self, x: f64, y: f64) -> Self {
        self.inflate(-x.min(self.width() / 2.0), -y.min(self.height() / 2.0))
    }

    fn centered(self, size: Size) -> Self {
        Self::from_center_size(self.center(), size.min(self.size()))
    }

    fn row<const N: usize>(self, tracks: [Track; N], gap: f64) -> [Self; N] {
        let spans = spans(self.x0, self.x1, &tracks, gap);
        std::array::from_fn(|at| Self { x0: spans[at].0, x1: spans[at].1, ..self })
    }

    fn column<const N: usize>(self, tracks: [Track; N], gap: f64) -> [Self; N] {
        let spans = spans(self.y0, self.y1, &tracks, gap);
        std::array::from_fn(|at| Self { y0: spans[at].0, y1: spans[at].1, ..self })
    }

    fn grid(self, columns: &[Track], rows: &[Track], gap: f64) -> Grid {
        Grid {
            columns: spans(self.x0, self.x1, columns, gap),
            rows: spans(self.y0, self.y1, rows, gap),
        }
    }

    fn columns(self, count: usize, gap: f64) -> impl Iterator<Item = Self> {
        let step = (self.width() + gap) / count as f64;
        (0..count).map(move |column| {
            let x0 = self.x0 + step * column as f64;
            Self { x0, x1: x0 + (step - gap).max(0.0), ..self }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Track::{Fixed, Share};
    use super::*;

    const ROOM: Rect = Rect::new(10.0, 0.0, 138.0, 50.0);

    #[test]
    fn shares_divide_what_fixed_tracks_and_gaps_leave() {
        let edges = ROOM.row([Fixed(30.0), Share(1.0), Share(2.0)], 4.0).map(|it| (it.x0, it.x1));
        assert_eq!(edges, [(10.0, 40.0), (44.0, 74.0), (78.0, 138.0)]);
        let heights =
            ROOM.column([Fixed(40.0), Share(1.0), Fixed(40.0)], 0.0).map(|it| it.height());
        assert_eq!(heights, [40.0, 0.0, 10.0]);
    }

    #[test]
    fn an_area_of_a_grid_spans_its_gaps() {
        let grid = ROOM.grid(&[Share(1.0); 3], &[Fixed(10.0), Share(1.0)], 4.0);
        assert_eq!(grid.area(1..=2, 1..=1), Rect::new(54.0, 14.0, 138.0, 50.0));
        assert_eq!(grid.cell(3, 0), Rect::ZERO);
    }
}
