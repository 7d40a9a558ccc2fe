//! The plot pane. Curves are computed as they are painted, so they are sharp in every frame of a zoom.
//! The limits on their number and their operations keep that short.

mod graph;
mod grid;
mod missing;
mod readout;
mod trace;
mod view;

use std::cell::Cell;
use std::rc::Rc;

use werkbank_app::chrome;
use werkbank_gui::draw::Stroke;
use werkbank_gui::kurbo::{BezPath, PathEl};
use werkbank_gui::{
    Axis, Color, Cursor, Cut, Flags, Id, Key, KeyEvent, KeyPress, Layout, Modifiers, Movement,
    Painter, Phase, Rect, Reply, Role, Size, Vec2, ViewChange,
};

pub(crate) use self::graph::{Graph, colors};
use self::grid::Grid;
use self::trace::{Polyline, trace};
pub(crate) use self::view::View;
use crate::calculator::Action;
use crate::panes::{count, header_button};

/// How far an arrow key pans, and by what factor a key zooms or stretches.
const KEY_PAN: f64 = 48.0;
const KEY_ZOOM: f64 = std::f64::consts::SQRT_2;
/// Dragging along an axis by this distance doubles its scale.
const DOUBLING: f64 = 100.0;
const LINE_WIDTH: f64 = 2.0;

/// A change of view that panning and zooming cannot make.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    /// Where it glides from, if it does.
    from: Option<View>,
    to: View,
}

/// Wheel, fingers and drags move a space, which zooms both axes alike. This is what the space
/// shows before it has moved; every [`Look`] starts a new one.
pub(crate) struct Camera {
    last: Look,
    looks: u32,
    glides: u32,
    /// Moving a space sends no command, so painting notes the view here, only for it to be stored.
    seen: Rc<Cell<View>>,
}

/// What handlers need to tell the present view.
#[derive(Clone)]
struct Plot {
    home: View,
    space: Id,
    size: Size,
    graphs: Rc<[Graph]>,
}

impl Camera {
    pub fn at(view: View) -> Camera {
        let seen = Rc::new(Cell::new(view));
        Camera { last: Look { from: None, to: view }, looks: 0, glides: 0, seen }
    }

    pub fn seen(&self) -> View {
        self.seen.get()
    }

    pub fn look(&mut self, look: Look) {
        self.last = look;
        self.seen.set(look.to);
        self.looks += 1;
        self.glides += u32::from(look.from.is_some());
    }

    pub fn show(&self, layout: &mut Layout<Action>, mut pane: Rect, graphs: &Rc<[Graph]>) {
        let census = count(graphs.len(), ["curve", "curves"]);
        let mut tools = chrome::pane_header(layout, &mut pane, "plot", &census);
        let (Look { from, to }, glides) = (self.last, f64::from(self.glides));
        let progress = (1.0 + layout.transition("glide", glides) - glides).max(0.0);
        let key = ("plane", self.looks);
        let home = from.map_or(to, |from| from.towards(to, progress));
        let plot =
            Plot { home, space: layout.id(key), size: pane.size(), graphs: Rc::clone(graphs) };

        let [resetting, fitting, painting, hearing, reading] = [(); 5].map(|()| plot.clone());
        header_button(layout, &mut tools, ("Reset", true), move |reply| resetting.reset(reply))
            .tooltip("Goes back to the first view (0 in the plot)");
        header_button(layout, &mut tools, ("Fit", !graphs.is_empty()), move |it| fitting.fit(it))
            .tooltip("Fits the height to the curves (F in the plot)");
        layout.movable(key, pane, Movement::PICTURE.endless().zoom_limits(1e-8, 1e8), |layout| {
            layout.extend(Rect::from_center_size((0.0, 0.0), pane.size()));
        });
        let seen = Rc::clone(&self.seen);
        layout.add("curves", pane).paint(move |painter| seen.set(painting.paint(painter)));
        (layout.add("readout", pane).label(Role::Image, "Plot").value(census))
            .flags(Flags::TRACK_POINTER | Flags::TAB_STOP)
            .on_key(move |event, reply| match event {
                KeyEvent::Press(press) => hearing.hear(press, reply),
                _ => {
                    reply.send(Action::FocusPlot(*event != KeyEvent::FocusLost));
                    false
                }
            })
            .paint(move |painter| reading.paint_readout(painter));
        plot.show_scale(layout, pane.cut_bottom(26.0), Axis::Horizontal);
        plot.show_scale(layout, pane.cut_left(40.0), Axis::Vertical);
    }
}

impl Plot {
    fn view(&self, reply: &Reply<Action>) -> View {
        self.home.moved(reply.sight(self.space))
    }

    fn reset(&self, reply: &mut Reply<Action>) {
        reply.send(Action::Look(Look { from: Some(self.view(reply)), to: View::FIRST }));
    }

    fn fit(&self, reply: &mut Reply<Action>) {
        let view = self.view(reply);
        reply.send(Action::Look(Look {
            from: Some(view),
            to: view.fitted(self.size, &self.graphs),
        }));
    }

    fn stretch(&self, factor: Vec2, reply: &mut Reply<Action>) {
        reply.send(Action::Look(Look { from: None, to: self.view(reply).stretched(factor) }));
    }

    /// The strip with an axis's numbers, which stretches that axis when it is dragged.
    fn show_scale(&self, layout: &mut Layout<Action>, strip: Rect, axis: Axis) {
        let plot = self.clone();
        let (label, cursor, direction) = match axis {
            Axis::Horizontal => ("Scale of x", Cursor::ResizeX, Vec2::new(1.0, 0.0)),
            Axis::Vertical => ("Scale of y", Cursor::ResizeY, Vec2::new(0.0, -1.0)),
        };
        (layout.add(label, strip).label(Role::Slider, label).cursor(cursor))
            .tooltip("Drag to stretch this axis (Shift+arrows in the plot)")
            .on_drag(move |drag, reply| {
                let along = |delta: f64, direction: f64| (delta * direction / DOUBLING).exp2();
                if drag.phase == Phase::Move {
                    let factor =
                        (along(drag.delta.x, direction.x), along(drag.delta.y, direction.y));
                    plot.stretch(factor.into(), reply);
                }
            });
    }

    /// Says whether the key is one for the plot.
    fn hear(&self, press: &KeyPress, reply: &mut Reply<Action>) -> bool {
        let zoom = reply.sight(self.space).map_or(1.0, |sight| sight.zoom);
        let arrow = |x: f64, y: f64, reply: &mut Reply<Action>| {
            if press.modifiers.contains(Modifiers::SHIFT) {
                self.stretch(Vec2::new(KEY_ZOOM.powf(x), KEY_ZOOM.powf(y)), reply);
            } else {
                reply.change_view(self.space, ViewChange::Pan(Vec2::new(-x, y) * KEY_PAN));
            }
        };
        match press.key {
            _ if press.modifiers.intersects(Modifiers::CTRL | Modifiers::ALT) => return false,
            Key::Left => arrow(-1.0, 0.0, reply),
            Key::Right => arrow(1.0, 0.0, reply),
            Key::Up => arrow(0.0, 1.0, reply),
            Key::Down => arrow(0.0, -1.0, reply),
            Key::Char('+' | '=') => {
                reply.change_view(self.space, ViewChange::ZoomTo(zoom * KEY_ZOOM))
            }
            Key::Char('-') => reply.change_view(self.space, ViewChange::ZoomTo(zoom / KEY_ZOOM)),
            Key::Char('f') => self.fit(reply),
            Key::Char('0') => self.reset(reply),
            _ => return false,
        }
        true
    }

    /// Returns the view that it painted.
    fn paint(&self, painter: &mut Painter) -> View {
        let view = self.home.moved(painter.sight(self.space));
        let grid = Grid::new(view, self.size);
        painter.set_clip(Some(painter.bounds));
        grid.paint_lines(painter);
        let mut out_of_view = Vec::new();
        for graph in self.graphs.iter() {
            let mut is_seen = false;
            for (component, color) in graph.colors(&painter.theme).into_iter().enumerate() {
                let function = |xs: &[f32]| graph.sample(component, xs);
                let lines = trace(&function, graph.spare_samples(), view, self.size);
                is_seen |= !lines.is_empty();
                paint_lines(painter, &lines, color);
            }
            out_of_view.extend((!is_seen).then_some(graph));
        }
        grid.paint_numbers(painter);
        missing::paint(painter, &out_of_view, view, self.size);
        painter.set_clip(None);
        view
    }

    /// With the keyboard, the middle is read out.
    fn paint_readout(&self, painter: &mut Painter) {
        let (bounds, standing) = (painter.bounds, painter.standing());
        if standing.focused {
            painter.bordered(bounds, 0.0, Color::TRANSPARENT, 1.0, painter.theme.accent);
        }
        let pointer = standing.pointer.or(standing.focused.then(|| bounds.center()));
        if let Some(pointer) = pointer.filter(|_| !self.graphs.is_empty()) {
            let view = self.home.moved(painter.sight(self.space));
            painter.set_clip(Some(bounds));
            readout::paint(painter, &self.graphs, view, pointer);
            painter.set_clip(None);
        }
    }
}

fn paint_lines(painter: &mut Painter, lines: &[Polyline], color: Color) {
    for line in lines {
        let rest = line[1..].iter().copied().map(PathEl::LineTo);
        let path: BezPath = [PathEl::MoveTo(line[0])].into_iter().chain(rest).collect();
        painter.stroke_path(&path, Stroke { width: LINE_WIDTH, dash: None }, color);
    }
}
