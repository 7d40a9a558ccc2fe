//! A drag of one handle.

use werkbank_app::handles::FINE_DRAG;
use werkbank_gui::Modifiers;
use werkbank_mesh::glam::{Vec2, Vec3};

use super::Dial;
use super::handles::{Grip, Handles, RING, SCALING, Track};

/// A handle that is held.
pub struct Grab {
    /// Which it is.
    pub grip: Grip,
    /// As they were at the press.
    handles: Handles,
    dial: Dial,
    start: Vec2,
    /// The direction on screen in which the value grows.
    heading: Vec2,
    way: Vec2,
}

impl Grab {
    pub(super) fn new(handles: Handles, track: &Track, start: Vec2, heading: Vec2) -> Self {
        Self { grip: track.grip, handles, dial: track.dial, start, heading, way: Vec2::ZERO }
    }

    /// The name of the parameter that it changes.
    pub fn parameter(&self) -> &'static str {
        self.dial.name
    }

    /// Moves on, and gives the parameter with its new numbers. Shift is slow, and Ctrl takes steps.
    pub fn pull(&mut self, by: Vec2, keys: Modifiers) -> (&'static str, Vec<f64>) {
        self.way += by * if keys.contains(Modifiers::SHIFT) { FINE_DRAG as f32 } else { 1.0 };
        let (Handles { gizmo, sight, .. }, old) = (&self.handles, self.dial.value);
        let (depth, along) = (sight.depth(gizmo.stand()), self.way.dot(self.heading));
        let places = [self.start, self.start + self.way];
        let only = |axis: Option<usize>| axis.map_or(Vec3::ONE, |axis| Vec3::AXES[axis]);
        let power_below = |length: f32| 10_f64.powf(f64::from(length.max(1e-9)).log10().floor());
        let (change, [fine, coarse]) = match self.grip {
            Grip::Move(axis) => {
                let [from, to] = places.map(|place| match axis {
                    Some(axis) => self.nearest_on(gizmo.heading(Vec3::AXES[axis]), place),
                    None => sight.point_at(place, depth),
                });
                let stretch = gizmo.frame.matrix3.determinant().abs().cbrt();
                let step = power_below(sight.unit_at(depth) / stretch);
                (
                    gizmo.frame.inverse().transform_vector3(to - from) * only(axis),
                    [step, 100.0 * step],
                )
            }
            Grip::Pull => {
                let outward = gizmo.outward.unwrap_or_default();
                let [from, to] = places.map(|place| self.nearest_on(outward, place));
                let steps = gizmo.distance.map_or(1.0, |(_, steps)| steps);
                let step = power_below(sight.unit_at(depth) / steps);
                (Vec3::splat((to - from).dot(outward) / steps), [step, 100.0 * step])
            }
            Grip::Turn(axis) => (Vec3::AXES[axis] * (along / RING).to_degrees(), [0.1, 15.0]),
            Grip::Scale(axis) => {
                // What has no extent along an axis could never grow by a factor.
                let base = Vec3::select(
                    old.cmpeq(Vec3::ZERO),
                    only(axis) * f32::from(axis.is_some()),
                    old,
                );
                let growth = match axis {
                    Some(_) => along / SCALING,
                    None => (along / RING).exp2() - 1.0,
                };
                let step = power_below((base * only(axis)).abs().max_element() * 0.5);
                (base * only(axis) * growth, [step / 100.0, step])
            }
        };
        let step = if keys.contains(Modifiers::CTRL) { coarse } else { fine };
        let number = |axis: usize| match f64::from(old[axis] + change[axis]) {
            new if change[axis] != 0.0 && new.is_finite() => (new / step).round() * step + 0.0,
            _ => old[axis].into(),
        };
        (self.dial.name, (0..if self.dial.is_single { 1 } else { 3 }).map(number).collect())
    }

    /// How far along an axis through the gizmo the line of sight through a place comes nearest to it.
    fn nearest_on(&self, axis: Vec3, place: Vec2) -> Vec3 {
        let (sight, center) = (&self.handles.sight, self.handles.gizmo.stand());
        let (apart, ahead) =
            (sight.point_at(place, sight.depth(center)) - center, sight.ray(place).1);
        let cosine = axis.dot(ahead);
        axis * (apart.dot(axis) - cosine * apart.dot(ahead)) / (1.0 - cosine * cosine).max(1e-3)
    }
}
