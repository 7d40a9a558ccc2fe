//! A project that is open for editing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use werkbank_document::{Document, FORMAT, Guid, ProjectFile};
use werkbank_graph::Snapshot;

use crate::checkout::Checkout;
use crate::compaction::JOURNAL_BOUND;
use crate::guard::Guard;
use crate::history::History;
use crate::index::Index;
use crate::journal::Journal;
use crate::listing::Listing;
use crate::record::Record;
use crate::scan::{Found, Scan, Shelf};
use crate::time::Time;
use crate::{Conflict, Deleted, Disk, Entry, Error, Home, Label, Status, file_name, new_guid};

/// How long opening waits for a process that is just ending.
const PATIENCE: Duration = Duration::from_millis(500);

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

/// How far the first look at the folder has come.
pub(crate) enum FirstCheck {
    Due,
    Running(Receiver<Scan>),
    Done,
}

/// The documents of one folder, with their histories. Dropping it loses nothing.
pub struct Project {
    pub(crate) root: PathBuf,
    pub(crate) disk: Disk,
    pub(crate) home: Home,
    pub(crate) file: ProjectFile,
    pub(crate) checkout: Checkout,
    pub(crate) notices: Vec<String>,
    pub(crate) shares: crate::share_records::Shares,
    pub(crate) held: crate::holding::Held,

    pub(crate) shelf: Arc<Shelf>,
    pub(crate) scan: Scan,
    pub(crate) index: Index,
    pub(crate) first_check: FirstCheck,
    pub(crate) watcher: Option<notify::RecommendedWatcher>,
    pub(crate) entries: BTreeMap<Guid, Entry>,
    pub(crate) rejected: Vec<(String, Error)>,

    pub(crate) journal: Result<Journal, Lock>,
    /// What another process's journal was like when it was last read.
    pub(crate) watched_journal: Option<Status>,
    pub(crate) compact_at: u64,
    pub(crate) clock: Time,
    pub(crate) guard: Guard,
    /// The documents that have a history, in their entries or among the `shelved`.
    pub(crate) journalled: BTreeSet<Guid>,
    /// The histories of documents that no file holds at present.
    pub(crate) shelved: BTreeMap<Guid, History>,
    pub(crate) labels: Vec<Label>,

    // These four are derived from the entries and histories.
    pub(crate) snapshot: Snapshot,
    pub(crate) listing: Listing,
    pub(crate) deleted: Vec<Deleted>,
    pub(crate) conflicts: Vec<Conflict>,
}

impl Project {
    /// Opens the project in the folder `root`, with the unsaved work and the history it had.
    /// Only a missing or broken project file is an error; see [`Self::lock`] and [`Self::rejected`].
    pub fn open(root: &Path, home: &Home) -> Result<Self, Error> {
        let mut project = Self::without_documents(root, home)?;
        let indexed = project.index.read(&project.shelf).unwrap_or_default();
        project.scan = Scan::expecting(indexed.iter());
        project.follow_folder();
        Ok(project)
    }

    /// The same without waiting for the files, if the project has been open before. It starts
    /// with the documents that it had then, and can be edited. Another thread reads the folder
    /// and calls `wake`, after which [`Self::refresh`] takes in what has changed.
    pub fn open_indexed(
        root: &Path,
        home: &Home,
        wake: impl FnOnce() + Send + 'static,
    ) -> Result<Self, Error> {
        let mut project = Self::without_documents(root, home)?;
        match project.index.read(&project.shelf) {
            Some(indexed) => project.show_while_checking(indexed, wake),
            None => project.follow_folder(),
        }
        Ok(project)
    }

    fn without_documents(root: &Path, home: &Home) -> Result<Self, Error> {
        let disk = home.disk().clone();
        let file = disk.read_project_file(root)?;
        let checkout = Checkout::new(root, file.guid, home)?;
        let mut project = Self {
            root: root.into(),
            shelf: Arc::new(Shelf { disk: disk.clone(), root: root.into() }),
            index: Index::new(home, &checkout.name()),
            disk,
            home: home.clone(),
            file,
            checkout,
            notices: Vec::new(),
            shares: Default::default(),
            held: Default::default(),
            scan: Scan::default(),
            first_check: FirstCheck::Due,
            watcher: None,
            entries: BTreeMap::new(),
            rejected: Vec::new(),
            journal: Err(Lock::NewerFormat),
            watched_journal: None,
            compact_at: JOURNAL_BOUND,
            clock: Time::default(),
            guard: Guard::default(),
            journalled: BTreeSet::new(),
            shelved: BTreeMap::new(),
            labels: Vec::new(),
            snapshot: Snapshot::default(),
            listing: Listing::default(),
            deleted: Vec::new(),
            conflicts: Vec::new(),
        };
        project.publish_all();
        if project.file.format <= FORMAT {
            project.connect(PATIENCE);
        }
        project.read_shares();
        Ok(project)
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Its identity, which its clones have too.
    pub fn guid(&self) -> Guid {
        self.file.guid
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The files that could not be opened, each with the reason.
    pub fn rejected(&self) -> &[(String, Error)] {
        &self.rejected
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
            .or(entry.found.is_read_only.then_some(Lock::ReadOnlyFile))
    }

    /// What the user should be told once, such as where unsaved work was put.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// What the file of a document holds now.
    pub fn file_bytes(&self, document: Guid) -> Result<Vec<u8>, Error> {
        let path = self.path(document)?;
        self.disk.check_inside(&self.root, &path)?;
        self.disk.read(&path)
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

    /// Writes a document to a new file and opens it.
    pub(crate) fn add(&mut self, document: Document) -> Result<Guid, Error> {
        self.journal()?;
        let (guid, text) = (document.header().guid, document.to_text());
        let file = file_name::unused(&self.disk, &self.root, &document.header().name)?;
        if !self.labels.is_empty() && !self.journalled.contains(&guid) {
            let (text, time) = (text.clone(), self.clock.next());
            self.commit(vec![Record::Begin { document: guid, text, time, is_new: true }])?;
        }
        self.data().publish(document.header())?;
        self.disk.write(&self.root.join(&file), text.as_bytes())?;
        let hash = blake3::hash(text.as_bytes());
        self.follow_file(Found { file: file.into(), hash, is_read_only: false, document })?;
        Ok(guid)
    }

    /// A document whose body has been read, so that it can be changed or written elsewhere.
    pub(crate) fn loaded(&self, document: Guid) -> Result<&Entry, Error> {
        let entry = self.entry(document).ok_or(Error::NoDocument(document))?;
        if entry.document().root().is_empty() {
            return Err(Error::document(&self.path(document)?)(werkbank_document::Error::Lost));
        }
        Ok(entry)
    }

    pub(crate) fn editable(&mut self, document: Guid) -> Result<&Entry, Error> {
        let path = self.path(document)?;
        if self.loaded(document).is_err() {
            self.follow_folder();
        }
        // The user may have given write permission after being told of its lack.
        if self.entry_mut(document)?.found.is_read_only && !self.disk.is_read_only(&path) {
            self.entry_mut(document)?.found.is_read_only = false;
        }
        match self.document_lock(document) {
            Some(lock) => Err(Error::Locked { path, lock }),
            None => self.loaded(document),
        }
    }

    pub(crate) fn path(&self, document: Guid) -> Result<PathBuf, Error> {
        Ok(self.root.join(self.entry(document).ok_or(Error::NoDocument(document))?.file()))
    }

    pub(crate) fn entry_mut(&mut self, document: Guid) -> Result<&mut Entry, Error> {
        self.entries.get_mut(&document).ok_or(Error::NoDocument(document))
    }

    pub(crate) fn tell(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        self.write_index();
    }
}
