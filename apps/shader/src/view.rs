//! The pane with the shader's picture, which a drag turns.

use werkbank_app::{Frame, PictureCommand, PictureView, View, Workspace, chrome};
use werkbank_graph::{Fault, Lens, Target};
use werkbank_gui::{Cut, Layout, Rect, Role};
use werkbank_shader::{Shader, Showing};
use werkbank_space::{Drift, Motion, Orbit, paint_backdrop};

#[derive(Clone, Copy)]
pub(crate) enum Command {
    Clock(PictureCommand),
    Move(Motion),
    Reset,
}

pub(crate) struct ShaderView {
    /// Only its clock is used.
    clock: PictureView,
    orbit: Orbit,
}

impl Default for ShaderView {
    fn default() -> Self {
        let mut view = Self { clock: PictureView::default(), orbit: Orbit::default() };
        view.update(Command::Reset);
        view
    }
}

impl ShaderView {
    pub fn show(
        &mut self,
        layout: &mut Layout<Command>,
        mut pane: Rect,
        subject: &str,
        workspace: &mut Workspace,
    ) {
        let mut tools = chrome::pane_header(layout, &mut pane, "view", subject);
        if self.orbit.camera != Showing::usual_camera() {
            chrome::tool(layout, &mut tools, "Reset view", Command::Reset);
        }
        let target = Target::root(workspace.document);
        layout.nest(Command::Clock, |it| self.clock.keep_time(it, &mut pane, &target, workspace));
        // At rest it is drawn finer than the screen, since marched outlines have one sample a pixel.
        let is_moving = layout.is_dragging() || self.clock.is_playing();
        let side = pane.size().max_side() * if is_moving { 0.5 } else { 1.0 };
        let (camera, size) =
            (self.orbit.camera, [pane.width(), pane.height()].map(|it| 4 * it.max(1.0) as u32));
        let lens = Lens::new((format!("{camera:?}"), size), move |shader: &Shader| Showing {
            shader: shader.clone(),
            camera,
            size,
        });
        let shown = workspace.pictures.show_through(
            layout.id("picture"),
            (target, Some(lens)),
            Frame::View,
            side,
        );

        let image = shown.image;
        (layout.add("picture", pane).label(Role::Image, "Picture").watch())
            .on_drag(|drag, reply| {
                if drag.moved {
                    reply.send(Command::Move(Drift::of(drag).motion(drag, reply)));
                }
            })
            .on_steer(|steering, reply| reply.send(Command::Move(Motion::steered(steering, reply))))
            .paint(move |painter| {
                paint_backdrop(painter, painter.bounds);
                image.iter().for_each(|image| painter.cover(image, painter.bounds, 0.0, 1.0));
            });
        // A fault of the text is told below that.
        if let Some(problem) = shown.problem.filter(|it| it.fault != Fault::Value) {
            chrome::alert(layout, &mut pane.shrink(12.0, 12.0), &problem.cause);
        }
    }

    /// What an action of the keymap means to it.
    pub fn command(action: &str) -> Option<Command> {
        PictureView::command(action)
            .filter(|it| matches!(it, PictureCommand::TogglePlaying))
            .map(Command::Clock)
    }

    pub fn update(&mut self, command: Command) {
        match command {
            Command::Clock(command) => self.clock.update(command),
            Command::Move(motion) => self.orbit.make(motion),
            Command::Reset => self.orbit.camera = Showing::usual_camera(),
        }
    }
}
