//! Documents that are made for a step of another one: undo takes them away, and redo brings them back.

use std::collections::BTreeMap;

use werkbank_document::{Document, Guid, Patch, Table, Value};

use crate::history::{Event, History};
use crate::saving::checked_text;
use crate::steps::Step;
use crate::{Error, Project};

impl Project {
    /// Writes `new` to a file, and then changes `parent` as a step that `new` belongs to.
    pub(crate) fn add_with_step(
        &mut self,
        new: &Document,
        parent: Guid,
        label: &str,
        patch: Patch,
    ) -> Result<Guid, Error> {
        self.outcome(parent, &patch)?;
        self.compact_if_due();
        let made = self.add(checked_text(new, &self.root)?.1)?;
        // With a history, even a change of its file while Werkbank is closed counts as a step.
        self.begin(made)?;
        let step = Step { made: Some(made), ..Step::new(label, patch, self.tick()) };
        self.record(parent, [Event::Step(step)])?;
        self.journal()?.sync().map(|()| made)
    }

    /// The documents of the steps that going to `goal` undoes, and of those that it redoes.
    pub(crate) fn offspring_on_the_way(&self, parent: Guid, goal: usize) -> (Vec<Guid>, Vec<Guid>) {
        let Some(history) = self.history_of(parent) else { return Default::default() };
        let made = history.steps.between(goal, history.done).filter_map(|step| step.made);
        match goal < history.done {
            true => (made.collect(), Vec::new()),
            false => (Vec::new(), made.filter(|&made| self.entry(made).is_none()).collect()),
        }
    }

    /// The documents of undone steps that some file still needs, in the order of those steps.
    pub(crate) fn offspring_left_for_files(&self) -> Vec<Guid> {
        let mut undone = BTreeMap::new();
        for (_, history) in self.open_histories() {
            let is_undone = |time| history.steps.position(time).is_none_or(|at| at >= history.done);
            undone.extend(history.offspring.iter().filter(|(time, _)| is_undone(**time)));
        }
        undone.into_values().copied().filter(|&made| self.file_that_needs(made).is_some()).collect()
    }

    /// Deletes those of `waiting` that no file needs since a save.
    pub(crate) fn withdraw_released(&mut self, mut waiting: Vec<Guid>) {
        waiting.retain(|&made| self.file_that_needs(made).is_none());
        self.withdraw(waiting);
    }

    /// Brings back those that an earlier state of `parent` links to.
    pub(crate) fn recall_offspring(&mut self, parent: Guid, state: &Table) -> Result<(), Error> {
        let links = state.get("links").and_then(Value::as_table).into_iter().flat_map(Table::iter);
        let linked =
            links.filter_map(|(_, it)| Guid::parse(it.as_table()?.get("guid")?.as_text()?));
        let made = || self.history_of(parent).into_iter().flat_map(|it| it.offspring.values());
        let gone = linked.filter(|&it| self.entry(it).is_none() && made().any(|&made| made == it));
        Vec::from_iter(gone).into_iter().try_for_each(|made| self.restore(made))
    }

    /// Deletes the documents of undone steps, the last first, or says why one stays.
    pub(crate) fn withdraw(&mut self, documents: Vec<Guid>) {
        for made in documents.into_iter().rev() {
            let Some(name) = self.entry(made).map(|entry| entry.name().to_owned()) else {
                continue;
            };
            let reason = self.meet_file(made).and_then(|_| match self.reason_to_stay(made) {
                None => self.delete(made).map(|()| None),
                reason => Ok(reason),
            });
            match reason {
                Ok(None) => {}
                Ok(Some(reason)) => self.tell(format!("“{name}” stays {reason}.")),
                Err(error) => self.tell(format!("“{name}” stays: {error}")),
            }
        }
    }

    fn reason_to_stay(&self, made: Guid) -> Option<String> {
        if self.entry(made).is_some_and(|entry| entry.step_count() > 0) {
            return Some("because it has been edited".into());
        }
        // Until then, its file is the only one that holds the operators.
        if let Some(history) = self.file_that_needs(made) {
            return Some(format!("until “{}” is saved", history.document.header().name));
        }
        self.users(made).first().map(|user| format!("because “{}” uses it", user.name()))
    }

    /// An unsaved document whose file leads to `made`.
    fn file_that_needs(&self, made: Guid) -> Option<&History> {
        let mut unsaved = self.open_histories().map(|(_, it)| it).filter(|it| it.is_unsaved);
        unsaved.find(|history| {
            history.saved.header().links.values().any(|link| self.snapshot.reaches(link.guid, made))
        })
    }
}
