//! The picture on screen, and what the pointer does on it.

use std::sync::Arc;

use werkbank_app::{Amendment, Viewed};
use werkbank_gui::widgets::{self, Edit};
use werkbank_gui::{
    Color, Cursor, Drag, Flags, Id, Layout, Modifiers, MouseButton, Painter, Phase, Point, Rect,
    Reply, Role, TextStyle,
};
use werkbank_mesh::Element;
use werkbank_space::{Drift, Gizmo, Grab, Handles, Motion, Sight, flat, paint_backdrop, point};

use super::frames::Drawn;
use super::overlays::Overlay;
use super::picking::{Click, Combine, Region};
use super::{Command, Tool};

/// The names of more parts than this would hide the mesh.
const MOST_PIVOTS: usize = 48;

/// What is under the pointer.
pub(super) struct Stage {
    pub drawn: Option<Arc<Drawn>>,
    pub gizmo: Option<Gizmo>,
    pub picks: Option<Element>,
    pub is_outdated: bool,
}

/// What a drag is doing.
enum Hold {
    Drift(Drift),
    Gizmo(Box<Grab>),
    /// From one corner to the other.
    Band(Point, Point),
}

type Sent = Viewed<Command>;

fn make(reply: &mut Reply<Sent>, motion: Motion) {
    reply.send(Viewed::Own(Command::Move(motion)));
}

impl Stage {
    pub fn show(self, layout: &mut Layout<Sent>, pane: Rect, menu: Id) {
        // They stand as the picture on screen has it, so that the two never slide apart.
        let placed = self.gizmo.clone().zip(self.drawn.as_ref());
        let handles = placed
            .and_then(|(it, drawn)| it.handles(Sight::of(&drawn.scene.camera, drawn.scene.size)));
        handles.iter().for_each(|it| it.label(layout, pane));
        let cursor = if self.picks.is_some() { Cursor::Crosshair } else { Cursor::Arrow };
        let has_handles = handles.is_some();
        let shared = std::rc::Rc::new((self, handles));
        let painted = shared.clone();
        (layout.add("space", pane).label(Role::Image, "3D view").cursor(cursor))
            .flags(Flags::CONTEXT_FOCUS)
            .flags_if(has_handles, Flags::TRACK_POINTER)
            .on_steer(|steering, reply| make(reply, Motion::steered(steering, reply)))
            .on_drag(move |drag, reply| shared.0.drag(shared.1.as_ref(), menu, drag, reply))
            .paint(move |painter| painted.0.paint(painted.1.as_ref(), painter));
    }

    fn hold(&self, handles: Option<&Handles>, drag: &Drag) -> Hold {
        let [shift, ctrl] =
            [Modifiers::SHIFT, Modifiers::CTRL].map(|it| drag.modifiers.contains(it));
        match handles.and_then(|it| it.grab(flat(drag.position))) {
            _ if drag.button != MouseButton::Primary => Hold::Drift(Drift::Pan),
            Some(grab) => Hold::Gizmo(grab.into()),
            None if self.picks.is_some() && (shift || ctrl) => {
                Hold::Band(drag.position, drag.position)
            }
            None => Hold::Drift(Drift::of(drag)),
        }
    }

    fn drag(&self, handles: Option<&Handles>, menu: Id, drag: &Drag, reply: &mut Reply<Sent>) {
        let by = flat(drag.delta.to_point());
        let mut hold = reply.forget().unwrap_or_else(|| self.hold(handles, drag));
        match (drag.phase, &mut hold) {
            (Phase::Press, _) => {}
            (Phase::Move, Hold::Drift(drift)) => make(reply, drift.motion(drag, reply)),
            (Phase::Move, Hold::Gizmo(grab)) => {
                let (parameter, value) = grab.pull(by, drag.modifiers);
                make(reply, Motion::Stay);
                let edit = Edit { value, gesture: reply.gesture() };
                reply.send(Viewed::Amended(Amendment::Drag(parameter, edit)));
            }
            (Phase::Move, Hold::Band(_, end)) => *end = drag.position,
            (Phase::Release, Hold::Band(start, end)) if drag.moved => {
                return self.pick(Region::Between(flat(*start), flat(*end)), drag, reply);
            }
            (Phase::Release, _) if !drag.moved => return self.click(menu, drag, reply),
            (Phase::Release | Phase::Cancel, _) => return,
        }
        reply.remember(hold);
    }

    fn click(&self, menu: Id, drag: &Drag, reply: &mut Reply<Sent>) {
        match drag.button {
            MouseButton::Secondary => widgets::open_context_menu(reply, menu, drag),
            MouseButton::Primary if self.picks.is_some() => {
                self.pick(Region::At(flat(drag.position)), drag, reply);
            }
            _ if drag.clicks == 2 => reply.send(Viewed::Own(Command::Tool(Tool::FrameAll))),
            _ => {}
        }
    }

    fn pick(&self, region: Region, drag: &Drag, reply: &mut Reply<Sent>) {
        let Some((element, drawn)) = self.picks.zip(self.drawn.as_ref()) else { return };
        let combine = match region {
            _ if drag.modifiers.contains(Modifiers::CTRL) => Combine::Remove,
            _ if drag.modifiers.contains(Modifiers::SHIFT) => Combine::Add,
            Region::Between(..) => Combine::Add,
            Region::At(_) if drag.clicks.is_multiple_of(2) => Combine::Repeat,
            Region::At(_) => Combine::Replace,
        };
        let click = Click { scene: drawn.scene.clone(), element, region, combine };
        reply.send(Viewed::Own(Command::Click(click)));
    }

    fn paint(&self, handles: Option<&Handles>, painter: &mut Painter) {
        let (bounds, theme) = (painter.bounds, painter.theme);
        paint_backdrop(painter, bounds);
        let Some(drawn) = &self.drawn else { return };
        painter.set_clip(Some(bounds));
        if let Some(image) = &drawn.image {
            painter.cover(image, bounds, 0.0, if self.is_outdated { 0.25 } else { 1.0 });
        }
        if drawn.fault.is_none() && drawn.scene.overlays.has(Overlay::Pivots) {
            paint_pivots(painter, drawn);
        }
        let hold = painter.recall::<Hold>();
        if let Some(handles) = handles {
            let lit = match hold {
                Some(Hold::Gizmo(grab)) => Some(grab.grip),
                Some(_) => None,
                None => {
                    painter.standing().pointer.and_then(|at| Some(handles.grab(flat(at))?.grip))
                }
            };
            handles.paint(painter, lit);
        }
        if let Some(&Hold::Band(start, end)) =
            hold.filter(|it| matches!(it, Hold::Band(a, b) if a != b))
        {
            let band = Rect::from_points(start, end);
            painter.bordered(band, 0.0, theme.accent.with_alpha(0.12), 1.0, theme.accent);
        }
        painter.set_clip(None);
    }
}

fn paint_pivots(painter: &mut Painter, drawn: &Drawn) {
    let (scene, ink, shade) = (&drawn.scene, Color::hex(0x6fcf97), Color::hex(0x111317));
    let (project, style) = (scene.camera.projector(scene.size), TextStyle::medium(ink).size(11.0));
    for part in scene.study.mesh.parts.iter().filter(|it| !it.name.is_empty()).take(MOST_PIVOTS) {
        let Some(at) = project(part.pivot).map(point) else { continue };
        let width = painter.text_width(&part.name, style).min(120.0).ceil() + 1.0;
        let tag = Rect::new(at.x - 8.0, at.y - 8.0, at.x + width + 14.0, at.y + 8.0);
        painter.rounded(tag, 8.0, shade.with_alpha(0.72));
        painter.rounded(Rect::from_center_size(at, (6.0, 6.0)), 3.0, ink);
        painter.label(&part.name, Rect { x0: at.x + 8.0, x1: tag.x1 - 6.0, ..tag }, style);
    }
}
