//! The desktop: the host of all apps, and the only one that changes a project.

mod bars;
mod command;
mod details;
mod dialogs;
mod documents;
mod exporting;
mod tile;

use std::sync::Arc;
use std::time::Duration;

use werkbank_app::{AnyEditor, Hint, Pictures, Workspace, chrome};
use werkbank_document::Guid;
use werkbank_graph::{Cache, Registry};
use werkbank_gui::widgets::Severity;
use werkbank_gui::{
    App, Cut, Flags, Gesture, Key, Keymap, Layout, Placement, Rect, Sighting, Vec2, Waker,
};
use werkbank_store::{Entry, Lock, Project};

use self::command::Command;
use self::dialogs::Dialog;
use self::documents::Documents;
use self::exporting::Exporter;

/// Every app. Adding one is one folder and one line here.
const APPS: &[werkbank_app::App] = &[werkbank_app_texture::APP];

fn app_of(entry: &Entry) -> Option<&'static werkbank_app::App> {
    APPS.iter().find(|app| app.id == entry.header().app)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Screen {
    Desktop,
    Editor,
}

/// An open document.
struct Tab {
    document: Guid,
    editor: Box<dyn AnyEditor>,
}

/// A message above the bottom line.
struct Notice {
    text: String,
    severity: Severity,
}

/// One project on screen.
pub struct Shell {
    project: Project,
    registry: Registry,
    pictures: Pictures,
    random: fastrand::Rng,
    screen: Screen,
    documents: Documents,
    tabs: Vec<Tab>,
    /// The tab that the editor screen shows, or showed last.
    current: Option<Guid>,
    dialog: Option<Dialog>,
    export: Exporter,
    notices: Vec<Notice>,
    keys: Keymap<Command>,
    /// Counted so that the timer for the next one starts anew.
    refreshes: u64,
}

impl Shell {
    /// Starts in the editor of `document`, or else on the desktop.
    pub fn new(project: Project, document: Option<Guid>, waker: Waker) -> Self {
        let (registry, cache) = (werkbank_catalog::registry(), Arc::new(Cache::default()));
        let mut shell = Self {
            pictures: Pictures::new(&registry, Arc::clone(&cache), waker.clone()),
            export: Exporter::new(&registry, cache, waker),
            project,
            registry,
            random: fastrand::Rng::new(),
            screen: Screen::Desktop,
            documents: Documents::default(),
            tabs: Vec::new(),
            current: None,
            dialog: None,
            notices: Vec::new(),
            keys: command::keymap(),
            refreshes: 0,
        };
        document.into_iter().for_each(|document| shell.open(document));
        shell.collect_notices();
        shell
    }

    /// Frees the project, and then waits for an export under way. Returns the unsaved files.
    pub fn close(self) -> Vec<String> {
        let Self { project, mut export, .. } = self;
        let unsaved = project.entries().into_iter().filter(|entry| entry.is_unsaved());
        let unsaved = unsaved.map(|entry| entry.file().to_owned()).collect();
        drop(project);
        export.wait();
        unsaved
    }

    /// The document that Undo, Save and Export act on.
    fn subject(&self) -> Option<&Entry> {
        match self.screen {
            Screen::Editor => self.project.entry(self.current?),
            Screen::Desktop => self.documents.selected(&self.project)?.entry(),
        }
    }

    fn with_editor<R>(
        &mut self,
        run: impl FnOnce(&mut dyn AnyEditor, &mut Workspace) -> R,
    ) -> Option<R> {
        let tab = self.tabs.iter_mut().find(|tab| Some(tab.document) == self.current)?;
        let mut workspace = Workspace {
            document: tab.document,
            snapshot: self.project.snapshot(),
            registry: &self.registry,
            pictures: &mut self.pictures,
            random: &mut || self.random.u64(..),
        };
        Some(run(tab.editor.as_mut(), &mut workspace))
    }

    fn show_desktop(&mut self, layout: &mut Layout<Command>) -> Option<Rect> {
        let mut room = layout.window();
        let (top, bottom) = (room.cut_top(bars::TOP), room.cut_bottom(bars::BOTTOM));
        self.show_lock(layout, &mut room);
        let side = room.cut_right((room.width() * 0.3).clamp(250.0, 328.0).round());
        bars::desktop_top(layout, top, self);
        let tile = self.documents.show(layout, room, &self.project, &mut self.pictures);
        details::show(
            layout,
            side,
            self.documents.selected(&self.project),
            &self.project,
            &mut self.pictures,
        );
        let mut hints: Vec<Hint> =
            vec![("Enter or zoom in", "open"), ("F2", "rename"), ("Ctrl N", "new")];
        hints.extend(self.current.map(|_| ("Super or Esc", "back")));
        bars::bottom(layout, bottom, &hints, &[], self.export.progress());
        tile
    }

    fn show_editor(&mut self, layout: &mut Layout<Command>) {
        let mut room = layout.window();
        (layout.add("canvas", room).flags(Flags::BLOCK_FOCUS))
            .paint(|painter| painter.rect(painter.bounds, painter.theme.canvas));
        let (top, bottom) = (room.cut_top(bars::TOP), room.cut_bottom(bars::BOTTOM));
        let Some(document) = self.current else { return };
        self.show_lock(layout, &mut room);
        let footer = self.with_editor(|editor, workspace| {
            layout.scope(document, |layout| {
                layout.nest(Command::Editor, |layout| editor.layout(layout, room, workspace));
            });
            (editor.hints(), editor.status())
        });
        let (mut hints, status) = footer.unwrap_or_default();
        if layout.is_typing() && hints.iter().all(|(keys, _)| *keys != "Esc") {
            hints = vec![("Enter", "apply"), ("Tab", "next"), ("Esc", "cancel")];
        }
        hints.push(("Super or F1", "desktop"));
        let is_unsaved = self.project.entry(document).is_some_and(Entry::is_unsaved);
        let safety = if is_unsaved { "all changes journaled" } else { "saved" };
        let safety = if layout.is_typing() { "typing" } else { safety };
        bars::editor_top(layout, top, self);
        bars::bottom(layout, bottom, &hints, &[&status, safety], self.export.progress());
    }

    /// A strip that says why nothing can be changed, if so.
    fn show_lock(&self, layout: &mut Layout<Command>, room: &mut Rect) {
        let document = self.current.filter(|_| self.screen == Screen::Editor);
        if let Some(lock) =
            document.and_then(|it| self.project.document_lock(it)).or(self.project.lock())
        {
            bars::banner(layout, room.cut_top(30.0), &chrome::prose(&format!("{lock}.")));
        }
    }
}

impl App for Shell {
    type Command = Command;

    fn layout(&mut self, layout: &mut Layout<Command>) {
        self.pictures.begin_layout();
        let (window, screen) = (layout.window(), self.screen);
        let keys = self.keys.clone();
        layout.add("keys", window).shortcuts(move |press| {
            let goes_back = screen == Screen::Desktop && press.key == Key::Escape;
            keys.action(press).or(goes_back.then_some(Command::SwitchScreen))
        });
        if self.project.lock() == Some(Lock::OpenElsewhere) {
            layout
                .add(("timer", self.refreshes), Rect::ZERO)
                .on_timeout(Duration::from_secs(1), Command::Refresh);
        }
        let opened = layout.transition("opened", f64::from(screen == Screen::Editor));
        let mut tile = None;
        if opened < 1.0 || screen == Screen::Desktop {
            tile = layout.inert(screen == Screen::Editor, |it| {
                it.scope("desktop", |it| self.show_desktop(it))
            });
        }
        if opened > 0.0 || screen == Screen::Editor {
            // The editor grows out of its document's tile, and shrinks back into it.
            let tile = tile.unwrap_or(window);
            let zoom = (tile.width() / window.width()).clamp(0.01, 1.0).powf(1.0 - opened);
            let center = tile.center().lerp(window.center(), opened);
            let offset: Vec2 = center.to_vec2() - window.center().to_vec2() * zoom;
            let placement = Placement {
                offset,
                zoom,
                opacity: (opened * 3.0).min(1.0),
                snapped: opened == 1.0,
            };
            layout.inert(screen == Screen::Desktop, |layout| {
                layout.placed("editor", window, placement, |layout| self.show_editor(layout));
            });
        }
        bars::notices(layout, &self.notices);
        if let Some(dialog) = &self.dialog {
            dialog.show(layout, &self.project);
        }
    }

    fn update(&mut self, command: Command) {
        if let Err(error) = self.carry_out(command) {
            self.complain(error.to_string());
        }
        self.collect_notices();
    }

    fn poll(&mut self) -> bool {
        let was_exporting = self.export.is_running();
        self.notices.extend(self.export.poll());
        self.pictures.poll() || was_exporting
    }

    fn is_busy(&self) -> bool {
        self.pictures.is_busy() || self.export.is_running()
    }

    fn sighted(&mut self, sightings: &[Sighting]) {
        self.pictures.request(self.project.snapshot(), sightings);
    }

    fn cancelled(&mut self, gesture: Gesture) {
        self.update(Command::Cancel(gesture));
    }

    fn activated(&mut self) {
        self.update(Command::Refresh);
    }

    fn title(&self) -> String {
        let document = self.current.filter(|_| self.screen == Screen::Editor);
        match document.and_then(|document| self.project.entry(document)) {
            Some(entry) if entry.is_unsaved() => {
                format!("{} (unsaved) - Werkbank", entry.header().name)
            }
            Some(entry) => format!("{} - Werkbank", entry.header().name),
            None => format!("{} - Werkbank", self.project.name()),
        }
    }
}
