//! A layer's pixels, and laying colour on them or taking it off.

use werkbank_texture::BlendMode;

use crate::mixing::{over, over_packed};
use crate::{Coverage, Grid, Pixel, fractions, quantised};

/// The pixels of one layer.
pub type Sheet = Grid<Pixel>;

pub(crate) const CLEAR: Pixel = [0; 4];

/// What a tool leaves where it covers fully.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// This colour, as far as its alpha goes.
    Paint([f32; 4]),
    /// This share less of what is there.
    Erase(f32),
    /// This colour on the first three of four packed channels.
    Tint([f32; 4]),
    /// This share less of the fourth.
    Lower(f32),
}

impl Ink {
    /// What it becomes on a layer whose alpha may be a fourth channel.
    pub fn on_layer(self, is_packed: bool) -> Self {
        match self {
            Self::Paint(color) if is_packed => Self::Tint(color),
            Self::Erase(share) if is_packed => Self::Lower(share),
            _ => self,
        }
    }

    fn on(self, pixel: Pixel, amount: f32) -> Pixel {
        match self {
            _ if amount <= 0.0 => pixel,
            Self::Paint(color) => {
                let painted = quantised(over(fractions(pixel), color, BlendMode::Normal, amount));
                if painted[3] == 0 { pixel } else { painted }
            }
            Self::Erase(share) => faded(pixel, 1.0 - share * amount),
            Self::Tint(color) => {
                quantised(over_packed(fractions(pixel), color, BlendMode::Normal, amount))
            }
            Self::Lower(share) => {
                [pixel[0], pixel[1], pixel[2], faded(pixel, 1.0 - share * amount)[3]]
            }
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
                let is_even = self.original.even(tile).is_some()
                    && coverage.even(tile).and(self.selection.even(tile)).is_some();
                let inked = |at| self.ink.on(pixel(at), amount(at) * selected(at));
                self.result.derive(tile, is_even, inked);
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

    /// What is selected, on a transparent ground. A fourth channel stays behind.
    pub fn lifted(&self, selection: &Coverage, is_packed: bool) -> Self {
        let lift = |[red, green, blue, alpha]: Pixel, share| {
            faded([red, green, blue, if is_packed { u16::MAX } else { alpha }], share)
        };
        self.zip(selection, lift).on_ground(CLEAR)
    }

    /// The sheet with another, whose ground is transparent, laid over it.
    pub fn under(&self, top: &Self) -> Self {
        let mut result = self.clone();
        for tile in self.tiles().filter(|&tile| top.stamp(tile) != 0) {
            let is_even = self.even(tile).and(top.even(tile)).is_some();
            let (base, top) = (self.reader(tile), top.reader(tile));
            result.derive(tile, is_even, |at| Ink::Paint(fractions(top(at))).on(base(at), 1.0));
        }
        result
    }

    /// The offset that takes it to the middle of a sheet of `size`.
    pub fn centring(&self, size: [usize; 2]) -> [i64; 2] {
        [0, 1].map(|axis| (size[axis] as i64 - self.size()[axis] as i64) / 2)
    }

    /// The pixels in the middle of a larger or smaller sheet, at their own scale.
    pub fn reframed(&self, size: [usize; 2]) -> Self {
        self.shifted(size, self.centring(size), false)
    }
}
