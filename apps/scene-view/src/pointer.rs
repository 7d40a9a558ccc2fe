//! The picture on screen, and what the pointer does on it.

use std::rc::Rc;
use std::sync::Arc;

use werkbank_app::{Amendment, DraggedDocument, Viewed};
use werkbank_gui::draw::ImagePlacement;
use werkbank_gui::widgets::{self, Edit};
use werkbank_gui::{
    Cursor, Drag, Flags, Id, Layout, Modifiers, MouseButton, Painter, Phase, Rect, Reply, Role,
    Steering,
};
use werkbank_scene::glam::Vec2;
use werkbank_space::{Drift, Grab, Motion, flat, paint_backdrop, point};

use crate::aiming::SunHandle;
use crate::gizmos::{Gizmos, add_transform};
use crate::icons::{self, Icon};
use crate::picking::{Click, Purpose};
use crate::picture::{Drawn, Looker};
use crate::pin::Pin;
use crate::viewer::Command;

/// What is under the pointer. Gizmos and icons stand as the picture on screen has it, so that the
/// two never slide apart.
pub(crate) struct Surface {
    /// The last picture that was sound.
    pub drawn: Option<Arc<Drawn>>,
    pub is_outdated: bool,
    pub gizmos: Gizmos,
    pub icons: Vec<Icon>,
    pub is_flying: bool,
    /// Whether the right button is down, and the keys or the wheel have been used since.
    pub has_flown: bool,
    pub is_locked: bool,
}

/// What a drag is doing.
enum Hold {
    Drift(Drift),
    /// With the output that still needs a Transform.
    Gizmo(Box<Grab>, Option<String>),
    Sun(Box<SunHandle>),
    Pin(Pin),
}

type Sent = Viewed<Command>;

fn send(reply: &mut Reply<Sent>, command: Command) {
    reply.send(Viewed::Own(command));
}

fn set(reply: &mut Reply<Sent>, (parameter, value): (&'static str, Vec<f64>)) {
    send(reply, Command::Move(Motion::Stay, None));
    reply.send(Viewed::Amended(Amendment::Drag(
        parameter,
        Edit { value, gesture: reply.gesture() },
    )));
}

impl Surface {
    pub fn show(self, layout: &mut Layout<Sent>, pane: Rect, menu: Id) {
        let (is_flying, surface) = (self.is_flying, Rc::new(self));
        let [dragged, dropped, painted] = [(); 3].map(|()| surface.clone());
        (layout.add("scene", pane).label(Role::Image, "3D view"))
            .cursor(if is_flying { Cursor::Crosshair } else { Cursor::Arrow })
            .flags(Flags::CONTEXT_FOCUS | Flags::TRACK_POINTER)
            .on_steer(move |steering, reply| steer(steering, is_flying, reply))
            .on_drag(move |drag, reply| dragged.drag(menu, drag, reply))
            .on_drop(move |&DraggedDocument(document), at| {
                let unaimed = Viewed::Amended(Amendment::Link { document, onto: None, at: None });
                Some(
                    dropped
                        .click_at(flat(at), Purpose::Drop(document))
                        .map_or(unaimed, Viewed::Own),
                )
            })
            .paint(move |painter| painted.paint(painter));
        surface.icons.iter().for_each(|it| it.label(layout, pane));
        surface.gizmos.handles.iter().for_each(|it| it.label(layout, pane));
        surface.gizmos.sun.iter().for_each(|it| it.label(layout, pane));
        surface.gizmos.pin.iter().for_each(|it| it.label(layout, pane));
    }

    fn click_at(&self, place: Vec2, purpose: Purpose) -> Option<Command> {
        Some(Command::Click(Click::new(self.drawn.as_ref()?, place, &self.icons, purpose)))
    }

    fn handle_at(&self, place: Vec2) -> Option<Hold> {
        let Gizmos { handles, sun, pin, lacking_below, .. } = &self.gizmos;
        let grab = handles.iter().find_map(|it| it.grab(place));
        let sun = sun.clone().filter(|it| it.is_at(place)).map(|it| Hold::Sun(it.into()));
        let pin = pin.clone().filter(|it| it.is_at(place)).map(Hold::Pin);
        sun.or(pin).or(grab.map(|it| Hold::Gizmo(it.into(), lacking_below.clone())))
    }

    fn hold(&self, press: &Drag) -> Hold {
        match press.button {
            MouseButton::Secondary => Hold::Drift(Drift::Look),
            MouseButton::Primary if self.is_flying => Hold::Drift(Drift::Look),
            MouseButton::Primary => {
                self.handle_at(flat(press.position)).unwrap_or(Hold::Drift(Drift::of(press)))
            }
            MouseButton::Middle => Hold::Drift(Drift::Pan),
        }
    }

    fn drag(&self, menu: Id, drag: &Drag, reply: &mut Reply<Sent>) {
        let (by, gesture) = (flat(drag.delta.to_point()), reply.gesture());
        let mut hold = reply.forget().unwrap_or_else(|| self.hold(drag));
        if drag.button == MouseButton::Secondary && drag.phase != Phase::Move {
            send(reply, Command::HoldToFly((drag.phase == Phase::Press).then_some(gesture)));
        }
        match (drag.phase, &mut hold) {
            (Phase::Press, _) => {}
            (Phase::Move, Hold::Drift(drift)) => {
                send(reply, Command::Move(drift.motion(drag, reply), Some(gesture)))
            }
            (Phase::Move, Hold::Gizmo(grab, lacking_below)) => {
                lacking_below
                    .take()
                    .into_iter()
                    .for_each(|it| reply.send(Viewed::Amended(add_transform(it, gesture))));
                set(reply, grab.pull(by, drag.modifiers));
            }
            (Phase::Move, Hold::Sun(sun)) => {
                sun.pull(by, drag.modifiers).into_iter().for_each(|it| set(reply, it))
            }
            (Phase::Move, Hold::Pin(pin)) => set(reply, pin.pull(by, drag.modifiers)),
            (Phase::Release, _) if !drag.moved && !self.has_flown => {
                return self.click(menu, drag, reply);
            }
            (Phase::Release | Phase::Cancel, _) => return,
        }
        reply.remember(hold);
    }

    fn click(&self, menu: Id, drag: &Drag, reply: &mut Reply<Sent>) {
        let purpose = match drag.button {
            MouseButton::Secondary => return widgets::open_context_menu(reply, menu, drag),
            MouseButton::Middle => return,
            _ if self.gizmos.has_focus && drag.modifiers.contains(Modifiers::CTRL) => {
                Purpose::Select
            }
            _ if self.gizmos.has_focus => Purpose::Focus(reply.gesture()),
            _ if drag.modifiers.contains(Modifiers::CTRL) => Purpose::SelectGroup,
            _ if drag.clicks == 2 => Purpose::Frame,
            _ => Purpose::Select,
        };
        self.click_at(flat(drag.position), purpose).into_iter().for_each(|it| send(reply, it));
    }

    fn paint(&self, painter: &mut Painter) {
        let (bounds, theme) = (painter.bounds, painter.theme);
        let Some((drawn, (image, ..))) =
            self.drawn.as_ref().and_then(|it| Some((it, it.outcome.as_ref().ok()?)))
        else {
            return paint_backdrop(painter, bounds);
        };
        let (framing, sight) = (&drawn.motif.framing, drawn.motif.sight());
        let [picture, viewport] = [framing.corners, sight.corners]
            .map(|[low, high]| Rect::from_points(point(low), point(high)));
        painter.set_clip(Some(bounds));
        paint_backdrop(painter, picture);
        let (source, opacity) =
            (Rect::new(0.0, 0.0, 1.0, 1.0), if self.is_outdated { 0.35 } else { 1.0 });
        painter.image(image, ImagePlacement { dest: picture, source, radius: 0.0, opacity });
        if matches!(framing.looker, Looker::Cameras(..)) && self.is_locked {
            painter.bordered(viewport, 0.0, theme.accent.with_alpha(0.0), 2.0, theme.accent);
        }
        if drawn.motif.has_outline && !self.is_outdated {
            painter.set_clip(Some(viewport.intersect(bounds)));
            icons::paint_boxes(painter, &drawn.motif);
            painter.set_clip(Some(bounds));
        }
        self.paint_handles(painter);
        if painter.standing().drop_at.is_some() {
            painter.bordered(bounds, 0.0, theme.accent.with_alpha(0.06), 2.0, theme.accent);
        }
        painter.set_clip(None);
    }

    fn paint_handles(&self, painter: &mut Painter) {
        let held = painter.recall::<Hold>();
        let pointer =
            painter.standing().pointer.map(flat).filter(|_| held.is_none() && !self.is_flying);
        let hovered = pointer.and_then(|it| self.handle_at(it));
        let (lit, icon) =
            (held.or(hovered.as_ref()), pointer.and_then(|it| icons::at(&self.icons, it)));
        self.icons
            .iter()
            .for_each(|it| it.paint(painter, icon.is_some_and(|icon| std::ptr::eq(icon, it))));
        let grab = if let Some(Hold::Gizmo(grab, _)) = lit { Some(grab) } else { None };
        for handles in self.gizmos.handles.iter().rev() {
            handles.paint(
                painter,
                grab.filter(|it| handles.changes(it.parameter())).map(|it| it.grip),
            );
        }
        self.gizmos.sun.iter().for_each(|it| it.paint(painter, matches!(lit, Some(Hold::Sun(_)))));
        self.gizmos.pin.iter().for_each(|it| it.paint(painter, matches!(lit, Some(Hold::Pin(_)))));
    }
}

/// In flight the wheel sets the speed, and two fingers look around.
fn steer(steering: Steering, is_flying: bool, reply: &mut Reply<Sent>) {
    let command = match steering {
        Steering::Zoom(factor) if is_flying => Command::SpeedUp(factor as f32),
        Steering::Push(by, _) if is_flying => {
            Command::Move(Motion::Look(-flat(by.to_point())), None)
        }
        _ => Command::Move(Motion::steered(steering, reply), None),
    };
    send(reply, command);
}
