//! The value tree. Clones share everything, and a change copies only the tables on its path.

use std::collections::BTreeMap;
use std::sync::Arc;

/// A key of a table, such as an operator's id.
pub type Name = Arc<str>;

/// Any TOML value. `Display` writes it on one line, and `FromStr` reads that back.
#[derive(Clone, Debug)]
pub enum Value {
    /// `true` or `false`.
    Bool(bool),
    /// A number written without a point. It equals the `Float` of the same value.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// A string. Its lines end in `\n`, whatever those of the file do.
    Text(Arc<str>),
    /// A date or time, kept as written.
    Date(Arc<str>),
    /// An array. A patch replaces it as a whole.
    List(Arc<[Value]>),
    /// A table, whether written with a heading, inline or as dotted keys.
    Table(Table),
}

impl Value {
    /// The number, whether written with a point or not.
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// The string, if this is one.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items, if this is an array.
    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// The table, if this is one.
    pub fn as_table(&self) -> Option<&Table> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Int(a), Self::Int(b)) => a == b,
            // A document that holds `nan` must still equal itself, or it would never be saved.
            (Self::Float(a), Self::Float(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Self::Int(a), Self::Float(b)) | (Self::Float(b), Self::Int(a)) => *a as f64 == *b,
            (Self::Text(a), Self::Text(b)) | (Self::Date(a), Self::Date(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Table(a), Self::Table(b)) => a == b,
            _ => false,
        }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Int(number.into())
    }
}

impl From<f32> for Value {
    /// The shortest decimal that reads back as this `f32`: `0.1`, not `0.10000000149011612`.
    fn from(number: f32) -> Self {
        if number.fract() == 0.0 && number.abs() < 1e9 {
            return Self::Int(number as i64);
        }
        Self::Float(number.to_string().parse().unwrap_or(number.into()))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Table> for Value {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// Values by name, sorted by name.
#[derive(Clone, Debug, Default)]
pub struct Table(Arc<BTreeMap<Name, Value>>);

impl Table {
    /// The value of one key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    /// The value at the end of a path of keys.
    pub fn at(&self, path: &[&str]) -> Option<&Value> {
        let (last, parents) = path.split_last()?;
        parents.iter().try_fold(self, |table, key| table.get(key)?.as_table())?.get(last)
    }

    /// Every key with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Name, &Value)> {
        self.0.iter()
    }

    /// The number of keys.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no keys.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// This table with one key set.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.entries_mut().insert(key.into(), value.into());
        self
    }

    pub(crate) fn entries_mut(&mut self) -> &mut BTreeMap<Name, Value> {
        Arc::make_mut(&mut self.0)
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl FromIterator<(Name, Value)> for Table {
    fn from_iter<I: IntoIterator<Item = (Name, Value)>>(entries: I) -> Self {
        Self(Arc::new(entries.into_iter().collect()))
    }
}
