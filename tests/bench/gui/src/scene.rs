//! The scenes as plain data, which every contestant draws in its own way.

use werkbank_gui::Color;
use werkbank_gui::kurbo::{CubicBez, Point, Rect, TranslateScale, Vec2};

pub const WIDTH: u16 = 1920;
pub const HEIGHT: u16 = 1080;
pub const MIDDLE: Point = Point::new(WIDTH as f64 / 2.0, HEIGHT as f64 / 2.0);

pub const BACKGROUND: Color = Color::hex(0x111317);
pub const NODE_FILL: Color = Color::hex(0x242830);
pub const NODE_RADIUS: f64 = 6.0;
pub const BORDER_WIDTH: f64 = 1.0;
pub const WIRE_WIDTH: f64 = 1.5;
pub const TEXT_COLOR: Color = Color::hex(0xe6e8ec);
pub const TEXT_SIZE: f64 = 12.0;
/// Where a label starts, from the corner of its box.
pub const BASELINE: Vec2 = Vec2::new(6.0, 23.0);

const PALETTE: [u32; 6] = [0x5fb3f0, 0x6fcf97, 0xc792ea, 0xf2d06b, 0xf07f86, 0x7fdbca];

/// A bordered, rounded box with a label.
#[derive(Clone)]
pub struct Node {
    pub rect: Rect,
    pub border: Color,
    pub label: String,
}

/// Painted in the order of the fields.
#[derive(Clone, Default)]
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
        let mut scene = Scene::default();
        let corner = |column: u32, row: u32| {
            Point::new(5.0 + 96.0 * f64::from(column), 8.0 + 54.0 * f64::from(row))
        };
        for index in 0..400 {
            let rect = Rect::from_origin_size(corner(index % 20, index / 20), (86.0, 38.0));
            let label =
                format!("{} {}", WORDS[random.usize(..WORDS.len())], random.u32(1000..10_000));
            scene.nodes.push(Node { rect, border: any_color(&mut random), label });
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

    /// The same, with ten copies of everything that stay off screen to the right and below.
    pub fn with_copies_off_screen(&self) -> Scene {
        let mut scene = self.clone();
        for copy in 1..=10 {
            let shift = Vec2::new(2400.0 * f64::from(copy % 4), 1400.0 * f64::from(copy / 4));
            let wire = |&(curve, color)| (TranslateScale::translate(shift) * curve, color);
            let node = |node: &Node| Node { rect: node.rect + shift, ..node.clone() };
            scene.wires.extend(self.wires.iter().map(wire));
            scene.nodes.extend(self.nodes.iter().map(node));
            scene.specks.extend(self.specks.iter().map(|&(rect, color)| (rect + shift, color)));
        }
        scene
    }
}

fn any_color(random: &mut fastrand::Rng) -> Color {
    Color::hex(PALETTE[random.usize(..PALETTE.len())])
}

/// The zoom of a frame, about the middle of the screen. It grows by 0.8% a frame, from 0.86 to
/// 1.09 in 30 frames, so every frame has a text size of its own.
pub fn zoom(frame: usize) -> f64 {
    0.86 * 1.008_f64.powi(frame as i32)
}

/// From the scene to the screen in a frame.
pub fn view(frame: usize) -> TranslateScale {
    TranslateScale::from_scale_about(zoom(frame), MIDDLE)
}
