//! Actions, undo and redo, in one document or in several at once.

use std::collections::{BTreeMap, BTreeSet};

use werkbank_document::{Document, Guid, Patch, Table};

use crate::history::Event;
use crate::joint::Route;
use crate::record::Record;
use crate::steps::{Joint, Step};
use crate::{Error, Project};

/// Tells one drag or run of typing from the next. Any number will do that the last one lacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// What an action asks of the history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Weight {
    /// It is replayed when a later step is undone, and synced within a second.
    #[default]
    Normal,
    /// A snapshot follows it, so that undoing a later step does not repeat it.
    Slow,
    /// It is synced before the call returns.
    Important,
}

/// A change that the user makes to one document.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// What the history calls it, such as "Change radius".
    pub label: String,
    /// The change.
    pub patch: Patch,
    /// Actions that follow each other with one gesture become one step, with the last label.
    /// If they end where they began, they leave no step.
    pub gesture: Option<Gesture>,
    /// What it asks of the history.
    pub weight: Weight,
}

impl Action {
    /// An action that is a step of its own.
    pub fn new(label: impl Into<String>, patch: Patch) -> Self {
        Self { label: label.into(), patch, gesture: None, weight: Weight::Normal }
    }

    /// The same with another weight.
    pub fn weighing(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }
}

impl Project {
    /// Does an action. One that changes nothing leaves no step.
    pub fn apply(&mut self, document: Guid, action: Action) -> Result<(), Error> {
        let Action { label, patch, gesture, weight } = action;
        let Some(after) = self.outcome(document, &patch)? else { return Ok(()) };
        let entry = self.loaded(document)?;
        let continues = entry.gesture == gesture && gesture.is_some();
        if continues && entry.history.as_ref().is_some_and(|it| it.began_at(after.root())) {
            return self.record(document, [Event::Retract]);
        }
        let event = if continues {
            Event::Extend { label, patch }
        } else {
            self.compact_if_due();
            let is_slow = weight == Weight::Slow;
            Event::Step(Step { is_slow, ..Step::new(&label, patch, self.tick()) })
        };
        self.record(document, [event])?;
        self.entry_mut(document)?.gesture = gesture;
        if weight == Weight::Important { self.journal()?.sync() } else { Ok(()) }
    }

    /// Does one important action in several documents, or in none. It is undone and redone in
    /// all at once, and saving one saves them all, in this order: put first the one that receives.
    pub fn apply_together(&mut self, label: &str, parts: Vec<(Guid, Patch)>) -> Result<(), Error> {
        self.apply_jointly(label, parts, &BTreeSet::new())
    }

    /// The same, but the `loose` documents can later be undone and redone without the others.
    pub(crate) fn apply_jointly(
        &mut self,
        label: &str,
        parts: Vec<(Guid, Patch)>,
        loose: &BTreeSet<Guid>,
    ) -> Result<(), Error> {
        let mut merged = BTreeMap::<Guid, (i64, Patch)>::new();
        for (rank, (document, patch)) in (0..).zip(parts) {
            let (_, whole) = merged.entry(document).or_insert((rank, Patch::default()));
            *whole = std::mem::take(whole).then(patch);
        }
        self.compact_if_due();
        let mut changes = Vec::new();
        for (document, (rank, patch)) in merged {
            if self.outcome(document, &patch)?.is_some() {
                self.begin(document)?;
                changes.push((document, rank, patch));
            }
        }
        let (time, documents) = (self.tick(), changes.len());
        let tied = changes.iter().filter(|(document, ..)| !loose.contains(document)).count();
        let record = |(document, rank, patch)| {
            let is_loose = loose.contains(&document);
            let joint = (documents > 1).then_some(Joint { rank, documents: tied, is_loose });
            let event = Event::Step(Step { joint, ..Step::new(label, patch, time) });
            Record::Event { document, event }
        };
        if documents > 0 {
            self.commit(changes.into_iter().map(record).collect())?;
        }
        self.journal()?.sync()
    }

    /// Makes it as if a gesture that is under way had never begun.
    pub fn cancel(&mut self, document: Guid, gesture: Gesture) -> Result<(), Error> {
        let entry = self.entry_mut(document)?;
        if entry.gesture == Some(gesture)
            && entry.history.as_ref().is_some_and(|it| it.can_retract())
        {
            self.record(document, [Event::Retract])?;
        }
        Ok(())
    }

    /// Takes back the last step and returns its label, or `None` if there is none.
    pub fn undo(&mut self, document: Guid) -> Result<Option<String>, Error> {
        let Some(last) = self.editable(document)?.steps_done().checked_sub(1) else {
            return Ok(None);
        };
        self.go_to(document, last)?;
        Ok(self.loaded(document)?.step(last).map(|step| step.label.into()))
    }

    /// Does the last undone step again and returns its label, or `None` if there is none.
    pub fn redo(&mut self, document: Guid) -> Result<Option<String>, Error> {
        let next = self.editable(document)?.steps_done();
        self.go_to(document, next + 1)?;
        Ok(self.loaded(document)?.step(next).map(|step| step.label.into()))
    }

    /// Undoes or redoes until that many steps are in effect, or all. A step that other documents
    /// share is undone or redone there too, but never any other step of theirs: if one is in the
    /// way, a move is refused, and a return to a label leaves that document as it is.
    pub fn go_to(&mut self, document: Guid, steps_done: usize) -> Result<(), Error> {
        let entry = self.editable(document)?;
        let goal = steps_done.min(entry.step_count());
        if goal == entry.steps_done() {
            return Ok(());
        }
        let Route { goals, notices } = self.route(document, goal)?;
        goals.keys().try_for_each(|&document| self.editable(document).map(drop))?;
        let (undone, redone) = self.offspring_on_the_way(document, goal);
        redone.into_iter().try_for_each(|made| self.restore(made))?;
        let record = |(document, goal)| Record::Event { document, event: Event::GoTo(goal) };
        self.commit(goals.into_iter().map(record).collect())?;
        notices.into_iter().for_each(|notice| self.tell(notice));
        self.withdraw(undone);
        Ok(())
    }

    /// Goes back to what is saved, as a step that can be undone. Like restoring a version and
    /// deleting, it is refused on either side of an unsaved move.
    pub fn discard(&mut self, document: Guid) -> Result<(), Error> {
        self.check_no_unsaved_move(document)?;
        let saved = self.editable(document)?.saved().root().clone();
        self.replace_tree(document, "Discard changes", &saved)
    }

    /// Goes back to one of [`Entry::versions`](crate::Entry::versions), as a step.
    pub fn restore_version(&mut self, document: Guid, index: usize) -> Result<(), Error> {
        self.check_no_unsaved_move(document)?;
        let version = self.editable(document)?.versions().get(index).ok_or(Error::NoVersion)?;
        let root = version.root.clone();
        self.replace_tree(document, "Restore earlier version", &root)
    }

    /// Changes the name that is shown. The file keeps its own, and links do not depend on either.
    pub fn rename(&mut self, document: Guid, name: &str) -> Result<(), Error> {
        self.apply(document, Action::new("Rename", Patch::default().set(&["name"], name)))
    }

    pub(crate) fn replace_tree(
        &mut self,
        document: Guid,
        label: &str,
        root: &Table,
    ) -> Result<(), Error> {
        let patch = Patch::between(self.editable(document)?.document().root(), root);
        self.recall_offspring(document, root)?;
        self.apply(document, Action::new(label, patch).weighing(Weight::Slow))
    }

    /// What a patch would make of a document, unless it would change nothing.
    pub(crate) fn outcome(
        &mut self,
        document: Guid,
        patch: &Patch,
    ) -> Result<Option<Document>, Error> {
        let before = self.editable(document)?.document().clone();
        let (mut after, path) = (before.clone(), self.path(document)?);
        after.apply(patch).map_err(Error::document(&path))?;
        if after.header().guid != document || after.header().is_newer() {
            return Err(Error::Identity(path));
        }
        Ok((after != before).then_some(after))
    }
}
