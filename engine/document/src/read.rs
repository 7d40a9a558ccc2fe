//! Turns text into a value tree, and notes where and how each key was written.

use std::ops::Range;
use std::str::FromStr;

use crate::{Error, Name, Place, Table, Value, build, quoted};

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
    line_starts: Vec<u32>,
}

/// How one key and its value were written.
#[derive(Debug)]
pub(crate) struct Layout {
    /// The offset of the key.
    pub key: usize,
    pub form: Form,
    pub children: Children,
    /// The tables of a `[[key]]`. The items of other arrays are too many to note.
    pub items: Box<[Layout]>,
}

/// The layouts of a table's keys, sorted by name.
#[derive(Debug, Default)]
pub(crate) struct Children(pub Box<[(Name, Layout)]>);

impl Children {
    pub fn get(&self, key: &str) -> Option<&Layout> {
        Some(&self.0[self.0.binary_search_by_key(&key, |(name, _)| name).ok()?].1)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &Layout)> {
        self.0.iter().map(|(name, layout)| (name, layout))
    }

    pub fn values(&self) -> impl Iterator<Item = &Layout> {
        self.0.iter().map(|(_, layout)| layout)
    }
}

#[derive(Clone, Debug, PartialEq)]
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
    pub fn empty() -> Self {
        Self {
            text: "\n".into(),
            has_byte_order_mark: false,
            lacks_last_line_end: true,
            line_end: "\n",
            root: Table::default(),
            layout: Layout::new(0, Form::Top),
            line_starts: vec![0, 1],
        }
    }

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
        let (root, layout) = build::document(&text)?;
        let after_newlines = text.match_indices('\n').map(|(newline, _)| newline as u32 + 1);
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
        self.place_of(self.layout_at(path).key)
    }

    /// The place of a byte of `text`, which is now the value at `path`. A text that has changed
    /// since it was read is taken to start on the line after its key, as it will when saved.
    pub fn place_in_text(&self, path: &[&str], text: &str, byte: usize) -> Place {
        let (layout, byte) = (self.layout_at(path), text.floor_char_boundary(byte));
        if let Form::Pair(range) = &layout.form
            && self.root.at(path).and_then(Value::as_text) == Some(text)
        {
            return self.place_of(range.start + quoted::offset_of(&self.text[range.clone()], byte));
        }
        let inside = Place::after(&text[..byte]);
        Place { line: self.place_of(layout.key).line + inside.line, ..inside }
    }

    pub fn comment_on(&self, path: &[&str]) -> Option<String> {
        let layout = path.iter().try_fold(&self.layout, |layout, key| layout.children.get(key))?;
        let own = self.line_around(layout.key);
        let heading = matches!(layout.form, Form::Section(_)).then(|| &self.text[own.clone()]);
        let beside = heading.and_then(|line| Some(line.split_once(']')?.1));
        // The last line of a long string may begin like a comment.
        let ends_a_string = |line: &str| line.contains("'''") || line.contains("\"\"\"");
        let words = |line| str::trim(line).strip_prefix('#').map(str::trim);
        let above = self.text[..own.start].lines().rev().take_while(|line| !ends_a_string(line));
        let mut lines: Vec<_> = above.map_while(words).collect();
        lines.reverse();
        lines.extend(beside.and_then(words));
        Some(lines.join("\n").trim().to_owned()).filter(|comment| !comment.is_empty())
    }

    fn layout_at(&self, path: &[&str]) -> &Layout {
        let mut layout = &self.layout;
        for key in path {
            let Some(child) = layout.children.get(key) else { break };
            layout = child;
        }
        layout
    }

    fn place_of(&self, offset: usize) -> Place {
        Place {
            line: self.line_starts.partition_point(|&start| start as usize <= offset),
            column: self.text[self.line_around(offset).start..offset].chars().count() + 1,
        }
    }

    /// The line that holds `offset`, with its line end. Empty at the end of the text.
    pub fn line_around(&self, offset: usize) -> Range<usize> {
        let next = self.line_starts.partition_point(|&start| start as usize <= offset);
        let end = self.line_starts.get(next).map_or(self.text.len(), |&end| end as usize);
        self.line_starts[next - 1] as usize..end
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(build::value(text, 0..text.len())?.0)
    }
}

fn decode(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|error| {
        Error::NotUtf8(Place::after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])))
    })
}

impl Layout {
    pub fn new(key: usize, form: Form) -> Self {
        Self { key, form, children: Children::default(), items: Box::default() }
    }
}
