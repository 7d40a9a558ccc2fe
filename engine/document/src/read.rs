//! Turns text into a value tree, and notes where and how each key was written.

use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;

use toml_edit::{Item, TableLike};

use crate::{Error, Name, Place, Table, Value};

/// The most bytes that a document's text may have.
pub const TEXT_LIMIT: usize = 64 << 20;

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A text as it was read.
#[derive(Debug)]
pub(crate) struct Original {
    /// Without a byte-order mark, and with a line end after the last line.
    pub text: String,
    pub has_byte_order_mark: bool,
    pub lacks_last_line_end: bool,
    pub line_end: &'static str,
    pub root: Table,
    pub layout: Layout,
    line_starts: Vec<usize>,
}

/// How one key and its value were written.
#[derive(Debug)]
pub(crate) struct Layout {
    /// The offset of the key.
    pub key: usize,
    pub form: Form,
    pub children: BTreeMap<Name, Layout>,
    /// The items of an array, or the tables of a `[[key]]`.
    pub items: Vec<Layout>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Form {
    /// `key = value`, with the range of the value.
    Pair(Range<usize>),
    /// A table with a `[heading]`, at this offset.
    Section(usize),
    /// The table of the keys before the first heading.
    Top,
    /// A table that exists through keys such as `in.source`.
    Dotted,
    /// A table that exists through headings such as `[op.noise]`, or an array of such tables.
    Implied,
}

impl Original {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > TEXT_LIMIT {
            return Err(Error::TooLarge);
        }
        let unmarked = bytes.strip_prefix(BYTE_ORDER_MARK.as_bytes());
        let mut text = decode(unmarked.unwrap_or(bytes))?.to_owned();
        let is_crlf = text.find('\n').is_some_and(|newline| text[..newline].ends_with('\r'));
        let line_end = if is_crlf { "\r\n" } else { "\n" };
        let lacks_last_line_end = !text.ends_with('\n');
        if lacks_last_line_end {
            text.push_str(line_end);
        }
        let parsed = toml_edit::Document::parse(&*text).map_err(|error| explain(&text, &error))?;
        let (root, layout) = read_table(&text, 0, Form::Top, parsed.as_table());
        let after_newlines = text.match_indices('\n').map(|(newline, _)| newline + 1);
        Ok(Self {
            line_starts: std::iter::once(0).chain(after_newlines).collect(),
            has_byte_order_mark: unmarked.is_some(),
            text,
            lacks_last_line_end,
            line_end,
            root,
            layout,
        })
    }

    /// The place of the key at `path`, or of the last key on the way that exists.
    pub fn place(&self, path: &[&str]) -> Place {
        let mut layout = &self.layout;
        for key in path {
            let Some(child) = layout.children.get(*key) else { break };
            layout = child;
        }
        let start = self.line_around(layout.key).start;
        Place {
            line: self.line_starts.partition_point(|&start| start <= layout.key),
            column: self.text[start..layout.key].chars().count() + 1,
        }
    }

    /// The line that holds `offset`, with its line end. Empty at the end of the text.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let next = self.line_starts.partition_point(|&start| start <= offset);
        self.line_starts[next - 1]..*self.line_starts.get(next).unwrap_or(&self.text.len())
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parsed: toml_edit::Value = text.parse().map_err(|error| explain(text, &error))?;
        Ok(read_value(text, 0, &parsed).0)
    }
}

fn decode(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|error| {
        Error::NotUtf8(Place::after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])))
    })
}

fn explain(text: &str, error: &toml_edit::TomlError) -> Error {
    // To the parser a marker is a key without a value, which would send the reader astray.
    if let Some(index) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        return Error::ConflictMarkers(Place { line: index + 1, column: 1 });
    }
    let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let place = Place::after(&text[..offset]);
    let mut cause = format!("not valid TOML: {}", error.message().trim().replace('\n', "; "));
    let line = text.lines().nth(place.line - 1).unwrap_or_default();
    if let Some((character, name)) = line.chars().find_map(|c| Some((c, lookalike(c)?))) {
        cause += &format!("; the line has {name} (U+{:04X})", u32::from(character));
    }
    Error::Syntax { place, cause }
}

/// Names a character that comes with text pasted from a web page, and that looks right in a line
/// that is wrong.
fn lookalike(character: char) -> Option<&'static str> {
    match character {
        '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' => Some("a special space"),
        '\u{feff}' => Some("a stray byte-order mark"),
        '‘' | '’' | '“' | '”' | '„' => Some("a typographic quote"),
        '−' | '–' => Some("a typographic minus"),
        _ => None,
    }
}

impl Layout {
    fn new(key: usize, form: Form) -> Self {
        Self { key, form, children: BTreeMap::new(), items: Vec::new() }
    }
}

// The parser refuses deep nesting, which bounds the recursion of these functions.
fn read_table(text: &str, key: usize, form: Form, table: &dyn TableLike) -> (Table, Layout) {
    let (values, children) = (table.iter())
        .map(|(name, item)| {
            let offset = table.key(name).and_then(|key| key.span()).map_or(key, |span| span.start);
            let (value, layout) = read_item(text, offset, item);
            let name = Name::from(name);
            ((name.clone(), value), (name, layout))
        })
        .unzip::<_, _, Vec<_>, BTreeMap<_, _>>();
    (values.into_iter().collect(), Layout { children, ..Layout::new(key, form) })
}

fn read_item(text: &str, key: usize, item: &Item) -> (Value, Layout) {
    let read_block = |table: &toml_edit::Table| {
        let form = match table.span() {
            _ if table.is_dotted() => Form::Dotted,
            Some(heading) if !table.is_implicit() => Form::Section(heading.start),
            _ => Form::Implied,
        };
        let (table, layout) = read_table(text, key, form, table);
        (Value::Table(table), layout)
    };
    match item {
        Item::Value(value) => read_value(text, key, value),
        Item::Table(table) => read_block(table),
        Item::ArrayOfTables(tables) => list(key, Form::Implied, tables.iter().map(read_block)),
        Item::None => unreachable!("iterating a table skips its empty items"),
    }
}

fn read_value(text: &str, key: usize, value: &toml_edit::Value) -> (Value, Layout) {
    use toml_edit::Value as Toml;
    let span = value.span().unwrap_or_default();
    let form = Form::Pair(span.clone());
    let scalar = match value {
        Toml::Array(items) => {
            return list(key, form, items.iter().map(|item| read_value(text, key, item)));
        }
        Toml::InlineTable(table) => {
            let form = if table.is_dotted() { Form::Dotted } else { form };
            let (table, layout) = read_table(text, key, form, table);
            return (Value::Table(table), layout);
        }
        Toml::String(string) if text[span].contains("\r\n") => {
            string.value().replace("\r\n", "\n").into()
        }
        Toml::String(string) => string.value().as_str().into(),
        Toml::Integer(number) => Value::Int(*number.value()),
        Toml::Float(number) => Value::Float(*number.value()),
        Toml::Boolean(flag) => Value::Bool(*flag.value()),
        Toml::Datetime(date) => Value::Date(date.value().to_string().into()),
    };
    (scalar, Layout::new(key, form))
}

fn list(key: usize, form: Form, items: impl Iterator<Item = (Value, Layout)>) -> (Value, Layout) {
    let (values, items): (Vec<_>, Vec<_>) = items.unzip();
    (Value::List(values.into()), Layout { items, ..Layout::new(key, form) })
}
