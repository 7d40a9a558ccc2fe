//! The operators that show what texture compression does to a picture.

use std::ops::Range;

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_image::{Band, BlockFormat, DetailFormat, Source, TwoLayers};

use crate::{
    Bitmap, Meaning, Page,
    kernels::{PageKernel, PageTask},
    pixel::Pixel,
};

operator! {
    /// Shows a picture as a graphics card reads it after block compression.
    ///
    /// The pixels are those of a DDS file that is exported with the same compression at the same
    /// size. Judge them at that size. BC5 gives normals their blue back, and other pictures none.
    BlockCompress = "texture.block_compress", (source: Bitmap) -> Bitmap {
        /// The compression.
        format: BlockFormat = BlockFormat::Bc1;
    }
}

impl Operator for BlockCompress {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let (format, meaning) = (self.format, source.meaning());
        let planes = format.planes(source.node.planes, meaning);
        Ok(Bitmap::per_page(&[&source], planes, Compressed::Blocks(format, meaning)))
    }

    fn summary(&self) -> String {
        self.format.name().to_uppercase()
    }
}

operator! {
    /// Compresses a picture into colour at a quarter of the size and detail at the full size.
    ///
    /// `picture` is what a graphics card makes of the two: the colour times twice the detail.
    /// `color` is the small layer, filtered up to the picture's size. `detail` is 0.5 where the
    /// colour is already right. Alpha is left out. Export a `.zip` to get both layers as files.
    TwoLayer = "texture.two_layer" except [SameLook],
    (source: Bitmap) -> (picture: Bitmap, color: Bitmap, detail: Bitmap) {
        /// How the layers are stored: in 9, 4.5 or 5 bits a pixel.
        variant: DetailFormat = DetailFormat::EightBits;
    }
}

impl Operator for TwoLayer {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Self::Outputs, Failure> {
        let color = Bitmap::per_page(&[&source], 3, Compressed::Color(self.variant));
        let planes = self.variant.planes();
        let detail = Bitmap::per_page(&[&source], planes, Compressed::Detail(self.variant));
        Ok((join(&color, &detail), color, detail.with_meaning(Meaning::Data)))
    }

    fn summary(&self) -> String {
        match self.variant {
            DetailFormat::EightBits => "8-bit detail",
            DetailFormat::FourBits => "4-bit detail",
            DetailFormat::Bc1 => "BC1 detail",
        }
        .into()
    }
}

operator! {
    /// Puts a colour layer and a detail layer together: the colour times twice the detail.
    ///
    /// The result is clamped to 0 to 1. It has the alpha of the colour, and the size of the detail.
    JoinLayers = "texture.join_layers", (color: Bitmap, detail: Bitmap) -> Bitmap {}
}

impl Operator for JoinLayers {
    fn evaluate(&self, (color, detail): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        Ok(join(&color, &detail))
    }

    fn summary(&self) -> String {
        "colour × 2 × detail".into()
    }
}

fn join(color: &Bitmap, detail: &Bitmap) -> Bitmap {
    // The first input gives the size.
    let joined = Bitmap::per_pixel(&[detail, color], |_, pixels| {
        let pairs = pixels[1].zip_color(&pixels[0]);
        let products = pairs.map(|(color, detail)| (color * 2.0 * detail).clamp(0.0, 1.0));
        Pixel::from_parts(products, pixels[1].alpha())
    });
    joined.with_meaning(color.meaning())
}

/// What is read back of a page that has gone through the exporter's own code.
#[derive(Hash)]
enum Compressed {
    Blocks(BlockFormat, Meaning),
    Color(DetailFormat),
    Detail(DetailFormat),
}

impl PageKernel for Compressed {
    fn run(&self, &PageTask { size, sources, context, .. }: &PageTask) -> Result<Page, Failure> {
        let cut = |rows| Band::cut(&sources[0].planes, size.width, rows);
        let rows = |rows| Ok(cut(rows));
        let source = source_of(sources[0], &rows, context);
        let gather = |band_of: &dyn Fn(Range<usize>) -> Result<Band, Failure>| {
            let mut planes = Vec::new();
            for rows in source.bands() {
                context.check()?;
                let band = band_of(rows)?;
                planes.resize_with(band.planes.len(), || Vec::with_capacity(size.pixels()));
                planes.iter_mut().zip(band.planes).for_each(|(plane, rows)| plane.extend(rows));
            }
            Ok(Page { size, planes })
        };
        match *self {
            Self::Blocks(format, meaning) => {
                gather(&|rows| format.round_trip(&cut(rows), meaning, context))
            }
            Self::Color(variant) => {
                let layers = TwoLayers::new(&source, variant)?;
                gather(&|rows| Ok(layers.filtered_color(rows)))
            }
            Self::Detail(variant) => {
                let layers = TwoLayers::new(&source, variant)?;
                gather(&|rows| layers.stored_detail(rows.start, &cut(rows), context))
            }
        }
    }
}

fn source_of<'a>(
    page: &Page,
    rows: &'a (dyn Fn(Range<usize>) -> Result<Band, Failure> + Sync),
    context: &'a Context,
) -> Source<'a> {
    let size = [page.size.width, page.size.height];
    Source { size, planes: page.planes.len(), meaning: Meaning::Data, rows, context }
}
