//! Where a dragged tab can be dropped, with a preview of what that gives.

use std::hash::Hash;

use super::floating::confined;
use super::pane::Pane;
use super::{DockCommand, Place, Side};
use crate::widgets::{RADIUS, TAB_STRIP};
use crate::{Cut, Id, Item, Layout, Painter, Point, Rect, Role, Size, Vec2};

/// The share of a group's width or height, at each edge, where a drop splits it.
const EDGE: f64 = 0.25;
/// Where the pointer is on a panel that it has just set afloat.
const HELD_AT: Vec2 = Vec2::new(40.0, TAB_STRIP / 2.0);
const LARGEST_FLOAT: Size = Size::new(480.0, 360.0);

/// What a dragged tab carries.
#[derive(Clone)]
pub(super) struct Dragged<P> {
    /// Tabs do not move between docks.
    pub dock: Id,
    pub panel: P,
    /// The size of its group.
    pub size: Size,
}

type Target<P> = Item<DockCommand<P>>;

fn paint_preview(painter: &mut Painter, bounds: Rect) {
    let accent = painter.theme.accent;
    painter.bordered(bounds.shrink(2.0, 2.0), RADIUS + 2.0, accent.with_alpha(0.16), 1.5, accent);
}

/// The part of `bounds` along one side.
fn along(mut bounds: Rect, side: Side, share: f64) -> Rect {
    let Size { width, height } = (bounds.size() * share).floor();
    match side {
        Side::Left => bounds.cut_left(width),
        Side::Right => bounds.cut_right(width),
        Side::Top => bounds.cut_top(height),
        Side::Bottom => bounds.cut_bottom(height),
    }
}

impl<P: Clone + Eq + Hash + 'static> Dragged<P> {
    fn put(&self, place: Place<P>) -> Option<DockCommand<P>> {
        Some(DockCommand::Put(self.panel.clone(), place))
    }

    /// Makes `target` put the panel in `place`, which will be `result` from its corner.
    fn lead_to(&self, target: &mut Target<P>, place: Place<P>, result: Rect) {
        (target.overflow(result.width() + result.height()))
            .on_drop(move |dragged: &Self, _| dragged.put(place.clone()))
            .paint(move |painter| {
                if painter.standing().drop_at.is_some() {
                    paint_preview(painter, result);
                }
            });
    }

    /// Makes `target` set the panel afloat in a dock of size `room`, which is at `dock` from the
    /// target's corner and in its units. `takes` says where.
    fn set_afloat(
        &self,
        target: &mut Target<P>,
        (dock, room): (Rect, Size),
        takes: impl Fn(Point) -> bool + 'static,
    ) {
        let (size, zoom) =
            (self.size.min(LARGEST_FLOAT).min(room * 0.6), dock.width() / room.width);
        let frame = move |at: Point| {
            let corner = (at - dock.origin()) / zoom - HELD_AT;
            confined(Rect::from_origin_size(corner.to_point(), size), room)
        };
        (target.overflow(room.max_side()))
            .on_drop(move |dragged: &Self, at| {
                dragged.put(Place::Floating(frame(at))).filter(|_| takes(at))
            })
            .paint(move |painter| {
                if let Some(at) = painter.standing().drop_at {
                    let frame = frame(at).scale_from_origin(zoom) + dock.origin().to_vec2();
                    paint_preview(painter, frame);
                }
            });
    }

    /// All of the window around the dock.
    pub fn show_outside(&self, layout: &mut Layout<DockCommand<P>>, dock: Rect) {
        let seen = layout.in_window(dock);
        layout.popup("outside", |layout| {
            let window = layout.window();
            let target = layout.add("target", window);
            self.set_afloat(target, (seen, dock.size()), move |at| !seen.contains(at));
        });
    }

    /// A dock that has no docked group.
    pub fn show_vacancy(&self, layout: &mut Layout<DockCommand<P>>, dock: Rect) {
        let target = layout.add("vacancy", dock).label(Role::Group, "Into the dock");
        self.lead_to(target, Place::Edge(Side::Left), dock.size().to_rect());
    }

    /// The strip, middle and edges of one group. `tabs` are its tabs that are shown.
    pub fn show_targets(
        &self,
        layout: &mut Layout<DockCommand<P>>,
        pane: &Pane<P>,
        tabs: Vec<(usize, Rect)>,
    ) {
        let (member, title, mut body) = (pane.panel(), pane.title(), pane.bounds);
        let strip = body.cut_top(TAB_STRIP);
        Self::take_between(layout.add(("strip target", member), strip), member, strip, tabs);
        let is_own = pane.group.panels.contains(&self.panel);
        let middle = layout.add(("middle", member), body);
        middle.label(Role::Group, format!("Middle of {title}"));
        if is_own {
            let dock = pane.dock - body.origin().to_vec2();
            self.set_afloat(middle, (dock, dock.size()), |_| true);
        } else {
            let place = Place::Among(member.clone(), usize::MAX);
            self.lead_to(middle, place, pane.bounds - body.origin().to_vec2());
        }
        if pane.frame.is_some() || (is_own && pane.group.panels.len() == 1) {
            return;
        }
        for side in [Side::Top, Side::Bottom, Side::Left, Side::Right] {
            let zone = along(body, side, EDGE);
            let target = layout.add(("edge", member, side), zone);
            target.label(Role::Group, format!("{side:?} of {title}"));
            let result = along(pane.bounds, side, 0.5) - zone.origin().to_vec2();
            self.lead_to(target, Place::Beside(member.clone(), side), result);
        }
    }

    fn take_between(target: &mut Target<P>, member: &P, strip: Rect, tabs: Vec<(usize, Rect)>) {
        // The position that a drop at `x` gives, and where its mark stands.
        let gap = move |x: f64| {
            let next = tabs.iter().find(|(_, tab)| strip.x0 + x <= tab.center().x);
            let end = tabs.last().map_or((0, strip.x0), |(last, tab)| (last + 1, tab.x1));
            let (position, edge) = next.map_or(end, |(next, tab)| (*next, tab.x0));
            (position, (edge - strip.x0).max(3.0))
        };
        let (member, mark) = (member.clone(), gap.clone());
        (target.on_drop(move |it: &Self, at| it.put(Place::Among(member.clone(), gap(at.x).0))))
            .paint(move |painter| {
                if let Some((_, x)) = painter.standing().drop_at.map(|at| mark(at.x)) {
                    let bar = Rect { x0: x - 1.0, x1: x + 1.0, ..painter.bounds.shrink(0.0, 5.0) };
                    painter.rounded(bar, 1.0, painter.theme.accent);
                }
            });
    }
}
