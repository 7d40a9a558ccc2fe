//! How the user moves the camera.

use werkbank_gui::Layout;
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Viewpoint, box_around};
use werkbank_render::Camera;

use crate::Motion;

const DEGREES_PER_UNIT: f32 = 0.4;
/// Turning the head sweeps the whole picture along, so it is slower.
const DEGREES_PER_UNIT_OF_A_LOOK: f32 = 0.2;
/// How much room a framed ball gets around it.
const ROOM: f32 = 1.18;
/// The yaw and pitch from the positive and from the negative end of each axis.
const ALONG: [[(f32, f32); 2]; 3] =
    [[(90.0, 0.0), (270.0, 0.0)], [(0.0, 90.0), (0.0, -90.0)], [(0.0, 0.0), (180.0, 0.0)]];

/// A ball about the middle of the box around some points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// Its middle.
    pub center: Vec3,
    /// It may be 0.
    pub radius: f32,
}

impl Ball {
    /// There is none around no points.
    pub fn around(points: impl Iterator<Item = Vec3> + Clone) -> Option<Self> {
        let [low, high] = box_around(points.clone());
        let center = low.is_finite().then(|| low.midpoint(high))?;
        let radius = points.map(|it| it.distance_squared(center)).fold(0.0, f32::max).sqrt();
        Some(Self { center, radius })
    }
}

/// A camera that follows what it shows, until the user places it.
#[derive(Default)]
pub struct Orbit {
    /// Where it is, or where it glides to.
    pub camera: Camera,
    /// Whether the user has ever moved it by hand.
    pub was_moved: bool,
    /// Whether the user has chosen what is in sight. Until then that follows the mesh.
    is_placed: bool,
    /// What it has followed last.
    followed: Option<Ball>,
    /// The side that a mesh has last asked to be shown from.
    suggested: Option<Viewpoint>,
    /// Whether perspective comes back with the next turn.
    is_aligned: bool,
    /// Where it was shown last, and where its last leap began.
    shown: [Option<Camera>; 2],
    leaps: u32,
}

/// The axis that a camera without perspective looks along, if it does.
pub fn axis_of(camera: &Camera) -> Option<usize> {
    let angles = (camera.yaw, camera.pitch);
    ALONG.iter().position(|ends| ends.contains(&angles)).filter(|_| !camera.has_perspective)
}

impl Orbit {
    /// Frames the mesh if it has left the view or become small in it. That waits for the end of
    /// a drag, whose effect it would hide.
    pub fn follow(&mut self, whole: Option<Ball>, is_moving: bool) {
        let Some(whole) = whole.filter(|_| !self.is_placed) else { return };
        let is_lost = |old: Ball| {
            let reach = old.center.distance(whole.center) + whole.radius;
            !is_moving && (reach > old.radius * ROOM || whole.radius < old.radius * 0.6)
        };
        if self.followed.is_none_or(is_lost) {
            self.frame(whole);
            (self.is_placed, self.followed) = (false, Some(whole));
        }
    }

    /// Turns to the side that a mesh asks for, when that is new. A camera that the user has moved
    /// stays, unless they are `choosing` that side.
    pub fn suggest(&mut self, viewpoint: Option<Viewpoint>, is_choosing: bool) {
        let Some(viewpoint) = viewpoint.filter(|&it| Some(it) != self.suggested) else { return };
        self.suggested = Some(viewpoint);
        if is_choosing || !(self.was_moved || self.is_aligned) {
            self.camera = self.camera.turned_to(viewpoint);
        }
    }

    /// Has the way to wherever the camera is put next shown as a [glide](Self::glided).
    pub fn leap(&mut self) {
        (self.shown[1], self.leaps) = (self.shown[0], self.leaps + 1);
    }

    /// The camera to show in this layout.
    pub fn glided<C: 'static>(&mut self, layout: &mut Layout<C>) -> Camera {
        let (leaps, to) = (f64::from(self.leaps), self.camera);
        let left = (leaps - layout.transition("leaps", leaps)).min(1.0) as f32;
        let camera = self.shown[1].filter(|_| left > 0.0).map_or(to, |from| Camera {
            target: to.target.lerp(from.target, left),
            yaw: (to.yaw + ((from.yaw - to.yaw + 540.0) % 360.0 - 180.0) * left).rem_euclid(360.0),
            pitch: to.pitch + (from.pitch - to.pitch) * left,
            distance: to.distance * (from.distance / to.distance).powf(left),
            spread: to.spread + (from.spread - to.spread) * left,
            ..to
        });
        *self.shown[0].insert(camera)
    }

    /// Has it follow the whole again.
    pub fn frame_all(&mut self) {
        (self.is_placed, self.followed) = (false, None);
    }

    /// A single point is put into the middle.
    pub fn frame(&mut self, Ball { center, radius }: Ball) {
        let fitted = self.camera.around(center, radius * ROOM);
        self.camera = if radius > 0.0 { fitted } else { fitted.at_distance(self.camera.distance) };
        self.is_placed = true;
    }

    /// From the positive end of an axis, or from there to the other.
    pub fn look_along(&mut self, axis: usize) {
        let camera = &mut self.camera;
        let is_there = (camera.yaw, camera.pitch) == ALONG[axis][0];
        (camera.yaw, camera.pitch) = ALONG[axis][usize::from(is_there)];
        self.is_aligned |= std::mem::take(&mut camera.has_perspective);
    }

    /// Moves it as the user asks.
    pub fn make(&mut self, motion: Motion) {
        let camera = &mut self.camera;
        self.was_moved |= !matches!(motion, Motion::Stay);
        self.is_placed |= !matches!(motion, Motion::Turn(_));
        match motion {
            Motion::Turn(by) => {
                camera.yaw = (camera.yaw - by.x * DEGREES_PER_UNIT).rem_euclid(360.0);
                camera.pitch = (camera.pitch + by.y * DEGREES_PER_UNIT).clamp(-90.0, 90.0);
                camera.has_perspective |= std::mem::take(&mut self.is_aligned);
            }
            Motion::Look(by) => {
                let before = camera.axes().z_axis;
                self.make(Motion::Turn(by * DEGREES_PER_UNIT_OF_A_LOOK / DEGREES_PER_UNIT));
                self.camera.target += (before - self.camera.axes().z_axis) * self.camera.distance;
            }
            Motion::Fly(by) => {
                camera.target += camera.axes() * by.with_y(0.0) + Vec3::Y * by.y;
                camera.has_perspective |= std::mem::take(&mut self.is_aligned);
            }
            Motion::Pan { by, size } => {
                camera.target = camera.point_at(size / 2.0 - by, camera.distance, size);
            }
            Motion::Zoom { factor, about, size } => {
                let held = camera.point_at(about, camera.distance, size);
                let nearer = camera.at_distance(camera.distance / factor);
                let target = held.lerp(camera.target, nearer.distance / camera.distance);
                *camera = Camera { target, ..nearer };
            }
            Motion::Stay => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use werkbank_mesh::glam::Vec2;

    use super::*;

    #[test]
    fn a_point_at_the_target_follows_a_pan_and_stays_under_a_zoom() {
        let (mut orbit, size) = (Orbit::default(), Vec2::new(800.0, 500.0));
        let place = |orbit: &Orbit| orbit.camera.projector(size)(Vec3::ZERO).unwrap();
        orbit.make(Motion::Pan { by: Vec2::new(120.0, -40.0), size });
        let about = Vec2::new(520.0, 210.0);
        assert!(place(&orbit).distance(about) < 0.01);
        orbit.make(Motion::Zoom { factor: 3.0, about, size });
        assert!(place(&orbit).distance(about) < 0.01);
    }

    #[test]
    fn a_look_keeps_the_eye_and_the_eye_of_a_scene_sees_what_the_camera_does() {
        let (mut orbit, size) = (Orbit::default(), Vec2::new(300.0, 500.0));
        let before = orbit.camera.eye(size).position();
        orbit.make(Motion::Look(Vec2::new(40.0, -25.0)));
        assert!(orbit.camera.eye(size).position().distance(before) < 1e-5);
        for has_perspective in [true, false] {
            let (camera, point) =
                (Camera { has_perspective, ..orbit.camera }, Vec3::new(0.3, -0.2, 0.6));
            let device = camera.eye(size).to_device(size.x / size.y).project_point3(point);
            let place = Vec2::new(1.0 + device.x, 1.0 - device.y) / 2.0 * size;
            assert!(place.distance(camera.projector(size)(point).unwrap()) < 0.05);
        }
    }

    #[test]
    fn it_takes_the_side_of_a_mesh_until_the_user_turns_it() {
        let mut orbit = Orbit::default();
        let yaw_after = |orbit: &mut Orbit, yaw: Option<f32>, is_choosing| {
            orbit.suggest(yaw.map(|yaw| Viewpoint { yaw, pitch: 0.0 }), is_choosing);
            orbit.camera.yaw
        };
        assert_eq!([Some(-90.0), None].map(|it| yaw_after(&mut orbit, it, false)), [270.0; 2]);
        orbit.make(Motion::Turn(Vec2::new(25.0, 0.0)));
        assert_eq!(yaw_after(&mut orbit, Some(-90.0), true), 260.0);
        assert_eq!(yaw_after(&mut orbit, Some(10.0), false), 260.0);
        assert_eq!(yaw_after(&mut orbit, Some(20.0), true), 20.0);
    }

    #[test]
    fn it_follows_a_mesh_until_the_user_places_it() {
        let ball = |radius| Some(Ball { center: Vec3::ZERO, radius });
        let mut orbit = Orbit::default();
        let mut distance_after = |radius, is_moving, motion: Option<Motion>| {
            motion.into_iter().for_each(|motion| orbit.make(motion));
            orbit.follow(ball(radius), is_moving);
            orbit.camera.distance
        };
        let first = distance_after(1.0, false, None);
        assert_eq!([distance_after(1.1, false, None), distance_after(4.0, true, None)], [first; 2]);
        assert_eq!(distance_after(4.0, false, Some(Motion::Turn(Vec2::ONE))), 4.0 * first);
        assert_eq!(distance_after(1.0, false, Some(Motion::Stay)), 4.0 * first);
    }
}
