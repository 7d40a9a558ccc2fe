//! The numbers behind a picture, for a view that shows them.

use crate::{Context, Failure};

/// How many bars a [`Histogram`] has from 0 to 1.
pub const HISTOGRAM_BARS: usize = 128;

/// What an object whose picture stands for numbers can tell of them. Both calls may take long.
pub trait Values {
    /// The exact numbers at one pixel.
    fn probe(&self, at: ProbedPixel, context: &Context) -> Result<Vec<Reading>, Failure>;

    /// One for each channel, when the object is computed at `size`.
    fn histograms(&self, size: [u32; 2], context: &Context) -> Result<Vec<Histogram>, Failure>;

    /// Whether the picture's alpha says how much is there. If not, it is one more channel.
    fn has_coverage(&self) -> bool;
}

/// One pixel of an object's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbedPixel {
    /// The size at which the object is computed.
    pub size: [u32; 2],
    /// Its column and row.
    pub pixel: [u32; 2],
}

/// The numbers of one map at one pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// What the map is called.
    pub name: &'static str,
    /// One for each channel.
    pub numbers: Vec<f32>,
}

/// How the values of one channel are spread.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// How many lie in each equal part of 0 to 1. The last part includes 1.
    pub bars: [u64; HISTOGRAM_BARS],
    /// How many lie below 0.
    pub below: u64,
    /// How many lie above 1.
    pub above: u64,
    /// The smallest.
    pub least: f32,
    /// The largest.
    pub most: f32,
    sum: f64,
}

impl Default for Histogram {
    fn default() -> Self {
        let (least, most) = (f32::INFINITY, f32::NEG_INFINITY);
        Self { bars: [0; HISTOGRAM_BARS], below: 0, above: 0, least, most, sum: 0.0 }
    }
}

impl Histogram {
    /// Counts these values too.
    pub fn add(&mut self, values: &[f32]) {
        for &value in values {
            let bar = ((value * HISTOGRAM_BARS as f32) as usize).min(HISTOGRAM_BARS - 1);
            *match value {
                ..0.0 => &mut self.below,
                0.0..=1.0 => &mut self.bars[bar],
                _ => &mut self.above,
            } += 1;
            (self.least, self.most) = (self.least.min(value), self.most.max(value));
            self.sum += f64::from(value);
        }
    }

    /// How many values it has counted.
    pub fn count(&self) -> u64 {
        self.bars.iter().sum::<u64>() + self.below + self.above
    }

    /// Their average.
    pub fn mean(&self) -> f64 {
        self.sum / self.count().max(1) as f64
    }
}
