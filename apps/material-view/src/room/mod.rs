//! A material in space: on a shape or a mesh, under an environment, before a camera that orbits.

pub(crate) mod controls;
mod drawing;
mod exhibit;

use std::sync::Arc;

use werkbank_app::{Frame, Workspace, chrome};
use werkbank_document::Guid;
use werkbank_graph::{Lens, Object, Target};
use werkbank_gui::{Cut, Layout, Rect, Role};
use werkbank_mesh::Viewpoint;
use werkbank_mesh::glam::Vec3;
use werkbank_scene::Look;
use werkbank_space::{Ball, Frames, Haste, MARGIN, Motion, Orbit, notes, paint_backdrop, size_of};
use werkbank_staging::Shape;

use self::drawing::{Drawn, Motif, draw};
use self::exhibit::Exhibit;

/// Around any built-in shape, but for its corners.
const AROUND_SHAPES: Ball = Ball { center: Vec3::ZERO, radius: 0.51 };
const FIRST_STEPS: &str = "Drag to orbit, and with Alt to turn the light";

/// What the tools of the view in space send.
#[derive(Clone, Copy)]
pub enum Command {
    /// Shows the material on a built-in shape.
    Shape(Shape),
    /// Shows it on the mesh of a document.
    Mesh(Option<Guid>),
    /// Lights it with built-in surroundings.
    Look(Look),
    /// Lights it with the picture of a document.
    Panorama(Option<Guid>),
    /// Turns the environment to so many degrees.
    Turn(f32),
    /// Turns it further.
    TurnBy(f32),
    /// Between a displaced surface and a level one.
    ToggleRelief,
    /// Between one tile and nine.
    ToggleTiling,
    /// Moves the camera.
    Move(Motion),
    /// Fits the stand into the view.
    Frame,
}

/// What the user has chosen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Setup {
    pub shape: Shape,
    /// In place of the shape.
    pub mesh: Option<Guid>,
    look: Look,
    /// In place of the look.
    panorama: Option<Guid>,
    turn: f32,
    pub is_level: bool,
}

impl Default for Setup {
    fn default() -> Self {
        let (shape, look) = (Shape::default(), Look::Studio);
        Self { shape, mesh: None, look, panorama: None, turn: 0.0, is_level: false }
    }
}

impl Setup {
    /// Where the stand is seen from until the user orbits.
    fn first_side(&self) -> Viewpoint {
        let pitch = match (self.mesh, self.shape) {
            (None, Shape::Sphere) => 6.0,
            (None, Shape::Plane) => 42.0,
            _ => 22.0,
        };
        Viewpoint { yaw: 22.0, pitch }
    }
}

#[derive(Default)]
pub(crate) struct Room {
    pub setup: Setup,
    orbit: Orbit,
    frames: Frames<Motif, Drawn>,
    /// The last material that was sound.
    material: Option<Exhibit>,
}

impl Room {
    pub fn layout(
        &mut self,
        layout: &mut Layout<Command>,
        (pane, target): (Rect, Target),
        (is_moving, is_tiled): (bool, bool),
        workspace: &mut Workspace,
    ) {
        let id = layout.add("material", pane).watch().id();
        let (material, problem) =
            Exhibit::ask((id, Frame::View), (target, Exhibit::of_materials()), workspace);
        self.material = material.or(self.material.take());
        let mut complaint = None;
        let mut fetch = |chosen: &mut Option<Guid>, lens: Lens| {
            chosen.take_if(|guid| workspace.snapshot.get(*guid).is_none());
            let (id, target) =
                (layout.add((*chosen)?, pane).watch().id(), Target::root((*chosen)?));
            let (exhibit, problem) = Exhibit::ask((id, Frame::Before), (target, lens), workspace);
            complaint = problem.map(|it| it.on_screen()).or(complaint.take());
            exhibit
        };
        let mesh = fetch(&mut self.setup.mesh, Exhibit::of_meshes());
        let panorama = fetch(&mut self.setup.panorama, Exhibit::of_bitmaps());
        self.orbit.suggest(Some(self.setup.first_side()), false);
        self.orbit.follow(mesh.as_ref().map_or(Some(AROUND_SHAPES), |it| it.ball), is_moving);

        let (size, camera, setup) = (size_of(pane), self.orbit.camera, self.setup);
        let drawn =
            self.material.clone().filter(|_| size.min_element() >= 1.0).and_then(|material| {
                let tiling = if is_tiled { 3.0 } else { 1.0 };
                let motif = Motif { material, mesh, panorama, setup, tiling, camera, size };
                let haste = |last: Option<&Drawn>| match last {
                    Some(last) if !is_moving && last.motif == motif => Haste::Fine,
                    _ => Haste::Quick,
                };
                self.frames.ask(
                    (&motif, draw),
                    (size, layout.pixels_per_unit() as f32),
                    haste,
                    workspace,
                )
            });
        let fault = drawn.as_ref().and_then(|it| it.fault.clone());
        show_picture(layout, pane, drawn, problem.is_some());
        notes::show_busy(layout, pane, self.frames.is_busy() && !is_moving);
        self.setup.show_tray(layout, (pane, is_tiled), workspace);
        match fault.or(complaint) {
            Some(text) => {
                chrome::alert(layout, &mut pane.shrink(MARGIN, MARGIN).cut_bottom(68.0), &text)
            }
            None if !self.orbit.was_moved && problem.is_none() => {
                notes::show_in_corner(layout, &mut pane.shrink(MARGIN + 4.0, MARGIN), FIRST_STEPS);
            }
            None => {}
        }
    }

    pub fn update(&mut self, command: Command) {
        let setup = &mut self.setup;
        let stood_on = setup.mesh;
        match command {
            Command::Shape(shape) => (setup.shape, setup.mesh) = (shape, None),
            Command::Mesh(mesh) => setup.mesh = mesh,
            Command::Look(look) => (setup.look, setup.panorama) = (look, None),
            Command::Panorama(panorama) => setup.panorama = panorama,
            Command::Turn(turn) => setup.turn = turn,
            Command::TurnBy(by) => setup.turn = (setup.turn + by + 180.0).rem_euclid(360.0) - 180.0,
            Command::ToggleRelief => setup.is_level ^= true,
            Command::Move(motion) => self.orbit.make(motion),
            Command::Frame => self.orbit.frame_all(),
            // The flat picture keeps that.
            Command::ToggleTiling => {}
        }
        if setup.mesh != stood_on {
            self.orbit.frame_all();
        }
    }

    /// The size of the material's maps.
    pub fn status(&self) -> String {
        let size = self.material.as_ref().map(Object::natural_size);
        size.map(|[width, height]| format!("{width} × {height}")).unwrap_or_default()
    }
}

fn show_picture(
    layout: &mut Layout<Command>,
    pane: Rect,
    drawn: Option<Arc<Drawn>>,
    is_outdated: bool,
) {
    (layout.add("room", pane).label(Role::Image, "3D view"))
        .on_steer(|steering, reply| reply.send(Command::Move(Motion::steered(steering, reply))))
        .on_drag(controls::drag)
        .paint(move |painter| {
            let bounds = painter.bounds;
            paint_backdrop(painter, bounds);
            if let Some(image) = drawn.as_ref().and_then(|it| it.image.as_ref()) {
                painter.cover(image, bounds, 0.0, 1.0);
            }
            if is_outdated {
                painter.rect(bounds, painter.theme.canvas.with_alpha(0.75));
            }
        });
}
