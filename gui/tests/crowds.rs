//! Rectangles that are small and many are drawn together, and still behave one by one.

use std::cell::Cell;
use std::rc::Rc;

use werkbank_gui::{
    App, Color, Event, Layout, MouseButton, Movement, Point, Rect, Theme, Ui, Vec2,
};

const SIDE: usize = 200;
const PITCH: usize = 10;
const RED: u32 = 0xff0000;
const GREEN: u32 = 0x00ff00;
const BLUE: u32 = 0x0000ff;
const WHITE: u32 = 0xffffff;

/// Rows of 20 red squares: white when hovered, green once clicked, and blue from a zoom of 1.5.
/// A click also hides the next square, and moves the one after that down into the gap.
#[derive(Default)]
struct Squares {
    paintings: Rc<Cell<usize>>,
}

struct Clicked;

fn square(index: usize) -> Rect {
    let corner = ((index % 20 * PITCH) as f64, (index / 20 * 2 * PITCH) as f64);
    Rect::from_origin_size(corner, (8.0, 8.0))
}

impl App for Squares {
    type Command = ();

    fn layout(&mut self, layout: &mut Layout<()>) {
        layout.movable("sheet", layout.window(), Movement::SHEET, |layout| {
            for index in 0..40_000 {
                let (next, after_next) = (layout.id(index + 1), layout.id(index + 2));
                let paintings = Rc::clone(&self.paintings);
                let item = layout.add(index, square(index)).paint(move |painter| {
                    paintings.set(paintings.get() + 1);
                    let color = match painter.recall::<Clicked>() {
                        _ if painter.standing().hovered => WHITE,
                        Some(_) => GREEN,
                        None if painter.detail(1.4, 1.5) == 1.0 => BLUE,
                        None => RED,
                    };
                    painter.rect(painter.bounds, Color::hex(color));
                });
                item.on_drag(move |_, reply| {
                    reply.remember(Clicked);
                    reply.set_hidden(next, true);
                    reply.set_bounds(after_next, square(index + 2) + Vec2::new(0.0, 10.0));
                });
            }
        });
    }

    fn update(&mut self, (): ()) {}

    fn theme(&self) -> Theme {
        Theme { canvas: Color::BLACK, ..Theme::DARK }
    }
}

struct Screen {
    ui: Ui<Squares>,
    pixels: Vec<u32>,
}

impl Screen {
    fn new() -> Self {
        let mut screen = Self { ui: Ui::new(Squares::default()), pixels: vec![0; SIDE * SIDE] };
        screen.ui.resize(SIDE as u32, SIDE as u32, 1.0);
        screen.after([Event::PointerLeft]);
        screen
    }

    /// Draws a frame after each event, and returns how many squares were painted for them.
    fn after(&mut self, events: impl IntoIterator<Item = Event>) -> usize {
        for event in events {
            self.ui.handle(event);
            self.ui.frame(&mut self.pixels);
        }
        self.ui.app().paintings.take()
    }

    /// The colours in the middle of the first five places of a row.
    fn row(&self, row: usize) -> [u32; 5] {
        std::array::from_fn(|column| self.pixels[(row * PITCH + 4) * SIDE + column * PITCH + 4])
    }
}

#[test]
fn one_of_a_crowd_is_hovered_clicked_hidden_and_moved() {
    let mut screen = Screen::new();
    assert_eq!(screen.row(0), [RED; 5]);
    screen.after([Event::PointerMoved(square(1).center())]);
    assert_eq!(screen.row(0), [RED, WHITE, RED, RED, RED]);
    let click = [Event::Pressed, Event::Released].map(|event| event(MouseButton::Primary));
    screen.after(click.into_iter().chain([Event::PointerLeft]));
    assert_eq!([screen.row(0), screen.row(1)], [[RED, GREEN, 0, 0, RED], [0, 0, 0, RED, 0]]);
    screen.after([Event::PointerMoved(Point::new(34.0, 14.0))]);
    assert_eq!(screen.row(1), [0, 0, 0, WHITE, 0]);
}

#[test]
fn a_zoom_paints_a_crowd_again_only_for_its_detail() {
    let mut screen = Screen::new();
    assert_eq!(screen.after([Event::PointerMoved(Point::new(9.0, 9.0)), Event::Pinch(1.1)]), 0);
    assert_eq!(screen.row(0)[0], RED);
    screen.after([Event::Pinch(1.4)]);
    assert_eq!(screen.row(0)[0], BLUE);
}

#[test]
fn drawings_are_kept_near_the_view_and_dropped_far_from_it() {
    let mut screen = Screen::new();
    let swipes = |count, distance| vec![Event::Swipe(Vec2::new(0.0, distance)); count];
    screen.after([Event::PointerMoved(Point::new(9.0, 9.0))]);
    screen.after(swipes(2, -200.0));
    assert_eq!(screen.after(swipes(2, 200.0)), 0);
    screen.after(swipes(150, -200.0));
    let painted = screen.after(swipes(1, 30_000.0));
    assert!((200..400).contains(&painted), "{painted} were painted, for 200 in view");
}
