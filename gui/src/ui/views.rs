//! Scrolling and zooming: from wheel, fingers and keys to the cameras of spaces.

use super::Ui;
use crate::camera::Camera;
use crate::list::Depth;
use crate::space::{Behaviour, Kind, Resolved, SpaceIndex, Stage};
use crate::transition::Seconds;
use crate::{App, Id, Modifiers, Point, Steering, Vec2, ViewChange};

/// One notch of the wheel zooms by this factor, so that four double the size.
pub(crate) const ZOOM_PER_NOTCH: f64 = 1.189_207_115_002_721;
/// So many spaces that are not laid out keep their views, those moved last.
const REMEMBERED_VIEWS: usize = 1000;
const SCROLL_PER_NOTCH: f64 = 64.0;

impl<A: App> Ui<A> {
    pub(super) fn resolve_spaces(&mut self) {
        let resolved = &mut self.list.resolved;
        resolved.clear();
        let screen = Resolved::screen(self.size, self.scale);
        for space in &self.list.spaces {
            let parent = resolved.get(space.parent.0).unwrap_or(&screen);
            resolved.push(match space.behaviour {
                Behaviour::Placed(placement) => {
                    parent.child(space, placement, placement.snapped.into())
                }
                Behaviour::Detail { hidden, shown } => parent.detail(hidden, shown, self.scale),
                Behaviour::Pinned => {
                    let sheet = &self.list.spaces[space.parent.0];
                    let top = (resolved[sheet.parent.0].transform * sheet.viewport.origin()).y;
                    let mut pinned = *parent;
                    pinned.transform.translation.y = top + (top.round() - top) * parent.snap;
                    pinned
                }
                Behaviour::Movable(_) => {
                    let camera = &self.cameras[&space.id];
                    parent.child(space, camera.placement(self.now), camera.snap(self.now))
                }
            });
        }
    }

    /// Gives every movable space a camera that suits its new content.
    pub(super) fn restage_cameras(&mut self) {
        let mut absent = std::mem::take(&mut self.cameras);
        for space in &self.list.spaces {
            let Some(stage) = space.stage() else { continue };
            let mut camera = absent.remove(&space.id).unwrap_or_else(|| Camera::new(&stage));
            camera.restage(&stage, self.now);
            self.cameras.insert(space.id, camera);
        }
        let mut moved: Vec<_> =
            absent.into_iter().filter(|(_, camera)| !camera.is_at_home()).collect();
        moved.sort_unstable_by(|(_, a), (_, b)| b.last_moved().total_cmp(&a.last_moved()));
        self.cameras.extend(moved.into_iter().take(REMEMBERED_VIEWS));
    }

    fn steer<R>(
        &mut self,
        space: SpaceIndex,
        steer: impl FnOnce(&mut Camera, &Stage, Seconds) -> R,
    ) -> Option<R> {
        let space = &self.list.spaces[space.0];
        (self.needs_frame, self.needs_sighting) = (true, true);
        Some(steer(self.cameras.get_mut(&space.id)?, &space.stage()?, self.now))
    }

    pub(super) fn change_view(&mut self, id: Id, change: ViewChange) {
        if let Some(space) = self.list.spaces.iter().position(|space| space.id == id) {
            self.steer(SpaceIndex(space), |camera, stage, now| camera.change(change, stage, now));
        }
    }

    /// Scrolls a rectangle into view, through all the spaces that it is nested in.
    pub fn reveal(&mut self, id: Id) {
        let Some(depth) = self.list.depth_of(id) else { return };
        let (mut bounds, mut space) = (self.list.body(depth).bounds, self.list.body(depth).space);
        loop {
            let shown = self.steer(space, |camera, stage, now| camera.reveal(bounds, stage, now));
            let inner = &self.list.spaces[space.0];
            let shown = match inner.behaviour {
                _ if space == SpaceIndex::WINDOW => return,
                Behaviour::Placed(placement) => {
                    Some(bounds.scale_from_origin(placement.zoom) + placement.offset)
                }
                _ => shown,
            };
            if let Some(shown) = shown {
                bounds = (shown + inner.viewport.origin().to_vec2()).intersect(inner.viewport);
            }
            space = inner.parent;
        }
    }

    /// The movable spaces under a position, from the innermost to the whole window.
    fn spaces_under(&self, position: Option<Point>) -> Vec<SpaceIndex> {
        let hits = position.into_iter().flat_map(|position| self.list.under(position));
        hits.filter_map(|depth| self.list.body(depth).steers).chain([SpaceIndex::WINDOW]).collect()
    }

    /// The spaces that wheel and fingers may move. With Alt that is the whole window.
    fn steered_spaces(&self) -> Vec<SpaceIndex> {
        self.spaces_under(
            self.pointer.position.filter(|_| !self.modifiers.contains(Modifiers::ALT)),
        )
    }

    /// The rectangle with a camera of its own that is under the pointer, unless a space covers it.
    pub(super) fn steered_item(&self) -> Option<Depth> {
        let at = self.pointer.position.filter(|_| !self.modifiers.contains(Modifiers::ALT))?;
        let hears = |depth: &Depth| self.list.items[*depth].steer.is_some();
        let mut hits = self.list.under(at).into_iter();
        hits.find(|it| hears(it) || self.list.body(*it).steers.is_some()).filter(hears)
    }

    /// Says whether there is such a rectangle.
    fn steer_item(&mut self, steering: Steering) -> bool {
        let Some(depth) = self.steered_item() else { return false };
        let is_sound = match steering {
            Steering::Zoom(factor) => factor.is_normal() && factor > 0.0,
            Steering::Push(distance, _) => distance.is_finite(),
        };
        if is_sound {
            self.call(depth, |item, reply| item.steer.as_ref().map(|hear| hear(steering, reply)));
        }
        true
    }

    pub(super) fn space_under_pointer(&self) -> SpaceIndex {
        self.steered_spaces()[0]
    }

    /// The spaces that keys move: those with the focus, or under the pointer, or the first one.
    fn keyed_spaces(&self) -> Vec<SpaceIndex> {
        let middle = |depth| {
            self.list.device_bounds(depth).intersect(self.list.space_of(depth).clip).center()
        };
        let focus = self.key_focus.and_then(|id| self.list.depth_of(id));
        let first = self.list.reachable().find(|&depth| self.list.body(depth).steers.is_some());
        let places = [focus.map(middle), self.pointer.position, first.map(middle)];
        let mut choices = places.into_iter().map(|place| self.spaces_under(place));
        choices.find(|spaces| spaces.len() > 1).unwrap_or(vec![SpaceIndex::WINDOW])
    }

    pub(super) fn kind_of(&self, space: SpaceIndex) -> Option<Kind> {
        Some(self.list.spaces[space.0].stage()?.movement.kind)
    }

    /// Pans by a distance in device pixels, without gliding. Says whether it moved.
    pub(super) fn push_space(&mut self, id: Id, distance: Vec2) -> bool {
        let Some(space) = self.list.spaces.iter().position(|space| space.id == id) else {
            return false;
        };
        let Resolved { transform, sight, .. } = self.list.resolved[space];
        self.steer(SpaceIndex(space), |camera, stage, now| {
            let moved = camera.pan(distance * sight.zoom / transform.scale, stage, now);
            camera.skip_glide();
            moved
        }) == Some(true)
    }

    /// Pans the first of `spaces` that is not at its end.
    fn scroll(&mut self, spaces: Vec<SpaceIndex>, distance: impl Fn(&Stage) -> Vec2) {
        spaces.into_iter().any(|space| {
            self.steer(space, |camera, stage, now| camera.pan(distance(stage), stage, now))
                == Some(true)
        });
    }

    pub(super) fn turn_wheel(&mut self, notches: Vec2) {
        let sideways = self.modifiers.contains(Modifiers::SHIFT);
        if self.steer_item(match notches.x == 0.0 && !sideways {
            true => Steering::Zoom(ZOOM_PER_NOTCH.powf(notches.y)),
            false => Steering::Push(notches * SCROLL_PER_NOTCH, self.modifiers),
        }) {
            return;
        }
        let spaces = self.steered_spaces();
        let wheel_zooms = self.kind_of(spaces[0]) == Some(Kind::Picture) && notches.x == 0.0;
        if self.modifiers.contains(Modifiers::CTRL) || (wheel_zooms && !sideways) {
            self.zoom(spaces[0], ZOOM_PER_NOTCH.powf(notches.y), self.pointer.position);
        } else if notches.is_finite() {
            let notches = if sideways { Vec2::new(notches.x + notches.y, 0.0) } else { notches };
            self.scroll(spaces, |_| notches * SCROLL_PER_NOTCH);
        }
    }

    pub(super) fn swipe(&mut self, distance: Vec2) {
        if self.modifiers.contains(Modifiers::CTRL) {
            self.pinch(ZOOM_PER_NOTCH.powf(distance.y / self.scale / SCROLL_PER_NOTCH * 2.0));
        } else if !self.steer_item(Steering::Push(distance / self.scale, self.modifiers))
            && distance.is_finite()
        {
            self.steered_spaces()
                .into_iter()
                .any(|it| self.push_space(self.list.spaces[it.0].id, distance));
        }
    }

    pub(super) fn pinch(&mut self, factor: f64) {
        if self.steer_item(Steering::Zoom(factor)) {
            return;
        }
        let space = self.space_under_pointer();
        self.zoom(space, factor, self.pointer.position);
        self.steer(space, |camera, _, _| camera.skip_glide());
    }

    /// Scrolls by most of a viewport; sideways with Shift.
    pub(super) fn turn_page(&mut self, direction: f64, modifiers: Modifiers) {
        self.scroll(self.keyed_spaces(), |stage| {
            let page = stage.size.to_vec2() * 0.9 * direction;
            if modifiers.contains(Modifiers::SHIFT) {
                Vec2::new(page.x, 0.0)
            } else {
                Vec2::new(0.0, page.y)
            }
        });
    }

    /// Zooms a space or the `whole` window. `None` returns it home, the window first.
    pub(super) fn zoom_by_key(&mut self, factor: Option<f64>, whole: bool) {
        let is_magnified = self.list.resolved[SpaceIndex::WINDOW.0].sight.zoom > 1.0;
        let space = if whole || (factor.is_none() && is_magnified) {
            SpaceIndex::WINDOW
        } else {
            self.keyed_spaces()[0]
        };
        let pointer =
            self.pointer.position.filter(|&at| self.list.resolved[space.0].clip.contains(at));
        match factor {
            Some(factor) => self.zoom(space, factor, pointer),
            None => self.change_view(self.list.spaces[space.0].id, ViewChange::Home),
        }
    }

    /// Zooms about a device position, or about the middle of the viewport.
    fn zoom(&mut self, index: SpaceIndex, factor: f64, about: Option<Point>) {
        if factor.is_nan() || factor <= 0.0 {
            return;
        }
        // Going through the content holds still what is drawn there, snapped as it is.
        let Resolved { transform, sight, .. } = self.list.resolved[index.0];
        let held = about.map_or(sight.visible.center(), |position| transform.inverse() * position);
        let anchor = ((held - sight.visible.origin()) * sight.zoom).to_point();
        let at_limit = self.steer(index, |camera, stage, now| {
            let at_limit = factor > 1.0 && camera.target_zoom() >= stage.movement.max_zoom;
            camera.zoom_to(camera.target_zoom() * factor, anchor, stage, now);
            at_limit
        });
        let hits = about.filter(|_| at_limit == Some(true)).map(|about| self.list.under(about));
        let mut hits = hits.into_iter().flatten();
        if let Some(command) = hits.find_map(|depth| self.list.items[depth].zoom_through.take()) {
            self.steer(index, |camera, stage, now| camera.zoom_to(1.0, anchor, stage, now));
            self.app_mut().update(command);
        }
    }
}
