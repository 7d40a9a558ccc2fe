//! The lines of a journal: a checksum, a space, and an inline TOML table.
//!
//! This format is released. Later builds may add kinds of record or of change only
//! under a higher `format`.

use werkbank_document::{Guid, Patch, Table, Value};

use crate::history::{Bond, Deletion, Event, Memory};
use crate::steps::{Joint, Step};
use crate::time::Time;

/// Format 2 added the change that edits a part of a text. Opening a journal for writing raises its
/// first line to this, so no older build reads what it would misunderstand.
pub(crate) const JOURNAL_FORMAT: i64 = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Record {
    /// The first line, which names the checkout.
    Journal {
        format: i64,
        project: Guid,
        path: String,
    },
    /// A document's history starts from this text, which was saved at that time. The labels that
    /// exist hold this state of it, unless it is new.
    Begin {
        document: Guid,
        text: String,
        time: Time,
        is_new: bool,
    },
    Event {
        document: Guid,
        event: Event,
    },
    /// A document's history is over. Its unsaved work, if any, is in another file now.
    End {
        document: Guid,
    },
    /// A name for what every document is now.
    Label {
        name: String,
        time: Time,
    },
    Unlabel {
        name: String,
    },
}

/// The line for records that take effect together or not at all.
pub(crate) fn to_line(records: &[Record]) -> String {
    let table = match records {
        [record] => record.to_table(),
        _ => {
            kind("together").with("records", Value::from_iter(records.iter().map(Record::to_table)))
        }
    };
    let body = Value::from(table).to_string();
    format!("{} {body}\n", checksum(&body))
}

/// `None` unless `line` is whole, line end included.
pub(crate) fn from_line(line: &[u8]) -> Option<Vec<Record>> {
    let (sum, body) = str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
    let value: Value = (sum == checksum(body)).then_some(body)?.parse().ok()?;
    let alone = std::slice::from_ref(&value);
    let tables = value.as_table()?.get("records").map_or(Some(alone), Value::as_list)?;
    tables.iter().map(|table| Fields(table.as_table()?).record()).collect()
}

impl Record {
    fn to_table(&self) -> Table {
        match self {
            Self::Journal { format, project, path } => kind("journal")
                .with("guid", *project)
                .with("format", Value::Int(*format))
                .with("path", &**path),
            Self::Begin { document, text, time, is_new } => {
                let begin = timed("begin", *time).with("guid", *document).with("text", &**text);
                with_any(begin, "new", is_new.then_some(true))
            }
            Self::Event { document, event } => event_table(event).with("guid", *document),
            Self::End { document } => kind("end").with("guid", *document),
            Self::Label { name, time } => timed("label", *time).with("name", &**name),
            Self::Unlabel { name } => kind("unlabel").with("name", &**name),
        }
    }
}

fn event_table(event: &Event) -> Table {
    match event {
        Event::Step(Step { label, patch, time, joint, made, is_slow, was_saved }) => {
            let step = timed("step", *time).with("label", &**label).with("patch", patch.to_value());
            let step = with_any(step, "joint", joint.map(|it| pair(it.rank, it.documents as i64)));
            let step = with_any(step, "loose", joint.and_then(|it| it.is_loose.then_some(true)));
            let step = with_any(step, "made", *made);
            let step = with_any(step, "slow", is_slow.then_some(true));
            with_any(step, "saved", was_saved.then_some(true))
        }
        Event::Extend { label, patch } => {
            kind("extend").with("label", &**label).with("patch", patch.to_value())
        }
        Event::Retract => kind("retract"),
        Event::GoTo(done) => kind("go").with("done", Value::Int(*done as i64)),
        Event::Saving => kind("saving"),
        Event::Saved(time) => timed("saved", *time),
        Event::Deleted(Deletion { time, file, text }) => {
            timed("deleted", *time).with("file", &**file).with("text", &**text)
        }
        Event::Restored => kind("restored"),
        Event::Conflict(copy) => kind("conflict").with("copy", *copy),
        Event::Settled(copy) => kind("settled").with("copy", *copy),
        Event::Recall(memory, patch) => memory_table(memory).with("patch", patch.to_value()),
    }
}

fn memory_table(memory: &Memory) -> Table {
    match memory {
        Memory::Start => kind("start"),
        Memory::Version(time) => timed("version", *time),
        Memory::Label(name) => kind("mark").with("name", &**name),
        Memory::Saved { time, step, bonds } => {
            let list = |is_loose| {
                let chosen = bonds.iter().filter(|(_, bond)| bond.is_loose == is_loose);
                Value::from_iter(chosen.map(|(time, bond)| pair(time.0, bond.turn)))
            };
            let file = timed("file", *time).with("bonds", list(false)).with("loose", list(true));
            with_any(file, "done", step.map(|step| Value::Int(step as i64)))
        }
    }
}

fn kind(kind: &str) -> Table {
    Table::default().with("kind", kind)
}

fn timed(name: &str, time: Time) -> Table {
    kind(name).with("time", Value::Int(time.0))
}

fn with_any(table: Table, key: &str, value: Option<impl Into<Value>>) -> Table {
    value.into_iter().fold(table, |table, value| table.with(key, value))
}

fn pair(first: i64, second: i64) -> Value {
    Value::from_iter([Value::Int(first), Value::Int(second)])
}

fn as_pair(value: &Value) -> Option<(i64, i64)> {
    match value.as_list()? {
        &[Value::Int(first), Value::Int(second)] => Some((first, second)),
        _ => None,
    }
}

struct Fields<'a>(&'a Table);

impl Fields<'_> {
    fn record(&self) -> Option<Record> {
        let (name, guid) = (|| self.text("name"), || self.guid("guid"));
        Some(match self.0.get("kind")?.as_text()? {
            "journal" => {
                let (format, path) = (self.number("format")?, self.text("path")?);
                Record::Journal { format, project: guid()?, path }
            }
            "begin" => {
                let (text, time, is_new) = (self.text("text")?, self.time()?, self.flag("new"));
                Record::Begin { document: guid()?, text, time, is_new }
            }
            "end" => Record::End { document: guid()? },
            "label" => Record::Label { name: name()?, time: self.time()? },
            "unlabel" => Record::Unlabel { name: name()? },
            kind => Record::Event { document: guid()?, event: self.event(kind)? },
        })
    }

    fn event(&self, kind: &str) -> Option<Event> {
        let patch = || Patch::from_value(self.0.get("patch")?);
        let done = || usize::try_from(self.number("done")?).ok();
        let recall = |memory| Some(Event::Recall(memory, patch()?));
        Some(match kind {
            "step" => Event::Step(Step {
                label: self.text("label")?,
                patch: patch()?,
                time: self.time()?,
                joint: (self.0.get("joint").and_then(as_pair)).map(|(rank, documents)| Joint {
                    rank,
                    documents: documents as usize,
                    is_loose: self.flag("loose"),
                }),
                made: self.0.get("made").and_then(Value::as_text).and_then(Guid::parse),
                is_slow: self.flag("slow"),
                was_saved: self.flag("saved"),
            }),
            "extend" => Event::Extend { label: self.text("label")?, patch: patch()? },
            "retract" => Event::Retract,
            "go" => Event::GoTo(done()?),
            "saving" => Event::Saving,
            "saved" => Event::Saved(self.time()?),
            "deleted" => {
                let (file, text) = (self.text("file")?, self.text("text")?);
                Event::Deleted(Deletion { time: self.time()?, file, text })
            }
            "restored" => Event::Restored,
            "conflict" => Event::Conflict(self.guid("copy")?),
            "settled" => Event::Settled(self.guid("copy")?),
            "start" => recall(Memory::Start)?,
            "version" => recall(Memory::Version(self.time()?))?,
            "mark" => recall(Memory::Label(self.text("name")?))?,
            "file" => {
                let list = |key, is_loose| {
                    let pairs = self.0.get(key).and_then(Value::as_list).unwrap_or_default();
                    let bond = move |(time, turn)| (Time(time), Bond { turn, is_loose });
                    pairs.iter().filter_map(as_pair).map(bond)
                };
                let bonds = list("bonds", false).chain(list("loose", true)).collect();
                recall(Memory::Saved { time: self.time()?, step: done(), bonds })?
            }
            _ => return None,
        })
    }

    fn text(&self, key: &str) -> Option<String> {
        self.0.get(key)?.as_text().map(String::from)
    }

    fn guid(&self, key: &str) -> Option<Guid> {
        Guid::parse(self.0.get(key)?.as_text()?)
    }

    fn number(&self, key: &str) -> Option<i64> {
        Some(self.0.get(key)?.as_number()? as i64)
    }

    fn time(&self) -> Option<Time> {
        self.number("time").map(Time)
    }

    fn flag(&self, key: &str) -> bool {
        self.0.get(key) == Some(&Value::Bool(true))
    }
}

fn checksum(body: &str) -> String {
    blake3::hash(body.as_bytes()).to_hex()[..8].into()
}
