//! How new keys and values are written. Lines end in `\n` here; splicing adapts them.

use std::fmt;

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use crate::{Name, Table, Value};

/// Keys that are written before all others, in this order. The rest follow by name.
const LEADING_KEYS: [&str; 9] =
    ["format", "guid", "kind", "name", "app", "object", "in", "links", "graph"];

/// Sorts the keys of one table into the order in which they are written.
pub(crate) fn rank(key: &str) -> (usize, &str) {
    (LEADING_KEYS.iter().position(|&leading| leading == key).unwrap_or(LEADING_KEYS.len()), key)
}

fn ranked(table: &Table) -> Vec<(&Name, &Value)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| rank(key));
    entries
}

/// The table, if the value at `path` is one that gets a heading of its own.
pub(crate) fn as_section<'a>(path: &[&str], value: &'a Value) -> Option<&'a Table> {
    value.as_table().filter(|_| path.len() == 1 || (path.len() == 2 && path[0] != "links"))
}

fn dotted(path: &[&str]) -> String {
    path.iter().map(|key| key.to_toml_key()).collect::<Vec<_>>().join(".")
}

/// A blank line and the heading of `path`.
pub(crate) fn heading(path: &[&str]) -> String {
    format!("\n[{}]\n", dotted(path))
}

/// A table under its heading, and then the sections inside it.
pub(crate) fn section(path: &[&str], table: &Table) -> String {
    let (mut lines, mut sections) = (String::new(), String::new());
    for (key, value) in table.iter() {
        let inner = [path, &[key]].concat();
        sections.extend(as_section(&inner, value).map(|table| section(&inner, table)));
    }
    for (key, value) in ranked(table) {
        if as_section(&[path, &[key]].concat(), value).is_none() {
            lines += &pair(&[key], value);
        }
    }
    if lines.is_empty() && !sections.is_empty() {
        return sections;
    }
    heading(path) + &lines + &sections
}

/// A line for each key of a table.
pub(crate) fn pairs(table: &Table) -> String {
    ranked(table).into_iter().map(|(key, value)| pair(&[key], value)).collect()
}

/// The line `path = value`. An operator's inputs and overrides get a line each, so that they merge.
pub(crate) fn pair(path: &[&str], value: &Value) -> String {
    match value {
        Value::Table(table) if matches!(path, [.., "in" | "set"]) && !table.is_empty() => {
            table.iter().map(|(key, value)| pair(&[path, &[key]].concat(), value)).collect()
        }
        _ => format!("{} = {}\n", dotted(path), value.spread()),
    }
}

impl Value {
    /// The value as it stands in a file: text of several lines keeps its lines.
    pub fn spread(&self) -> String {
        match self {
            Self::Text(text) if text.contains('\n') && !text.contains('\r') => text.to_toml_value(),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) if number.is_nan() => f.write_str("nan"),
            // Unlike `Display`, `Debug` always writes a point or an exponent.
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Text(text) => {
                f.write_str(&TomlStringBuilder::new(text).as_basic().to_toml_value())
            }
            Self::Date(date) => f.write_str(date),
            Self::List(items) => {
                let items: Vec<_> = items.iter().map(Self::to_string).collect();
                write!(f, "[{}]", items.join(", "))
            }
            Self::Table(table) if table.is_empty() => f.write_str("{}"),
            Self::Table(table) => {
                let entry = |(key, value): (&Name, _)| format!("{} = {value}", key.to_toml_key());
                let entries: Vec<_> = ranked(table).into_iter().map(entry).collect();
                write!(f, "{{ {} }}", entries.join(", "))
            }
        }
    }
}
