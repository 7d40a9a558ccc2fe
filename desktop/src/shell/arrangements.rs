//! The arrangement of each app's windows, and its file beside the settings.

use std::path::{Path, PathBuf};
use std::time::Duration;

use werkbank_app::App;
use werkbank_app::windows::{Change, Windows};
use werkbank_gui::dock::DockCommand;
use werkbank_gui::widgets::MenuEntry;
use werkbank_gui::{Layout, Rect};
use werkbank_jit::expression::line_and_column;
use werkbank_store::{Disk, Home};

use super::{APPS, Command, Error, Shell, app_of};

/// How long a changed arrangement has to stay as it is before it is written.
const REST: Duration = Duration::from_millis(500);

pub struct Arrangement {
    app: &'static App,
    pub windows: Windows,
    path: PathBuf,
    /// What the file held when it was last read or written.
    on_disk: Option<Vec<u8>>,
    /// Whether that was a sound text, so that nothing is lost when a newer one replaces it.
    is_replaceable: bool,
    /// The text that needs no writing.
    settled: String,
    /// Whether the last try to write it failed, so that the next one does not wait for a change.
    has_failed: bool,
}

impl Arrangement {
    pub fn of_each_app(home: &Home) -> Vec<Self> {
        let of = |app: &'static App| Self {
            app,
            windows: Windows::new(app.windows),
            path: home.config().join(format!("{}-windows.frc", app.id)),
            on_disk: None,
            is_replaceable: true,
            settled: app.windows.default.into(),
            has_failed: false,
        };
        APPS.iter().map(of).collect()
    }

    pub fn is_for(&self, app: &App) -> bool {
        self.app.id == app.id
    }

    /// Where a typed text waits while it has a fault.
    fn draft_path(&self) -> PathBuf {
        self.path.with_extension("draft.frc")
    }

    fn load(&mut self, disk: &Disk) -> Result<(), Error> {
        let before = self.on_disk.clone();
        let outcome = self.load_file(disk);
        if let Some(draft) = read(disk, &self.draft_path())? {
            // What another program has just written is not part of the draft.
            self.is_replaceable &= before.is_none() || before == self.on_disk;
            self.windows.load(&String::from_utf8_lossy(&draft));
            self.settled = self.windows.text().into();
        }
        outcome
    }

    /// Takes in the file, if that has changed.
    fn load_file(&mut self, disk: &Disk) -> Result<(), Error> {
        let bytes = read(disk, &self.path)?;
        if bytes == self.on_disk {
            return Ok(());
        }
        let text = bytes.as_deref().unwrap_or(self.app.windows.default.as_bytes());
        self.windows.load(&String::from_utf8_lossy(text));
        self.is_replaceable = self.windows.fault().is_none() && str::from_utf8(text).is_ok();
        (self.on_disk, self.settled) = (bytes, self.windows.text().into());
        let Some(fault) = self.windows.fault() else { return Ok(()) };
        let (line, _) = line_and_column(self.windows.text(), fault.range.start);
        let (file, cause) = (self.path.display(), &fault.message);
        Err(Error::Refused(format!("{file}:{line}: {cause}. The windows stay as they were.")))
    }

    fn is_due(&self) -> bool {
        self.windows.text() != self.settled
    }

    /// Returns where the old file went, if that was broken or was changed from outside.
    fn store(&mut self, disk: &Disk) -> Result<Option<PathBuf>, Error> {
        if !self.is_due() && !self.has_failed {
            return Ok(None);
        }
        self.settled = self.windows.text().into();
        let outcome = self.write(disk);
        self.has_failed = outcome.is_err();
        outcome
    }

    fn write(&mut self, disk: &Disk) -> Result<Option<PathBuf>, Error> {
        self.path.parent().map_or(Ok(()), |folder| disk.create_folder(folder))?;
        if self.windows.fault().is_some() {
            disk.write(&self.draft_path(), self.settled.as_bytes())?;
            return Ok(None);
        }
        let (found, mut aside) = (read(disk, &self.path)?, None);
        if found.is_some() && (found != self.on_disk || !self.is_replaceable) {
            let mut names = (1..).map(|number| self.path.with_extension(format!("{number}.frc")));
            aside = names.find(|name| !disk.is_taken(name));
            aside.iter().try_for_each(|aside| disk.rename(&self.path, aside))?;
        }
        disk.write(&self.path, self.settled.as_bytes())?;
        (self.on_disk, self.is_replaceable) = (Some(self.settled.clone().into()), true);
        if disk.is_taken(&self.draft_path()) {
            disk.remove(&self.draft_path())?;
        }
        Ok(aside)
    }
}

fn read(disk: &Disk, path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match disk.read(path) {
        Err(error) if error.is_not_found() => Ok(None),
        bytes => Ok(Some(bytes?)),
    }
}

/// Something to do with the windows: its title, a line of help, and the change.
pub type WindowOffer = (String, &'static str, Change);

/// In the groups that the menu has: showing, opening another, and the rest.
pub fn offers(windows: &Windows) -> [Vec<WindowOffer>; 3] {
    let kinds = || windows.plan().all_kinds();
    let show = kinds()
        .map(|it| (format!("Show the {} window", it.name), it.help, Change::Reveal(it.name)));
    let open = kinds()
        .map(|it| (format!("Open another {} window", it.name), it.help, Change::Open(it.name)));
    let close = windows.active().map(|window| {
        let change = Change::Dock(DockCommand::Close(window));
        (format!("Close the window “{window}”"), "The one that was active last", change)
    });
    let back = windows.can_go_back().then(|| {
        let help = "Takes back the last opening, closing, moving or typing";
        ("Previous windows".into(), help, Change::Back)
    });
    let forward = windows.can_go_forward().then(|| {
        ("Next windows".into(), "Returns to what Previous windows has left", Change::Forward)
    });
    let default = kinds().next().map(|_| {
        (
            "Default windows".into(),
            "Returns to the arrangement that the app came with",
            Change::Default,
        )
    });
    [
        show.collect(),
        open.collect(),
        [close, back, forward, default].into_iter().flatten().collect(),
    ]
}

pub fn menu(windows: &Windows) -> Vec<MenuEntry<Command>> {
    let entry = |(title, _, change): WindowOffer| MenuEntry::new(title, Command::Windows(change));
    let [show, open, rest] =
        offers(windows).map(|group| Vec::from_iter(group.into_iter().map(entry)));
    let between = [MenuEntry::submenu("Open another", open), MenuEntry::separator()];
    show.into_iter().chain(between).chain(rest).collect()
}

impl Shell {
    /// Those of the document that the editor screen shows, or showed last.
    pub(super) fn windows(&mut self) -> Option<&mut Windows> {
        let desk = self.desks.first()?;
        let app = app_of(desk.project.entry(desk.current?)?)?;
        self.arrangements.iter_mut().find(|it| it.is_for(app)).map(|it| &mut it.windows)
    }

    pub(super) fn load_arrangements(&mut self) {
        self.store_arrangements();
        for at in 0..self.arrangements.len() {
            if let Err(error) = self.arrangements[at].load(self.services.home.disk()) {
                self.warn(error.to_string());
            }
        }
    }

    pub(super) fn store_arrangements(&mut self) {
        for at in 0..self.arrangements.len() {
            match self.arrangements[at].store(self.services.home.disk()) {
                Ok(None) => {}
                Ok(Some(aside)) => {
                    self.warn(format!("The earlier arrangement is kept in {}.", aside.display()))
                }
                Err(error) => self.warn(format!("The windows are not stored: {error}")),
            }
        }
    }

    /// A drag or typing would otherwise wait for the disk at every step.
    pub(super) fn store_arrangements_soon(&self, layout: &mut Layout<Command>) {
        for due in self.arrangements.iter().filter(|it| it.is_due()) {
            let timer = layout.add(("arrangement", due.windows.text()), Rect::ZERO);
            timer.on_timeout(REST, Command::StoreArrangements);
        }
    }
}
