//! Operators that work on a picture's frame: its size in pixels, its edges, its place in a sheet.

use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_jit::Float;

use super::{
    Edges,
    mixing::{has_vectors, mixed},
    short,
};
use crate::{
    Bitmap, Meaning, Size,
    kernels::{
        Number,
        scale::{FixedSize, RoundedSize, Scaling, Sheet},
    },
    page::MAX_SIDE,
    pixel::{Pixel, lerp},
};

choice! {
    /// How a picture is brought to another size.
    ResizeFilter {
        /// With soft curves between its pixels.
        Smooth = "smooth",
        /// With each of its pixels as a square.
        Blocks = "blocks",
    }
}

operator! {
    /// Computes a picture at a fixed size in pixels, and scales that to whichever size is needed.
    ///
    /// It makes pixel art, or saves time on a soft picture. An export has this size unless a later
    /// operator gives it another.
    Resize = "texture.resize", (source: Bitmap) -> Bitmap {
        /// Width and height.
        size: [i32; 2] = [64, 64], limit 1..=8192, slider 4..=512, unit Pixels;
        /// How it is scaled.
        filter: ResizeFilter = ResizeFilter::Smooth;
        /// What the smooth filter finds beyond the edges.
        edges: Edges = Edges::Wrap;
    }
}

impl Operator for Resize {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let size = self.size.map(i32::unsigned_abs);
        let scaling = match self.filter {
            ResizeFilter::Smooth => Scaling::Cubic(self.edges),
            ResizeFilter::Blocks => Scaling::Area,
        };
        let kernel = FixedSize(Size::new(size)?, scaling);
        Ok(mixed(&source, |it| Bitmap::per_page(&[it], it.node.planes, kernel)).with_size(size))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.size[0], self.size[1])
    }
}

operator! {
    /// Hides the seams of a picture that does not tile, by fading its middle in over its edges.
    MakeTileable = "texture.make_tileable", (source: Bitmap) -> Bitmap {
        /// How far the fade reaches in from each edge, as a share of the way across or down.
        overlap: f32 = 0.3, limit 0.01..=0.5;
        /// 0 fades evenly. Higher lets bright features win whole, so that they leave no ghosts.
        sharpness: f32 = 0.4, limit 0.0..=1.0;
    }
}

impl Operator for MakeTileable {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { overlap, sharpness } = *self;
        Ok(mixed(&source, |source| {
            Bitmap::per_pixel_with_pages(&[source], &[], move |site, _| {
                let size = site.size.map(Float::to_int);
                let [columns, rows] = [0, 1].map(|axis| {
                    let (here, side) = (site.position[axis], size[axis]);
                    let far = here + (side >> 1);
                    [here, far.ge(side).select_int(far - side, far)]
                });
                let steepening = site.uniform(sharpness * sharpness * 8.0);
                let fade =
                    |place, pixels| fade_at_edges(place, site.uniform(overlap), steepening, pixels);
                let in_row = |row| {
                    let read = |column| {
                        let index = size[0] * row + column;
                        Pixel::new(site.pages[0].iter().map(|plane| plane.get(index)))
                    };
                    fade(site.u, columns.map(read))
                };
                fade(site.v, rows.map(in_row))
            })
        }))
    }

    fn summary(&self) -> String {
        format!("overlap {}", short(self.overlap))
    }
}

/// A pixel's own value in the middle of an axis, and at its ends the one from half a picture away.
fn fade_at_edges<'b>(
    place: Float<'b>,
    overlap: Float<'b>,
    steepening: Float<'b>,
    [own, far]: [Pixel<'b>; 2],
) -> Pixel<'b> {
    let inside = (place.min(1.0 - place) / overlap).saturate();
    let lead = ((own.grey() - far.grey()) * 1.5).clamp(-0.4, 0.4);
    let kept = (inside + (inside - 0.5 + lead) * steepening).smoothstep(0.0, 1.0);
    Pixel::new(far.planes().iter().zip(own.planes()).map(|(&far, &own)| lerp(far, own, kept)))
}

type Cell = Option<Bitmap>;

operator! {
    /// Lays up to nine pictures side by side, in rows from the top left.
    ///
    /// Each is computed at the size that it has there. Cells that are left over are black,
    /// transparent, or flat among normal maps. If pictures have a size, each cell is as large as the
    /// largest. Scatter and the tile sampler can pick their stamps from such a sheet.
    Atlas = "texture.atlas" except [Tiling],
    (a: Bitmap, b: Cell, c: Cell, d: Cell, e: Cell, f: Cell, g: Cell, h: Cell, i: Cell) -> Bitmap {
        /// How many cells a row has. 0 makes the smallest square grid that holds all pictures.
        columns: i32 = 0, limit 0..=9;
        /// The margin on every side of each picture, as a fraction of the width.
        padding: f32 = 0.0, limit 0.0..=0.1, slider 0.0..=0.03, unit Width;
        /// What fills the margins, so that mip-maps mix no neighbours.
        edges: Edges = Edges::Clamp;
    }
}

impl Operator for Atlas {
    fn evaluate(&self, inputs: Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let (first, b, c, d, e, f, g, h, i) = inputs;
        let pictures = Vec::from_iter([Some(first), b, c, d, e, f, g, h, i].into_iter().flatten());
        let grid = match self.columns.max(0) as usize {
            0 => [(pictures.len() - 1).isqrt() + 1; 2],
            columns => [columns, pictures.len().div_ceil(columns)],
        };
        let planes = pictures.iter().map(|it| it.node.planes).fold(1, usize::max);
        let widen = |picture: &Bitmap| {
            if picture.node.planes == planes {
                return picture.clone();
            }
            Bitmap::per_pixel(&[picture], move |_, inputs| {
                Pixel::new(inputs[0].rgba().into_iter().take(planes))
            })
        };
        let cells: Vec<_> = pictures.iter().map(widen).map(at_few_sizes).collect();
        let (meaning, empty) = if pictures.iter().all(has_vectors) {
            (Meaning::Normal, [0.5, 0.5, 1.0, 0.0])
        } else if pictures.iter().any(|it| it.meaning() == Meaning::Color) {
            (Meaning::Color, [0.0; 4])
        } else {
            (Meaning::Data, [0.0; 4])
        };
        let (padding, empty) = (Number(self.padding), empty.map(Number));
        let kernel = Sheet { grid, padding, edges: self.edges, empty };
        let sheet = Bitmap::per_page(&Vec::from_iter(&cells), planes, kernel).with_meaning(meaning);
        let sizes = pictures.iter().filter_map(Bitmap::own_size);
        Ok(match sizes.reduce(|one, other| [0, 1].map(|axis| one[axis].max(other[axis]))) {
            Some(cell) => {
                sheet.with_size([0, 1].map(|it| (cell[it] * grid[it] as u32).min(MAX_SIDE)))
            }
            None => sheet,
        })
    }
}

/// Atlases within atlases would ask for twice as many sizes at each level, so theirs are rounded.
fn at_few_sizes(picture: Bitmap) -> Bitmap {
    if !picture.uses::<Sheet>() {
        return picture;
    }
    mixed(&picture, |it| Bitmap::per_page(&[it], it.node.planes, RoundedSize))
}
