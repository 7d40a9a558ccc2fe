//! What a paint handler can draw, and detail that comes with the zoom.

use werkbank_gui::draw::Stroke;
use werkbank_gui::kurbo::{BezPath, CubicBez, Shape};
use werkbank_gui::{
    Align, Axis, Color, Cut, Image, Layout, Painter, Rect, Role, Size, TextStyle, Track, Vec2,
};

use crate::card::Card;

const BLUE: Color = Color::hex(0x5fb3f0);
const GREEN: Color = Color::hex(0x6fcf97);
const VIOLET: Color = Color::hex(0xc792ea);

pub struct Drawing {
    rings: Image,
}

impl Default for Drawing {
    fn default() -> Self {
        let pixel = |at: u32| {
            let (x, y) = (at % 64, at / 64);
            let ring = (x.abs_diff(32).pow(2) + y.abs_diff(32).pow(2)) / 48 % 2;
            [(4 * x) as u8, (120 + 2 * y) as u8, 240, if ring == 0 { 255 } else { 90 }]
        };
        Self { rings: Image::from_rgba8(64, 64, &Vec::from_iter((0..64 * 64).flat_map(pixel))) }
    }
}

fn star(bounds: Rect) -> BezPath {
    let corner = |at: u8| {
        let reach = bounds.height() * if at.is_multiple_of(2) { 0.5 } else { 0.22 };
        bounds.center() + Vec2::from_angle((f64::from(at) * 36.0 - 90.0).to_radians()) * reach
    };
    let mut path = BezPath::new();
    path.move_to(corner(0));
    (1..10).for_each(|at| path.line_to(corner(at)));
    path.close_path();
    path
}

fn paint_shapes(painter: &mut Painter, rings: &Image) {
    let theme = painter.theme;
    let grid = painter.bounds.grid(&[Track::Share(1.0); 4], &[Track::Share(1.0); 2], 12.0);
    painter.shadow(grid.cell(0, 0) + Vec2::new(0.0, 3.0), 10.0, 4.0, theme.shadow);
    painter.bordered(grid.cell(0, 0), 10.0, theme.control, 1.5, theme.accent);
    painter.gradient(grid.cell(1, 0), Axis::Horizontal, BLUE, VIOLET);
    for (cell, color) in grid.cell(2, 0).columns(3, -40.0).zip([BLUE, GREEN, VIOLET]) {
        painter.rounded(cell.shrink(0.0, 4.0), 40.0, color.with_alpha(0.55));
    }
    painter.cover(rings, grid.cell(3, 0), 8.0, 1.0);
    let fan = grid.cell(0, 1);
    for ray in 0..8_u8 {
        let end = (fan.x0 + fan.width() * f64::from(ray + 1) / 8.0, fan.y0);
        painter.line((fan.x0, fan.y1).into(), end.into(), 0.25 * f64::from(ray + 1), theme.text);
    }
    let Rect { x0, y0, x1, y1 } = grid.cell(1, 1);
    painter.spline(CubicBez::new((x0, y1), (x1, y1), (x0, y0), (x1, y0)), 1.5, GREEN);
    painter.fill_path(&star(grid.cell(2, 1)), theme.accent);
    let ellipse = grid.cell(3, 1).to_ellipse().to_path(0.01);
    painter.stroke_path(&ellipse, Stroke { width: 2.0, dash: Some([6.0, 5.0]) }, VIOLET);
}

impl Card for Drawing {
    type Command = ();
    const TITLE: &'static str = "Drawing and text";
    const SIZE: Size = Size::new(520.0, 376.0);

    fn layout(&mut self, layout: &mut Layout<()>, room: Rect) {
        let [shapes, text, depths] =
            room.column([Track::Fixed(160.0), Track::Fixed(116.0), Track::Share(1.0)], 16.0);
        let (rings, theme) = (self.rings.clone(), layout.theme());
        layout
            .add("shapes", shapes)
            .overflow(16.0)
            .paint(move |painter| paint_shapes(painter, &rings));
        layout.add("text", text).paint(move |painter| {
            let mut room = painter.bounds;
            painter.label(
                "AVAST Today, Wave",
                room.cut_top(48.0),
                TextStyle::bold(theme.text).size(40.0),
            );
            painter.label(
                "Größe, façade, Ελληνικά, Кириллица, ½ × π → ∞",
                room.cut_top(26.0),
                TextStyle::body(theme.text).size(17.0),
            );
            painter.label(
                "let zoom = 1e8; // 0O 1lI",
                room.cut_top(22.0),
                TextStyle::mono(theme.text),
            );
            painter.label(
                "Small text is kerned and placed between pixels.",
                room,
                TextStyle::body(theme.muted).size(10.0),
            );
        });
        // Each line holds the next, ten times smaller, which fades in as it becomes legible.
        for depth in 0..=8 {
            let shrunk = 0.1_f64.powi(depth);
            let center = depths.center() + Vec2::new(0.0, 20.0 * (1.0 - shrunk) / 0.9);
            let bounds = Rect::from_center_size(center, Size::new(360.0, 24.0) * shrunk);
            let text = format!("Zoom in below: this line is for 1e{depth}");
            layout.detail(depth, 0.04 / shrunk, 0.1 / shrunk, |layout| {
                layout
                    .add("line", bounds)
                    .label(Role::Text, format!("Depth {depth}"))
                    .overflow(0.0)
                    .paint(move |painter| {
                        let style = TextStyle::medium(theme.accent)
                            .size(15.0 * shrunk)
                            .align(Align::Center);
                        painter.label(&text, painter.bounds, style);
                    });
            });
        }
    }

    fn update(&mut self, (): ()) {}
}
