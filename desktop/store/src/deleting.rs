//! Copying documents, deleting them and bringing them back.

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
    /// When it was deleted.
    pub time: SystemTime,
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
        let Deletion { file, text, .. } =
            history.deletion.clone().ok_or(Error::NoDocument(document))?;
        let old = self.root.join(&file);
        let has_folder = self.disk.check_inside(&self.root, old.parent().unwrap_or(&old)).is_ok();
        let file = match has_folder && !self.disk.is_taken(&old) {
            true => file,
            false => file_name::unused(&self.disk, &self.root, &history.document.header().name)?,
        };
        self.disk.write(&self.root.join(&file), text.as_bytes())?;
        let found = self.read_file(file.into())?;
        self.follow_file(found).map(drop)
    }

    /// Adds `original` under a new GUID and name.
    pub(crate) fn add_copy(&mut self, mut original: Document, name: &str) -> Result<Guid, Error> {
        let patch = Patch::default().set(&["guid"], new_guid()).set(&["name"], name);
        original.apply(&patch).map_err(Error::document(&self.root))?;
        self.add(checked_text(&original, &self.root)?.1)
    }

    pub(crate) fn list_deleted_and_conflicts(&mut self) {
        let deleted = |(&guid, history): (&Guid, &History)| {
            let name = history.document.header().name.clone();
            Some(Deleted { guid, name, time: history.deletion.as_ref()?.time.into() })
        };
        self.deleted = self.shelved.iter().filter_map(deleted).collect();
        self.deleted.sort_by_key(|deleted| deleted.time);
        let conflicts = self.open_histories().flat_map(|(theirs, history)| {
            history.rivals.iter().map(move |&mine| Conflict { theirs, mine })
        });
        self.conflicts = conflicts.filter(|it| self.entry(it.mine).is_some()).collect();
    }
}
