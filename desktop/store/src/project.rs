//! A project that is open for editing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use werkbank_document::{Document, FORMAT, Guid, Header, Patch, ProjectFile};
use werkbank_graph::{Snapshot, Source};

use crate::checkout::Checkout;
use crate::history::{Event, History};
use crate::journal::Journal;
use crate::record::Record;
use crate::scan::Scan;
use crate::{Error, Home, disk, file_name, new_guid, read_project_file};

/// How long opening waits for a process that is just ending.
const PATIENCE: Duration = Duration::from_millis(500);

/// Tells one drag or run of typing from the next. Any number will do that the last one lacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// A change that the user makes to one document.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// What the history calls it, such as "Change radius".
    pub label: String,
    /// The change.
    pub patch: Patch,
    /// Actions that follow each other with one gesture become one step, with the last label.
    /// If they end where they began, they leave no step.
    pub gesture: Option<Gesture>,
}

impl Action {
    /// An action that is a step of its own.
    pub fn new(label: impl Into<String>, patch: Patch) -> Self {
        Self { label: label.into(), patch, gesture: None }
    }
}

/// Why something cannot be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Lock {
    /// Its file has no write permission.
    #[error("the file is read-only")]
    ReadOnlyFile,
    /// A newer Werkbank wrote it.
    #[error("a newer Werkbank wrote this, so it is read-only")]
    NewerFormat,
    /// Another process is editing the same checkout.
    #[error("the project is open in another Werkbank, so it is read-only here")]
    OpenElsewhere,
    /// Changes could be lost. [`Project::take_notices`] says why.
    #[error("the journal cannot be kept, so the project is read-only")]
    NoJournal,
}

/// One document of an open project.
#[derive(Debug)]
pub struct Entry {
    pub(crate) file: Arc<str>,
    pub(crate) history: History,
    /// Whether the journal has the start of its history.
    pub(crate) is_journalled: bool,
    gesture: Option<Gesture>,
    pub(crate) is_read_only: bool,
}

impl Entry {
    /// Its file, relative to the project.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The document with all unsaved changes.
    pub fn document(&self) -> &Document {
        &self.history.document
    }

    /// The header of that.
    pub fn header(&self) -> &Header {
        self.document().header()
    }

    /// Whether it differs from its file.
    pub fn is_unsaved(&self) -> bool {
        self.history.is_unsaved()
    }

    /// The labels of its steps, oldest first, including those that are undone.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.history.labels()
    }

    /// How many of the steps are in effect. The rest can be redone.
    pub fn steps_done(&self) -> usize {
        self.history.done()
    }

    /// What [`Self::steps_done`] was at the last save, or `None` if undo and redo no longer lead there.
    pub fn saved_step(&self) -> Option<usize> {
        self.history.saved_step()
    }

    pub(crate) fn source(&self) -> Source {
        Source { file: self.file.clone(), document: self.document().clone() }
    }
}

/// The documents of one folder, with their histories. Dropping it loses nothing.
pub struct Project {
    pub(crate) root: PathBuf,
    pub(crate) file: ProjectFile,
    pub(crate) checkout: Checkout,
    pub(crate) scan: Scan,
    pub(crate) entries: BTreeMap<Guid, Entry>,
    /// The histories of documents that no file holds at present.
    pub(crate) shelved: BTreeMap<Guid, History>,
    pub(crate) rejected: Vec<(String, Error)>,
    pub(crate) journal: Result<Journal, Lock>,
    /// How long another process's journal was when it was last read.
    pub(crate) watched_length: Option<u64>,
    pub(crate) notices: Vec<String>,
    pub(crate) snapshot: Snapshot,
}

impl Project {
    /// Opens the project in the folder `root`, with the unsaved work and the history it had.
    /// Only a missing or broken project file is an error; see [`Self::lock`] and [`Self::rejected`].
    pub fn open(root: &Path, home: &Home) -> Result<Self, Error> {
        let file = read_project_file(root)?;
        let mut project = Self {
            root: root.into(),
            checkout: Checkout::new(root, file.guid, home)?,
            file,
            scan: Scan::default(),
            entries: BTreeMap::new(),
            shelved: BTreeMap::new(),
            rejected: Vec::new(),
            journal: Err(Lock::NewerFormat),
            watched_length: None,
            notices: Vec::new(),
            snapshot: Snapshot::default(),
        };
        if project.file.format <= FORMAT {
            project.connect(PATIENCE);
        }
        project.follow_folder();
        Ok(project)
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// Every document, of known apps or not, sorted by name.
    pub fn entries(&self) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.entries.values().collect();
        entries
            .sort_by_cached_key(|entry| (entry.header().name.to_lowercase(), entry.file.clone()));
        entries
    }

    /// One document.
    pub fn entry(&self, document: Guid) -> Option<&Entry> {
        self.entries.get(&document)
    }

    /// The files that could not be opened, each with the reason.
    pub fn rejected(&self) -> &[(String, Error)] {
        &self.rejected
    }

    /// The documents that link to `document`, sorted by name. Its header says which it links to.
    pub fn users(&self, document: Guid) -> Vec<&Entry> {
        let mut users = self.entries();
        users.retain(|entry| entry.header().links.values().any(|link| link.guid == document));
        users
    }

    /// The documents as they are now, for evaluation. It stays the same until one changes.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Why nothing in the project can be changed, if so.
    pub fn lock(&self) -> Option<Lock> {
        self.journal.as_ref().err().copied()
    }

    /// Why one document cannot be changed, if so.
    pub fn document_lock(&self, document: Guid) -> Option<Lock> {
        let entry = self.entry(document)?;
        (self.lock())
            .or(entry.header().is_newer().then_some(Lock::NewerFormat))
            .or(entry.is_read_only.then_some(Lock::ReadOnlyFile))
    }

    /// What the user should be told once, such as where unsaved work was put.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Makes a document and its file. `body` is the TOML that follows the header.
    pub fn create_document(
        &mut self,
        name: &str,
        app: &str,
        object: &str,
        body: &str,
    ) -> Result<Guid, Error> {
        let document = Document::with_body(new_guid(), name, app, object, body);
        self.add(document.map_err(Error::document(&self.root))?)
    }

    /// Does an action. One that changes nothing leaves no step.
    pub fn apply(&mut self, document: Guid, action: Action) -> Result<(), Error> {
        let Action { label, patch, gesture } = action;
        let entry = self.editable(document)?;
        let continues = entry.gesture == gesture && gesture.is_some();
        if continues && entry.history.is_taken_back_by(&patch) {
            return self.record(document, Event::Retract).map(drop);
        }
        let event =
            if continues { Event::Extend { label, patch } } else { Event::Step { label, patch } };
        if self.record(document, event)? {
            self.entry_mut(document)?.gesture = gesture;
        }
        Ok(())
    }

    /// Makes it as if a gesture that is under way had never begun.
    pub fn cancel(&mut self, document: Guid, gesture: Gesture) -> Result<(), Error> {
        if self.entry_mut(document)?.gesture == Some(gesture) {
            self.record(document, Event::Retract)?;
        }
        Ok(())
    }

    /// Takes back the last step and returns its label, or `None` if there is none.
    pub fn undo(&mut self, document: Guid) -> Result<Option<String>, Error> {
        let entry = self.editable(document)?;
        let last = entry.steps_done().checked_sub(1);
        let label = last.and_then(|step| entry.history.label(step)).map(String::from);
        self.record(document, Event::Undo).map(|_| label)
    }

    /// Does the last undone step again and returns its label, or `None` if there is none.
    pub fn redo(&mut self, document: Guid) -> Result<Option<String>, Error> {
        let entry = self.editable(document)?;
        let label = entry.history.label(entry.steps_done()).map(String::from);
        self.record(document, Event::Redo).map(|_| label)
    }

    /// Goes back to what is saved, as a step that can be undone.
    pub fn discard(&mut self, document: Guid) -> Result<(), Error> {
        let history = &self.editable(document)?.history;
        let patch = Patch::between(history.document.root(), history.saved.root());
        self.apply(document, Action::new("Discard changes", patch))
    }

    /// Changes the name that is shown. The file keeps its own, and links do not depend on either.
    pub fn rename(&mut self, document: Guid, name: &str) -> Result<(), Error> {
        self.apply(document, Action::new("Rename", Patch::default().set(&["name"], name)))
    }

    /// Writes a document to a new file and opens it.
    pub(crate) fn add(&mut self, document: Document) -> Result<Guid, Error> {
        self.journal()?;
        let Header { guid, ref name, .. } = *document.header();
        let file = file_name::unused(&self.root, name)?;
        disk::write_text(&self.root.join(&file), &document.to_text())?;
        self.enter(Source::new(&file, document));
        Ok(guid)
    }

    /// Opens a saved document, with no history.
    pub(crate) fn enter(&mut self, Source { file, document }: Source) {
        let (guid, is_read_only) =
            (document.header().guid, disk::is_read_only(&self.root.join(&*file)));
        let history = History::new(document);
        self.entries.insert(
            guid,
            Entry { file, history, is_journalled: false, gesture: None, is_read_only },
        );
        self.publish(guid);
    }

    /// Puts an event into the journal and only then into effect. Returns whether it had any.
    pub(crate) fn record(&mut self, document: Guid, event: Event) -> Result<bool, Error> {
        let path = self.path(document)?;
        let entry = self.entry_mut(document)?;
        if !entry.history.would_change(&event).map_err(Error::document(&path))? {
            return Ok(false);
        }
        if !entry.is_journalled {
            let text = entry.document().to_text();
            self.journal()?.append(&Record::Begin { document, text })?;
            self.entry_mut(document)?.is_journalled = true;
        }
        self.journal()?.append(&Record::Event { document, event: event.clone() })?;
        let entry = self.entry_mut(document)?;
        entry.gesture = None;
        entry.history.happen(event).map_err(Error::document(&path))?;
        self.publish(document);
        Ok(true)
    }

    /// Brings the snapshot up to date with one document.
    pub(crate) fn publish(&mut self, document: Guid) {
        if let Some(entry) = self.entries.get(&document) {
            self.snapshot = std::mem::take(&mut self.snapshot).with(entry.source());
        }
    }

    pub(crate) fn editable(&mut self, document: Guid) -> Result<&Entry, Error> {
        let path = self.path(document)?;
        let entry = self.entry_mut(document)?;
        // The user may have given write permission after being told of its lack.
        entry.is_read_only = entry.is_read_only && disk::is_read_only(&path);
        match self.document_lock(document) {
            Some(lock) => Err(Error::Locked { path, lock }),
            None => Ok(&self.entries[&document]),
        }
    }

    pub(crate) fn path(&self, document: Guid) -> Result<PathBuf, Error> {
        Ok(self.root.join(self.entry(document).ok_or(Error::NoDocument(document))?.file()))
    }

    pub(crate) fn entry_mut(&mut self, document: Guid) -> Result<&mut Entry, Error> {
        self.entries.get_mut(&document).ok_or(Error::NoDocument(document))
    }

    pub(crate) fn journal(&mut self) -> Result<&mut Journal, Error> {
        self.journal.as_mut().map_err(|lock| Error::Locked { path: self.root.clone(), lock: *lock })
    }
}
