//! All that a journal says: the histories and the labels. No I/O.

use std::collections::BTreeMap;
use std::time::SystemTime;

use werkbank_document::{Document, Error, Guid};

use crate::history::{Event, History};
use crate::record::{self, JOURNAL_FORMAT, Record};
use crate::steps::Step;
use crate::time::Time;

/// A name for what all documents of a project were at one time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// What the user called it.
    pub name: String,
    /// When it was set.
    pub time: SystemTime,
}

/// Where histories are kept: all in one map during replay, and later mostly in entries.
pub(crate) trait Histories {
    fn history(&mut self, document: Guid) -> Option<&mut History>;
    fn set_history(&mut self, document: Guid, history: Option<History>);
    fn for_each_history(&mut self, change: impl FnMut(&mut History));
    fn labels_mut(&mut self) -> &mut Vec<Label>;

    /// Puts a record into effect, whether it has just been written or is being replayed.
    fn follow(&mut self, record: Record) -> Result<(), Error> {
        match record {
            Record::Journal { .. } => {}
            Record::Begin { document, text, time, is_new } => {
                let mut history = History::new(Document::parse(text.as_bytes())?, time);
                for label in self.labels_mut().iter().filter(|_| !is_new) {
                    history.marks.insert(label.name.clone(), history.document.root().clone());
                }
                self.set_history(document, Some(history));
            }
            Record::Event { document, event } => {
                self.history(document).ok_or(Error::Lost)?.happen(event)?;
            }
            Record::End { document } => self.set_history(document, None),
            Record::Label { name, time } => {
                self.follow(Record::Unlabel { name: name.clone() })?;
                self.for_each_history(|it| {
                    it.marks.insert(name.clone(), it.document.root().clone());
                });
                self.labels_mut().push(Label { name, time: time.into() });
            }
            Record::Unlabel { name } => {
                self.for_each_history(|history| drop(history.marks.remove(&name)));
                self.labels_mut().retain(|label| label.name != name);
            }
        }
        Ok(())
    }
}

/// What a journal says.
#[derive(Default)]
pub(crate) struct Replay {
    pub histories: BTreeMap<Guid, History>,
    pub labels: Vec<Label>,
    /// The time of the latest step.
    pub clock: Time,
    /// The length of the lines that could be used.
    pub sound_bytes: u64,
    /// Whether there are whole records after those. A crash only ever tears the end.
    pub is_damaged: bool,
    pub is_newer: bool,
}

impl Replay {
    pub fn of(journal: &[u8]) -> Self {
        let mut replay = Self::default();
        let mut lines = journal.split_inclusive(|&byte| byte == b'\n').peekable();
        while let Some(line) = lines.next_if(|line| replay.follow_line(line).is_some()) {
            replay.sound_bytes += line.len() as u64;
        }
        replay.is_damaged = lines.any(|line| record::from_line(line).is_some());
        replay
    }

    /// The documents that have unsaved work, as they are with it.
    pub fn unsaved(&self) -> impl Iterator<Item = &Document> {
        let unsaved = self.histories.values().filter(|it| it.is_unsaved && it.deletion.is_none());
        unsaved.map(|history| &history.document)
    }

    fn follow_line(&mut self, line: &[u8]) -> Option<()> {
        for record in record::from_line(line)? {
            match record {
                Record::Journal { format, .. } if format > JOURNAL_FORMAT => {
                    self.is_newer = true;
                    return None;
                }
                Record::Event { event: Event::Step(Step { time, .. }), .. } => {
                    self.clock = self.clock.max(time);
                }
                _ => {}
            }
            self.follow(record).ok()?;
        }
        Some(())
    }
}

impl Histories for Replay {
    fn history(&mut self, document: Guid) -> Option<&mut History> {
        self.histories.get_mut(&document)
    }

    fn set_history(&mut self, document: Guid, history: Option<History>) {
        self.histories.remove(&document);
        self.histories.extend(history.map(|history| (document, history)));
    }

    fn for_each_history(&mut self, change: impl FnMut(&mut History)) {
        self.histories.values_mut().for_each(change);
    }

    fn labels_mut(&mut self) -> &mut Vec<Label> {
        &mut self.labels
    }
}
