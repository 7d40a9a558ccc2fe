//! Forward undo: any state of a document is the snapshot before it and the patches since.

use werkbank_document::{Error, Guid, Patch, Table, Value};

use crate::time::Time;

/// The most patches between two snapshots of an ordinary document.
const SPACING: usize = 32;

/// A snapshot keeps its own copy of each table that changes. In a huge document there is one for
/// at least every so many entries of such a table, so that a step costs little memory.
const ENTRIES_PER_STEP: usize = 16;

/// A document's part in an action over several. The steps of all of them have one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Joint {
    /// Its turn in saving, from 0.
    pub rank: i64,
    /// How many documents of the action are not loose.
    pub documents: usize,
    /// Whether it can be undone and redone without the others, as nothing moved between them.
    pub is_loose: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub label: String,
    pub patch: Patch,
    pub time: Time,
    pub joint: Option<Joint>,
    /// The document that was made for it, and goes when it is undone.
    pub made: Option<Guid>,
    /// Whether it asks for a snapshot, so that it is not replayed.
    pub is_slow: bool,
    /// Whether the document has ever been saved just after it.
    pub was_saved: bool,
}

impl Step {
    pub fn new(label: &str, patch: Patch, time: Time) -> Self {
        Self {
            label: label.into(),
            patch,
            time,
            joint: None,
            made: None,
            is_slow: false,
            was_saved: false,
        }
    }
}

/// Steps, each with the tree after it if that is kept.
pub(crate) type Run = Vec<(Step, Option<Table>)>;

/// A first tree and the steps that follow it, in the order of their times.
#[derive(Debug)]
pub(crate) struct Steps {
    start: Table,
    run: Run,
}

impl Steps {
    pub fn starting_at(start: Table) -> Self {
        Self { start, run: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.run.len()
    }

    pub fn get(&self, index: usize) -> Option<&Step> {
        Some(&self.run.get(index)?.0)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Step> + DoubleEndedIterator {
        self.run.iter().map(|(step, _)| step)
    }

    /// The steps that lie between two states, whichever is the earlier.
    pub fn between(&self, a: usize, b: usize) -> impl Iterator<Item = &Step> {
        self.run[a.min(b)..a.max(b)].iter().map(|(step, _)| step)
    }

    pub fn position(&self, time: Time) -> Option<usize> {
        self.run.binary_search_by_key(&time, |(step, _)| step.time).ok()
    }

    /// The tree after the first `done` steps.
    pub fn state(&self, done: usize) -> Result<Table, Error> {
        let (from, snapshot) = self.snapshot_before(done);
        let mut root = snapshot.clone();
        self.between(from, done).try_for_each(|step| step.patch.apply(&mut root).map(drop))?;
        Ok(root)
    }

    /// Adds a step that leads to `after`.
    pub fn push(&mut self, step: Step, after: &Table) {
        let distance = self.len() + 1 - self.snapshot_before(self.len()).0;
        let widest =
            || after.iter().filter_map(|(_, it)| Value::as_table(it)).map(Table::len).max();
        let is_due = distance >= SPACING && Some(distance * ENTRIES_PER_STEP) >= widest();
        let snapshot = (is_due || step.is_slow).then(|| after.clone());
        self.run.push((step, snapshot));
    }

    /// Makes the last step go on to `after`.
    pub fn extend_last(&mut self, label: String, patch: Patch, after: &Table) {
        if let Some((step, snapshot)) = self.run.last_mut() {
            (step.label, step.patch) = (label, std::mem::take(&mut step.patch).then(patch));
            *snapshot = snapshot.is_some().then(|| after.clone());
        }
    }

    pub fn mark_saved(&mut self, done: usize) {
        if let Some((step, _)) = self.run[..done].last_mut() {
            step.was_saved = true;
        }
    }

    /// Puts `others` in place of all that follows the first `done` steps, which is returned.
    pub fn replace_after(&mut self, done: usize, others: Run) -> Run {
        self.run.splice(done.., others).collect()
    }

    /// Forgets the first `count` steps, which lead to `start`.
    pub fn forget(&mut self, count: usize, start: Table) {
        self.run.drain(..count);
        self.start = start;
    }

    fn snapshot_before(&self, done: usize) -> (usize, &Table) {
        let mut earlier = self.run[..done].iter().enumerate().rev();
        let kept = earlier.find_map(|(index, (_, snapshot))| Some((index + 1, snapshot.as_ref()?)));
        kept.unwrap_or((0, &self.start))
    }
}
