//! Layout by cutting strips off a rectangle.

use crate::{Rect, Size};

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

    fn columns(self, count: usize, gap: f64) -> impl Iterator<Item = Self> {
        let step = (self.width() + gap) / count as f64;
        (0..count).map(move |column| {
            let x0 = self.x0 + step * column as f64;
            Self { x0, x1: x0 + (step - gap).max(0.0), ..self }
        })
    }
}
