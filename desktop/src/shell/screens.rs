//! The two screens, and the zoom from one into the other.

use std::time::Duration;

use werkbank_app::{Hint, chrome};
use werkbank_gui::{Cut, DroppedFile, Flags, Key, Layout, Placement, Rect};
use werkbank_store::Lock;

use super::desk::{Desk, is_working};
use super::documents::DocumentsCommand;
use super::{Command, Shell, View, bars, keys, side};

impl Shell {
    pub(super) fn show(&mut self, layout: &mut Layout<Command>) {
        let (window, is_editing) = (layout.window(), self.is_editing);
        let (keys, view) = (self.keys.clone(), (!is_editing).then_some(self.view));
        layout
            .add("keys", window)
            .shortcuts(move |press| match keys.action(press) {
                Some(action) => keys::command(action, view),
                None => (!is_editing && press.key == Key::Escape).then_some(Command::SwitchScreen),
            })
            .on_drop(|DroppedFile(file), _| Some(Command::Take(file.clone())));
        if let Some(desk) =
            self.desks.first().filter(|desk| desk.project.lock() == Some(Lock::OpenElsewhere))
        {
            layout
                .add(("timer", desk.refreshes), Rect::ZERO)
                .on_timeout(Duration::from_secs(1), Command::Follow);
        }
        let opened = layout.transition("opened", is_editing.into());
        let mut tile = None;
        if opened < 1.0 || !is_editing {
            tile = layout.inert(is_editing, |it| it.scope("desktop", |it| self.show_desktop(it)));
        }
        if opened > 0.0 || is_editing {
            // The editor grows out of its document's tile, and shrinks back into it.
            let tile = tile.unwrap_or(window);
            let zoom = (tile.width() / window.width()).clamp(0.01, 1.0).powf(1.0 - opened);
            let offset = tile.center().lerp(window.center(), opened).to_vec2()
                - window.center().to_vec2() * zoom;
            let placement = Placement {
                offset,
                zoom,
                opacity: (opened * 3.0).min(1.0),
                snapped: opened == 1.0,
            };
            layout.inert(!is_editing, |it| {
                it.placed("editor", window, placement, |it| self.show_editor(it))
            });
        }
        self.store_arrangements_soon(layout);
        self.show_finder(layout);
        self.dialog.iter().for_each(|dialog| dialog.show(layout, self));
        layout.popup("notices", |layout| bars::notices(layout, &self.notices));
    }

    fn hint(&self, action: &str, effect: &'static str) -> Hint {
        (self.keys.hint(action), effect)
    }

    /// Returns where the selected document's tile is.
    fn show_desktop(&mut self, layout: &mut Layout<Command>) -> Option<Rect> {
        let mut room = layout.window();
        let (top, bottom) = (room.cut_top(bars::TOP), room.cut_bottom(bars::BOTTOM));
        bars::desktop_top(layout, top, self);
        let mut tile = None;
        let mut hints = match self.view {
            View::Projects => {
                self.show_projects(layout, room);
                vec![("Enter".into(), "show"), self.hint("new", "new"), self.hint("open", "open")]
            }
            View::Documents => {
                self.show_restrictions(layout, &mut room, false);
                let details = side::cut(&mut room);
                let secondary = self.secondary_name();
                if let Some(desk) = self.desks.first_mut() {
                    layout.scope(desk.project.root().to_owned(), |layout| {
                        tile = desk.show_documents(layout, room, secondary.as_deref());
                        desk.show_details(layout, details, secondary.as_deref());
                    });
                }
                let keys =
                    [("rename", "rename"), ("copy", "copy"), ("label", "label"), ("new", "new")];
                let own = [("Enter or zoom in".into(), "open"), ("Delete".into(), "delete")];
                own.into_iter()
                    .chain(keys.map(|(action, effect)| self.hint(action, effect)))
                    .collect()
            }
            View::Tools => self.show_tools(layout, room),
        };
        if self.desks.first().is_some_and(|desk| desk.current.is_some()) {
            hints.push(self.hint("desktop", "back"));
        }
        if self.finder.is_some() {
            hints = chrome::search_hints("take");
        }
        let tool = if self.view == View::Tools { self.tools.status() } else { "" };
        let working = if self.waiting.is_empty() { "" } else { "working" };
        bars::bottom(
            layout,
            bottom,
            &hints,
            &[self.import.status(), tool, working],
            self.export.progress(),
        );
        tile
    }

    fn show_editor(&mut self, layout: &mut Layout<Command>) {
        let mut room = layout.window();
        (layout.add("canvas", room).flags(Flags::BLOCK_FOCUS))
            .paint(|painter| painter.rect(painter.bounds, painter.theme.canvas));
        let (top, bottom) = (room.cut_top(bars::TOP), room.cut_bottom(bars::BOTTOM));
        self.show_restrictions(layout, &mut room, true);
        let Some(desk) = self.desks.first() else { return };
        let Some(entry) = desk.current.and_then(|document| desk.project.entry(document)) else {
            return;
        };
        let document = entry.guid();
        let scope = (desk.project.root().to_owned(), document);
        let safety = match is_working(&desk.tabs, document) || self.input_waits() {
            true => "working",
            false if entry.is_unsaved() => "all changes journaled",
            false => "saved",
        };
        let footer = self.with_editor(|editor, workspace| {
            layout.scope(scope, |it| {
                it.nest(
                    move |command| Command::Editor(document, command),
                    |it| editor.layout(it, room, workspace),
                )
            });
            let hints = workspace.windows.hints().unwrap_or_else(|| editor.hints(workspace.keys));
            (hints, editor.status())
        });
        let (mut hints, status) = footer.unwrap_or_default();
        if self.finder.is_some() {
            hints = chrome::search_hints("take");
        }
        // An editor that explains Escape itself holds no typed text back.
        let is_held_back = layout.is_typing() && hints.iter().all(|(keys, _)| keys != "Esc");
        let safety = if is_held_back { "typing" } else { safety };
        if is_held_back {
            hints = [("Enter", "apply"), ("Tab", "next"), ("Esc", "cancel")]
                .map(|(keys, it)| (keys.into(), it))
                .into();
        }
        hints.push(self.hint("desktop", "desktop"));
        bars::editor_top(layout, top, self);
        bars::bottom(
            layout,
            bottom,
            &hints,
            &[self.import.status(), &status, safety],
            self.export.progress(),
        );
    }

    /// Strips that say why nothing can be changed or nothing is computed, if so.
    fn show_restrictions(&self, layout: &mut Layout<Command>, room: &mut Rect, in_editor: bool) {
        let Some(Desk { project, current, .. }) = self.desks.first() else { return };
        let document = current.filter(|_| in_editor);
        if let Some(lock) = document.and_then(|it| project.document_lock(it)).or(project.lock()) {
            bars::banner(layout, room, ("Read-only", &chrome::prose(&format!("{lock}."))), None);
        }
        let names =
            project.suspects().iter().filter_map(|&suspect| Some(project.entry(suspect)?.name()));
        let names: Vec<&str> = names.collect();
        if !names.is_empty() && document.is_none_or(|document| Desk::is_suspect(project, document))
        {
            let text = format!(
                "Werkbank ended suddenly while computing {}, so that is not computed now.",
                side::listing(&names)
            );
            let retry = ("Compute again", Command::Documents(DocumentsCommand::ClearSuspects));
            bars::banner(layout, room, ("Not computed", &text), Some(retry));
        }
    }
}
