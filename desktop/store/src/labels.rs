//! Names for states of a whole project.

use std::collections::BTreeSet;

use werkbank_document::{Guid, Patch};

use crate::record::Record;
use crate::time::Time;
use crate::{Entry, Error, Label, Project};

/// In a project of up to this many documents, a label copies them all into the journal. In a
/// larger one that would slow every opening, so each is copied only when it changes.
const COPIED_AT_ONCE: usize = 1000;

impl Project {
    /// Its labels, the latest last.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Names what all documents are now, unsaved work included. If the name is taken, the
    /// new label, which is the last of [`Self::labels`], gets a number.
    pub fn set_label(&mut self, name: &str) -> Result<(), Error> {
        self.journal()?;
        self.follow_folder();
        if self.len() <= COPIED_AT_ONCE {
            let known = self.entries.values().filter(|entry| !entry.header().is_newer());
            let documents: Vec<_> = known.map(Entry::guid).collect();
            documents.into_iter().try_for_each(|document| self.begin(document))?;
        }
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        let name = names.find(|name| self.label(name).is_err()).unwrap_or_default();
        let time = self.tick();
        self.commit(vec![Record::Label { name, time }])?;
        self.journal()?.sync()
    }

    /// Forgets a label.
    pub fn remove_label(&mut self, name: &str) -> Result<(), Error> {
        self.label(name)?;
        self.commit(vec![Record::Unlabel { name: name.into() }])
    }

    /// Takes the documents back to a label in one action, and returns those that it changed.
    /// Documents that have been made or deleted since then stay as they are, so it is refused if
    /// one of them has an unsaved move into a document that would go back.
    pub fn return_to_label(&mut self, name: &str) -> Result<Vec<Guid>, Error> {
        let time = self.label(name)?.time.into();
        let parts: Vec<_> = (self.open_histories())
            .filter_map(|(document, history)| {
                Some((document, Patch::between(history.document.root(), history.marks.get(name)?)))
            })
            .filter(|(_, patch)| !patch.is_empty())
            .collect();
        let changed: Vec<_> = parts.iter().map(|&(document, _)| document).collect();
        for &document in &changed {
            let mut partners = self.unsaved_moves(document);
            let giver = partners.find(|it| it.has_given && !it.history.marks.contains_key(name));
            giver.map_or(Ok(()), |giver| Err(self.unsaved_move(document, &giver)))?;
        }
        let mut loose: BTreeSet<_> = changed.iter().copied().collect();
        let tied: Vec<_> = changed.iter().filter(|&&it| self.has_moved_since(it, time)).collect();
        // A return that takes back a move is itself one, between those documents.
        if tied.len() > 1 {
            tied.into_iter().for_each(|document| _ = loose.remove(document));
        }
        for &document in &changed {
            let mark = self.history_of(document).and_then(|it| it.marks.get(name)).cloned();
            self.recall_offspring(document, &mark.unwrap_or_default())?;
        }
        self.apply_jointly(&format!("Return to “{name}”"), parts, &loose).map(|()| changed)
    }

    /// Whether a later move is in effect in a document, or an earlier one is not.
    fn has_moved_since(&self, document: Guid, time: Time) -> bool {
        self.history_of(document).is_some_and(|history| {
            history.steps.iter().enumerate().any(|(index, step)| {
                step.joint.is_some_and(|joint| !joint.is_loose)
                    && (step.time > time) == (index < history.done)
            })
        })
    }

    fn label(&self, name: &str) -> Result<&Label, Error> {
        let label = self.labels.iter().find(|label| label.name == name);
        label.ok_or_else(|| Error::NoLabel(name.into()))
    }
}
