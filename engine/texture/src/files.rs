//! Hands a bitmap's rows to the writers of files, a band at a time.

use std::io::Write;

use werkbank_graph::{Compression, Context, ExportOptions, Failure, Object};
use werkbank_image::{Band, OutputFormat, Score, Source};

use crate::{
    bands::Bands,
    bitmap::{Bitmap, Work},
    page::Size,
};

impl Bitmap {
    /// Writes a file, without ever holding all of the picture for that.
    pub fn write(
        &self,
        format: OutputFormat,
        options: &ExportOptions,
        context: &Context,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        format.check(options)?;
        self.as_source(options.size, context, |source| format.write(source, options, out))
    }

    /// The bytes and the quality of each compression, at `size` or else the natural size.
    pub fn compare_compressions(
        &self,
        compressions: &[Compression],
        size: Option<[u32; 2]>,
        context: &Context,
    ) -> Result<Vec<Score>, Failure> {
        self.as_source(size, context, |source| werkbank_image::compare(source, compressions))
    }

    /// Whether it is, or is made from, an imported picture of more than 8 bits.
    pub fn is_deep(&self) -> bool {
        let origin = std::iter::successors(Some(&self.node), |node| node.inputs.first()).last();
        origin.is_some_and(|node| matches!(&node.work, Work::Stored(kernel) if kernel.is_deep()))
    }

    fn as_source<T>(
        &self,
        size: Option<[u32; 2]>,
        context: &Context,
        work: impl FnOnce(&Source) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let size @ Size { width, height } = Size::new(size.unwrap_or_else(|| self.natural_size()))?;
        let (planes, meaning) = (self.node.planes, self.meaning());
        let work_on =
            |rows| work(&Source { size: [width, height], planes, meaning, rows, context });
        if let Work::Stored(kernel) = &self.node.work
            && let Some(raster) = kernel.raster(size, context)?
        {
            return work_on(&|rows| {
                context.report(rows.end as f32 / height as f32);
                Ok(raster.band(rows))
            });
        }
        let bands = Bands::new(self, size, context)?;
        work_on(&|rows| Ok(Band { width, planes: bands.rows(rows)?.planes }))
    }
}

/// Writes a bitmap as grey, RGB or RGBA, whichever it is. Values are clamped to 0 to 1.
pub fn write_png(
    bitmap: &Bitmap,
    options: &ExportOptions,
    context: &Context,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    bitmap.write(OutputFormat::Png, options, context, out)
}
