//! The scenes as plain data, which every contestant draws in its own way.

use std::sync::Arc;

use werkbank_draw::Color;
use werkbank_draw::fonts::{Face, ShapedText, Shaper};
use werkbank_draw::kurbo::{CubicBez, Point, Rect, TranslateScale, Vec2};

pub const WIDTH: u16 = 1920;
pub const HEIGHT: u16 = 1080;

pub const BACKGROUND: Color = Color::hex(0x111317);
pub const NODE_FILL: Color = Color::hex(0x242830);
pub const NODE_RADIUS: f64 = 6.0;
pub const BORDER_WIDTH: f64 = 1.0;
pub const WIRE_WIDTH: f64 = 1.5;
pub const TEXT_COLOR: Color = Color::hex(0xe6e8ec);
pub const TEXT_SIZE: f64 = 12.0;

const PALETTE: [u32; 6] = [0x5fb3f0, 0x6fcf97, 0xc792ea, 0xf2d06b, 0xf07f86, 0x7fdbca];

/// A bordered, rounded box with a label.
pub struct Node {
    pub rect: Rect,
    pub border: Color,
    pub label: Arc<ShapedText>,
    pub baseline: Point,
}

/// Painted in the order of the fields.
#[derive(Default)]
pub struct Scene {
    pub wires: Vec<(CubicBez, Color)>,
    pub nodes: Vec<Node>,
    pub specks: Vec<(Rect, Color)>,
}

impl Scene {
    /// 400 boxes with ten glyphs each, and 300 curves between them.
    pub fn editor() -> Scene {
        const WORDS: [&str; 12] = [
            "Perlin", "Bricks", "Colour", "Normal", "Levels", "Smooth", "Mosaic", "Warped",
            "Glossy", "Height", "Filter", "Export",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        let mut shaper = Shaper::new();
        let mut scene = Scene::default();
        let corner = |column: u32, row: u32| {
            Point::new(5.0 + 96.0 * f64::from(column), 8.0 + 54.0 * f64::from(row))
        };
        for index in 0..400 {
            let rect = Rect::from_origin_size(corner(index % 20, index / 20), (86.0, 38.0));
            let label =
                format!("{} {}", WORDS[random.usize(..WORDS.len())], random.u32(1000..10_000));
            scene.nodes.push(Node {
                rect,
                border: any_color(&mut random),
                label: shaper.shape(&label, Face::Regular),
                baseline: rect.origin() + (6.0, 23.0),
            });
        }
        for _ in 0..300 {
            let (column, row) = (random.u32(..17), random.u32(..20));
            let other_row = random.u32(row.saturating_sub(4)..(row + 5).min(20));
            let from = corner(column, row) + (86.0, 19.0);
            let to = corner(column + random.u32(2..4), other_row) + (0.0, 19.0);
            let handle = Vec2::new((to.x - from.x) / 2.0, 0.0);
            let curve = CubicBez::new(from, from + handle, to - handle, to);
            scene.wires.push((curve, any_color(&mut random)));
        }
        scene
    }

    /// 20,000 tiny boxes.
    pub fn birds_eye() -> Scene {
        let mut random = fastrand::Rng::with_seed(2);
        let speck = |index: u32| {
            let corner = (9.6 * f64::from(index % 200), 10.8 * f64::from(index / 200));
            let size = (4.0 + 4.0 * random.f64(), 3.0 + 3.0 * random.f64());
            (Rect::from_origin_size(corner, size), any_color(&mut random))
        };
        Scene { specks: (0..20_000).map(speck).collect(), ..Scene::default() }
    }
}

fn any_color(random: &mut fastrand::Rng) -> Color {
    Color::hex(PALETTE[random.usize(..PALETTE.len())])
}

/// The zoom of a frame, about the middle of the screen. It grows by 0.8% a frame, from 0.86 to
/// 1.09 in 30 frames, so every frame has a text size of its own.
pub fn view(frame: usize) -> TranslateScale {
    let middle = Point::new(f64::from(WIDTH) / 2.0, f64::from(HEIGHT) / 2.0);
    TranslateScale::from_scale_about(0.86 * 1.008_f64.powi(frame as i32), middle)
}
