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
    /// The gesture came to nothing. Its step goes, and what could be redone before it comes back.
    Retract,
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
    /// How many were in effect at the last save, unless those steps have been cut off.
    saved_step: Option<usize>,
    /// What the last step replaced, for as long as it can be retracted.
    cut_off: Option<CutOff>,
}

#[derive(Debug)]
struct CutOff {
    steps: Vec<Step>,
    saved_step: Option<usize>,
}

impl History {
    pub fn new(document: Document) -> Self {
        let saved = document.clone();
        Self { document, saved, steps: Vec::new(), done: 0, saved_step: Some(0), cut_off: None }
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

    pub fn saved_step(&self) -> Option<usize> {
        self.saved_step
    }

    /// Whether `patch` leads back to where the last step began.
    pub fn is_taken_back_by(&self, patch: &Patch) -> bool {
        let after = |patch| {
            let mut document = self.document.clone();
            document.apply(patch).map(|_| document).ok()
        };
        self.steps[..self.done].last().is_some_and(|step| after(&step.inverse) == after(patch))
    }

    /// Whether `event` would do anything. An error means that it cannot happen.
    pub fn would_change(&self, event: &Event) -> Result<bool, Error> {
        Ok(match event {
            Event::Step { patch, .. } | Event::Extend { patch, .. } => {
                !self.document.clone().apply(patch)?.is_empty()
            }
            Event::Retract => self.cut_off.is_some(),
            Event::Undo => self.done > 0,
            Event::Redo => self.done < self.steps.len(),
            Event::Saved => true,
        })
    }

    pub fn happen(&mut self, event: Event) -> Result<(), Error> {
        let cut_off = self.cut_off.take();
        match event {
            Event::Step { label, patch } => {
                let inverse = self.document.apply(&patch)?;
                let steps = self.steps.split_off(self.done);
                self.cut_off = Some(CutOff { steps, saved_step: self.saved_step });
                self.saved_step = self.saved_step.filter(|&saved| saved <= self.done);
                self.steps.push(Step { label, patch, inverse });
                self.done += 1;
            }
            Event::Extend { label, patch } => {
                self.cut_off = cut_off;
                if let Some(step) = self.steps[..self.done].last_mut() {
                    let inverse = self.document.apply(&patch)?;
                    step.label = label;
                    step.patch = std::mem::take(&mut step.patch).then(patch);
                    step.inverse = inverse.then(std::mem::take(&mut step.inverse));
                }
            }
            Event::Retract => {
                if let Some(CutOff { steps, saved_step }) = cut_off {
                    self.happen(Event::Undo)?;
                    self.steps.splice(self.done.., steps);
                    self.saved_step = saved_step;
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
            Event::Saved => {
                (self.saved, self.saved_step) = (self.document.clone(), Some(self.done))
            }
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
        self.document.take_places_from(file);
        self.saved.take_places_from(file);
        Ok(())
    }
}
