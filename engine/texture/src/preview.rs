//! Pictures for the screen.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Object};
pub(crate) use werkbank_image::quantise;

use crate::{
    bitmap::Bitmap,
    kernels::saturate,
    page::{Page, Size},
};

/// Smaller previews are computed at least this large and averaged down. Thresholds and lighting
/// depend on fine detail, so a picture computed at 56 pixels does not look like the large one.
const DETAIL: u32 = 384;

/// The size at which a picture of `size` is computed: a whole multiple of it.
pub(crate) fn sampled_size(bitmap: &Bitmap, size: [u32; 2]) -> Result<Size, Failure> {
    let longer = |[width, height]: [u32; 2]| width.max(height).max(1);
    let factor = DETAIL.min(longer(bitmap.natural_size())).div_ceil(longer(size));
    Size::new(size.map(|side| side * factor))
}

/// Straight RGBA with 8 bits a channel, in rows from the top.
pub(crate) fn rgba8(
    bitmap: &Bitmap,
    size: [u32; 2],
    context: &Context,
) -> Result<Vec<u8>, Failure> {
    let Size { width, height } = Size::new(size)?;
    let page = bitmap.sample(sampled_size(bitmap, size)?, context)?;
    let factor = page.size.width / width;

    let mut pixels = vec![[u8::MAX; 4]; width * height];
    pixels.par_chunks_mut(width).enumerate().for_each(|(y, pixels)| {
        let averaged;
        let (page, y) = if factor == 1 {
            (page.as_ref(), y)
        } else {
            averaged = average_row(&page, factor, y, bitmap.has_coverage());
            (&averaged, 0)
        };
        for channel in 0..page.planes.len().max(3) {
            let row = page.row(channel.min(page.planes.len() - 1), y);
            for (pixel, &value) in pixels.iter_mut().zip(row) {
                pixel[channel] = quantise(value, u8::MAX.into()) as u8;
            }
        }
    });
    Ok(pixels.into_flattened())
}

/// Row `y` of `page` scaled down by `factor`.
fn average_row(page: &Page, factor: usize, y: usize, weight_by_alpha: bool) -> Page {
    let size = Size { width: page.size.width / factor, height: 1 };
    let mut out = Page::black(size, page.planes.len());
    let opaque = vec![1.0; page.size.width];
    for (plane, out) in out.planes.iter_mut().enumerate() {
        let mut columns = vec![(0.0, 0.0); page.size.width];
        for y in y * factor..(y + 1) * factor {
            let weights = if weight_by_alpha && plane < 3 { page.row(3, y) } else { &opaque };
            for ((column, &value), &weight) in
                columns.iter_mut().zip(page.row(plane, y)).zip(weights)
            {
                column.0 += saturate(value) * saturate(weight);
                column.1 += saturate(weight);
            }
        }
        for (out, columns) in out.iter_mut().zip(columns.chunks_exact(factor)) {
            let (sum, weight) = columns.iter().fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
            *out = sum / weight;
        }
    }
    out
}
