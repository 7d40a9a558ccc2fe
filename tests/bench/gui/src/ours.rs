//! A scene as a Werkbank app: one rectangle for each thing in it, on a canvas that is pinched.

use std::time::Duration;

use werkbank_gui::draw::{Options, Renderer};
use werkbank_gui::kurbo::{Affine, ParamCurveExtrema};
use werkbank_gui::{
    App, Color, Event, Flags, Layout, Movement, Painter, Point, TextStyle, Theme, Ui,
};

use crate::scene::*;

const MIN_ZOOM: f64 = 0.5;

struct Canvas(Scene);

impl App for Canvas {
    type Command = ();

    fn layout(&mut self, layout: &mut Layout<()>) {
        let Scene { wires, nodes, specks } = &self.0;
        let movement = Movement::DIAGRAM.zoom_limits(MIN_ZOOM, 4.0);
        layout.movable("canvas", layout.window(), movement, |layout| {
            layout.extend(layout.window());
            for (index, &(curve, color)) in wires.iter().enumerate() {
                let bounds = curve.bounding_box();
                let curve = Affine::translate(-bounds.origin().to_vec2()) * curve;
                let wire = layout.add(("wire", index), bounds);
                wire.paint(move |painter| painter.spline(curve, WIRE_WIDTH, color));
            }
            for (index, node) in nodes.iter().cloned().enumerate() {
                let item = layout.add(("node", index), node.rect).flags(Flags::DRAG_FOCUS);
                item.paint(move |painter| paint_node(painter, &node));
            }
            for (index, &(rect, color)) in specks.iter().enumerate() {
                let speck = layout.add(("speck", index), rect);
                speck.paint(move |painter| painter.rect(painter.bounds, color));
            }
        });
    }

    fn update(&mut self, (): ()) {}

    fn theme(&self) -> Theme {
        Theme { canvas: BACKGROUND, ..Theme::DARK }
    }
}

fn paint_node(painter: &mut Painter, node: &Node) {
    let fill = NODE_FILL.mix(Color::WHITE, if painter.standing().hovered { 0.1 } else { 0.0 });
    painter.bordered(painter.bounds, NODE_RADIUS, fill, BORDER_WIDTH, node.border);
    painter.text(&node.label, BASELINE.to_point(), TextStyle::body(TEXT_COLOR).size(TEXT_SIZE));
}

pub struct Ours {
    ui: Ui<Canvas>,
    zoom: f64,
    pixels: Vec<u32>,
}

impl Ours {
    pub fn new(scene: &Scene, threads: usize, options: Options) -> Ours {
        let mut ui = Ui::new(Canvas(scene.clone()));
        ui.set_renderer(Renderer::with_threads(threads).with_options(options));
        ui.resize(WIDTH.into(), HEIGHT.into(), 1.0);
        // The first zoom depends on the content. Going to the limit and back makes it 1.
        ui.handle(Event::PointerMoved(Point::ZERO));
        ui.handle(Event::Pinch(1e-3));
        ui.handle(Event::Pinch(1.0 / MIN_ZOOM));
        ui.handle(Event::PointerMoved(MIDDLE));
        Ours { ui, zoom: 1.0, pixels: vec![0; usize::from(WIDTH) * usize::from(HEIGHT)] }
    }

    /// Pinches about the middle and draws. The clock stands still, so nothing snaps.
    pub fn draw(&mut self, zoom: f64) {
        self.ui.handle(Event::Pinch(zoom / self.zoom));
        self.zoom = zoom;
        self.ui.frame(&mut self.pixels);
    }

    /// Lets the view come to rest.
    pub fn rest(&mut self) {
        self.ui.set_time(Duration::from_secs(1));
        self.ui.frame(&mut self.pixels);
    }

    /// Moves the pointer to where it changes the picture, and draws.
    pub fn hover(&mut self, position: Point) {
        self.ui.handle(Event::PointerMoved(position));
        assert!(!self.ui.frame(&mut self.pixels).is_empty(), "the hover changed nothing");
    }

    /// The last frame, as red, green and blue.
    pub fn picture(&self) -> Vec<[u8; 3]> {
        self.pixels.iter().map(|pixel| pixel.to_be_bytes()).map(|[_, r, g, b]| [r, g, b]).collect()
    }
}
