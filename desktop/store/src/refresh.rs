//! Keeps an open project in step with its folder, and with another process that edits it.

use std::collections::HashSet;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, TryRecvError};
use std::time::Duration;

use werkbank_document::{Document, Guid, Patch};
use werkbank_graph::Source;

use crate::disk::DRAFT_PREFIX;
use crate::guard::Guard;
use crate::history::History;
use crate::ledger::Histories;
use crate::project::FirstCheck;
use crate::saving::checked_text;
use crate::scan::{Found, Scan};
use crate::{Entry, Error, Folder, Lock, Project, new_guid};

/// A half-written file that has not grown for this long was left by a crash.
const DRAFT_LIFE: Duration = Duration::from_secs(600);

impl Project {
    /// Takes in what has happened outside, and returns whether anything had. It reads only files
    /// that changed. What goes wrong is among the [notices](Self::take_notices).
    ///
    /// While another process has the project, this shows its latest work, and takes over once it
    /// has ended.
    pub fn refresh(&mut self) -> bool {
        if let FirstCheck::Running(check) = &self.first_check {
            match check.try_recv() {
                Err(TryRecvError::Empty) => return false,
                scan => (self.scan, self.first_check) = (scan.unwrap_or_default(), FirstCheck::Due),
            }
        }
        let (before, lock) = (self.snapshot.clone(), self.lock());
        if !self.disk.is_folder(&self.root) {
            self.tell(format!(
                "The folder {} is gone. If it was moved, open it there to go on with your work.",
                self.root.display()
            ));
            return true;
        }
        if lock == Some(Lock::OpenElsewhere) {
            self.connect(Duration::ZERO);
        }
        let name = self.disk.read_project_file(&self.root).map(|file| file.name);
        let is_renamed =
            name.is_ok_and(|name| name != mem::replace(&mut self.file.name, name.clone()));
        self.follow_folder();
        self.read_shares();
        is_renamed || lock != self.lock() || !before.is_same(&self.snapshot)
    }

    /// Whether the folder has been read since [`Self::open_indexed`].
    pub fn is_checked(&self) -> bool {
        matches!(self.first_check, FirstCheck::Done)
    }

    /// The document that the file at `path` holds. A copy of a document's file is an error.
    pub fn document_at(&self, path: &Path) -> Result<Guid, Error> {
        let document = self.disk.read_document(path)?.header().guid;
        let other = self.path(document).map_err(|_| Error::NotAMember(path.into()))?;
        if self.disk.resolve(path).ok() == self.disk.resolve(&other).ok() {
            Ok(document)
        } else {
            Err(Error::SameGuid { path: path.into(), other })
        }
    }

    /// Gives a file that is [rejected](Self::rejected) for having another's GUID a fresh one, and
    /// opens it. Links keep leading to the other.
    pub fn make_unique(&mut self, file: &str) -> Result<Guid, Error> {
        self.refresh();
        self.journal()?;
        let path = self.root.join(file);
        let is_copy = |(rejected, error): &(String, Error)| {
            rejected == file && matches!(error, Error::SameGuid { .. })
        };
        if !self.rejected.iter().any(is_copy) {
            return Err(Error::NotACopy(path));
        }
        let (mut copy, new) = (self.disk.read_document(&path)?, new_guid());
        copy.apply(&Patch::default().set(&["guid"], new)).map_err(Error::document(&path))?;
        self.disk.write(&path, checked_text(&copy, &path)?.0.as_bytes())?;
        self.follow_folder();
        Ok(new)
    }

    /// Takes the journal, waiting that long for another process to let go of it. Failing that, it
    /// reads the journal if it has changed. Either way [`Self::follow_folder`] must come next.
    pub(crate) fn connect(&mut self, patience: Duration) {
        let replay = match self.checkout.open(patience, &mut self.notices) {
            Ok((journal, replay)) => {
                self.guard = Guard::beside(&self.disk, journal.path());
                self.journal = Ok(journal);
                Ok(replay)
            }
            Err(Error::Locked { lock: Lock::OpenElsewhere, .. }) => {
                self.journal = Err(Lock::OpenElsewhere);
                let status = self.checkout.journal_status();
                if mem::replace(&mut self.watched_journal, status) == status {
                    return;
                }
                self.checkout.replay()
            }
            Err(Error::Locked { lock, .. }) => return self.journal = Err(lock),
            Err(error) => {
                self.journal = Err(Lock::NoJournal);
                self.tell(error.to_string());
                self.checkout.replay().or(Ok(Default::default()))
            }
        };
        match replay {
            Ok(replay) => {
                // Every document is opened anew, with the history that the journal has for it.
                self.entries.clear();
                self.journalled = replay.histories.keys().copied().collect();
                (self.shelved, self.labels) = (replay.histories, replay.labels);
                self.clock = replay.clock;
                self.publish_all();
            }
            Err(error) => self.tell(error.to_string()),
        }
    }

    /// Opens the documents that the index lists, and reads the folder on another thread.
    pub(crate) fn show_while_checking(
        &mut self,
        indexed: Vec<Found>,
        wake: impl FnOnce() + Send + 'static,
    ) {
        let enter = |found: &Found| {
            let document = found.document.header().guid;
            let is_deleted = self.shelved.get(&document).is_some_and(|it| it.deletion.is_some());
            let entry = || Entry::new(found.clone(), self.shelved.remove(&document));
            (!is_deleted).then(entry).map(|entry| (document, entry))
        };
        self.entries = indexed.iter().filter_map(enter).collect();
        self.publish_all();
        let ((done, check), shelf) = (mpsc::channel(), self.shelf.clone());
        self.first_check = FirstCheck::Running(check);
        std::thread::spawn(move || {
            let mut scan = Scan::expecting(indexed.iter());
            scan.look(&shelf, |_| false);
            if done.send(scan).is_ok() {
                wake();
            }
        });
    }

    /// The folder as it is now. Of files with one GUID, the one that is open stays the original,
    /// unless it is open only on the word of the index.
    pub(crate) fn look_at_folder(&mut self) -> Folder {
        if let FirstCheck::Running(check) = &self.first_check {
            (self.scan, self.first_check) = (check.recv().unwrap_or_default(), FirstCheck::Due);
        }
        let is_checked = self.is_checked();
        let is_open = |Source { file, document }: &Source| {
            let entry = self.entries.get(&document.header().guid);
            is_checked && entry.is_some_and(|entry| entry.found.file == *file)
        };
        self.scan.look(&self.shelf, is_open)
    }

    /// Makes the documents agree with the files. The snapshot is replaced if anything changed.
    pub(crate) fn follow_folder(&mut self) {
        let spared = self.spared();
        self.held.were_skipped |= !spared.is_empty();
        let guids = |folder: &Folder| -> HashSet<_> {
            let found = folder.documents.iter().map(|it| it.document.header().guid);
            found.chain(spared.iter().copied()).collect()
        };
        let mut folder = self.look_at_folder();
        let mut present = guids(&folder);
        // A file may be missing for a moment, as while git replaces it.
        if !self.work_without_file(&present).is_empty() {
            folder = self.look_at_folder();
            present = guids(&folder);
        }
        let reasons = |rejected: &[(String, Error)]| -> Vec<String> {
            rejected.iter().map(|(_, error)| error.to_string()).collect()
        };
        let mut has_changed = reasons(&folder.rejected) != reasons(&self.rejected);
        self.rejected = folder.rejected;
        for (document, entry) in self.entries.extract_if(.., |guid, _| !present.contains(guid)) {
            if let Some(mut history) = entry.history {
                history.last_file = Some(entry.found.file.to_string());
                self.shelved.insert(document, *history);
            }
            has_changed = true;
        }
        let mut failures = Vec::new();
        for source in folder.documents {
            let document = source.document.header().guid;
            let found = self.scan.found(source).filter(|_| !spared.contains(&document));
            let Some(found) = found else { continue };
            if self.entry(document).is_some() || self.shelved.contains_key(&document) {
                failures.extend(self.follow_file(found).err());
            } else {
                self.entries.insert(document, Entry::new(found, None));
                has_changed = true;
            }
        }
        // A history with nothing unsaved can wait for its file, which may be on another branch.
        for document in self.work_without_file(&present) {
            failures.extend(self.give_up(document).err());
        }
        failures.into_iter().for_each(|failure| self.tell(failure.to_string()));
        if has_changed {
            self.publish_all();
        }
        if !self.is_checked() {
            self.first_check = FirstCheck::Done;
            self.take_in_orphans();
            self.after_first_check(folder.drafts);
        }
        self.list_deleted_and_conflicts();
    }

    fn work_without_file(&self, present: &HashSet<Guid>) -> Vec<Guid> {
        let is_at_risk = |history: &History| history.is_unsaved && history.deletion.is_none();
        let absent =
            self.journalled.iter().filter(|it| self.journal.is_ok() && !present.contains(it));
        absent.copied().filter(|&it| self.history_of(it).is_some_and(is_at_risk)).collect()
    }

    /// Opens a file, or brings the document that has its GUID up to date with it. If that
    /// displaces unsaved work, the GUID of its copy is returned.
    pub(crate) fn follow_file(&mut self, mut found: Found) -> Result<Option<Guid>, Error> {
        let document = found.document.header().guid;
        match self.entries.get(&document) {
            None => {
                let entry = Entry::new(found.clone(), self.shelved.remove(&document));
                self.entries.insert(document, entry);
            }
            Some(entry @ Entry { found: old, is_reconciled, .. }) => {
                let is_same = old.hash == found.hash && *is_reconciled && !old.document.is_lost();
                let was_seen = !old.document.is_unread() && !old.document.is_lost();
                if is_same && old.file == found.file && old.is_read_only == found.is_read_only {
                    return Ok(None);
                } else if is_same && was_seen {
                    found.document = old.document.clone();
                } else if was_seen && entry.history.is_none() && self.journal.is_ok() {
                    let is_newer = [old, &found].iter().any(|it| it.document.header().is_newer());
                    if !is_newer && old.document != found.document {
                        self.begin(document)?;
                    }
                }
            }
        }
        let (file, entry) = (found.document.clone(), self.entry_mut(document)?);
        (entry.found, entry.is_reconciled) = (found, false);
        let outcome = if entry.history.is_none() {
            Ok(None)
        } else if file.root().is_empty() {
            // It changed again between two readings, and the next look starts afresh.
            let name = entry.found.file.clone();
            self.scan.doubt(&name);
            Err(Error::document(&self.root.join(&*name))(werkbank_document::Error::Lost))
        } else if self.journal.is_ok() {
            self.reconcile(&file)
        } else {
            self.show_without_writing(&file).map(|()| None)
        };
        self.entry_mut(document)?.is_reconciled = outcome.is_ok();
        self.publish(document);
        outcome
    }

    /// Shows the unsaved work if there is any, and else the file. A conflict between the two is
    /// left to whoever has the journal.
    fn show_without_writing(&mut self, file: &Document) -> Result<(), Error> {
        let document = file.header().guid;
        let path = self.path(document)?;
        let history = self.history(document).ok_or(Error::NoDocument(document))?;
        if history.saved == *file {
            history.adopt_text(file).map_err(Error::document(&path))?;
        } else if !history.is_unsaved || history.document == *file {
            self.set_history(document, None);
        }
        Ok(())
    }

    /// Tidies up, once all documents are known. A failure here costs only time or room.
    fn after_first_check(&mut self, mut drafts: Vec<PathBuf>) {
        self.write_index();
        self.publish_saved_data();
        self.collect_data();
        let Some(journals) = self.journal.as_ref().ok().and_then(|it| it.path().parent()) else {
            return;
        };
        let names = self.disk.list(journals).unwrap_or_default().into_iter().map(|(name, _)| name);
        let names = names.filter(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX));
        drafts.extend(names.map(|name| journals.join(name)));
        for draft in drafts {
            let age = self.disk.status(&draft).ok().and_then(|it| it.modified.elapsed().ok());
            if age > Some(DRAFT_LIFE) {
                self.disk.remove(&draft).ok();
            }
        }
    }

    pub(crate) fn write_index(&mut self) {
        if self.is_checked() {
            let files: Vec<_> = self.entries.values().map(|entry| &entry.found).collect();
            // Without it, the next opening only takes longer.
            self.index.write(&files).ok();
        }
    }
}
