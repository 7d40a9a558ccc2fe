//! Text on a picture. Its outline is filled anew for each size, so it is always sharp.

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape, Vec2};
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};
use werkbank_graph::{Color, Context, Failure, Key, Operator, Text, operator};
use werkbank_scene::glam::{DVec2, UVec2};
use werkbank_scene::{Batch, Figure, Scene, key_of};
use werkbank_texture::{Alignment, Lettering, Typeface};

use super::{LayerBlend, laid_on};

operator! {
    /// Lays text on the picture. It is sharp at any size.
    ///
    /// It takes up to 4,096 characters of the built-in typefaces.
    Caption = "layer.text", (source: Option<Scene>) -> Scene {
        /// One line or several.
        text: Text = "Text".into();
        /// The typeface.
        font: Typeface = Typeface::SemiBold;
        /// The height of a capital letter, in heights of the picture.
        size: f32 = 0.1, limit 0.0..=16.0, slider 0.0..=0.5;
        /// The point that the lines are aligned to, halfway down them. 0, 0 is the picture's top
        /// left, and 1, 1 its bottom right.
        position: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0;
        /// Which part of each line lies at the position.
        align: Alignment = Alignment::Center;
        /// How far it is turned about the position, to the left.
        angle: f32 = 0.0, limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// Its colour.
        color: Color = Color([1.0; 4]);
        /// How it joins what is below it.
        blend: LayerBlend = LayerBlend::Normal;
        /// Extra room between letters, in heights of a capital.
        tracking: f32 = 0.0, limit -1.0..=4.0, slider -0.2..=1.0;
        /// The distance from line to line, in heights of a capital.
        leading: f32 = 1.6, limit 0.0..=16.0, slider 1.0..=3.0;
    }
}

struct Letters {
    caption: Caption,
    outline: BezPath,
}

/// The contours that touch a window, counted from its corner.
fn seen_in(window: Rect, outline: &BezPath) -> Option<Path> {
    let mut path = PathBuilder::new();
    let at = |it: Point| [(it.x - window.x0) as f32, (it.y - window.y0) as f32];
    let contours = outline.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    for &element in contours.filter(|it| it.bounding_box().overlaps(window)).flatten() {
        match element {
            PathEl::MoveTo(to) => path.move_to(at(to)[0], at(to)[1]),
            PathEl::LineTo(to) => path.line_to(at(to)[0], at(to)[1]),
            PathEl::QuadTo(over, to) => {
                let [[a, b], [x, y]] = [over, to].map(at);
                path.quad_to(a, b, x, y);
            }
            PathEl::CurveTo(first, second, to) => {
                let [[a, b], [c, d], [x, y]] = [first, second, to].map(at);
                path.cubic_to(a, b, c, d, x, y);
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

impl Figure for Letters {
    fn key(&self) -> Key {
        key_of(&self.caption)
    }

    fn quads(&self) -> usize {
        1
    }

    fn draw(&self, batch: &mut Batch) -> Result<(), Failure> {
        let Caption { size, position: [x, y], angle, color, .. } = self.caption;
        let picture = batch.size().as_dvec2();
        let along = DVec2::from_angle(f64::from(angle).to_radians()) * f64::from(size) * picture.y;
        let at = Vec2::new(f64::from(x) * picture.x, f64::from(y) * picture.y);
        let place = Affine::new([along.x, -along.y, along.y, along.x, at.x, at.y]);
        let outline = place * &self.outline;
        let window = outline.control_box().expand();
        let window = window.intersect(Rect::new(0.0, 0.0, picture.x, picture.y));
        let mask = Mask::new(window.width() as u32, window.height() as u32);
        let Some((mut mask, path)) = mask.zip(seen_in(window, &outline)) else { return Ok(()) };
        mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        let corner = UVec2::new(window.x0 as u32, window.y0 as u32);
        batch.mask([corner, UVec2::new(mask.width(), mask.height())], mask.data(), color)
    }
}

impl Caption {
    fn lettering(&self) -> Lettering {
        let Self { ref text, font, align, tracking, leading, .. } = *self;
        Lettering { text: text.clone(), font, align, tracking, leading, ..Lettering::default() }
    }
}

impl Operator for Caption {
    fn evaluate(&self, source: Option<Scene>, context: &Context) -> Result<Scene, Failure> {
        let letters = Letters { caption: self.clone(), outline: self.lettering().outline()? };
        laid_on(source, letters, (None, self.blend), context)
    }

    fn summary(&self) -> String {
        self.lettering().summary()
    }
}
