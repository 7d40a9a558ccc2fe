//! One document of an open project.

use std::sync::Arc;
use std::time::SystemTime;

use werkbank_document::{Document, Guid, Header};
use werkbank_graph::Source;

use crate::history::History;
use crate::scan::Found;
use crate::{Gesture, Version};

/// One document of an open project. Only [`Self::document`] may have to read its file.
#[derive(Debug)]
pub struct Entry {
    /// Its file as it was last seen.
    pub(crate) found: Found,
    /// `None` until the journal has something to say of it.
    pub(crate) history: Option<Box<History>>,
    /// False for a history that has not been compared with the file since it was replayed.
    pub(crate) is_reconciled: bool,
    pub(crate) gesture: Option<Gesture>,
}

/// One step in the history of a document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepInfo<'a> {
    /// What it did.
    pub label: &'a str,
    /// When it began.
    pub time: SystemTime,
    /// Whether the document has ever been saved just after it.
    pub was_saved: bool,
}

impl Entry {
    pub(crate) fn new(found: Found, history: Option<History>) -> Self {
        let history = history.map(Box::new);
        Self { found, is_reconciled: history.is_none(), history, gesture: None }
    }

    /// Its identity.
    pub fn guid(&self) -> Guid {
        self.header().guid
    }

    /// The name that is shown.
    pub fn name(&self) -> &str {
        &self.header().name
    }

    /// Its file, relative to the project.
    pub fn file(&self) -> &str {
        &self.found.file
    }

    /// The document with all unsaved changes.
    pub fn document(&self) -> &Document {
        self.history.as_ref().map_or(&self.found.document, |history| &history.document)
    }

    /// The header of that.
    pub fn header(&self) -> &Header {
        self.document().header()
    }

    /// Whether it differs from its file.
    pub fn is_unsaved(&self) -> bool {
        self.history.as_ref().is_some_and(|history| history.is_unsaved)
    }

    /// How many steps it has, including those that are undone.
    pub fn step_count(&self) -> usize {
        self.history.as_ref().map_or(0, |history| history.steps.len())
    }

    /// One of them. The oldest has the index 0.
    pub fn step(&self, index: usize) -> Option<StepInfo<'_>> {
        let step = self.history.as_ref()?.steps.get(index)?;
        Some(StepInfo { label: &step.label, time: step.time.into(), was_saved: step.was_saved })
    }

    /// The labels of all of them, oldest first.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        (0..self.step_count()).map(|index| self.step(index).map_or("", |step| step.label))
    }

    /// How many of the steps are in effect. The rest can be redone.
    pub fn steps_done(&self) -> usize {
        self.history.as_ref().map_or(0, |history| history.done)
    }

    /// What [`Self::steps_done`] was at the last save, or `None` if undo and redo no longer lead
    /// there.
    pub fn saved_step(&self) -> Option<usize> {
        self.history.as_ref().map_or(Some(0), |history| history.saved_step)
    }

    /// What its file held before, the latest last.
    pub fn versions(&self) -> &[Version] {
        self.history.as_ref().map_or(&[], |history| &history.versions)
    }

    /// What its file holds.
    pub(crate) fn saved(&self) -> &Document {
        self.history.as_ref().map_or(&self.found.document, |history| &history.saved)
    }

    pub(crate) fn source(&self) -> Source {
        Source { file: Arc::clone(&self.found.file), document: self.document().clone() }
    }
}
