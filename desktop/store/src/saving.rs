//! Where a history meets its file: saving, and files that changed underneath.

use std::path::Path;

use werkbank_document::{Document, Guid, Patch};
use werkbank_graph::Source;

use crate::history::{Event, History};
use crate::record::Record;
use crate::{Error, Folder, Project, disk, new_guid, read_document};

/// How a save ended. Either way, the work is in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    /// The document's file holds it.
    InPlace,
    /// Something else had changed the file, which is left as it is. The work is now this new
    /// document, and [`Project::take_notices`] says so.
    AsCopy(Guid),
}

impl Project {
    /// Writes a document to its file, if it has unsaved changes.
    pub fn save(&mut self, document: Guid) -> Result<Saved, Error> {
        let path = self.path(document)?;
        if !self.entry_mut(document)?.is_unsaved() {
            return Ok(Saved::InPlace);
        }
        self.editable(document)?;
        disk::check_inside(&self.root, path.parent().unwrap_or(&self.root))?;
        // If the file has been deleted, writing it again overwrites nothing.
        if disk::is_taken(&path) {
            disk::check_inside(&self.root, &path)?;
            let copy = match read_document(&path) {
                Ok(file) if file.header().guid == document => self.reconcile(document, file)?,
                Ok(other) => self.give_up_file(document, Ok(other))?,
                Err(broken @ Error::Document { .. }) => self.give_up_file(document, Err(broken))?,
                Err(error) => return Err(error),
            };
            if let Some(copy) = copy {
                return Ok(Saved::AsCopy(copy));
            }
        }
        let text = checked_text(self.entry_mut(document)?.document(), &path)?;
        // Were the file ever ahead of the journal, it would look like somebody else's change.
        self.journal()?.sync()?;
        disk::write_text(&path, &text)?;
        self.record(document, Event::Saved)?;
        Ok(Saved::InPlace)
    }

    /// Gives a document that was just read the history that the journal has for it.
    pub(crate) fn resume(&mut self, document: Guid, history: History) -> Result<(), Error> {
        let Some(entry) = self.entries.get_mut(&document) else {
            // A history with nothing unsaved can wait for its file, which may be on another branch.
            if history.is_unsaved() {
                self.keep_as_copy(history.document, "is gone or cannot be read")?;
                self.journal()?.append(&Record::End { document })?;
            }
            return Ok(());
        };
        let file = std::mem::replace(&mut entry.history, history).saved;
        entry.is_journalled = true;
        let outcome = self.reconcile(document, file);
        self.publish(document);
        outcome.map(drop)
    }

    /// Makes a history agree with what its `file` holds now. A change from outside becomes a
    /// step. Unsaved work that it displaces goes into a copy, whose GUID is returned.
    fn reconcile(&mut self, document: Guid, file: Document) -> Result<Option<Guid>, Error> {
        let path = self.path(document)?;
        let entry = self.entry_mut(document)?;
        let (name, ours) = (entry.file.clone(), entry.document().clone());
        let mut copy = None;
        if file != entry.history.saved {
            // They are equal after a crash between writing the file and noting it in the journal.
            if entry.is_unsaved() && file != ours {
                copy = Some(self.keep_as_copy(ours.clone(), "was changed outside Werkbank")?);
            }
            if file.header().is_newer() {
                self.journal()?.append(&Record::End { document })?;
                self.enter(Source { file: name, document: file });
                return Ok(copy);
            }
            let patch = Patch::between(ours.root(), file.root());
            self.record(document, Event::Step { label: "Change from outside".into(), patch })?;
            self.record(document, Event::Saved)?;
        }
        self.entry_mut(document)?.history.adopt_text(&file).map_err(Error::document(&path))?;
        Ok(copy)
    }

    /// Moves a document's work into a copy, because its file now holds something else.
    fn give_up_file(
        &mut self,
        document: Guid,
        content: Result<Document, Error>,
    ) -> Result<Option<Guid>, Error> {
        let entry = self.entry_mut(document)?;
        let (file, ours) = (entry.file.clone(), entry.document().clone());
        let copy = self.keep_as_copy(ours, "was replaced outside Werkbank")?;
        self.journal()?.append(&Record::End { document })?;
        self.entries.remove(&document);
        let mut folder =
            Folder { rejected: std::mem::take(&mut self.rejected), ..Folder::default() };
        match content.map(|other| (self.path(other.header().guid), other)) {
            Ok((Ok(other), _)) => {
                let error = Error::SameGuid { path: self.root.join(&*file), other };
                folder.rejected.push((file.to_string(), error));
            }
            Ok((Err(_), other)) => self.enter(Source { file, document: other }),
            Err(error) => folder.rejected.push((file.to_string(), error)),
        }
        folder.documents = self.entries.values().map(crate::Entry::source).collect();
        (self.snapshot, self.rejected) = (folder.snapshot(), folder.rejected);
        Ok(Some(copy))
    }

    fn keep_as_copy(&mut self, mut work: Document, fate: &str) -> Result<Guid, Error> {
        let name = work.header().name.clone();
        let copy_name = format!("{name} (unsaved)");
        let patch = Patch::default().set(&["guid"], new_guid()).set(&["name"], &*copy_name);
        work.apply(&patch).map_err(Error::document(&self.root))?;
        checked_text(&work, &self.root)?;
        let copy = self.add(work)?;
        self.notices
            .push(format!("The file of “{name}” {fate}. Your changes are in “{copy_name}”."));
        Ok(copy)
    }
}

/// The text of a document, once it is certain to open again as that document.
fn checked_text(document: &Document, path: &Path) -> Result<String, Error> {
    let text = document.to_text();
    match Document::parse(text.as_bytes()) {
        Ok(reread) if reread == *document => Ok(text),
        Err(cause @ werkbank_document::Error::TooLarge) => Err(Error::document(path)(cause)),
        _ => Err(Error::Unwritable(path.into())),
    }
}
