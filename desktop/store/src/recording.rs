//! The one way in which an open project changes: into the journal, into effect, onto the screen.

use std::sync::Arc;

use werkbank_document::Guid;
use werkbank_graph::Snapshot;

use crate::history::{Event, History};
use crate::journal::Journal;
use crate::ledger::Histories;
use crate::listing::Listing;
use crate::record::Record;
use crate::time::Time;
use crate::{Entry, Error, Label, Project};

impl Project {
    /// Puts events of one document into the journal and then into effect.
    pub(crate) fn record(
        &mut self,
        document: Guid,
        events: impl IntoIterator<Item = Event>,
    ) -> Result<(), Error> {
        self.begin(document)?;
        self.commit(events.into_iter().map(|event| Record::Event { document, event }).collect())
    }

    /// Starts the history of a document, unless it has one.
    pub(crate) fn begin(&mut self, document: Guid) -> Result<(), Error> {
        if self.journalled.contains(&document) {
            return Ok(());
        }
        let text = self.loaded(document)?.document().to_text();
        let modified = self.disk.status(&self.path(document)?).map(|status| status.modified);
        let time = modified.map_or(self.clock.next(), Time::from);
        self.commit(vec![Record::Begin { document, text, time, is_new: false }])
    }

    /// Puts records into the journal, all or none, and only then into effect.
    pub(crate) fn commit(&mut self, records: Vec<Record>) -> Result<(), Error> {
        self.journal()?.append(&records)?;
        for record in records {
            let changed = match record {
                Record::Event { document, .. } | Record::End { document } => Some(document),
                _ => None,
            };
            self.follow(record).map_err(Error::document(&self.root))?;
            if let Some(document) = changed {
                self.entries.entry(document).and_modify(|entry| entry.gesture = None);
                self.publish(document);
            }
        }
        Ok(())
    }

    /// Brings the snapshot and the listing up to date with one document.
    pub(crate) fn publish(&mut self, document: Guid) {
        if let Some(source) = self.entry(document).map(Entry::source) {
            self.listing.replace(self.snapshot.get(document), &source);
            self.snapshot = std::mem::take(&mut self.snapshot).with(source);
        }
    }

    /// Makes them anew, as after documents have gone or many have come.
    pub(crate) fn publish_all(&mut self) {
        let note = |snapshot: Snapshot, (file, error): &(String, Error)| {
            snapshot.with_unreadable(file, error.to_string())
        };
        let documents: Snapshot = self.entries.values().map(Entry::source).collect();
        self.snapshot = self.rejected.iter().fold(documents, note).with_data(Arc::new(self.data()));
        self.listing = Listing::of(self.snapshot.sources());
        self.list_deleted_and_conflicts();
    }

    pub(crate) fn history_of(&self, document: Guid) -> Option<&History> {
        self.entry(document).map_or(self.shelved.get(&document), |entry| entry.history.as_deref())
    }

    /// The histories of the documents that are open.
    pub(crate) fn open_histories(&self) -> impl Iterator<Item = (Guid, &History)> {
        self.journalled.iter().filter_map(|&it| Some((it, self.entry(it)?.history.as_deref()?)))
    }

    pub(crate) fn journal(&mut self) -> Result<&mut Journal, Error> {
        self.journal.as_mut().map_err(|lock| Error::Locked { path: self.root.clone(), lock: *lock })
    }

    /// The time of a new action.
    pub(crate) fn tick(&mut self) -> Time {
        self.clock = self.clock.next();
        self.clock
    }
}

impl Histories for Project {
    fn history(&mut self, document: Guid) -> Option<&mut History> {
        let shelved = self.shelved.get_mut(&document);
        self.entries.get_mut(&document).map_or(shelved, |entry| entry.history.as_deref_mut())
    }

    fn set_history(&mut self, document: Guid, history: Option<History>) {
        self.shelved.remove(&document);
        self.journalled.remove(&document);
        self.journalled.extend(history.is_some().then_some(document));
        match self.entries.get_mut(&document) {
            Some(entry) => entry.history = history.map(Box::new),
            None => self.shelved.extend(history.map(|history| (document, history))),
        }
    }

    fn for_each_history(&mut self, mut change: impl FnMut(&mut History)) {
        for document in self.journalled.clone() {
            self.history(document).map(&mut change);
        }
    }

    fn labels_mut(&mut self) -> &mut Vec<Label> {
        &mut self.labels
    }
}
