//! Tells holes from glass.

use werkbank_graph::{Context, Failure, Object, Size, Values};

use crate::Bitmap;

/// An opacity is judged at a size of its own, so that every picture and export agrees.
const JUDGED_AT: Size = Size::AtMost([512; 2]);

/// The bars at each end of a histogram that count as clear, and as solid.
const END_BARS: usize = 8;

/// Whether an opacity map is solid or clear but for its edges, like a leaf or a fence.
pub fn is_cut_out(opacity: &Bitmap, context: &Context) -> Result<bool, Failure> {
    let histogram = &opacity.histograms(JUDGED_AT.resolve(opacity.natural_size()), context)?[0];
    let (rest, solid) = histogram.bars.split_at(histogram.bars.len() - END_BARS);
    let solid = solid.iter().sum::<u64>() + histogram.above;
    Ok(4 * rest[END_BARS..].iter().sum::<u64>() < solid)
}
