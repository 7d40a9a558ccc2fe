//! Whose eye the view looks through, and where the user's moves go.

use werkbank_app::{Amendment, Editing, Viewed};
use werkbank_gui::{Gesture, Layout, Rect};
use werkbank_render::Camera;
use werkbank_scene::glam::{Vec2, Vec3};
use werkbank_space::{Ball, Motion, Orbit};

use super::Command;
use crate::cameras::{self, MainCamera};
use crate::survey::Survey;
use crate::tools::Tool;

/// That of a free eye, which is wider than a mesh needs.
const SPREAD: f32 = 0.36;
/// The spreads that a free eye takes over from a camera.
const SPREADS: [f32; 2] = [0.05, 1.5];
/// Turns of the wheel and presses of keys are one step until they rest for so many seconds.
const REST: f64 = 0.6;
/// What an empty scene is framed as.
const ROOM: Ball = Ball { center: Vec3::new(0.0, 0.5, 0.0), radius: 1.5 };

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Free,
    /// A move leaves the camera as it is, and goes on with the free eye.
    Cameras,
    Locked,
}

/// What the next layout has to carry into the document.
#[derive(Clone, Copy)]
enum Errand {
    /// With the drag that has made it.
    Move(Option<Gesture>),
    PutCamera,
    AddCamera,
}

pub(super) struct Steering {
    /// While the view looks through a camera, it stands where that does.
    pub orbit: Orbit,
    pub has_camera: bool,
    /// The drag of the right button, to which a flight belongs.
    pub flight: Option<Gesture>,
    /// Why the last thing asked for has not moved the camera.
    pub refusal: Option<&'static str>,
    mode: Mode,
    errand: Option<Errand>,
    errands: u64,
    /// The rounded position and target that the orbit has given the camera last.
    written: Option<[Vec3; 2]>,
    /// The gesture of the moves that no drag makes, and the moment of the last.
    spell: Option<(Gesture, f64)>,
}

impl Default for Steering {
    fn default() -> Self {
        let mut orbit = Orbit::default();
        orbit.camera.spread = SPREAD;
        let (flight, refusal, errand, written, spell) = Default::default();
        Self {
            orbit,
            has_camera: false,
            flight,
            refusal,
            mode: Mode::Cameras,
            errand,
            errands: 0,
            written,
            spell,
        }
    }
}

impl Steering {
    pub fn is_through_cameras(&self) -> bool {
        self.has_camera && self.mode != Mode::Free
    }

    pub fn is_locked(&self) -> bool {
        self.has_camera && self.mode == Mode::Locked
    }

    pub fn make(&mut self, motion: Motion, drag: Option<Gesture>) {
        self.orbit.make(motion);
        if !matches!(motion, Motion::Stay) {
            self.errand = Some(Errand::Move(drag.or(self.flight)));
        }
    }

    fn leave_cameras(&mut self) {
        let camera = &mut self.orbit.camera;
        (self.mode, camera.spread) = (Mode::Free, camera.spread.clamp(SPREADS[0], SPREADS[1]));
    }

    /// `balls` are around everything and around the selection.
    pub fn use_tool(&mut self, tool: Tool, balls: Option<[Option<Ball>; 2]>) {
        let [whole, selected] = balls.unwrap_or_default();
        self.refusal = None;
        self.orbit.leap();
        match (tool, selected) {
            (Tool::ThroughCameras, _) if self.is_through_cameras() => {
                // It steps back and aside, from where the camera can be seen.
                self.leave_cameras();
                let Camera { yaw, pitch, distance, .. } = self.orbit.camera;
                let aside = Camera {
                    yaw: (yaw + 12.0) % 360.0,
                    pitch: (pitch + 8.0).min(90.0),
                    ..self.orbit.camera
                };
                return self.orbit.camera = aside.at_distance(2.0 * distance);
            }
            (Tool::ThroughCameras, _) => return self.mode = Mode::Cameras,
            (Tool::Lock, _) => {
                return self.mode = if self.is_locked() { Mode::Cameras } else { Mode::Locked };
            }
            (Tool::PutCamera, _) => return self.errand = Some(Errand::PutCamera),
            (Tool::AddCamera, _) => return self.errand = Some(Errand::AddCamera),
            (Tool::FrameSelection, Some(ball)) => self.orbit.frame(ball),
            (Tool::FrameAll | Tool::FrameSelection, _) if self.is_locked() => {
                self.orbit.frame(whole.unwrap_or(ROOM))
            }
            (Tool::FrameAll | Tool::FrameSelection, _) => self.orbit.frame_all(),
            (Tool::LookAlong(axis), _) => self.orbit.look_along(axis),
            (Tool::Perspective, _) => self.orbit.camera.has_perspective ^= true,
            (Tool::Toggle(_) | Tool::Fly, _) => return,
        }
        // A look from another side is for a moment, and is not meant for the camera.
        if self.is_through_cameras() && matches!(tool, Tool::LookAlong(_) | Tool::Perspective) {
            self.leave_cameras();
        }
        (self.errand, self.spell) = (Some(Errand::Move(None)), None);
    }

    fn gesture_at(&mut self, now: f64) -> Gesture {
        // These numbers are far above any that a drag has.
        let going_on = self.spell.filter(|it| now - it.1 < REST);
        let gesture =
            going_on.map_or(Gesture(!now.to_bits().wrapping_add(self.errands)), |it| it.0);
        self.spell.insert((gesture, now)).0
    }

    /// Carries the user's moves into the document, or else those of the document into the orbit.
    pub fn settle(
        &mut self,
        layout: &mut Layout<Viewed<Command>>,
        (survey, main, editing): (&Survey, Option<&MainCamera>, Option<&Editing>),
        (size, is_moving): (Vec2, bool),
    ) {
        self.has_camera = main.is_some();
        let amendment = self.errand.take().and_then(|errand| {
            let put = |steering: &mut Self, main: &MainCamera, gesture| {
                steering.refusal = main.hindrance();
                let put = main
                    .put(&steering.orbit.camera, gesture)
                    .filter(|_| steering.refusal.is_none());
                steering.written = put.as_ref().map(|it| it.1);
                match put {
                    Some(_) if steering.mode == Mode::Free => steering.mode = Mode::Cameras,
                    Some(_) => {}
                    None => steering.leave_cameras(),
                }
                put.map(|it| it.0)
            };
            match (errand, main) {
                (Errand::Move(drag), Some(main)) if self.mode == Mode::Locked => {
                    let gesture = drag.unwrap_or_else(|| self.gesture_at(layout.now()));
                    put(self, main, Some(gesture))
                }
                (Errand::Move(_), _) => {
                    main.into_iter().for_each(|_| self.leave_cameras());
                    None
                }
                (Errand::PutCamera, Some(main)) => put(self, main, None),
                (Errand::PutCamera | Errand::AddCamera, _) => {
                    self.mode = if self.mode == Mode::Free { Mode::Cameras } else { self.mode };
                    Some(cameras::add(editing?, &self.orbit.camera, survey.scene.size, size))
                }
            }
        });
        match (amendment, main.filter(|_| self.mode != Mode::Free)) {
            (Some(amendment), _) => self.send(layout, amendment),
            (None, Some(main)) => {
                // What has been written is rounded, and slow moves would be lost in that.
                let (camera, is_own) =
                    (main.as_orbit(), self.written.is_some() && self.written == main.points());
                let Camera { spread, has_perspective, .. } = camera;
                self.orbit.camera = if is_own {
                    Camera { spread, has_perspective, ..self.orbit.camera }
                } else {
                    camera
                };
                self.written.take_if(|_| !is_own);
                self.orbit.make(Motion::Stay);
            }
            (None, None) => {
                self.written = None;
                self.orbit.follow(
                    Some(survey.whole.filter(|it| it.radius > 0.0).unwrap_or(ROOM)),
                    is_moving,
                );
            }
        }
    }

    fn send(&mut self, layout: &mut Layout<Viewed<Command>>, amendment: Amendment) {
        self.errands += 1;
        let item = layout.add(("errand", self.errands), Rect::ZERO);
        item.on_appear(move |reply| reply.send(Viewed::Amended(amendment.clone())));
    }
}
