//! The steps of one document. No I/O: editing and replaying the journal both feed it events.

use werkbank_document::{Document, Error, Patch};

/// Something that happened to a document.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// A new step. What had been undone can no longer be redone.
    Step {
        label: String,
        patch: Patch,
    },
    /// More of the gesture that made the last step, which takes the new label.
    Extend {
        label: String,
        patch: Patch,
    },
    Undo,
    Redo,
    /// The file now holds the document as it is.
    Saved,
}

#[derive(Debug)]
struct Step {
    label: String,
    patch: Patch,
    inverse: Patch,
}

#[derive(Debug)]
pub(crate) struct History {
    pub document: Document,
    /// What the file holds, to the byte.
    pub saved: Document,
    steps: Vec<Step>,
    /// How many of the steps are in effect.
    done: usize,
}

impl History {
    pub fn new(document: Document) -> Self {
        Self { saved: document.clone(), document, steps: Vec::new(), done: 0 }
    }

    pub fn is_unsaved(&self) -> bool {
        self.document != self.saved
    }

    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.steps.iter().map(|step| step.label.as_str())
    }

    pub fn label(&self, step: usize) -> Option<&str> {
        Some(&self.steps.get(step)?.label)
    }

    pub fn done(&self) -> usize {
        self.done
    }

    /// Whether `event` would do anything. An error means that it cannot happen.
    pub fn would_change(&self, event: &Event) -> Result<bool, Error> {
        Ok(match event {
            Event::Step { patch, .. } | Event::Extend { patch, .. } => {
                !self.document.clone().apply(patch)?.is_empty()
            }
            Event::Undo => self.done > 0,
            Event::Redo => self.done < self.steps.len(),
            Event::Saved => true,
        })
    }

    pub fn happen(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::Step { label, patch } => {
                let inverse = self.document.apply(&patch)?;
                self.steps.truncate(self.done);
                self.steps.push(Step { label, patch, inverse });
                self.done += 1;
            }
            Event::Extend { label, patch } => {
                if let Some(step) = self.steps[..self.done].last_mut() {
                    let inverse = self.document.apply(&patch)?;
                    step.label = label;
                    step.patch = std::mem::take(&mut step.patch).then(patch);
                    step.inverse = inverse.then(std::mem::take(&mut step.inverse));
                }
            }
            Event::Undo => {
                if let Some(step) = self.steps[..self.done].last() {
                    self.document.apply(&step.inverse)?;
                    self.done -= 1;
                }
            }
            Event::Redo => {
                if let Some(step) = self.steps.get(self.done) {
                    self.document.apply(&step.patch)?;
                    self.done += 1;
                }
            }
            Event::Saved => self.saved = self.document.clone(),
        }
        Ok(())
    }

    /// Takes `file`, which has the saved values, as what the file holds. If its comments or
    /// layout differ, saving splices into its text from now on. Otherwise the older text stays
    /// the base, so that undoing a saved deletion still brings its comments back.
    pub fn adopt_text(&mut self, file: &Document) -> Result<(), Error> {
        if self.saved.to_text() != file.to_text() {
            let mut document = file.clone();
            document.apply(&Patch::between(file.root(), self.document.root()))?;
            (self.document, self.saved) = (document, file.clone());
        }
        Ok(())
    }
}
