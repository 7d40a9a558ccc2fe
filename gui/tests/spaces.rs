//! Scrolling, zooming and hit-testing, checked against the pixels that were drawn.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use werkbank_gui::{
    App, Color, Driver, Event, Flags, Layout, Modifiers, MouseButton, Movement, Phase, Point, Rect,
    Role, Steering, TextStyle, Vec2,
};

const CELL: f64 = 30.0;

/// A canvas of cells, inside a sheet. Each cell is painted in the colour of its number plus one.
struct Board {
    side: u32,
    pressed: Option<u32>,
    layouts: u32,
    paints: Rc<Cell<u32>>,
}

impl App for Board {
    type Command = u32;

    fn layout(&mut self, layout: &mut Layout<u32>) {
        self.layouts += 1;
        layout.movable("sheet", Rect::new(10.0, 10.0, 310.0, 230.0), Movement::SHEET, |layout| {
            let viewport = Rect::new(5.0, 5.0, 280.0, 400.0);
            layout.movable("canvas", viewport, Movement::DIAGRAM, |layout| {
                for number in 0..self.side * self.side {
                    let corner =
                        Vec2::new((number % self.side).into(), (number / self.side).into());
                    let bounds = Rect::new(0.0, 0.0, CELL - 4.0, CELL - 4.0) + corner * CELL;
                    let paints = Rc::clone(&self.paints);
                    (layout.add(number, bounds).label(Role::Item, number.to_string()))
                        .flags(Flags::YIELD_DRAG)
                        .on_drag(move |drag, reply| {
                            if drag.phase == Phase::Press {
                                reply.send(number);
                            }
                        })
                        .paint(move |painter| {
                            paints.set(paints.get() + 1);
                            let bounds = painter.bounds;
                            painter.rect(bounds, Color::hex(0x80_0000 + number + 1));
                        });
                }
            });
        });
    }

    fn update(&mut self, number: u32) {
        self.pressed = Some(number);
    }
}

fn board(side: u32, scale: f64) -> Driver<Board> {
    let mut driver = Driver::new(Board { side, pressed: None, layouts: 0, paints: Rc::default() });
    driver.resize((320, 240), scale).unwrap();
    driver
}

fn bounds(driver: &mut Driver<Board>, label: &str) -> Rect {
    driver.find(label).unwrap().bounds.unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_press_hits_what_is_painted_there(
        scale in prop::sample::select(vec![1.0, 1.25, 1.5, 2.0]),
        zoom in 0.5..12.0,
        (x, y) in (-60.0..60.0, -60.0..60.0),
    ) {
        let mut driver = board(12, scale);
        let at = |x: f64, y: f64| Event::PointerMoved(Point::new(x * scale, y * scale));
        driver.send([at(305.0, 100.0), Event::Pinch(1.1), Event::Swipe(Vec2::new(0.0, -33.3))]).unwrap();
        driver.send([at(150.0, 120.0), Event::Pinch(zoom), Event::Swipe(Vec2::new(x, y))]).unwrap();
        let (width, _, pixels) = driver.frame().unwrap();
        let (width, pixels) = (width as usize, pixels.to_vec());
        let mut cells_hit = 0;
        // Short of the scroll bars, where a press would move the picture.
        let steps = |end: f64, step| (1..(end * scale) as usize).step_by(step);
        for (x, y) in steps(219.0, 17).flat_map(|y| steps(299.0, 19).map(move |x| (x, y))) {
            let pixel = pixels[y * width + x];
            // At an edge, the pixel and the point may fall on different sides.
            if [y - 1, y + 1].iter().any(|y| pixels[y * width + x - 1..][..3] != [pixel; 3]) {
                continue;
            }
            driver.ui().app_mut().pressed = None;
            let center = Event::PointerMoved(Point::new(x as f64 + 0.5, y as f64 + 0.5));
            let button = MouseButton::Primary;
            driver.send([center, Event::Pressed(button), Event::Released(button)]).unwrap();
            let painted = (pixel >> 16 == 0x80).then(|| (pixel & 0xffff) - 1);
            prop_assert_eq!(driver.app().pressed, painted, "at {}, {}", x, y);
            cells_hit += u32::from(painted.is_some());
        }
        prop_assert!(cells_hit > 0);
    }
}

#[test]
fn a_zoom_holds_the_point_under_the_pointer_all_the_way() {
    let mut driver = board(5, 1.0);
    let before = bounds(&mut driver, "6");
    driver.hover("6").unwrap();
    driver.hold(Modifiers::CTRL);
    driver.ui().handle(Event::Wheel(Vec2::new(0.0, 4.0)));
    let mut widths = Vec::new();
    while driver.ui().is_moving() {
        driver.wait(Duration::from_millis(20));
        let cell =
            driver.ui().nodes().into_iter().find(|it| it.label == "6").unwrap().bounds.unwrap();
        assert!(cell.center().distance(before.center()) < 1.0, "{cell:?}");
        widths.push(cell.width());
    }
    assert!(
        widths.is_sorted_by(|a, b| a - b < 1e-9) && widths[0] < 1.9 * before.width(),
        "{widths:?}"
    );
    assert!((widths.last().unwrap() - 2.0 * before.width()).abs() < 1e-9);
}

#[test]
fn a_canvas_pans_without_a_middle_button() {
    let mut driver = board(5, 1.5);
    let before = bounds(&mut driver, "6");
    driver.drag("6", Vec2::new(20.0, -10.0)).unwrap();
    assert!(bounds(&mut driver, "6").origin().distance(before.origin() + (20.0, -10.0)) < 0.5);
    driver.send([Event::Swipe(Vec2::new(-30.0, 15.0))]).unwrap();
    assert!(bounds(&mut driver, "6").origin().distance(before.origin()) < 0.5);
}

#[test]
fn moving_lays_nothing_out_and_paints_only_what_comes_into_view() {
    let mut driver = board(200, 1.0);
    let layouts = driver.app().layouts;
    driver.frame().unwrap();
    let painted = driver.app().paints.get();
    assert!((100..400).contains(&painted), "{painted} of 40,000");
    driver.send([Event::PointerMoved(Point::new(289.0, 10.5))]).unwrap();
    driver
        .send([Event::PointerMoved(Point::new(16.0, 16.0)), Event::Pinch(2.0), Event::PointerLeft])
        .unwrap();
    driver.frame().unwrap();
    assert_eq!((driver.app().layouts, driver.app().paints.get()), (layouts, painted));
    assert!(!driver.ui().needs_frame() && driver.ui().next_timer().is_none());
}

#[test]
fn absurd_input_and_an_empty_window_do_no_harm() {
    let mut driver = board(5, 1.0);
    let before = bounds(&mut driver, "6");
    driver.hover("6").unwrap();
    for number in [f64::NAN, f64::INFINITY, -1e300, 1e300, 0.0] {
        let both = Vec2::new(number, number);
        driver.send([Event::Pinch(number), Event::Swipe(both), Event::Wheel(both)]).unwrap();
        driver.frame().unwrap();
    }
    driver.ui().resize(0, 0, 1.0);
    driver.frame().unwrap();
    driver.resize((320, 240), 1.0).unwrap();
    driver.key("Ctrl+0").unwrap();
    assert_eq!(bounds(&mut driver, "6"), before);
}

#[test]
fn the_whole_window_zooms_about_the_pointer_and_still_takes_clicks() {
    let mut driver = board(5, 1.25);
    let before = bounds(&mut driver, "6");
    driver.hover("6").unwrap();
    driver.hold(Modifiers::CTRL | Modifiers::ALT);
    driver.send([Event::Wheel(Vec2::new(0.0, 4.0))]).unwrap();
    driver.hold(Modifiers::empty());
    let after = bounds(&mut driver, "6");
    // Each of the three spaces comes to rest on a whole pixel.
    assert!(after.center().distance(before.center()) < 2.0);
    assert!((after.width() - 2.0 * before.width()).abs() < 1e-9);
    driver.click("1").unwrap();
    assert_eq!(driver.app().pressed, Some(1));
    driver.key("Ctrl+0").unwrap();
    assert_eq!(bounds(&mut driver, "6"), before);
}

#[test]
fn edges_come_to_rest_on_whole_pixels() {
    let mut driver = board(5, 1.0);
    driver.zoom("6", 1.37).unwrap();
    let is_blended = |pixel: &&u32| (0x12..0x80).contains(&(**pixel >> 16));
    let blended = |driver: &mut Driver<Board>| {
        let mut pixels = vec![0; 320 * 240];
        driver.ui().set_renderer(werkbank_gui::draw::Renderer::new());
        driver.ui().frame(&mut pixels);
        pixels.chunks(320).take(215).flat_map(|row| &row[..295]).filter(is_blended).count()
    };
    assert_eq!(blended(&mut driver), 0);
    driver.ui().handle(Event::Pinch(1.013));
    assert!(blended(&mut driver) > 100);
    driver.settle().unwrap();
    assert_eq!(blended(&mut driver), 0);
}

/// A sheet of rows inside a sheet that is also too wide, beside whatever it is given.
struct Nest(Vec<Rect>);

impl App for Nest {
    type Command = ();

    fn layout(&mut self, layout: &mut Layout<()>) {
        layout.movable("outer", layout.window(), Movement::SHEET, |layout| {
            layout.add("far", Rect::new(600.0, 900.0, 620.0, 920.0)).label(Role::Text, "Far");
            layout.movable("inner", Rect::new(0.0, 0.0, 200.0, 200.0), Movement::SHEET, |layout| {
                for row in 0..20_u32 {
                    let bounds =
                        Rect::new(0.0, 0.0, 100.0, 20.0) + Vec2::new(0.0, (20 * row).into());
                    layout.add(row, bounds).label(Role::Row, format!("Row {row}"));
                }
            });
        });
        for (position, &bounds) in self.0.iter().enumerate() {
            let movement = [Movement::SHEET, Movement::DIAGRAM, Movement::PICTURE][position % 3];
            let viewport = if position % 2 == 0 { bounds } else { layout.window() };
            layout.movable(position, viewport, movement, |layout| {
                layout.visible_part(bounds);
                layout.add("odd", bounds).label(Role::Button, "Odd").on_click(()).paint(
                    move |painter| {
                        painter.bordered(
                            painter.bounds,
                            bounds.x0,
                            Color::WHITE,
                            bounds.y0,
                            Color::BLACK,
                        );
                        painter.paragraph(
                            "some words",
                            painter.bounds,
                            TextStyle::body(Color::WHITE),
                        );
                    },
                );
            });
        }
    }

    fn update(&mut self, (): ()) {}
}

fn nest(odd: Vec<Rect>, script: &str) -> Driver<Nest> {
    let mut driver = Driver::new(Nest(odd));
    let script = format!("size 320x240; {script}").replace("; ", "\n");
    driver.run_script(&script, &mut std::io::sink()).unwrap();
    driver
}

#[test]
fn a_sheet_at_its_end_passes_the_wheel_outwards() {
    let mut driver = nest(Vec::new(), "scroll 'Row 5' 9");
    assert_eq!(driver.find("Row 19").unwrap().bounds.unwrap().y1, 200.0);
    driver.send([Event::Wheel(Vec2::new(0.0, -1.0))]).unwrap();
    assert_eq!(driver.find("Row 19").unwrap().bounds.unwrap().y1, 136.0);
}

#[test]
fn bars_appear_where_there_is_more_and_reach_the_end() {
    nest(
        Vec::new(),
        "expect-no 'Scroll sideways' nth=2; drag 'Scroll sideways' 300 0; drag Scroll 0 300 nth=2; expect Far",
    );
    nest(Vec::new(), "hover 'Row 0'; key PageDown; key PageDown; expect 'Row 19'");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_coordinates_panic_or_keep_it_moving(
        corners in prop::collection::vec(
            prop::array::uniform4(prop::sample::select(vec![
                f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -1e300, 1e30, 1e-300, -50.0, 0.0, 30.0, 200.0,
            ])),
            1..4,
        ),
    ) {
        let odd = corners.into_iter().map(|[x0, y0, x1, y1]| Rect { x0, y0, x1, y1 }).collect();
        let mut driver = nest(odd, "key Tab; key Enter; key Ctrl+-; key PageDown; dump");
        let button = MouseButton::Primary;
        let at = |x| Event::PointerMoved(Point::new(x, 50.0));
        driver.send([at(50.0), Event::Pinch(3.0), Event::Pressed(button), at(90.0), Event::Released(button)]).unwrap();
        driver.ui().accessibility_tree();
        prop_assert_eq!(driver.frame().unwrap().2.len(), 320 * 240);
        prop_assert!(!driver.ui().needs_frame());
    }
}

/// An endless canvas with a square in the middle, under a green dot that follows the pointer.
struct Plane;

impl App for Plane {
    type Command = ();

    fn layout(&mut self, layout: &mut Layout<()>) {
        let window = layout.window();
        layout.movable("plane", window, Movement::DIAGRAM.endless(), |layout| {
            layout.add("square", Rect::new(0.0, 0.0, 20.0, 20.0)).label(Role::Item, "Square");
        });
        let tracker = layout.add("dot", window.inset(-10.0)).flags(Flags::TRACK_POINTER);
        tracker.paint(|painter| {
            if let Some(pointer) = painter.standing().pointer {
                painter.rect(Rect::from_center_size(pointer, (4.0, 4.0)), Color::hex(0x00ff00));
            }
        });
    }

    fn update(&mut self, (): ()) {}
}

#[test]
fn an_endless_canvas_pans_away_from_its_content() {
    let mut driver = Driver::new(Plane);
    let home = driver.hover("Square").unwrap();
    driver.send([Event::Swipe(Vec2::new(1e6, 0.0))]).unwrap();
    assert_eq!(driver.find("Square").unwrap().bounds, None);
    driver.send([Event::Swipe(Vec2::new(30.0 - 1e6, 0.0))]).unwrap();
    assert_eq!(driver.hover("Square").unwrap(), home + (30.0, 0.0));
}

#[test]
fn a_look_can_follow_the_pointer() {
    let mut driver = Driver::new(Plane);
    let mut green_at = |event| {
        driver.send([event]).unwrap();
        let (width, _, pixels) = driver.frame().unwrap();
        [50, 90].map(|x| pixels[40 * width as usize + x] == 0x00ff00)
    };
    assert_eq!(green_at(Event::PointerMoved(Point::new(50.0, 40.0))), [true, false]);
    assert_eq!(green_at(Event::PointerMoved(Point::new(90.0, 40.0))), [false, true]);
    assert_eq!(green_at(Event::PointerLeft), [false, false]);
}

/// A rectangle with a camera of its own, on a sheet that could scroll.
#[derive(Default)]
struct Steered {
    heard: Vec<Steering>,
}

impl App for Steered {
    type Command = Steering;

    fn layout(&mut self, layout: &mut Layout<Steering>) {
        layout.movable("sheet", layout.window(), Movement::SHEET, |layout| {
            layout.extend(Rect::new(0.0, 0.0, 200.0, 2000.0));
            (layout
                .add("camera", Rect::new(20.0, 20.0, 180.0, 180.0))
                .label(Role::Image, "Camera"))
            .on_steer(|steering, reply| reply.send(steering))
            .on_drag(|drag, reply| {
                if (drag.phase, drag.button) == (Phase::Move, MouseButton::Middle) {
                    reply.send(Steering::Push(drag.delta, Modifiers::empty()));
                }
            });
        });
    }

    fn update(&mut self, steering: Steering) {
        self.heard.push(steering);
    }
}

#[test]
fn a_camera_of_its_own_takes_wheel_fingers_and_middle_button_from_the_space_around_it() {
    let mut driver = Driver::new(Steered::default());
    let middle = driver.hover("Camera").unwrap();
    let way = Vec2::new(10.0, -30.0);
    driver.send([Event::Pinch(2.0), Event::Pinch(f64::NAN), Event::Swipe(way)]).unwrap();
    driver.send([Event::Pressed(MouseButton::Middle), Event::PointerMoved(middle + way)]).unwrap();
    driver
        .send([Event::Released(MouseButton::Middle), Event::Wheel(Vec2::new(0.0, -1.0))])
        .unwrap();
    assert_eq!(driver.hover("Camera").unwrap(), middle);
    let (heard, push) = (&driver.app().heard, Steering::Push(way, Modifiers::empty()));
    assert_eq!(heard[..3], [Steering::Zoom(2.0), push, push]);
    assert!(matches!(heard[3..], [Steering::Zoom(factor)] if factor < 1.0));
}
