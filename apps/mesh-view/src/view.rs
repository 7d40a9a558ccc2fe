//! Chooses how a window shows its object: in space, as UVs, or as the other apps do.

use werkbank_app::{
    Hint, Keys, Offer, PictureCommand, Subject, View, Viewed, Workspace, wrap_offer,
};
use werkbank_graph::{Object, Target};
use werkbank_gui::{Layout, Rect};
use werkbank_material_view::{Command as FlatCommand, MaterialView};
use werkbank_mesh::Mesh;

use crate::space::{self, SpaceView};
use crate::uv::{self, UvView};

/// What the handlers of a [`MeshView`] send.
#[derive(Clone)]
pub struct MeshCommand(Command);

#[derive(Clone)]
enum Command {
    Space(space::Command),
    Uv(uv::Command),
    Flat(FlatCommand),
}

/// A view of meshes, and of the materials and bitmaps in their graphs.
#[derive(Default)]
pub struct MeshView {
    space: SpaceView,
    /// For bitmaps and materials. Its clock serves meshes too.
    flat: MaterialView,
    shows_flat: bool,
    /// Only in a window for UVs, which shows nothing else.
    uv: Option<UvView>,
}

impl MeshView {
    /// Sets the moment at which `target` is shown, and says whether the time runs. For an animated
    /// document, it cuts the bar of the clock off the bottom of `pane`.
    pub fn keep_time(
        &mut self,
        layout: &mut Layout<MeshCommand>,
        pane: &mut Rect,
        target: &Target,
        workspace: &mut Workspace,
    ) -> bool {
        let clock = &mut self.flat.picture;
        let send = |command| MeshCommand(Command::Flat(FlatCommand::Picture(command)));
        layout.nest(send, |layout| clock.keep_time(layout, pane, target, workspace));
        clock.is_playing()
    }

    /// What its clock can do, for the host's search.
    pub fn offers_of_clock(&self, keys: &Keys) -> Vec<Offer<MeshCommand>> {
        let wrap = |command| MeshCommand(Command::Flat(FlatCommand::Picture(command)));
        let offers = self.flat.picture.offers(keys).into_iter();
        let of_clock = offers.filter(|it| matches!(it.command, PictureCommand::TogglePlaying));
        of_clock.map(|it| wrap_offer(it, wrap)).collect()
    }
}

impl View for MeshView {
    type Command = MeshCommand;

    fn for_window(kind: &str) -> Self {
        Self { uv: (kind == uv::WINDOW.name).then(UvView::default), ..Self::default() }
    }

    fn layout(
        &mut self,
        layout: &mut Layout<Viewed<MeshCommand>>,
        (mut pane, tools): (Rect, Rect),
        subject: Subject,
        workspace: &mut Workspace,
    ) {
        self.shows_flat = subject.object.is_some_and(|object| object != Mesh::TYPE);
        if let Some(uv) = &mut self.uv {
            let target = Some(subject.target).filter(|_| !self.shows_flat);
            let send = |command| Viewed::Own(MeshCommand(Command::Uv(command)));
            layout.nest(send, |layout| uv.layout(layout, (pane, tools), target, workspace));
        } else if self.shows_flat {
            let send = |viewed: Viewed<_>| viewed.map(Command::Flat).map(MeshCommand);
            layout.nest(send, |layout| self.flat.layout(layout, (pane, tools), subject, workspace));
        } else {
            let is_playing = layout
                .nest(Viewed::Own, |it| self.keep_time(it, &mut pane, &subject.target, workspace));
            let is_moving = layout.is_dragging() || is_playing;
            layout.nest(
                |viewed: Viewed<_>| viewed.map(Command::Space).map(MeshCommand),
                |layout| self.space.layout(layout, (pane, tools), (subject, is_moving), workspace),
            );
        }
    }

    fn picture_room(&self, pane: Rect) -> Rect {
        match (&self.uv, self.shows_flat) {
            // The view beside it tells of problems.
            (Some(_), _) => Rect::ZERO,
            (None, true) => self.flat.picture_room(pane),
            (None, false) => werkbank_space::free_room(pane),
        }
    }

    fn update(&mut self, MeshCommand(command): MeshCommand) {
        match command {
            Command::Space(command) => self.space.update(command),
            Command::Uv(command) => self.uv.iter_mut().for_each(|uv| uv.update(command)),
            Command::Flat(command) => self.flat.update(command),
        }
    }

    fn command(action: &str) -> Option<MeshCommand> {
        let flat = || MaterialView::command(action).map(Command::Flat);
        space::command(action).map(Command::Space).or_else(flat).map(MeshCommand)
    }

    fn status(&self) -> String {
        if self.shows_flat { self.flat.status() } else { self.space.status() }
    }

    fn hints(&self) -> Vec<Hint> {
        if self.shows_flat { Vec::new() } else { self.space.hints() }
    }

    fn offers(&self, keys: &Keys) -> Vec<Offer<MeshCommand>> {
        let offers: Vec<_> = if self.shows_flat {
            self.flat.offers(keys).into_iter().map(|it| wrap_offer(it, Command::Flat)).collect()
        } else {
            self.space.offers(keys).into_iter().map(|it| wrap_offer(it, Command::Space)).collect()
        };
        offers.into_iter().map(|it| wrap_offer(it, MeshCommand)).collect()
    }
}
