//! One open project, with its tabs and its pictures.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use werkbank_app::{AnyEditor, Background, Depot, Keys, Pictures, Workspace};
use werkbank_document::Guid;
use werkbank_graph::{Attachment, Registry};
use werkbank_gui::Sighting;
use werkbank_store::Project;

use super::arrangements::Arrangement;
use super::concern::Concern;
use super::documents::Documents;
use super::finder::Parts;
use super::panes::Panes;
use super::{Error, Services, app_of};

/// An open document.
pub struct Tab {
    pub document: Guid,
    pub editor: Box<dyn AnyEditor>,
    /// Whether commands for it wait their turn.
    pub is_awaited: bool,
    /// Whether it has been closed, and stays only until those are done.
    pub is_left: bool,
}

impl Tab {
    /// Whether changes are on their way that the document lacks.
    pub fn is_working(&self) -> bool {
        self.is_awaited || (self.editor.is_behind() && self.editor.holds_work())
    }

    pub fn is_in(&self, concern: Concern) -> bool {
        concern.overlaps(Concern::One(self.document))
    }
}

/// Whether a document is among `tabs`, and [working](Tab::is_working).
pub fn is_working(tabs: &[Tab], document: Guid) -> bool {
    tabs.iter().any(|tab| tab.document == document && tab.is_working())
}

pub struct Desk {
    pub project: Project,
    pub pictures: Pictures,
    pub background: Background,
    pub parts: Parts,
    pub documents: Documents,
    pub tabs: Vec<Tab>,
    /// The tab that the editor screen shows, or showed last.
    pub current: Option<Guid>,
    /// Set from other threads when the folder may have changed.
    is_stale: Arc<AtomicBool>,
    /// What watching will call. That starts after the first frame, since it walks the folder.
    unwatched: Option<Box<dyn Fn() + Send>>,
    /// Counted so that the timer for the next one starts anew.
    pub refreshes: u64,
    pub random: fastrand::Rng,
}

impl Desk {
    /// Shows what the index has at once, and looks at the folder in the background.
    pub fn open(root: &Path, services: &Services) -> Result<Self, Error> {
        let is_stale = Arc::new(AtomicBool::new(false));
        let (flag, waker) = (Arc::clone(&is_stale), services.waker.clone());
        let wake = move || {
            flag.store(true, Ordering::Release);
            waker.wake();
        };
        let project = Project::open_indexed(root, &services.home, wake.clone())?;
        services.waker.wake();
        let mut pictures = Pictures::new(
            &services.registry,
            services.cache.clone(),
            Some(services.objects.clone()),
            services.waker.clone(),
        );
        pictures.hides_costs = services.hides_times;
        pictures.portrait = Some(werkbank_catalog::Portrait::lens());
        Ok(Self {
            project,
            pictures,
            background: Background::new(services.waker.clone()),
            parts: Parts::default(),
            documents: Documents::default(),
            tabs: Vec::new(),
            current: None,
            is_stale,
            unwatched: Some(Box::new(wake)),
            refreshes: 0,
            random: fastrand::Rng::new(),
        })
    }

    pub fn close(mut self) {
        self.project.evaluation_ended();
    }

    pub fn open_document(&mut self, document: Guid) -> Result<(), Error> {
        let missing = || Error::Refused("That document is not in the project.".into());
        let entry = self.project.entry(document).ok_or_else(missing)?;
        self.documents.reveal(document);
        let unknown =
            || Error::Refused(format!("This Werkbank has no app “{}”.", entry.header().app));
        let app = app_of(entry).ok_or_else(unknown)?;
        // One that has been left goes to the end, as a new one does.
        let left = self.tabs.extract_if(.., |tab| tab.document == document && tab.is_left).next();
        if !self.is_open(document) {
            let editor = left.map_or_else(app.open, |tab| tab.editor);
            self.tabs.push(Tab { document, editor, is_awaited: false, is_left: false });
        }
        self.current = Some(document);
        Ok(())
    }

    pub fn is_open(&self, document: Guid) -> bool {
        self.tab(document).is_some()
    }

    pub fn tab(&self, document: Guid) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.document == document)
    }

    pub fn tab_mut(&mut self, document: Guid) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.document == document)
    }

    /// Unsaved work stays in the project, and in its journal.
    pub fn close_document(&mut self, document: Guid) {
        self.leave_document(document);
        self.tabs.retain(|tab| tab.document != document);
    }

    /// Closes a document on screen, while its editor works on.
    pub fn leave_document(&mut self, document: Guid) {
        self.tab_mut(document).into_iter().for_each(|tab| tab.is_left = true);
        if self.current == Some(document) {
            self.current = self.tabs.iter().rfind(|tab| !tab.is_left).map(|tab| tab.document);
        }
    }

    /// Drops the editor of a document that was left. It may have been opened again since.
    pub fn renew_editor(&mut self, document: Guid) {
        let app = self.project.entry(document).and_then(app_of);
        if let Some((tab, app)) = self.tab_mut(document).zip(app) {
            tab.editor = (app.open)();
        }
    }

    pub fn with_editor<R>(
        &mut self,
        document: Guid,
        (registry, keys): (&Registry, &Keys),
        arrangements: &mut [Arrangement],
        run: impl FnOnce(&mut dyn AnyEditor, &mut Workspace) -> R,
    ) -> Option<R> {
        let tab = self.tabs.iter_mut().find(|tab| tab.document == document)?;
        let entry = self.project.entry(tab.document)?;
        let app = app_of(entry)?;
        let panes = Panes { project: &self.project, entry, filter: &self.documents.window_filter };
        let data = self.project.data();
        let store = move |it: &Attachment| data.write_for_history(&it.name, &it.bytes).is_ok();
        let is_free = self.project.document_lock(document).is_none();
        let mut workspace = Workspace {
            document: tab.document,
            snapshot: self.project.snapshot(),
            registry,
            keys,
            pictures: &mut self.pictures,
            background: &self.background,
            depot: is_free.then(|| Arc::new(store) as Depot),
            random: &mut || self.random.u64(..),
            windows: &mut arrangements.iter_mut().find(|it| it.is_for(app))?.windows,
            host: Some(&panes),
        };
        Some(run(tab.editor.as_mut(), &mut workspace))
    }

    /// Closes the tabs of documents that are gone, and returns the project's notices.
    pub fn settle(&mut self) -> Vec<String> {
        let gone =
            self.tabs.iter().map(|tab| tab.document).filter(|&it| self.project.entry(it).is_none());
        gone.collect::<Vec<_>>().into_iter().for_each(|document| self.close_document(document));
        self.project.take_notices()
    }

    /// Whether a document, or one that it links to, was being evaluated when Werkbank crashed.
    pub fn is_suspect(project: &Project, document: Guid) -> bool {
        project.suspects().iter().any(|&suspect| project.snapshot().reaches(document, suspect))
    }

    pub fn request_pictures(&mut self, sightings: &[Sighting]) {
        let wants =
            self.pictures.wants(sightings, |document| !Self::is_suspect(&self.project, document));
        let snapshot = self.pictures.draft.as_ref().unwrap_or(self.project.snapshot()).clone();
        if !self.pictures.is_requested(&snapshot, &wants) {
            // The note has to be on the disk before the work that might crash.
            self.project.evaluating(wants.documents());
            self.pictures.request(&snapshot, wants);
        }
    }

    pub fn poll_pictures(&mut self) -> bool {
        let changed = self.pictures.poll() | self.background.poll();
        if !self.pictures.is_busy() {
            self.project.evaluation_ended();
        }
        changed
    }

    pub fn poll_folder(&mut self) -> bool {
        // A project without an index was checked on opening, and nothing wakes for it.
        let is_due = self.unwatched.is_some() && self.project.is_checked();
        if !self.is_stale.swap(false, Ordering::Acquire) && !is_due {
            return false;
        }
        let watch = self.unwatched.take();
        let is_first = watch.is_some();
        // Where the system cannot watch, changes are still found on returning to the window.
        _ = watch.map(|wake| self.project.watch(wake));
        self.project.refresh() || is_first
    }

    pub fn is_busy(&self) -> bool {
        self.unwatched.is_some() || self.pictures.is_busy() || self.background.is_busy()
    }
}
