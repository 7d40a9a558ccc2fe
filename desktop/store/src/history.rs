//! The past of one document. No I/O: editing and replaying the journal both feed it events.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::time::SystemTime;

use werkbank_document::{Document, Error, Guid, Patch, Table};

use crate::steps::{Run, Step, Steps};
use crate::time::Time;

/// How many earlier saved versions of a document are kept.
const VERSIONS: usize = 50;

/// Something that happened to a document.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// A new step. What had been undone can no longer be redone.
    Step(Step),
    /// More of the gesture that made the last step, which takes the new label.
    Extend {
        label: String,
        patch: Patch,
    },
    /// The gesture came to nothing. Its step goes, and what could be redone before it comes back.
    Retract,
    /// Undo or redo, until this many steps are in effect.
    GoTo(usize),
    /// The file is about to hold the document as it is.
    Saving,
    /// The file holds what was last about to be saved.
    Saved(Time),
    Deleted(Deletion),
    /// A file holds the deleted document again.
    Restored,
    /// The file changed underneath, and the unsaved work went into this other document.
    Conflict(Guid),
    /// The user has chosen between the two.
    Settled(Guid),
    /// What compaction keeps of the events that it drops: a tree, as a patch to the first text.
    Recall(Memory, Patch),
}

/// What a recalled tree is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Memory {
    /// The state before the first step.
    Start,
    Version(Time),
    Label(String),
    Saved {
        time: Time,
        step: Option<usize>,
        bonds: Bonds,
    },
}

/// The actions over several documents that are in effect here and not in the file, or the reverse.
pub(crate) type Bonds = BTreeMap<Time, Bond>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bond {
    /// This document's turn in saving. The one that receives has the lowest.
    pub turn: i64,
    pub is_loose: bool,
}

impl Bond {
    fn of(step: &Step, direction: i64) -> Option<Self> {
        step.joint.map(|joint| Self { turn: joint.rank * direction, is_loose: joint.is_loose })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Deletion {
    pub time: Time,
    pub file: String,
    pub text: String,
}

/// What a document's file held at some time.
#[derive(Clone, Debug)]
pub struct Version {
    /// When it was saved.
    pub time: SystemTime,
    pub(crate) root: Table,
}

#[derive(Debug)]
pub(crate) struct History {
    /// The text that changes are spliced into.
    pub origin: Document,
    pub document: Document,
    /// What the file holds.
    pub saved: Document,
    pub saved_time: Time,
    /// How many steps were in effect at the last save, unless those steps have been cut off.
    pub saved_step: Option<usize>,
    pub is_unsaved: bool,
    pub steps: Steps,
    /// How many of the steps are in effect.
    pub done: usize,
    pub versions: Vec<Version>,
    /// What the document was at each label.
    pub marks: BTreeMap<String, Table>,
    pub bonds: Bonds,
    /// The documents that its steps have made, also steps that have been cut off since.
    pub offspring: BTreeMap<Time, Guid>,
    pub deletion: Option<Deletion>,
    /// Where its file was, if this process saw it go.
    pub last_file: Option<String>,
    /// The copies that hold displaced work, for as long as the user has not chosen.
    pub rivals: BTreeSet<Guid>,
    /// The tree and step of a save that may or may not have reached the file.
    saving: Option<(Table, Option<usize>)>,
    /// What the last step replaced, for as long as it can be retracted.
    cut_off: Option<CutOff>,
}

#[derive(Debug)]
struct CutOff {
    before: Table,
    steps: Run,
    saved_step: Option<usize>,
}

impl History {
    /// The history of a document that was saved at `time`.
    pub fn new(document: Document, time: Time) -> Self {
        Self {
            steps: Steps::starting_at(document.root().clone()),
            origin: document.clone(),
            saved: document.clone(),
            document,
            saved_time: time,
            saved_step: Some(0),
            is_unsaved: false,
            done: 0,
            versions: Vec::new(),
            marks: BTreeMap::new(),
            bonds: Bonds::new(),
            offspring: BTreeMap::new(),
            deletion: None,
            last_file: None,
            rivals: BTreeSet::new(),
            saving: None,
            cut_off: None,
        }
    }

    pub fn can_retract(&self) -> bool {
        self.cut_off.is_some()
    }

    /// Whether the last step can be retracted, and began at `root`.
    pub fn began_at(&self, root: &Table) -> bool {
        self.cut_off.as_ref().is_some_and(|cut_off| cut_off.before == *root)
    }

    /// Whether `file` holds what a save was writing when it failed or the process ended.
    pub fn was_saving(&self, file: &Document) -> bool {
        self.saving.as_ref().is_some_and(|(root, _)| root == file.root())
    }

    pub fn happen(&mut self, event: Event) -> Result<(), Error> {
        let cut_off = self.cut_off.take();
        match event {
            Event::Step(step) => self.add(step)?,
            Event::Extend { label, patch } => {
                self.cut_off = cut_off;
                if self.done > 0 && self.done == self.steps.len() {
                    self.document.apply(&patch)?;
                    self.steps.extend_last(label, patch, self.document.root());
                }
            }
            Event::Retract => {
                if let Some(CutOff { before, steps, saved_step }) = cut_off {
                    self.document = self.document.with_root(before)?;
                    self.done -= 1;
                    self.steps.replace_after(self.done, steps);
                    self.saved_step = saved_step;
                }
            }
            Event::GoTo(done) => self.go_to(done.min(self.steps.len()))?,
            Event::Saving => self.saving = Some((self.document.root().clone(), Some(self.done))),
            Event::Saved(time) => self.finish_saving(time)?,
            Event::Deleted(deletion) => self.deletion = Some(deletion),
            Event::Restored => self.deletion = None,
            Event::Conflict(copy) => drop(self.rivals.insert(copy)),
            Event::Settled(copy) => drop(self.rivals.remove(&copy)),
            Event::Recall(memory, patch) => self.recall(memory, &patch)?,
        }
        self.is_unsaved = self.document != self.saved;
        if !self.is_unsaved {
            self.bonds.clear();
        }
        Ok(())
    }

    /// Forgets the first `count` steps, which lead to `start`, and all that compaction does not
    /// write down.
    pub fn forget(&mut self, count: usize, start: Table) {
        self.steps.forget(count, start);
        self.offspring.retain(|&time, _| self.steps.position(time).is_some());
        self.done -= count;
        self.saved_step = self.saved_step.and_then(|step| step.checked_sub(count));
        (self.cut_off, self.saving) = (None, None);
    }

    /// Takes `file`, which has the saved values, as what the file holds. If its comments or
    /// layout differ, saving splices into its text from now on. Otherwise the older text stays
    /// the base, so that undoing a saved deletion still brings its comments back.
    pub fn adopt_text(&mut self, file: &Document) -> Result<(), Error> {
        if self.saved.to_text() != file.to_text() {
            self.document = file.with_root(self.document.root().clone())?;
            (self.origin, self.saved) = (file.clone(), file.clone());
        }
        self.document.take_places_from(file);
        self.saved.take_places_from(file);
        Ok(())
    }

    fn add(&mut self, step: Step) -> Result<(), Error> {
        let (before, done) = (self.document.root().clone(), self.done);
        self.document.apply(&step.patch)?;
        let steps = self.steps.replace_after(done, Run::new());
        self.cut_off = Some(CutOff { before, steps, saved_step: self.saved_step });
        self.saved_step.take_if(|saved| *saved > done);
        self.saving.as_mut().and_then(|(_, step)| step.take_if(|saved| *saved > done));
        self.bonds.extend(Bond::of(&step, 1).map(|bond| (step.time, bond)));
        self.offspring.extend(step.made.map(|made| (step.time, made)));
        self.steps.push(step, self.document.root());
        self.done += 1;
        Ok(())
    }

    fn go_to(&mut self, done: usize) -> Result<(), Error> {
        self.document = self.document.with_root(self.steps.state(done)?)?;
        // A document that equals its file has no bonds, even if a move lies between the two.
        let from = self.saved_step.filter(|_| !self.is_unsaved).unwrap_or(self.done);
        // Undoing a move makes the giver the receiver.
        let direction = if done < from { -1 } else { 1 };
        for step in self.steps.between(done, from) {
            if self.bonds.remove(&step.time).is_none() {
                self.bonds.extend(Bond::of(step, direction).map(|bond| (step.time, bond)));
            }
        }
        self.done = done;
        Ok(())
    }

    fn finish_saving(&mut self, time: Time) -> Result<(), Error> {
        let Some((root, step)) = self.saving.take() else { return Ok(()) };
        let old = mem::replace(&mut self.saved, self.document.with_root(root)?);
        let old_time = mem::replace(&mut self.saved_time, time);
        self.versions.push(Version { time: old_time.into(), root: old.root().clone() });
        self.versions.drain(..self.versions.len().saturating_sub(VERSIONS));
        self.saved_step = step;
        self.steps.mark_saved(step.unwrap_or(0));
        Ok(())
    }

    fn recall(&mut self, memory: Memory, patch: &Patch) -> Result<(), Error> {
        let mut root = self.origin.root().clone();
        patch.apply(&mut root)?;
        match memory {
            Memory::Start => {
                self.document = self.origin.with_root(root.clone())?;
                (self.steps, self.done) = (Steps::starting_at(root), 0);
            }
            Memory::Version(time) => self.versions.push(Version { time: time.into(), root }),
            Memory::Label(name) => drop(self.marks.insert(name, root)),
            Memory::Saved { time, step, bonds } => {
                self.saved = self.origin.with_root(root)?;
                (self.saved_time, self.saved_step, self.bonds) = (time, step, bonds);
            }
        }
        Ok(())
    }
}
