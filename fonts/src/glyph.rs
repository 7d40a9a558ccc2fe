//! One glyph of one font: its outline and its coverage.

use std::fmt;
use std::hash::{Hash, Hasher};

use kurbo::{Affine, BezPath, PathEl, Point, Shape};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};

use crate::font::Font;

/// A glyph of a loaded font. Its hash holds within one process only.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub(crate) font: &'static Font,
    pub(crate) index: u16,
}

/// How much of each pixel a glyph covers, with its origin on a pixel corner.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// The first column, counted from the origin.
    pub left: i32,
    /// The first row, counted downwards from the baseline.
    pub top: i32,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// From 0 to 255, row by row.
    pub values: Vec<u8>,
}

impl Glyph {
    /// Whether this is the box that stands for a character which no font has.
    pub fn is_missing(self) -> bool {
        self.index == 0
    }

    /// The x-height and the cap height of the glyph's font in em, or 0 where it states none.
    pub fn letter_heights(self) -> [f64; 2] {
        [self.font.x_height, self.font.cap_height]
    }

    /// The outline in em, to be filled by the non-zero rule. A damaged glyph has none.
    pub fn outline(self) -> BezPath {
        let mut pen = Pen { path: BezPath::new(), units_per_em: self.font.units_per_em };
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        match self.font.outlines.get(self.index.into()).map(|g| g.draw(settings, &mut pen)) {
            Some(Ok(_)) => pen.path,
            _ => BezPath::new(),
        }
    }

    /// The unhinted coverage at `size` pixels per em. Meant for sizes up to about 256.
    pub fn coverage(self, size: f32) -> Coverage {
        match self.font.flattened().filter(|font| self.index < font.glyph_count()) {
            Some(font) => {
                let (metrics, values) = font.rasterize_indexed(self.index, size);
                let fontdue::Metrics { xmin, ymin, width, height, .. } = metrics;
                Coverage { left: xmin, top: -(ymin + height as i32), width, height, values }
            }
            None => fill(Affine::scale(size.into()) * self.outline()).unwrap_or_default(),
        }
    }

    fn identity(self) -> u64 {
        u64::from(self.font.id) << 16 | u64::from(self.index)
    }
}

fn fill(outline: BezPath) -> Option<Coverage> {
    let bounds = outline.bounding_box().expand();
    let mut path = tiny_skia::PathBuilder::new();
    kurbo::flatten(&outline, 0.05, |element| match element {
        PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
        PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
        _ => path.close(),
    });
    let mut mask = tiny_skia::Mask::new(bounds.width() as u32, bounds.height() as u32)?;
    let to_mask = tiny_skia::Transform::from_translate(-bounds.x0 as f32, -bounds.y0 as f32);
    mask.fill_path(&path.finish()?, tiny_skia::FillRule::Winding, true, to_mask);
    Some(Coverage {
        left: bounds.x0 as i32,
        top: bounds.y0 as i32,
        width: mask.width() as usize,
        height: mask.height() as usize,
        values: mask.take(),
    })
}

impl PartialEq for Glyph {
    #[inline]
    fn eq(&self, other: &Glyph) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Glyph {}

impl Hash for Glyph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.identity());
    }
}

impl fmt::Debug for Glyph {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "glyph {} of font {}", self.index, self.font.id)
    }
}

/// Collects an outline, turning font units with y up into em with y down.
struct Pen {
    path: BezPath,
    units_per_em: f64,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        Point::new(f64::from(x) / self.units_per_em, -f64::from(y) / self.units_per_em)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(cx, cy), self.point(x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
