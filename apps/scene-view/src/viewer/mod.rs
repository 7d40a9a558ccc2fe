//! The state of a scene's view, and its layout.

mod steering;

use std::sync::Arc;

use werkbank_app::{Subject, Viewed, Workspace, chrome};
use werkbank_gui::{Cut, Gesture, Layout, Rect};
use werkbank_scene::glam::Vec2;
use werkbank_space::notes::{self, grouped};
use werkbank_space::{Frames, Haste, MARGIN, Motion, compass, size_of};

use self::steering::Steering;
use crate::cameras::MainCamera;
use crate::flight::Flight;
use crate::gizmos::Gizmos;
use crate::icons;
use crate::picking::{Click, Picker};
use crate::picture::{Drawn, Framing, Looker, Motif, fitted};
use crate::pointer::Surface;
use crate::survey::{Survey, Surveyor, ball_around};
use crate::tools::{Overlay, Tool};

const FIRST_STEPS: &str = "Click to select. Drag to orbit, with Shift to pan.";

#[derive(Clone)]
pub(crate) enum Command {
    Tool(Tool),
    /// With the drag that it is a part of.
    Move(Motion, Option<Gesture>),
    /// The right button has gone down, or up.
    HoldToFly(Option<Gesture>),
    SpeedUp(f32),
    Click(Click),
    /// The oldest click has been seen to, and has hit this visit.
    Picked(Option<usize>),
    /// Keeps a key from the editor, or only has a layout follow.
    Nothing,
}

#[derive(Default)]
pub(crate) struct Viewer {
    pub flight: Flight,
    steering: Steering,
    surveyor: Surveyor,
    picker: Picker,
    frames: Frames<Motif, Drawn>,
    /// The last picture that was sound.
    drawn: Option<Arc<Drawn>>,
    /// By [`Overlay`], those that the user has switched.
    chosen: [Option<bool>; 5],
    hides_costs: bool,
}

impl Viewer {
    pub fn layout(
        &mut self,
        layout: &mut Layout<Viewed<Command>>,
        (pane, title_bar): (Rect, Rect),
        (subject, is_playing): (Subject, bool),
        workspace: &mut Workspace,
    ) {
        let (size, keys) = (size_of(pane), workspace.keys);
        let (time, editing) =
            (workspace.pictures.time(subject.target.document), subject.editing.as_ref());
        self.hides_costs = workspace.pictures.hides_costs;
        self.surveyor.ask(
            layout.add("survey", pane).watch().id(),
            (&subject, self.picker.clicked),
            workspace,
        );
        if let Some(way) = layout.nest(Viewed::Own, |layout| self.flight.step(layout, keys)) {
            let speed = self.flight.speed(self.steering.orbit.camera.distance);
            self.steering.make(Motion::Fly(way * speed), None);
        }
        let is_moving = layout.is_dragging() || is_playing || self.flight.is_moving();
        let survey = self.surveyor.survey.clone().filter(|_| size.min_element() >= 1.0);
        let main = survey
            .as_ref()
            .and_then(|it| MainCamera::of(it, (editing.map(|it| it.graph), time), size));
        if let Some(survey) = &survey {
            self.steering.settle(layout, (survey, main.as_ref(), editing), (size, is_moving));
            let motif = self.motif(layout, (survey, main.as_ref()), size);
            self.draw(layout, &motif, is_moving, workspace);
        }
        let fault = self
            .surveyor
            .fault
            .clone()
            .or_else(|| self.frames.last()?.outcome.as_ref().err().cloned());
        let is_outdated = self.surveyor.is_outdated || fault.is_some();
        let live = self.drawn.as_ref().filter(|_| !is_outdated).map(|it| &it.motif);
        // The target of the camera that is looked through lies just where a drag would orbit.
        let is_own_eye =
            self.steering.is_through_cameras() && main.as_ref().is_some_and(|it| it.is_selected);
        let has_gizmos = self.shows(Overlay::Gizmo) && !self.flight.is_mode && !is_own_eye;
        let gizmos = live.zip(editing).filter(|_| has_gizmos);
        let gizmos = gizmos.and_then(|(it, editing)| Gizmos::of(editing, time, it));
        let remark = gizmos.as_ref().and_then(Gizmos::remark);
        let surface = Surface {
            drawn: self.drawn.clone(),
            is_outdated,
            gizmos: gizmos.unwrap_or_default(),
            icons: live.filter(|_| self.shows(Overlay::Icons)).map(icons::of).unwrap_or_default(),
            is_flying: self.flight.is_under_way(),
            has_flown: self.flight.held == Some(true),
            is_locked: self.steering.is_locked(),
        };
        let menu = layout.nest(Viewed::Own, |layout| self.context_menu(layout, pane, keys));
        surface.show(layout, pane, menu);
        self.picker.carry_out(layout, workspace);
        layout.nest(Viewed::Own, |layout| {
            if self.drawn.is_some() {
                self.show_title_bar(layout, title_bar, keys);
                self.show_modes(layout, pane, keys);
                self.show_facts(
                    layout,
                    pane,
                    self.note(main.as_ref(), remark).filter(|_| !is_outdated),
                );
            }
            let is_busy = self.frames.is_busy() || self.surveyor.is_busy();
            notes::show_busy(layout, pane, is_busy && !is_playing);
            if let Some(fault) = &fault {
                chrome::alert(
                    layout,
                    &mut werkbank_space::free_room(pane).shrink(16.0, 12.0),
                    fault,
                );
            }
        });
    }

    fn motif(
        &mut self,
        layout: &mut Layout<Viewed<Command>>,
        (survey, main): (&Arc<Survey>, Option<&MainCamera>),
        size: Vec2,
    ) -> Motif {
        let camera = self.steering.orbit.glided(layout);
        let (looker, corners) = match main.filter(|_| self.steering.is_through_cameras()) {
            Some(main) => (main.looker.clone(), fitted(survey.scene.size, size)),
            None => (Looker::Free(camera), [Vec2::ZERO, size]),
        };
        let (grid, has_effects) =
            (self.shows(Overlay::Grid).then_some(camera), self.shows(Overlay::Effects));
        let framing = Framing { scene: survey.scene.key(), looker, corners, grid, has_effects };
        Motif { survey: survey.clone(), framing, has_outline: self.shows(Overlay::Outline) }
    }

    /// What is new is drawn quickly, and finely once all has come to rest.
    fn draw(
        &mut self,
        layout: &Layout<Viewed<Command>>,
        motif: &Motif,
        is_moving: bool,
        workspace: &Workspace,
    ) {
        let haste = |last: Option<&Drawn>| match last.filter(|it| it.motif.framing == motif.framing)
        {
            Some(last) if !is_moving || last.grain.haste == Haste::Fine => Haste::Fine,
            _ => Haste::Quick,
        };
        let room = (motif.framing.size(), layout.pixels_per_unit() as f32);
        let drawn = self.frames.ask((motif, Motif::draw), room, haste, workspace);
        self.drawn = drawn.filter(|it| it.outcome.is_ok()).or(self.drawn.take());
    }

    fn note(&self, main: Option<&MainCamera>, remark: Option<String>) -> Option<String> {
        let main = main.filter(|_| self.steering.is_through_cameras());
        let speed = f64::from(self.flight.speed(self.steering.orbit.camera.distance));
        let decimals = (1.0 - speed.log10().floor()).clamp(0.0, 6.0) as usize;
        (self.flight.is_under_way().then(|| format!("Flying at {speed:.decimals$} m/s")))
            .or(self.steering.refusal.map(String::from))
            .or(main.filter(|it| it.is_covered).map(|_| "A later camera covers this one".into()))
            .or(remark)
            .or((!self.steering.orbit.was_moved && self.picker.clicked == 0)
                .then(|| FIRST_STEPS.into()))
    }

    fn show_facts(&self, layout: &mut Layout<Command>, pane: Rect, note: Option<String>) {
        let Some(framing) = self.drawn.as_ref().map(|it| &it.motif.framing) else { return };
        if let Looker::Free(camera) = framing.looker {
            compass::show(layout, pane, camera, |axis| Command::Tool(Tool::LookAlong(axis)));
        }
        note.iter().for_each(|note| notes::show_note(layout, pane, note));
        if let Some(camera) = framing.grid.filter(|_| pane.size().min_side() >= 2.0 * compass::SIDE)
        {
            let note = format!("Grid {}", notes::cell(notes::magnitude(&camera)));
            notes::show_in_corner(layout, &mut pane.shrink(MARGIN + 4.0, MARGIN), &note);
        }
    }

    pub fn update(&mut self, command: Command) {
        match command {
            Command::Tool(Tool::Toggle(overlay)) => {
                self.chosen[overlay as usize] = Some(!self.shows(overlay))
            }
            Command::Tool(Tool::Fly) => self.flight.is_mode ^= true,
            Command::Tool(tool) => {
                let survey = self.surveyor.survey.as_ref();
                self.steering
                    .use_tool(tool, survey.map(|it| [it.whole, ball_around(it.selected_bounds())]));
            }
            Command::Move(motion, drag) => self.steering.make(motion, drag),
            Command::HoldToFly(drag) => {
                self.flight.hold(drag.is_some());
                self.steering.flight = drag;
            }
            Command::SpeedUp(factor) => self.flight.speed_up(factor),
            Command::Click(click) => self.picker.add(click),
            Command::Picked(visit) => self.picker.finish(visit),
            Command::Nothing => {}
        }
    }

    /// The grid would spoil the picture of a camera, unless the user has asked for it.
    fn shows(&self, overlay: Overlay) -> bool {
        self.chosen[overlay as usize]
            .unwrap_or(overlay != Overlay::Grid || !self.steering.is_through_cameras())
    }

    pub fn has_camera(&self) -> bool {
        self.steering.has_camera
    }

    /// `None` for what is no switch.
    pub fn is_on(&self, tool: Tool) -> Option<bool> {
        match tool {
            Tool::Toggle(overlay) => Some(self.shows(overlay)),
            Tool::ThroughCameras => Some(self.steering.is_through_cameras()),
            Tool::Lock => Some(self.steering.is_locked()),
            Tool::Fly => Some(self.flight.is_mode),
            Tool::Perspective => Some(self.steering.orbit.camera.has_perspective),
            _ => None,
        }
    }

    pub fn status(&self) -> String {
        let Some(drawn) = &self.drawn else { return String::new() };
        let Ok((_, counts, took)) = &drawn.outcome else { return String::new() };
        let count = |number: usize, noun: &str| {
            format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
        };
        let sprites = Some(drawn.motif.survey.sprites()).filter(|&it| it > 0);
        let mut parts = Vec::from_iter(sprites.map(|it| count(it, "particle")));
        parts.extend([count(counts.jobs, "job"), count(counts.calls, "call")]);
        parts.extend(
            Some(counts.targets.iter().sum()).filter(|&it| it > 1).map(|it| count(it, "target")),
        );
        parts.extend((!self.hides_costs).then(|| format!("{:.0} ms", took.as_secs_f64() * 1e3)));
        parts.join(" · ")
    }
}
