//! A million rectangles to fly through: `cargo run --release -p werkbank-gui --example million`.
//!
//! All of them are in the list, and each can be clicked. The list is laid out once: a click only
//! changes what its rectangle remembers, and the space's index finds what is on screen.

use werkbank_gui::{
    Align, App, Color, Flags, Layout, Movement, Painter, Rect, Size, TextStyle, WindowError,
};

const SIDE: u32 = 1000;
const CELL: f64 = 48.0;
/// From afar, blocks of this many cells a side stand in for them.
const BLOCK: u32 = 8;

struct Field;

struct Marked;

fn color_at(x: u32, y: u32) -> Color {
    let (x, y) = (f64::from(x), f64::from(y));
    let wave =
        ((x / 37.0 + (y / 53.0).sin() * 2.0).sin() + (y / 29.0 - x / 91.0).cos()) / 4.0 + 0.5;
    Color::hex(0x24365c).mix(Color::hex(0x6fcf97), wave).mix(Color::hex(0xffb454), wave.powi(8))
}

fn paint_cell(painter: &mut Painter, x: u32, y: u32) {
    let is_lit = painter.standing().hovered || painter.recall::<Marked>().is_some();
    let color = if is_lit { Color::WHITE } else { color_at(x, y) };
    painter.rounded(painter.bounds, 6.0, color);
    let style = TextStyle::mono(Color::BLACK.with_alpha(painter.detail(0.8, 1.2))).size(9.0);
    if style.color.a > 0 {
        painter.label(&(y * SIDE + x).to_string(), painter.bounds, style.align(Align::Center));
    }
}

fn square(x: u32, y: u32, side: f64) -> Rect {
    Rect::from_origin_size((f64::from(x) * CELL, f64::from(y) * CELL), (side, side))
}

impl App for Field {
    type Command = ();

    fn layout(&mut self, layout: &mut Layout<()>) {
        let every = |step: usize| {
            (0..SIDE).step_by(step).flat_map(move |y| (0..SIDE).step_by(step).map(move |x| (x, y)))
        };
        layout.movable(
            "field",
            layout.window(),
            Movement::PICTURE.zoom_limits(0.005, 1e4),
            |layout| {
                layout.detail("blocks", 0.3, 0.2, |layout| {
                    for (x, y) in every(BLOCK as usize) {
                        let color = color_at(x + BLOCK / 2, y + BLOCK / 2);
                        let bounds = square(x, y, CELL * f64::from(BLOCK));
                        layout
                            .add((x, y), bounds)
                            .paint(move |painter| painter.rect(painter.bounds, color));
                    }
                });
                layout.detail("cells", 0.16, 0.2, |layout| {
                    for (x, y) in every(1) {
                        (layout.add((x, y), square(x, y, CELL - 4.0)).flags(Flags::YIELD_DRAG))
                            .on_drag(|drag, reply| {
                                if drag.is_click() && reply.forget::<Marked>().is_none() {
                                    reply.remember(Marked);
                                }
                            })
                            .paint(move |painter| paint_cell(painter, x, y));
                    }
                });
            },
        );
    }

    fn update(&mut self, (): ()) {}

    fn title(&self) -> String {
        "A million rectangles: the wheel zooms, dragging pans".into()
    }
}

fn main() -> Result<(), WindowError> {
    werkbank_gui::run(Field, Size::new(1400.0, 900.0))
}
