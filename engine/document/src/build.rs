//! Builds a value tree and its layout from the parser's events.
//!
//! The parser knows TOML's grammar. The rules on defining a table or key only once are here.

use std::borrow::Cow;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::mem;
use std::ops::Range;

use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind};
use toml_parser::{ParseError, Raw, Span};

use crate::read::{Children, Form, Layout};
use crate::syntax::{self, DEPTH_LIMIT, Goal};
use crate::{Error, Name, Table, Value};

/// Reads a whole document.
pub(crate) fn document(text: &str) -> Result<(Table, Layout), Error> {
    syntax::check_size(text)?;
    let mut builder = Builder::new(text, 0);
    syntax::for_each_event(text, Goal::Document, |event| builder.follow(event))?;
    let (table, children) = finish_keys(builder.root);
    Ok((table, Layout { children, ..Layout::new(0, Form::Top) }))
}

/// Reads the value that `text` has at `range`.
pub(crate) fn value(text: &str, range: Range<usize>) -> Result<(Value, Layout), Error> {
    let mut builder = Builder::new(&text[range.clone()], range.start);
    builder.path.push((Name::from(""), Span::default()));
    syntax::for_each_event(builder.text, Goal::Value, |event| builder.follow(event))?;
    let (_, draft) = builder.root.pop_first().ok_or_else(|| Error::Syntax {
        place: crate::Place::after(""),
        cause: "a value is missing".into(),
    })?;
    Ok(draft.finish())
}

type Keys = BTreeMap<Name, Box<Draft>>;
type Key = (Name, Span);

/// A key's value, to which later lines may still add.
struct Draft {
    key: usize,
    form: Form,
    content: Content,
}

enum Content {
    Closed(Value, Children),
    Table(Keys),
    /// The tables of a `[[key]]`.
    Tables(Vec<Draft>),
}

impl Draft {
    fn table(key: usize, form: Form) -> Self {
        Self { key, form, content: Content::Table(Keys::new()) }
    }

    fn finish(self) -> (Value, Layout) {
        let layout = Layout::new(self.key, self.form);
        match self.content {
            Content::Closed(value, children) => (value, Layout { children, ..layout }),
            Content::Table(keys) => {
                let (table, children) = finish_keys(keys);
                (table.into(), Layout { children, ..layout })
            }
            Content::Tables(tables) => {
                let (values, items): (Vec<_>, Vec<_>) =
                    tables.into_iter().map(Self::finish).unzip();
                (Value::List(values.into()), Layout { items: items.into(), ..layout })
            }
        }
    }

    /// The keys of a table that is not closed, or of the last of an array of such.
    fn keys(&mut self) -> Option<&mut Keys> {
        match &mut self.content {
            Content::Closed(..) => None,
            Content::Table(keys) => Some(keys),
            Content::Tables(tables) => tables.last_mut()?.keys(),
        }
    }
}

fn finish_keys(keys: Keys) -> (Table, Children) {
    let mut children = Vec::with_capacity(keys.len());
    let finish = |(name, draft): (Name, Box<Draft>)| {
        let (value, layout) = draft.finish();
        children.push((name.clone(), layout));
        (name, value)
    };
    (keys.into_iter().map(finish).collect(), Children(children.into()))
}

/// An array or inline table whose end is still to come.
struct Open {
    start: usize,
    /// The key that it belongs to, unless it is an item of an array.
    path: Vec<Key>,
    items: Vec<Value>,
    keys: Keys,
}

struct Builder<'a> {
    text: &'a str,
    /// Where `text` starts in its file.
    base: usize,
    root: Keys,
    heading: Vec<Key>,
    heading_start: usize,
    /// The parts of the key being read.
    path: Vec<Key>,
    open: Vec<Open>,
    /// The same few names come up in every operator.
    names: HashSet<Name>,
}

impl<'a> Builder<'a> {
    fn new(text: &'a str, base: usize) -> Self {
        let (root, heading, path, open, names) = Default::default();
        Self { text, base, root, heading, heading_start: 0, path, open, names }
    }

    fn follow(&mut self, event: Event) -> Result<(), ParseError> {
        let span = event.span();
        let raw =
            || Raw::new_unchecked(&self.text[span.start()..span.end()], event.encoding(), span);
        match event.kind() {
            EventKind::SimpleKey => self.add_key_part(raw(), span)?,
            EventKind::Scalar => {
                let value = scalar(raw(), span)?;
                self.assign(span.start()..span.end(), value, Children::default())?;
            }
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                self.heading_start = span.start()
            }
            EventKind::StdTableClose | EventKind::ArrayTableClose => self.begin_section(event)?,
            EventKind::ArrayOpen | EventKind::InlineTableOpen => {
                let (start, path) = (span.start(), mem::take(&mut self.path));
                self.open.push(Open { start, path, items: Vec::new(), keys: Keys::new() });
            }
            kind @ (EventKind::ArrayClose | EventKind::InlineTableClose) => {
                let open = self.open.pop().ok_or_else(|| refusal("nothing is open", span))?;
                let (value, children) = if kind == EventKind::ArrayClose {
                    (Value::List(open.items.into()), Children::default())
                } else {
                    let (table, children) = finish_keys(open.keys);
                    (table.into(), children)
                };
                self.path = open.path;
                self.assign(open.start..span.end(), value, children)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn add_key_part(&mut self, raw: Raw, span: Span) -> Result<(), ParseError> {
        let outer: usize = self.open.iter().map(|open| open.path.len()).sum();
        if outer + self.path.len() >= DEPTH_LIMIT {
            return Err(refusal("keys are nested too deeply", span));
        }
        let (mut decoded, mut error) = (Cow::Borrowed(""), None);
        raw.decode_key(&mut decoded, &mut error);
        let name = self.names.get(&*decoded).cloned().unwrap_or_else(|| {
            let name = Name::from(&*decoded);
            self.names.insert(name.clone());
            name
        });
        self.path.push((name, span));
        error.map_or(Ok(()), Err)
    }

    fn begin_section(&mut self, close: Event) -> Result<(), ParseError> {
        self.heading = mem::take(&mut self.path);
        let Some(((name, span), parents)) = self.heading.split_last() else {
            return Err(refusal("the heading is empty", close.span()));
        };
        let (key, form) = (span.start(), Form::Section(self.heading_start));
        let keys = descend(&mut self.root, parents, Form::Implied, self.base)?;
        let is_array = close.kind() == EventKind::ArrayTableClose;
        let draft = keys.entry(name.clone()).or_insert_with(|| {
            let content =
                if is_array { Content::Tables(Vec::new()) } else { Content::Table(Keys::new()) };
            Box::new(Draft { key, form: Form::Implied, content })
        });
        match &mut draft.content {
            Content::Tables(tables) if is_array => tables.push(Draft::table(draft.key, form)),
            Content::Table(_) if !is_array && draft.form == Form::Implied => {
                (draft.key, draft.form) = (key, form);
            }
            _ => return Err(refusal("duplicate key", *span)),
        }
        Ok(())
    }

    /// Gives a whole value to the key that waits for one, or else to the open array.
    fn assign(
        &mut self,
        range: Range<usize>,
        value: Value,
        children: Children,
    ) -> Result<(), ParseError> {
        let Some((name, span)) = self.path.pop() else {
            if let Some(array) = self.open.last_mut() {
                array.items.push(value);
            }
            return Ok(());
        };
        let table = match self.open.last_mut() {
            Some(inline) => &mut inline.keys,
            None => descend(&mut self.root, &self.heading, Form::Implied, self.base)?,
        };
        let table = descend(table, &self.path, Form::Dotted, self.base)?;
        let Entry::Vacant(entry) = table.entry(name) else {
            return Err(refusal("duplicate key", span));
        };
        let form = Form::Pair(self.base + range.start..self.base + range.end);
        let content = Content::Closed(value, children);
        entry.insert(Box::new(Draft { key: self.base + span.start(), form, content }));
        self.path.clear();
        Ok(())
    }
}

/// The table at `path`. Those that are missing on the way are made, in the given `form`.
fn descend<'a>(
    mut keys: &'a mut Keys,
    path: &[Key],
    form: Form,
    base: usize,
) -> Result<&'a mut Keys, ParseError> {
    for (name, span) in path {
        let new = || Box::new(Draft::table(base + span.start(), form.clone()));
        let draft = keys.entry(name.clone()).or_insert_with(new);
        // Dotted keys may add to no table that has a heading.
        if form == Form::Dotted {
            match (&draft.content, &draft.form) {
                (Content::Table(_), Form::Implied | Form::Dotted) => draft.form = Form::Dotted,
                _ => return Err(refusal("duplicate key", *span)),
            }
        }
        keys = draft.keys().ok_or_else(|| refusal("duplicate key", *span))?;
    }
    Ok(keys)
}

fn scalar(raw: Raw, span: Span) -> Result<Value, ParseError> {
    let (mut decoded, mut error) = (Cow::Borrowed(""), None);
    let kind = raw.decode_scalar(&mut decoded, &mut error);
    error.map_or(Ok(()), Err)?;
    let value = match kind {
        ScalarKind::String if raw.as_str().contains("\r\n") => {
            Some(decoded.replace("\r\n", "\n").into())
        }
        ScalarKind::String => Some(Value::from(&*decoded)),
        ScalarKind::Boolean(flag) => Some(flag.into()),
        ScalarKind::Integer(radix) => {
            i64::from_str_radix(&decoded, radix.value()).ok().map(Value::Int)
        }
        ScalarKind::Float => (decoded.parse().ok())
            .filter(|number: &f64| !number.is_infinite() || decoded.ends_with("inf"))
            .map(Value::Float),
        ScalarKind::DateTime => (decoded.parse::<toml_datetime::Datetime>().ok())
            .map(|date| Value::Date(date.to_string().into())),
    };
    value.ok_or_else(|| {
        let cause = format!("the {} is invalid or out of range", kind.description());
        ParseError::new(cause).with_unexpected(span)
    })
}

fn refusal(cause: &'static str, span: Span) -> ParseError {
    ParseError::new(cause).with_unexpected(span)
}
