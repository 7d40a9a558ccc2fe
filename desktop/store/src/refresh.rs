//! Keeps an open project in step with its folder, and with another process that edits it.

use std::collections::HashSet;
use std::mem;
use std::path::Path;
use std::time::Duration;

use werkbank_document::{Document, Guid, Patch};
use werkbank_graph::Source;

use crate::history::History;
use crate::record::Record;
use crate::saving::checked_text;
use crate::scan::Scan;
use crate::{
    Entry, Error, Folder, Lock, Project, disk, new_guid, read_document, read_project_file,
};

impl Project {
    /// Takes in what has happened outside, and returns whether anything had. It reads only files
    /// that changed. What goes wrong is among the [notices](Self::take_notices).
    ///
    /// While another process has the project, this shows its latest work, and takes over once it
    /// has ended.
    pub fn refresh(&mut self) -> bool {
        let (before, lock) = (self.snapshot.clone(), self.lock());
        if !self.root.is_dir() {
            self.tell(format!(
                "The folder {} is gone. If it was moved, open it there to go on with your work.",
                self.root.display()
            ));
            return true;
        }
        if lock == Some(Lock::OpenElsewhere) {
            self.connect(Duration::ZERO);
        }
        let name = read_project_file(&self.root).map(|file| file.name);
        let is_renamed =
            name.is_ok_and(|name| name != mem::replace(&mut self.file.name, name.clone()));
        self.follow_folder();
        is_renamed || lock != self.lock() || !before.is_same(&self.snapshot)
    }

    /// The document that the file at `path` holds. A copy of a document's file is an error.
    pub fn document_at(&self, path: &Path) -> Result<Guid, Error> {
        let document = read_document(path)?.header().guid;
        let other = self.path(document).map_err(|_| Error::NotAMember(path.into()))?;
        if path.canonicalize().ok() == other.canonicalize().ok() {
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
        let mut copy = read_document(&path)?;
        let new = new_guid();
        copy.apply(&Patch::default().set(&["guid"], new)).map_err(Error::document(&path))?;
        disk::write_text(&path, &checked_text(&copy, &path)?.0)?;
        self.follow_folder();
        Ok(new)
    }

    /// Takes the journal, waiting that long for another process to let go of it. Failing that, it
    /// reads the journal if it has grown. Either way [`Self::follow_folder`] must come next.
    pub(crate) fn connect(&mut self, patience: Duration) {
        let replay = match self.checkout.open(patience, &mut self.notices) {
            Ok((journal, replay)) => {
                self.journal = Ok(journal);
                Ok(replay)
            }
            Err(Error::Locked { lock: Lock::OpenElsewhere, .. }) => {
                self.journal = Err(Lock::OpenElsewhere);
                let length = self.checkout.journal_length();
                if mem::replace(&mut self.watched_length, length) == length {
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
                (self.entries, self.rejected, self.snapshot) = Default::default();
                self.shelved = replay.histories;
            }
            Err(error) => self.tell(error.to_string()),
        }
    }

    /// The folder as it is now. Of files with one GUID, the one that is open stays the original.
    pub(crate) fn look_at_folder(&mut self) -> Folder {
        let (mut earlier, mut scan) = (mem::take(&mut self.scan), Scan::default());
        let is_open = |source: &Source| {
            self.entry(source.document.header().guid).is_some_and(|it| it.file == source.file)
        };
        let folder = Folder::read_with(&self.root, |path| scan.read(path, &mut earlier), is_open);
        self.scan = scan;
        folder
    }

    /// Makes the documents agree with the files. The snapshot is replaced if anything changed.
    pub(crate) fn follow_folder(&mut self) {
        let Folder { documents, rejected, .. } = self.look_at_folder();
        let present: HashSet<_> = documents.iter().map(|it| it.document.header().guid).collect();
        let reasons = |rejected: &[(String, Error)]| -> Vec<String> {
            rejected.iter().map(|(_, error)| error.to_string()).collect()
        };
        let mut has_changed = reasons(&rejected) != reasons(&self.rejected);
        for (document, entry) in self.entries.extract_if(.., |guid, _| !present.contains(guid)) {
            self.shelved.extend(entry.is_journalled.then_some((document, entry.history)));
            has_changed = true;
        }
        let mut failures = Vec::new();
        for source in documents {
            failures.extend(self.follow_file(source).err());
        }
        // A history with nothing unsaved can wait for its file, which may be on another branch.
        let unsaved = self.shelved.iter().filter(|(_, it)| self.journal.is_ok() && it.is_unsaved());
        for (document, work) in
            unsaved.map(|(&at, it)| (at, it.document.clone())).collect::<Vec<_>>()
        {
            failures.extend(self.give_up(document, work).err());
        }
        failures.into_iter().for_each(|failure| self.tell(failure.to_string()));
        if has_changed {
            let documents = self.entries.values().map(Entry::source).collect();
            let folder = Folder { documents, rejected, ..Folder::default() };
            (self.snapshot, self.rejected) = (folder.snapshot(), folder.rejected);
        }
    }

    /// Opens a file, or brings the document that has its GUID up to date with it.
    pub(crate) fn follow_file(&mut self, source: Source) -> Result<Option<Guid>, Error> {
        let document = source.document.header().guid;
        let is_read_only = disk::is_read_only(&self.root.join(&*source.file));
        if self.entry(document).is_none() {
            self.enter(source.clone());
        }
        let shelved = self.shelved.remove(&document);
        let entry = self.entry_mut(document)?;
        let saved = &entry.history.saved;
        let is_same = saved.has_places_of(&source.document) && *saved == source.document;
        if let Some(history) = shelved {
            (entry.history, entry.is_journalled) = (history, true);
        } else if is_same && entry.file == source.file && entry.is_read_only == is_read_only {
            return Ok(None);
        }
        (entry.file, entry.is_read_only) = (source.file, is_read_only);
        let outcome = match self.journal {
            Ok(_) => self.reconcile(document, source.document),
            Err(_) => self.show_without_writing(document, &source.document).map(|()| None),
        };
        self.publish(document);
        outcome
    }

    /// Shows the unsaved work if there is any, and else the file. A conflict between the two is
    /// left to whoever has the journal.
    fn show_without_writing(&mut self, document: Guid, file: &Document) -> Result<(), Error> {
        let path = self.path(document)?;
        let history = &mut self.entry_mut(document)?.history;
        if history.saved == *file && !file.header().is_newer() {
            history.adopt_text(file).map_err(Error::document(&path))?;
        } else if !history.is_unsaved() || history.document == *file {
            *history = History::new(file.clone());
        }
        Ok(())
    }

    /// Moves unsaved `work` into a new document, because no file holds its own any more.
    pub(crate) fn give_up(&mut self, document: Guid, work: Document) -> Result<Guid, Error> {
        let copy = self.keep_as_copy(work, "is gone or cannot be read")?;
        self.journal()?.append(&Record::End { document })?;
        self.shelved.remove(&document);
        Ok(copy)
    }

    fn tell(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }
}
