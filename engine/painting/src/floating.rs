//! Pixels that are being placed. They stay whole, and so does what they pass over.

use std::sync::OnceLock;

use crate::sheet::CLEAR;
use crate::{Coverage, Ink, Sheet, fractions, quantised};

/// A layer as it was when some or all of it was picked up.
pub struct Floating {
    original: Sheet,
    area: Option<Coverage>,
    is_packed: bool,
    /// What stays and what is carried.
    parts: OnceLock<[Sheet; 2]>,
}

impl Floating {
    /// Picks up what is selected, or else all, which may then be larger than the canvas.
    pub fn new(sheet: Sheet, selection: Option<&Coverage>, is_packed: bool) -> Self {
        // Nothing may come in from outside, where an inverted selection has its ground.
        let area = selection.map(|area| area.clone().on_ground(0.0));
        Self { original: sheet, area, is_packed, parts: OnceLock::new() }
    }

    /// The selection, moved by `offset`.
    pub fn area(&self, offset: [i64; 2], wraps: bool) -> Option<Coverage> {
        self.area.as_ref().map(|area| area.shifted(area.size(), offset, wraps))
    }

    /// The layer, on a canvas of `size`, with the pixels put down at `offset`.
    pub fn placed(&self, size: [usize; 2], offset: [i64; 2], wraps: bool) -> Sheet {
        let original = &self.original;
        let Some(area) = &self.area else {
            return original.shifted(size, offset, wraps && original.size() == size);
        };
        if offset == [0, 0] {
            return original.clone();
        }
        if self.is_packed {
            return self.placed_packed(area, offset, wraps);
        }
        let [rest, carried] = self.parts.get_or_init(|| {
            [original.inked(Ink::Erase(1.0), area, None), original.lifted(area, false)]
        });
        rest.under(&carried.shifted(size, offset, wraps))
    }

    /// All four channels move alike, and leave zeros behind.
    fn placed_packed(&self, area: &Coverage, offset: [i64; 2], wraps: bool) -> Sheet {
        let (mut result, size) = (self.original.clone(), area.size());
        let (carried, arrived) =
            (result.shifted(size, offset, wraps), area.shifted(size, offset, wraps));
        for (top, area) in [(&Sheet::new(size, CLEAR), area), (&carried, &arrived)] {
            let base = result.clone();
            for tile in area.tiles().filter(|&tile| area.reaches(tile)) {
                let (base, top, share) = (base.reader(tile), top.reader(tile), area.reader(tile));
                result.redo(tile, |at, _| {
                    let [base, top] = [base(at), top(at)].map(fractions);
                    quantised(std::array::from_fn(|it| base[it] + (top[it] - base[it]) * share(at)))
                });
            }
        }
        result
    }
}
