//! A dividing line that is moved by dragging or by keys.

use std::rc::Rc;

use crate::{Axis, Cursor, Flags, Key, KeyEvent, Layout, Modifiers, Phase, Rect, Role};

const GRIP: f64 = 3.0;
/// Neither side can be dragged away completely.
const SMALLEST_SHARE: f64 = 0.12;
const STEP: f64 = 0.02;
const LARGE_STEP: f64 = 0.1;

/// Divides `bounds` along `axis`, giving the first part `share` of it. `build` lays out the
/// two parts; dragging the line between them sends `resize` of the new share. So do the arrows,
/// Home and End once Tab has reached the line.
pub fn splitter<C: 'static>(
    layout: &mut Layout<C>,
    label: &str,
    bounds: Rect,
    (axis, share): (Axis, f64),
    resize: impl Fn(f64) -> C + 'static,
    build: impl FnOnce(&mut Layout<C>, [Rect; 2]),
) {
    let division = Division { bounds, axis, share: usable_share(share) };
    build(layout, division.parts());
    division.show_line(layout, label, resize);
}

/// The nearest share that leaves both sides some room.
pub(crate) fn usable_share(share: f64) -> f64 {
    if share.is_nan() { 0.5 } else { share.clamp(SMALLEST_SHARE, 1.0 - SMALLEST_SHARE) }
}

/// A rectangle in two parts.
#[derive(Clone, Copy)]
pub(crate) struct Division {
    pub bounds: Rect,
    pub axis: Axis,
    pub share: f64,
}

/// The share when the line was gripped.
struct Gripped(f64);

impl Division {
    fn length(self) -> f64 {
        if self.axis == Axis::Horizontal { self.bounds.width() } else { self.bounds.height() }
    }

    /// How far the line is from the start.
    fn line(self) -> f64 {
        (self.length() * self.share).floor()
    }

    fn between(self, from: f64, to: f64) -> Rect {
        let (bounds, to) = (self.bounds, to.max(from));
        match self.axis {
            Axis::Horizontal => Rect { x0: bounds.x0 + from, x1: bounds.x0 + to, ..bounds },
            Axis::Vertical => Rect { y0: bounds.y0 + from, y1: bounds.y0 + to, ..bounds },
        }
    }

    pub fn parts(self) -> [Rect; 2] {
        [self.between(0.0, self.line()), self.between(self.line() + 1.0, self.length())]
    }

    pub fn show_line<C: 'static>(
        self,
        layout: &mut Layout<C>,
        label: &str,
        resize: impl Fn(f64) -> C + 'static,
    ) {
        let (sideways, at, share) = (self.axis == Axis::Horizontal, self.line(), self.share);
        let resize = Rc::new(move |share| resize(usable_share(share)));
        let resize_by_key = resize.clone();
        (layout.add(("splitter", label), self.between(at - GRIP, at + 1.0 + GRIP)))
            .label(Role::Splitter, label)
            .value(format!("{:.0} %", share * 100.0))
            .flags(Flags::TAB_STOP)
            .cursor(if sideways { Cursor::ResizeX } else { Cursor::ResizeY })
            .on_drag(move |drag, reply| match drag.phase {
                Phase::Press => reply.remember(Gripped(share)),
                Phase::Move => {
                    let past = if sideways { drag.position.x } else { drag.position.y } - GRIP;
                    reply.send(resize((at + past) / self.length().max(1.0)));
                }
                Phase::Cancel => {
                    reply.forget().into_iter().for_each(|Gripped(it)| reply.send(resize(it)));
                }
                Phase::Release => {}
            })
            .on_key(move |event, reply| {
                let KeyEvent::Press(press) = event else { return false };
                let step = match press.modifiers {
                    Modifiers::SHIFT => LARGE_STEP,
                    held if held.is_empty() => STEP,
                    _ => return false,
                };
                reply.send(resize_by_key(match (press.key, sideways) {
                    (Key::Left, true) | (Key::Up, false) => share - step,
                    (Key::Right, true) | (Key::Down, false) => share + step,
                    (Key::Home, _) => 0.0,
                    (Key::End, _) => 1.0,
                    _ => return false,
                }));
                true
            })
            .paint(move |painter| {
                let (theme, standing) = (painter.theme, painter.standing());
                let (margin, color) = match (standing.focused, standing.hovered) {
                    (true, _) => (GRIP - 1.0, theme.accent),
                    (_, true) => (GRIP, theme.muted),
                    _ => (GRIP, theme.line),
                };
                let (x, y) = if sideways { (margin, 0.0) } else { (0.0, margin) };
                painter.rect(painter.bounds.inflate(-x, -y), color);
            });
    }
}
