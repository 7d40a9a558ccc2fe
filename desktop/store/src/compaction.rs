//! Keeps the journal within a bound by forgetting the oldest steps.

use werkbank_document::{Guid, Patch, Table};

use crate::history::{Event, History, Memory};
use crate::ledger::Histories;
use crate::record::{self, Record};
use crate::time::Time;
use crate::{Error, Project};

/// A journal that grows past this many bytes is cut to half of them.
pub(crate) const JOURNAL_BOUND: u64 = 32 << 20;

/// The parts of one history that can be forgotten, as lines of a journal.
struct Lines {
    document: Guid,
    begin: String,
    steps: Vec<(Time, String)>,
    versions: Vec<(Time, String)>,
    /// When anything last happened to the document.
    last: Time,
}

/// What is left of a history, if anything: all but so many steps, which lead to this tree.
type Rest = Option<(usize, Table)>;

impl Project {
    /// Forgets the oldest steps and saved versions, so that the rest take about `bytes` in the
    /// journal. Unsaved work, undone steps, labels and deleted documents stay, however large.
    /// A crash leaves the old journal or the new one.
    pub fn compact(&mut self, bytes: u64) -> Result<(), Error> {
        self.journal()?;
        let histories = self.journalled.iter().filter_map(|&it| Some((it, self.history_of(it)?)));
        let all: Vec<_> = histories.map(|(guid, it)| (Lines::of(guid, it), it)).collect();
        let cut = latest_to_forget(all.iter().map(|(lines, _)| lines), bytes);
        let mut text = record::to_line(&[self.checkout.first_record()]);
        for label in &self.labels {
            let (name, time) = (label.name.clone(), label.time.into());
            text += &record::to_line(&[Record::Label { name, time }]);
        }
        let mut rests = Vec::new();
        for (lines, history) in all {
            let is_settled = self.entry(lines.document).is_none_or(|entry| entry.is_reconciled);
            let rest = if is_settled && Some(lines.last) <= cut && self.is_dispensable(history) {
                None
            } else {
                Some(lines.write(history, cut, &mut text).map_err(Error::document(&self.root))?)
            };
            rests.push((lines.document, rest));
        }
        self.journal()?.replace(&text)?;
        self.compact_at = JOURNAL_BOUND.max(2 * text.len() as u64);
        rests.into_iter().for_each(|(document, rest)| self.forget(document, rest, cut));
        self.journal()?.sync()
    }

    /// Only between actions, since it renumbers the steps.
    pub(crate) fn compact_if_due(&mut self) {
        let length = self.journal.as_ref().map_or(0, |journal| journal.length());
        if length > self.compact_at
            && let Err(error) = self.compact(JOURNAL_BOUND / 2)
        {
            self.compact_at = length + JOURNAL_BOUND / 8;
            self.tell(error.to_string());
        }
    }

    /// Whether the file alone would do, once the steps are forgotten.
    fn is_dispensable(&self, history: &History) -> bool {
        let History { is_unsaved, deletion, rivals, done, steps, .. } = history;
        let is_needed = *is_unsaved || deletion.is_some() || *done < steps.len();
        !is_needed && rivals.is_empty() && self.labels.is_empty()
    }

    /// Makes a history what replaying the new journal would give.
    fn forget(&mut self, document: Guid, rest: Rest, cut: Option<Time>) {
        match rest.zip(self.history(document)) {
            Some(((count, start), history)) => {
                history.forget(count, start);
                history.versions.retain(|version| Some(version.time.into()) > cut);
            }
            None => self.set_history(document, None),
        }
        self.entries.entry(document).and_modify(|entry| entry.gesture = None);
    }
}

/// The time up to which everything must go for the rest to fit. One time for all documents keeps
/// an action over several whole.
fn latest_to_forget<'a>(all: impl Iterator<Item = &'a Lines>, bytes: u64) -> Option<Time> {
    let mut sizes = Vec::new();
    for Lines { begin, steps, versions, last, .. } in all {
        sizes.extend(steps.iter().chain(versions).map(|(time, line)| (*time, line.len())));
        sizes.push((*last, begin.len()));
    }
    sizes.sort_unstable();
    let mut total = 0;
    sizes.into_iter().rev().find_map(|(time, size)| {
        total += size as u64;
        (total > bytes).then_some(time)
    })
}

impl Lines {
    fn of(document: Guid, history: &History) -> Self {
        let line = |event| record::to_line(&[Record::Event { document, event }]);
        let (text, time) = (history.origin.to_text(), history.saved_time);
        let steps = history.steps.iter().map(|step| (step.time, line(Event::Step(step.clone()))));
        let versions = history.versions.iter().map(|version| {
            let time = version.time.into();
            (time, line(recall(history, Memory::Version(time), &version.root)))
        });
        Self {
            document,
            begin: record::to_line(&[Record::Begin { document, text, time, is_new: true }]),
            steps: steps.collect(),
            versions: versions.collect(),
            last: history.steps.iter().next_back().map_or(time, |step| step.time.max(time)),
        }
    }

    /// Writes what is later than `cut`, and returns how many steps are not and where they lead.
    fn write(
        &self,
        history: &History,
        cut: Option<Time>,
        text: &mut String,
    ) -> Result<(usize, Table), werkbank_document::Error> {
        let line = |event| record::to_line(&[Record::Event { document: self.document, event }]);
        let is_old = |(time, _): &(Time, String)| Some(*time) <= cut;
        let count = self.steps.partition_point(is_old).min(history.done);
        let start = history.steps.state(count)?;
        *text += &self.begin;
        *text += &line(recall(history, Memory::Start, &start));
        let kept = self.steps[count..].iter().chain(self.versions.iter().filter(|it| !is_old(it)));
        text.extend(kept.map(|(_, line)| &**line));
        let saved = Memory::Saved {
            time: history.saved_time,
            step: history.saved_step.and_then(|step| step.checked_sub(count)),
            bonds: history.bonds.clone(),
        };
        let mark = |(name, root): (&String, _)| recall(history, Memory::Label(name.clone()), root);
        let present =
            [Event::GoTo(history.done - count), recall(history, saved, history.saved.root())]
                .into_iter()
                .chain(history.marks.iter().map(mark))
                .chain(history.rivals.iter().copied().map(Event::Conflict))
                .chain(history.deletion.clone().map(Event::Deleted));
        text.extend(present.map(line));
        Ok((count, start))
    }
}

fn recall(history: &History, memory: Memory, root: &Table) -> Event {
    Event::Recall(memory, Patch::between(history.origin.root(), root))
}
