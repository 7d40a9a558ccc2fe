//! The view of a scene, in which things are picked and moved, and the camera flies. Anything else
//! in a scene's graph is shown as the Mesh app does.

#![forbid(unsafe_code)]

mod aiming;
mod cameras;
mod flight;
mod gizmos;
mod grid;
mod icons;
mod outline;
mod picking;
mod picture;
mod pin;
mod pointer;
mod rays;
mod selection;
mod survey;
mod tools;
mod viewer;

use werkbank_app::{Hint, Keys, Offer, Subject, View, Viewed, Workspace, wrap_offer};
use werkbank_graph::Object;
use werkbank_gui::{Layout, Rect};
use werkbank_mesh_view::{MeshCommand, MeshView};
use werkbank_particles::Particles;
use werkbank_scene::Scene;

use self::viewer::Viewer;

/// Adds its actions with their default keys, unless another app has done so.
pub fn bind_keys(keys: Keys) -> Keys {
    flight::bind_keys(tools::bind_keys(werkbank_mesh_view::bind_keys(keys)))
}

/// What the handlers of a [`SceneView`] send.
#[derive(Clone)]
pub struct SceneCommand {
    // A key may mean something to either view, and the one on screen gets it.
    for_scene: Option<viewer::Command>,
    for_other: Option<MeshCommand>,
}

fn for_scene(command: viewer::Command) -> SceneCommand {
    SceneCommand { for_scene: Some(command), for_other: None }
}

fn for_other(command: MeshCommand) -> SceneCommand {
    SceneCommand { for_scene: None, for_other: Some(command) }
}

/// A view of scenes, and of the meshes, materials and bitmaps in their graphs.
#[derive(Default)]
pub struct SceneView {
    viewer: Viewer,
    /// Its clock serves scenes too.
    other: MeshView,
    shows_other: bool,
}

impl View for SceneView {
    type Command = SceneCommand;

    fn layout(
        &mut self,
        layout: &mut Layout<Viewed<SceneCommand>>,
        (mut pane, tools): (Rect, Rect),
        subject: Subject,
        workspace: &mut Workspace,
    ) {
        self.shows_other =
            subject.object.is_some_and(|object| ![Scene::TYPE, Particles::TYPE].contains(&object));
        if self.shows_other {
            let send = |viewed: Viewed<_>| viewed.map(for_other);
            return layout
                .nest(send, |it| self.other.layout(it, (pane, tools), subject, workspace));
        }
        let is_playing = layout.nest(
            |command| Viewed::Own(for_other(command)),
            |layout| self.other.keep_time(layout, &mut pane, &subject.target, workspace),
        );
        layout.nest(
            |viewed: Viewed<_>| viewed.map(for_scene),
            |layout| self.viewer.layout(layout, (pane, tools), (subject, is_playing), workspace),
        );
    }

    fn picture_room(&self, pane: Rect) -> Rect {
        if self.shows_other {
            self.other.picture_room(pane)
        } else {
            werkbank_space::free_room(pane)
        }
    }

    fn takes_letters(&self) -> bool {
        !self.shows_other && self.viewer.flight.is_under_way()
    }

    fn update(&mut self, command: SceneCommand) {
        match (command.for_scene.filter(|_| !self.shows_other), command.for_other) {
            (Some(command), _) => self.viewer.update(command),
            (None, Some(command)) => self.other.update(command),
            (None, None) => {}
        }
    }

    fn command(action: &str) -> Option<SceneCommand> {
        let (for_scene, for_other) = (tools::command(action), MeshView::command(action));
        (for_scene.is_some() || for_other.is_some())
            .then_some(SceneCommand { for_scene, for_other })
    }

    fn status(&self) -> String {
        if self.shows_other { self.other.status() } else { self.viewer.status() }
    }

    fn hints(&self) -> Vec<Hint> {
        if self.shows_other { self.other.hints() } else { self.viewer.flight.hints() }
    }

    fn offers(&self, keys: &Keys) -> Vec<Offer<SceneCommand>> {
        let own = self.viewer.offers(keys).into_iter().filter(|_| !self.shows_other);
        let others = if self.shows_other {
            self.other.offers(keys)
        } else {
            self.other.offers_of_clock(keys)
        };
        let others = others.into_iter().map(|it| wrap_offer(it, for_other));
        own.map(|it| wrap_offer(it, for_scene)).chain(others).collect()
    }
}
