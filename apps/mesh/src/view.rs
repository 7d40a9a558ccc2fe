//! Chooses how a window shows its object: in space, as UVs, or as the other apps do.

use werkbank_app::{Hint, Keys, Offer, Subject, View, Viewed, Workspace, wrap_offer};
use werkbank_graph::Object;
use werkbank_gui::{Layout, Rect};
use werkbank_material_view::{Command as FlatCommand, MaterialView};
use werkbank_mesh::Mesh;

use crate::space::{self, SpaceView};
use crate::uv::{self, UvView};

#[derive(Clone)]
pub(crate) enum Command {
    Space(space::Command),
    Uv(uv::Command),
    Flat(FlatCommand),
}

#[derive(Default)]
pub(crate) struct MeshView {
    space: SpaceView,
    /// For bitmaps and materials. Its clock serves meshes too.
    flat: MaterialView,
    shows_flat: bool,
    /// Only in a window for UVs, which shows nothing else.
    uv: Option<UvView>,
}

impl View for MeshView {
    type Command = Command;

    fn for_window(kind: &str) -> Self {
        Self { uv: (kind == uv::WINDOW.name).then(UvView::default), ..Self::default() }
    }

    fn layout(
        &mut self,
        layout: &mut Layout<Viewed<Command>>,
        (mut pane, tools): (Rect, Rect),
        subject: Subject,
        workspace: &mut Workspace,
    ) {
        self.shows_flat = subject.object.is_some_and(|object| object != Mesh::TYPE);
        if let Some(uv) = &mut self.uv {
            let target = Some(subject.target).filter(|_| !self.shows_flat);
            let send = |command| Viewed::Own(Command::Uv(command));
            layout.nest(send, |layout| uv.layout(layout, (pane, tools), target, workspace));
        } else if self.shows_flat {
            let send = |viewed: Viewed<_>| viewed.map(Command::Flat);
            layout.nest(send, |layout| self.flat.layout(layout, (pane, tools), subject, workspace));
        } else {
            let clock = &mut self.flat.picture;
            let send = |command| Viewed::Own(Command::Flat(FlatCommand::Picture(command)));
            layout.nest(send, |it| clock.keep_time(it, &mut pane, &subject.target, workspace));
            let is_moving = layout.is_dragging() || clock.is_playing();
            layout.nest(
                |viewed: Viewed<_>| viewed.map(Command::Space),
                |layout| self.space.layout(layout, (pane, tools), (subject, is_moving), workspace),
            );
        }
    }

    fn picture_room(&self, pane: Rect) -> Rect {
        match (&self.uv, self.shows_flat) {
            // The view beside it tells of problems.
            (Some(_), _) => Rect::ZERO,
            (None, true) => self.flat.picture_room(pane),
            (None, false) => space::free_room(pane),
        }
    }

    fn update(&mut self, command: Command) {
        match command {
            Command::Space(command) => self.space.update(command),
            Command::Uv(command) => self.uv.iter_mut().for_each(|uv| uv.update(command)),
            Command::Flat(command) => self.flat.update(command),
        }
    }

    fn command(action: &str) -> Option<Command> {
        let flat = || MaterialView::command(action).map(Command::Flat);
        space::command(action).map(Command::Space).or_else(flat)
    }

    fn status(&self) -> String {
        if self.shows_flat { self.flat.status() } else { self.space.status() }
    }

    fn hints(&self) -> Vec<Hint> {
        if self.shows_flat { Vec::new() } else { self.space.hints() }
    }

    fn offers(&self, keys: &Keys) -> Vec<Offer<Command>> {
        if self.shows_flat {
            self.flat.offers(keys).into_iter().map(|it| wrap_offer(it, Command::Flat)).collect()
        } else {
            self.space.offers(keys).into_iter().map(|it| wrap_offer(it, Command::Space)).collect()
        }
    }
}
