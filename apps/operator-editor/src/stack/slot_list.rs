//! The empty optional inputs of a box that has many. Side by side they would take a window's width.

use werkbank_gui::{GAP, Rect, Vec2};

/// From so many empty optional inputs on, a box lists them.
pub(super) const LISTED_FROM: usize = 3;
pub(super) const LISTED_HEIGHT: f64 = 20.0;
/// What a listed input takes beside its name.
pub(super) const BESIDE_LISTED: f64 = 32.0;

/// The size of each slot in a box's list, with its gap, and how many of them are above each other.
#[derive(Clone, Copy, Default)]
pub(super) struct SlotList {
    pitch: Vec2,
    rows: usize,
}

impl SlotList {
    /// It has more than one column only where `width` is there anyway. Also gives its size.
    pub fn of(slots: impl Iterator<Item = Vec2>, width: f64) -> (Self, Vec2) {
        let (count, widest) =
            slots.fold((0_usize, 0.0), |(n, widest), it| (n + 1, it.x.max(widest)));
        if count == 0 {
            return Default::default();
        }
        let pitch = Vec2::new(widest, LISTED_HEIGHT + GAP);
        let rows = count.div_ceil(((width / widest) as usize).max(1));
        (
            Self { pitch, rows },
            Vec2::new(count.div_ceil(rows) as f64 * widest, rows as f64 * pitch.y),
        )
    }

    /// Where one stands, from the list's lower left corner.
    pub fn place(self, at: usize) -> Rect {
        let (column, below) = (at / self.rows, self.rows - 1 - at % self.rows);
        let corner = Vec2::new(column as f64 * self.pitch.x, -(below as f64) * self.pitch.y);
        Rect::new(0.0, -LISTED_HEIGHT, self.pitch.x - GAP, 0.0) + corner
    }
}
