//! A layer's pixels, and laying colour on them or taking it off.

use werkbank_texture::BlendMode;

use crate::mixing::over;
use crate::{Coverage, Grid, Pixel, fractions, quantised};

/// The pixels of one layer.
pub type Sheet = Grid<Pixel>;

const CLEAR: Pixel = [0; 4];

/// What a tool leaves where it covers fully.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// This colour, as far as its alpha goes.
    Paint([f32; 4]),
    /// This share less of what is there.
    Erase(f32),
}

impl Ink {
    fn on(self, pixel: Pixel, amount: f32) -> Pixel {
        match self {
            _ if amount <= 0.0 => pixel,
            Self::Paint(color) => {
                let painted = quantised(over(fractions(pixel), color, BlendMode::Normal, amount));
                if painted[3] == 0 { pixel } else { painted }
            }
            Self::Erase(share) => faded(pixel, 1.0 - share * amount),
        }
    }
}

/// What is wholly transparent has no colour, so that a tile that is erased takes no room.
fn faded([red, green, blue, alpha]: Pixel, share: f32) -> Pixel {
    match (f32::from(alpha) * share + 0.5) as u16 {
        0 => CLEAR,
        alpha => [red, green, blue, alpha],
    }
}

/// Ink on a sheet, through a coverage that may keep changing. It is always laid on the sheet as that
/// was at first, so a stroke that crosses itself gets no stronger than its ink.
pub struct Inking {
    original: Sheet,
    result: Sheet,
    ink: Ink,
    selection: Coverage,
    /// Of the coverage's tiles, when they were last followed.
    stamps: Vec<u64>,
}

impl Inking {
    /// It changes nothing outside a `selection`.
    pub fn new(sheet: &Sheet, ink: Ink, selection: Option<&Coverage>) -> Self {
        Self {
            original: sheet.clone(),
            result: sheet.clone(),
            ink,
            selection: selection.cloned().unwrap_or_else(|| Coverage::new(sheet.size(), 1.0)),
            stamps: vec![0; sheet.tiles().len()],
        }
    }

    /// The sheet with the ink. Only tiles whose coverage differs from the last call's are computed.
    pub fn through(&mut self, coverage: &Coverage) -> &Sheet {
        for (tile, last) in self.stamps.iter_mut().enumerate() {
            let stamp = coverage.stamp(tile);
            if stamp == *last && coverage.ground() == 0.0 {
                continue;
            }
            *last = stamp;
            self.result.share(tile, &self.original);
            if coverage.reaches(tile) && self.selection.reaches(tile) {
                let (pixel, amount) = (self.original.reader(tile), coverage.reader(tile));
                let selected = self.selection.reader(tile);
                self.result.redo(tile, |at, _| self.ink.on(pixel(at), amount(at) * selected(at)));
            }
        }
        &self.result
    }
}

impl Sheet {
    /// The sheet with ink through a coverage.
    pub fn inked(&self, ink: Ink, coverage: &Coverage, selection: Option<&Coverage>) -> Self {
        Inking::new(self, ink, selection).through(coverage).clone()
    }

    /// What is selected, on a transparent ground.
    pub fn lifted(&self, selection: &Coverage) -> Self {
        self.zip(selection, faded).on_ground(CLEAR)
    }

    /// The sheet with another, whose ground is transparent, laid over it.
    pub fn under(&self, top: &Self) -> Self {
        let mut result = self.clone();
        for tile in self.tiles().filter(|&tile| top.stamp(tile) != 0) {
            let (base, top) = (self.reader(tile), top.reader(tile));
            result.redo(tile, |at, _| Ink::Paint(fractions(top(at))).on(base(at), 1.0));
        }
        result
    }

    /// The pixels in the middle of a larger or smaller sheet, at their own scale.
    pub fn reframed(&self, size: [usize; 2]) -> Self {
        self.shifted(
            size,
            [0, 1].map(|axis| (size[axis] as i64 - self.size()[axis] as i64) / 2),
            false,
        )
    }
}
