//! Names for states of a whole project.

use werkbank_document::{Guid, Patch};

use crate::record::Record;
use crate::{Entry, Error, Label, Project};

/// In a project of up to this many documents, a label copies them all into the journal. In a
/// larger one that would slow every opening, so each is copied only when it changes.
const COPIED_AT_ONCE: usize = 1000;

impl Project {
    /// Its labels, the latest last.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Names what all documents are now, unsaved work included. It replaces a label of that name.
    pub fn set_label(&mut self, name: &str) -> Result<(), Error> {
        self.journal()?;
        self.follow_folder();
        if self.len() <= COPIED_AT_ONCE {
            let known = self.entries.values().filter(|entry| !entry.header().is_newer());
            let documents: Vec<_> = known.map(Entry::guid).collect();
            documents.into_iter().try_for_each(|document| self.begin(document))?;
        }
        let time = self.tick();
        self.commit(vec![Record::Label { name: name.into(), time }])?;
        self.journal()?.sync()
    }

    /// Forgets a label.
    pub fn remove_label(&mut self, name: &str) -> Result<(), Error> {
        self.check_label(name)?;
        self.commit(vec![Record::Unlabel { name: name.into() }])
    }

    /// Takes the documents back to a label in one action, and returns those that it changed.
    /// Documents that have been made or deleted since then stay as they are.
    pub fn return_to_label(&mut self, name: &str) -> Result<Vec<Guid>, Error> {
        self.check_label(name)?;
        let parts: Vec<_> = (self.open_histories())
            .filter_map(|(document, history)| {
                Some((document, Patch::between(history.document.root(), history.marks.get(name)?)))
            })
            .filter(|(_, patch)| !patch.is_empty())
            .collect();
        let changed = parts.iter().map(|&(document, _)| document).collect();
        self.apply_together(&format!("Return to “{name}”"), parts).map(|()| changed)
    }

    fn check_label(&self, name: &str) -> Result<(), Error> {
        let label = self.labels.iter().find(|label| label.name == name);
        label.map(drop).ok_or_else(|| Error::NoLabel(name.into()))
    }
}
