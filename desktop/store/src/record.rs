//! The lines of a journal: a checksum, a space, and an inline TOML table.
//!
//! This format is released. Later builds may add kinds of record only under a higher `format`.

use werkbank_document::{Guid, Patch, Table, Value};

use crate::history::Event;

pub(crate) const JOURNAL_FORMAT: i64 = 1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Record {
    /// The first line, which names the checkout.
    Journal {
        format: i64,
        project: Guid,
        path: String,
    },
    /// A document's history starts from this text.
    Begin {
        document: Guid,
        text: String,
    },
    Event {
        document: Guid,
        event: Event,
    },
    /// A document's history is over. Its unsaved work, if any, is in another file now.
    End {
        document: Guid,
    },
}

impl Record {
    pub fn to_line(&self) -> String {
        let record =
            |kind: &str, guid: &Guid| Table::default().with("kind", kind).with("guid", *guid);
        let table = match self {
            Self::Journal { format, project, path } => {
                record("journal", project).with("format", Value::Int(*format)).with("path", &**path)
            }
            Self::Begin { document, text } => record("begin", document).with("text", &**text),
            Self::End { document } => record("end", document),
            Self::Event { document, event } => match event {
                Event::Step { label, patch } => {
                    record("step", document).with("label", &**label).with("patch", patch.to_value())
                }
                Event::Extend { label, patch } => record("extend", document)
                    .with("label", &**label)
                    .with("patch", patch.to_value()),
                Event::Retract => record("retract", document),
                Event::Undo => record("undo", document),
                Event::Redo => record("redo", document),
                Event::Saved => record("saved", document),
            },
        };
        let body = Value::from(table).to_string();
        format!("{} {body}\n", checksum(&body))
    }

    /// `None` unless `line` is whole, line end included.
    pub fn from_line(line: &[u8]) -> Option<Self> {
        let (sum, body) = str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
        let value: Value = (sum == checksum(body)).then_some(body)?.parse().ok()?;
        let table = value.as_table()?;
        let text = |key| table.get(key)?.as_text().map(String::from);
        let patch = || Patch::from_value(table.get("patch")?);
        let document = Guid::parse(&text("guid")?)?;
        let event = match text("kind")?.as_str() {
            "journal" => {
                let format = table.get("format")?.as_number()? as i64;
                return Some(Self::Journal { format, project: document, path: text("path")? });
            }
            "begin" => return Some(Self::Begin { document, text: text("text")? }),
            "end" => return Some(Self::End { document }),
            "step" => Event::Step { label: text("label")?, patch: patch()? },
            "extend" => Event::Extend { label: text("label")?, patch: patch()? },
            "retract" => Event::Retract,
            "undo" => Event::Undo,
            "redo" => Event::Redo,
            "saved" => Event::Saved,
            _ => return None,
        };
        Some(Self::Event { document, event })
    }
}

fn checksum(body: &str) -> String {
    blake3::hash(body.as_bytes()).to_hex()[..8].into()
}
