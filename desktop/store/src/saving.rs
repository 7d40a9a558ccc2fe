//! Where a history meets its file: saving, and files that changed underneath.

use std::path::Path;

use werkbank_document::Error::{TooLarge, TooManyValues};
use werkbank_document::{Document, Guid, Patch};
use werkbank_graph::Source;

use crate::history::Event;
use crate::record::Record;
use crate::{Error, Project, disk, new_guid, read_document};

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
        if !self.entry_mut(document)?.is_unsaved() {
            return Ok(Saved::InPlace);
        }
        self.editable(document)?;
        if let Some(copy) = self.meet_file(document)? {
            return Ok(Saved::AsCopy(copy));
        }
        let path = self.path(document)?;
        disk::check_inside(&self.root, path.parent().unwrap_or(&self.root))?;
        let (text, file) = checked_text(self.entry_mut(document)?.document(), &path)?;
        // Were the file ever ahead of the journal, it would look like somebody else's change.
        self.journal()?.sync()?;
        disk::write_text(&path, &text)?;
        self.entry_mut(document)?.history.document.take_places_from(&file);
        self.record(document, Event::Saved)?;
        Ok(Saved::InPlace)
    }

    /// Finds a document's file, wherever it has been moved, and takes in what it holds now. If
    /// that displaces the unsaved work, the GUID of its copy is returned.
    fn meet_file(&mut self, document: Guid) -> Result<Option<Guid>, Error> {
        let path = self.path(document)?;
        let is_taken = disk::is_taken(&path);
        if is_taken {
            disk::check_inside(&self.root, &path)?;
            match read_document(&path) {
                Ok(file) if file.header().guid == document => {
                    return self.reconcile(document, file);
                }
                Ok(_) | Err(Error::Document { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        let mut files = self.look_at_folder().documents.into_iter();
        if let Some(moved) = files.find(|source| source.document.header().guid == document) {
            return self.follow_file(moved);
        }
        // If the file has been deleted, writing it again overwrites nothing.
        if !is_taken && path.parent().is_some_and(Path::is_dir) {
            return Ok(None);
        }
        let work = self.entry_mut(document)?.document().clone();
        let copy = self.give_up(document, work)?;
        // Its history has ended, so there is none to keep for the file's return.
        self.entry_mut(document)?.is_journalled = false;
        self.follow_folder();
        Ok(Some(copy))
    }

    /// Makes a history agree with what its `file` holds now. A change from outside becomes a
    /// step. Unsaved work that it displaces goes into a copy, whose GUID is returned.
    pub(crate) fn reconcile(
        &mut self,
        document: Guid,
        file: Document,
    ) -> Result<Option<Guid>, Error> {
        let path = self.path(document)?;
        let entry = self.entry_mut(document)?;
        let (name, ours) = (entry.file.clone(), entry.document().clone());
        let mut copy = None;
        let has_changed = file != entry.history.saved;
        // They are equal after a crash between writing the file and noting it in the journal.
        if has_changed && entry.is_unsaved() && file != ours {
            copy = Some(self.keep_as_copy(ours.clone(), "was changed outside Werkbank")?);
        }
        // No patch leads to or from a newer format.
        if file.header().is_newer() || ours.header().is_newer() {
            self.journal()?.append(&Record::End { document })?;
            self.enter(Source { file: name, document: file });
            return Ok(copy);
        }
        if has_changed {
            let patch = Patch::between(ours.root(), file.root());
            self.record(document, Event::Step { label: "Change from outside".into(), patch })?;
            self.record(document, Event::Saved)?;
        }
        self.entry_mut(document)?.history.adopt_text(&file).map_err(Error::document(&path))?;
        Ok(copy)
    }

    pub(crate) fn keep_as_copy(&mut self, mut work: Document, fate: &str) -> Result<Guid, Error> {
        let name = work.header().name.clone();
        let copy_name = format!("{name} (my version)");
        let patch = Patch::default().set(&["guid"], new_guid()).set(&["name"], &*copy_name);
        work.apply(&patch).map_err(Error::document(&self.root))?;
        let copy = self.add(checked_text(&work, &self.root)?.1)?;
        self.notices
            .push(format!("The file of “{name}” {fate}. Your changes are in “{copy_name}”."));
        Ok(copy)
    }
}

/// The text of a document, once it is certain to open again as that document, and
/// what it opens as.
pub(crate) fn checked_text(document: &Document, path: &Path) -> Result<(String, Document), Error> {
    let text = document.to_text();
    match Document::parse(text.as_bytes()) {
        Ok(reread) if reread == *document => Ok((text, reread)),
        Err(cause @ (TooLarge | TooManyValues)) => Err(Error::document(path)(cause)),
        _ => Err(Error::Unwritable(path.into())),
    }
}
