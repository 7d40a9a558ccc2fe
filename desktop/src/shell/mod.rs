//! The desktop: the host of all apps, and the only one that changes a project.

mod arrangements;
mod bars;
mod command;
mod concern;
mod desk;
mod dialogs;
mod documents;
mod exporting;
mod finder;
mod grid;
mod importing;
mod keys;
mod panes;
mod projects;
mod screens;
mod side;
mod tile;
mod tools;
mod waiting;

use std::path::Path;
use std::sync::Arc;

use werkbank_app::{AnyEditor, Keys, Workspace};
use werkbank_graph::{Cache, Registry};
use werkbank_gui::widgets::Severity;
use werkbank_gui::{App, Gesture, Layout, Sighting, Theme, Waker};
use werkbank_store::{Entry, Home, ObjectCache};

use self::arrangements::Arrangement;
use self::command::Command;
use self::desk::Desk;
use self::dialogs::Dialog;
use self::documents::DocumentCommand;
use self::exporting::Exporter;
use self::finder::Finder;
use self::importing::Importer;
use self::projects::Projects;
use self::tools::Tools;
use self::waiting::Waiting;
use crate::settings::{self, Settings, SettingsFile, ThemeName};

/// Every app. Adding one is one folder and one line here.
const APPS: &[werkbank_app::App] = &[
    werkbank_app_texture::APP,
    werkbank_app_material::APP,
    werkbank_app_mesh::APP,
    werkbank_app_scene::APP,
    werkbank_app_particles::APP,
    werkbank_app_painter::APP,
    werkbank_app_code::APP,
    werkbank_app_shader::APP,
];

fn app_of(entry: &Entry) -> Option<&'static werkbank_app::App> {
    APPS.iter().find(|app| app.id == entry.header().app)
}

/// Why a command was not carried out.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] werkbank_store::Error),
    #[error(transparent)]
    Settings(#[from] settings::Error),
    #[error("{0}")]
    Refused(String),
}

/// The views of the desktop screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Projects,
    Documents,
    Tools,
}

/// A message above the bottom line.
struct Notice {
    text: String,
    severity: Severity,
    /// Whether it is news that nobody asked for, and so stays until it is clicked.
    is_lasting: bool,
}

/// What all projects share.
#[derive(Clone)]
struct Services {
    home: Home,
    registry: Registry,
    cache: Arc<Cache>,
    objects: Arc<ObjectCache>,
    waker: Waker,
    /// Whether boxes leave out what their operators took.
    hides_times: bool,
}

/// All that is on screen.
pub struct Shell {
    services: Services,
    settings: Settings,
    settings_file: SettingsFile,
    keys: Keys,
    arrangements: Vec<Arrangement>,
    /// The open projects, the current one first.
    desks: Vec<Desk>,
    view: View,
    /// Whether the current project's editor covers the desktop.
    is_editing: bool,
    projects: Projects,
    tools: Tools,
    dialog: Option<Dialog>,
    finder: Option<Finder>,
    export: Exporter,
    import: Importer,
    notices: Vec<Notice>,
    /// What waits for an editor to finish its work.
    waiting: Vec<Waiting>,
    has_ended: bool,
}

impl Shell {
    /// Starts with `path`, which is a project, a document or a packed project, or else with the
    /// projects that were open last. The very first start makes a copy of the gallery.
    pub fn start(home: Home, path: Option<&Path>, waker: Waker) -> Result<Self, Error> {
        let objects = Arc::new(ObjectCache::new(&home, werkbank_catalog::BUILD));
        let services = Services {
            home,
            objects,
            registry: werkbank_catalog::registry(),
            cache: Arc::default(),
            waker,
            hides_times: false,
        };
        let mut shell = Self {
            settings: Settings::default(),
            settings_file: SettingsFile::new(&services.home),
            keys: keys::defaults(),
            arrangements: Arrangement::of_each_app(&services.home),
            desks: Vec::new(),
            view: View::Projects,
            is_editing: false,
            projects: Projects::default(),
            tools: Tools::default(),
            dialog: None,
            finder: None,
            export: Exporter::default(),
            import: Importer::new(services.registry.clone(), services.waker.clone()),
            notices: Vec::new(),
            waiting: Vec::new(),
            has_ended: false,
            services,
        };
        shell.load_settings();
        shell.load_arrangements();
        match path {
            Some(path) => shell.open_path(path)?,
            None => shell.resume_projects()?,
        }
        shell.settle();
        Ok(shell)
    }

    /// Leaves evaluation times off the screen, which then is the same in every run.
    pub fn hide_times(&mut self) {
        self.services.hides_times = true;
        self.desks.iter_mut().for_each(|desk| desk.pictures.hides_costs = true);
    }

    /// Frees the projects, and then waits for an export under way.
    pub fn close(mut self) {
        self.tools.store(&self.services.home);
        self.store_arrangements();
        let Self { desks, mut export, .. } = self;
        desks.into_iter().for_each(Desk::close);
        export.wait();
    }

    fn desk(&mut self) -> Result<&mut Desk, Error> {
        self.desks.first_mut().ok_or_else(|| Error::Refused("No project is open.".into()))
    }

    /// Lends out the editor of the current document.
    fn with_editor<R>(
        &mut self,
        run: impl FnOnce(&mut dyn AnyEditor, &mut Workspace) -> R,
    ) -> Option<R> {
        let desk = self.desks.first_mut()?;
        let shared = (&self.services.registry, &self.keys);
        desk.with_editor(desk.current?, shared, &mut self.arrangements, run)
    }

    /// The document in the editor, if that is on screen.
    fn edited(&self) -> Option<&Entry> {
        let desk = self.desks.first().filter(|_| self.is_editing)?;
        desk.project.entry(desk.current?)
    }

    /// The document that Undo, Save and Export act on.
    fn subject(&self) -> Option<&Entry> {
        let desk = self.desks.first().filter(|_| !self.is_editing && self.view == View::Documents);
        self.edited().or_else(|| desk?.documents.selected(&desk?.project)?.entry())
    }

    fn tell(&mut self, severity: Severity, text: impl Into<String>) {
        let text = text.into();
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice { text, severity, is_lasting: false });
    }

    /// Tells of something that the user did not cause just now, such as where work was put.
    fn warn(&mut self, text: String) {
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice { text, severity: Severity::Problem, is_lasting: true });
    }

    fn report(&mut self, outcome: Result<(), impl ToString>) {
        if let Err(error) = outcome {
            self.tell(Severity::Problem, error.to_string());
        }
    }

    /// After anything has happened: passes on shared documents, closes the tabs of documents
    /// that are gone, and shows what the projects have to say.
    fn settle(&mut self) {
        werkbank_store::exchange(self.desks.iter_mut().map(|desk| &mut desk.project));
        // If the document in the editor is gone, the next key must not reach another.
        self.is_editing = self.edited().is_some();
        let notices: Vec<String> = self.desks.iter_mut().flat_map(Desk::settle).collect();
        notices.into_iter().for_each(|text| self.warn(text));
        if self.desks.is_empty() && self.view == View::Documents {
            self.view = View::Projects;
        }
        self.follow_export_dialog();
    }
}

impl App for Shell {
    type Command = Command;

    fn layout(&mut self, layout: &mut Layout<Command>) {
        self.desks.iter_mut().for_each(|desk| desk.pictures.begin_layout());
        self.show(layout);
        self.run_errands(layout);
    }

    fn update(&mut self, command: Command) {
        let is_errand = matches!(command, Command::Errand(..));
        let is_own = !is_errand && !matches!(command, Command::Editor(..));
        let outcome = self.carry_out(command);
        self.report(outcome);
        if is_errand {
            self.resume_waiting();
        } else if is_own {
            self.catch_up(|tab| !tab.editor.is_behind());
        }
        self.note_waiting();
        self.settle();
    }

    fn poll(&mut self) -> bool {
        let mut changed = self.poll_export();
        changed |= self.take_imports();
        let mut files_changed = false;
        for desk in &mut self.desks {
            changed |= desk.poll_pictures();
            files_changed |= desk.poll_folder();
        }
        if changed || files_changed {
            self.resume_waiting();
            self.note_waiting();
            self.settle();
        }
        changed || files_changed
    }

    fn is_busy(&self) -> bool {
        self.desks.iter().any(Desk::is_busy) || self.export.is_busy() || self.import.is_busy()
    }

    fn holds_input(&self) -> bool {
        self.input_waits()
    }

    fn sighted(&mut self, sightings: &[Sighting]) {
        self.desks.iter_mut().for_each(|desk| desk.request_pictures(sightings));
    }

    fn cancelled(&mut self, gesture: Gesture) {
        self.update(Command::OnSubject(DocumentCommand::Cancel(gesture)));
    }

    fn activated(&mut self) {
        // A network drive tells of no changes.
        self.desks.iter_mut().for_each(|desk| _ = desk.project.refresh());
        self.load_settings();
        self.load_arrangements();
        self.refresh_tool();
        self.settle();
    }

    fn close_requested(&mut self) {
        self.update(Command::Quit);
    }

    fn stays_open(&self) -> bool {
        !self.has_ended
    }

    fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn title(&self) -> String {
        match (self.edited(), self.desks.first()) {
            (Some(entry), _) if entry.is_unsaved() => {
                format!("{} (unsaved) - Werkbank", entry.name())
            }
            (Some(entry), _) => format!("{} - Werkbank", entry.name()),
            (None, Some(desk)) => format!("{} - Werkbank", desk.project.name()),
            (None, None) => "Werkbank".into(),
        }
    }

    fn theme(&self) -> Theme {
        match self.settings.theme {
            ThemeName::Dark => Theme::DARK,
            ThemeName::Light => Theme::LIGHT,
        }
    }

    fn scale(&self) -> f64 {
        self.settings.scale
    }
}
