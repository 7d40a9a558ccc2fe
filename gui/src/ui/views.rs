//! Scrolling and zooming: from wheel, fingers and keys to the cameras of spaces.

use super::Ui;
use crate::camera::Camera;
use crate::space::{Behaviour, Kind, Resolved, SpaceIndex, Stage};
use crate::transition::Seconds;
use crate::{App, Id, Modifiers, Point, Vec2, ViewChange};

/// One notch of the wheel zooms by this factor, so that four double the size.
pub(crate) const ZOOM_PER_NOTCH: f64 = 1.189_207_115_002_721;
const SCROLL_PER_NOTCH: f64 = 64.0;

impl<A: App> Ui<A> {
    pub(super) fn resolve_spaces(&mut self) {
        let resolved = &mut self.list.resolved;
        resolved.clear();
        resolved.push(Resolved::window(self.size, self.scale));
        for space in self.list.spaces.iter().skip(1) {
            let (placement, snap) = match space.behaviour {
                Behaviour::Placed(placement) => (placement, f64::from(placement.zoom == 1.0)),
                Behaviour::Movable(_) => {
                    let camera = &self.cameras[&space.id];
                    (camera.placement(self.now), camera.snap(self.now))
                }
            };
            resolved.push(resolved[space.parent.0].child(space, placement, snap));
        }
    }

    /// Gives every movable space a camera that suits its new content.
    pub(super) fn restage_cameras(&mut self) {
        let mut absent = std::mem::take(&mut self.cameras);
        for space in &self.list.spaces {
            let Some(stage) = space.stage() else { continue };
            let mut camera = absent.remove(&space.id).unwrap_or_else(|| Camera::new(&stage));
            camera.restage(&stage, self.now);
            if self.resized {
                camera.skip_glide();
            }
            self.cameras.insert(space.id, camera);
        }
        self.cameras.extend(absent.into_iter().filter(|(_, camera)| !camera.is_at_home()));
        self.resized = false;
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
        while let Some(shown) = self.steer(space, |it, stage, now| it.reveal(bounds, stage, now)) {
            let inner = &self.list.spaces[space.0];
            bounds = (shown + inner.viewport.origin().to_vec2()).intersect(inner.viewport);
            space = inner.parent;
        }
    }

    /// The innermost movable space under the pointer.
    pub(super) fn space_under_pointer(&self) -> Option<SpaceIndex> {
        let hits = self.list.under(self.pointer.position?);
        hits.into_iter().find_map(|depth| self.list.body(depth).steers)
    }

    pub(super) fn kind_of(&self, space: SpaceIndex) -> Option<Kind> {
        Some(self.list.spaces[space.0].stage()?.movement.kind)
    }

    /// Pans by a distance in device pixels, without gliding.
    pub(super) fn push_space(&mut self, id: Id, distance: Vec2) {
        if let Some(space) = self.list.spaces.iter().find(|space| space.id == id) {
            let scale = self.list.resolved[space.parent.0].transform.scale;
            self.change_view(id, ViewChange::Pan(distance / scale));
        }
    }

    pub(super) fn turn_wheel(&mut self, notches: Vec2) {
        let Some(space) = self.space_under_pointer().filter(|_| notches.is_finite()) else {
            return;
        };
        let sideways = self.modifiers.contains(Modifiers::SHIFT);
        let wheel_zooms = self.kind_of(space) == Some(Kind::Picture) && notches.x == 0.0;
        if self.modifiers.contains(Modifiers::CTRL) || (wheel_zooms && !sideways) {
            self.zoom(space, ZOOM_PER_NOTCH.powf(notches.y), self.pointer.position);
        } else {
            let notches = if sideways { Vec2::new(notches.x + notches.y, 0.0) } else { notches };
            self.steer(space, |it, stage, now| it.pan(notches * SCROLL_PER_NOTCH, stage, now));
        }
    }

    pub(super) fn swipe(&mut self, distance: Vec2) {
        if self.modifiers.contains(Modifiers::CTRL) {
            self.pinch(ZOOM_PER_NOTCH.powf(distance.y / self.scale / SCROLL_PER_NOTCH * 2.0));
        } else if let Some(space) = self.space_under_pointer().filter(|_| distance.is_finite()) {
            self.push_space(self.list.spaces[space.0].id, distance);
        }
    }

    pub(super) fn pinch(&mut self, factor: f64) {
        if let Some(space) = self.space_under_pointer().filter(|_| factor > 0.0) {
            self.zoom(space, factor, self.pointer.position);
            self.steer(space, |camera, _, _| camera.skip_glide());
        }
    }

    /// Zooms the space under the pointer, or else the first one. `None` returns it home.
    pub(super) fn zoom_by_key(&mut self, factor: Option<f64>) {
        let pointed = self.space_under_pointer();
        let first = || self.list.reachable().find_map(|depth| self.list.body(depth).steers);
        let Some(space) = pointed.or_else(first) else { return };
        match factor {
            Some(factor) => self.zoom(space, factor, pointed.and(self.pointer.position)),
            None => self.change_view(self.list.spaces[space.0].id, ViewChange::Home),
        }
    }

    /// Zooms about a device position, or about the middle of the viewport.
    fn zoom(&mut self, index: SpaceIndex, factor: f64, about: Option<Point>) {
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
