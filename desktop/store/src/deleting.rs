//! Copying documents, deleting them and bringing them back.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::time::SystemTime;

use werkbank_document::{Document, Guid, Patch};

use crate::history::{Deletion, Event, History};
use crate::saving::checked_text;
use crate::{Conflict, Error, Project, file_name, new_guid};

/// A document that can be restored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deleted {
    /// Its identity.
    pub guid: Guid,
    /// The name it had.
    pub name: String,
    /// When it was deleted or, if that happened outside, last saved.
    pub time: SystemTime,
    /// Who removed its file.
    pub by: DeletedBy,
}

/// Who removed the file of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeletedBy {
    /// The user, with [`Project::delete`].
    User,
    /// Another program. The file may come back by itself, as with a branch.
    Outside,
}

impl Project {
    /// Makes a new document of what one is now, unsaved work included. It links to the same others.
    pub fn copy(&mut self, document: Guid) -> Result<Guid, Error> {
        let original = self.loaded(document)?.document().clone();
        let first = format!("{} copy", original.header().name);
        let similar = self.filter(&first).into_iter().filter_map(|index| self.entry_at(index));
        let taken: HashSet<_> = similar.map(|entry| entry.name()).collect();
        let mut numbered = (2..).map(|number| format!("{first} {number}"));
        let name = match taken.contains(&*first) {
            true => numbered.find(|name| !taken.contains(&**name)).unwrap_or_default(),
            false => first.clone(),
        };
        self.add_copy(original, &name)
    }

    /// Removes a document's file. The journal keeps the document, its history and its unsaved work.
    pub fn delete(&mut self, document: Guid) -> Result<(), Error> {
        self.editable(document)?;
        self.check_no_unsaved_move(document)?;
        // What is kept must be what is removed, even if the file has just been changed or moved.
        self.meet_file(document)?;
        let file = self.editable(document)?.file().to_owned();
        let (path, time) = (self.path(document)?, self.tick());
        let is_there = self.disk.is_taken(&path);
        let text = match is_there {
            true => String::from_utf8_lossy(&self.file_bytes(document)?).into(),
            false => self.loaded(document)?.saved().to_text(),
        };
        self.record(document, [Event::Deleted(Deletion { time, file, text })])?;
        self.entry_mut(document)?.is_reconciled = false;
        let removal = (self.journal()?.sync())
            .and_then(|()| if is_there { self.disk.remove(&path) } else { Ok(()) });
        match removal {
            Ok(()) => {
                let history = self.entries.remove(&document).and_then(|entry| entry.history);
                self.shelved.extend(history.map(|history| (document, *history)));
                self.publish_all();
            }
            // If the file is still there, the document counts as restored.
            Err(_) => self.follow_folder(),
        }
        removal
    }

    /// The documents that can be restored, the latest last.
    pub fn deleted(&self) -> &[Deleted] {
        &self.deleted
    }

    /// Brings back a deleted document as it was, in its old file if that name is free.
    pub fn restore(&mut self, document: Guid) -> Result<(), Error> {
        self.journal()?;
        // The file may have come back by itself.
        self.follow_folder();
        if self.entry(document).is_some() {
            return Ok(());
        }
        let history = self.shelved.get(&document).ok_or(Error::NoDocument(document))?;
        let (file, text) = match history.deletion.clone() {
            Some(Deletion { file, text, .. }) => (Some(file), text),
            None if self.deleted.iter().any(|deleted| deleted.guid == document) => {
                (history.last_file.clone(), checked_text(&history.saved, &self.root)?.0)
            }
            None => return Err(Error::NoDocument(document)),
        };
        let is_free = |file: &String| {
            let old = self.root.join(file);
            self.disk.check_inside(&self.root, old.parent().unwrap_or(&old)).is_ok()
                && !self.disk.is_taken(&old)
        };
        let file = match file.filter(is_free) {
            Some(file) => file,
            None => file_name::unused(&self.disk, &self.root, &history.document.header().name)?,
        };
        let path = self.root.join(&file);
        let restored = Document::parse(text.as_bytes()).map_err(Error::document(&path))?;
        self.data().publish(restored.header())?;
        self.disk.write(&path, text.as_bytes())?;
        let found = self.read_file(file.into())?;
        self.follow_file(found)?;
        self.list_deleted_and_conflicts();
        Ok(())
    }

    /// Adds `original` under a new GUID and name.
    pub(crate) fn add_copy(&mut self, mut original: Document, name: &str) -> Result<Guid, Error> {
        let patch = Patch::default().set(&["guid"], new_guid()).set(&["name"], name);
        original.apply(&patch).map_err(Error::document(&self.root))?;
        self.add(checked_text(&original, &self.root)?.1)
    }

    /// The first `guid` line of each file that does not parse, as in the middle of a merge.
    fn broken_identities(&self) -> Vec<String> {
        let broken = self.rejected.iter().filter(|(_, why)| matches!(why, Error::Document { .. }));
        let identity = |(file, _): &(String, Error)| {
            let bytes = self.disk.read(&self.root.join(file)).ok()?;
            let text = String::from_utf8_lossy(&bytes);
            text.lines().find(|line| line.trim_start().starts_with("guid")).map(str::to_lowercase)
        };
        broken.filter_map(identity).collect()
    }

    pub(crate) fn list_deleted_and_conflicts(&mut self) {
        let broken = LazyCell::new(|| self.broken_identities());
        let is_gone = |guid: Guid, history: &History| {
            // A history without any of these may be of a file that never came to be written.
            let has_past = history.steps.len() + history.versions.len() + history.marks.len() > 0;
            has_past && self.is_checked() && !broken.iter().any(|it| it.contains(&guid.to_string()))
        };
        let deleted = |(&guid, history): (&Guid, &History)| {
            let (time, by) = match &history.deletion {
                Some(deletion) => (deletion.time, DeletedBy::User),
                None if is_gone(guid, history) => (history.saved_time, DeletedBy::Outside),
                None => return None,
            };
            let name = history.document.header().name.clone();
            Some(Deleted { guid, name, time: time.into(), by })
        };
        self.deleted = self.shelved.iter().filter_map(deleted).collect();
        self.deleted.sort_by_key(|deleted| deleted.time);
        let conflicts = self.open_histories().flat_map(|(theirs, history)| {
            history.rivals.iter().map(move |&mine| Conflict { theirs, mine })
        });
        self.conflicts = conflicts.filter(|it| self.entry(it.mine).is_some()).collect();
    }
}
