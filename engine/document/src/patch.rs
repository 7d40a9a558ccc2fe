//! Changes to a value tree, as data.

use std::collections::HashSet;

use crate::{Error, Name, Table, Value};

/// A sequence of changes, each of which sets or removes the value at a path of keys.
///
/// Setting makes the tables on the way. Removing what is not there does nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
struct Change {
    path: Vec<Name>,
    value: Option<Value>,
}

impl Patch {
    /// This patch, followed by setting `path` to `value`.
    pub fn set(self, path: &[&str], value: impl Into<Value>) -> Self {
        self.push(path, Some(value.into()))
    }

    /// This patch, followed by removing `path`.
    pub fn remove(self, path: &[&str]) -> Self {
        self.push(path, None)
    }

    fn push(mut self, path: &[&str], value: Option<Value>) -> Self {
        self.changes.push(Change { path: path.iter().map(|&key| key.into()).collect(), value });
        self
    }

    /// Whether the patch has no changes.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// One patch that does this one and then `later`. What `later` overwrites is dropped, so a
    /// drag of any length stays one change.
    pub fn then(mut self, later: Self) -> Self {
        let overwritten: HashSet<&[Name]> = (later.changes.iter())
            .filter(|change| change.value.is_some())
            .map(|change| &change.path[..])
            .collect();
        self.changes.retain(|change| {
            !(1..=change.path.len()).any(|length| overwritten.contains(&change.path[..length]))
        });
        self.changes.extend(later.changes);
        self
    }

    /// The smallest patch that turns `old` into `new`.
    pub fn between(old: &Table, new: &Table) -> Self {
        let mut patch = Self::default();
        patch.add_differences(&[], old, new);
        patch
    }

    // The parser bounds the depth of a tree, and with it this recursion.
    fn add_differences(&mut self, parents: &[Name], old: &Table, new: &Table) {
        let path = |key: &Name| [parents, std::slice::from_ref(key)].concat();
        for (key, _) in old.iter().filter(|(key, _)| new.get(key).is_none()) {
            self.changes.push(Change { path: path(key), value: None });
        }
        for (key, value) in new.iter().filter(|(key, value)| old.get(key) != Some(value)) {
            match (old.get(key), value) {
                (Some(Value::Table(old)), Value::Table(new)) => {
                    self.add_differences(&path(key), old, new);
                }
                _ => self.changes.push(Change { path: path(key), value: Some(value.clone()) }),
            }
        }
    }

    /// The patch as a value, for the journal: a list of `[path, value]` and, to remove, `[path]`.
    pub fn to_value(&self) -> Value {
        let encode = |change: &Change| {
            let path: Value = change.path.iter().cloned().map(Value::Text).collect();
            std::iter::once(path).chain(change.value.clone()).collect::<Value>()
        };
        self.changes.iter().map(encode).collect()
    }

    /// Reads what [`Patch::to_value`] wrote.
    pub fn from_value(value: &Value) -> Option<Self> {
        let decode = |change: &Value| {
            let (path, rest) = change.as_list()?.split_first()?;
            let path = path.as_list()?.iter().map(|key| key.as_text().map(Name::from));
            Some(Change { path: path.collect::<Option<_>>()?, value: rest.first().cloned() })
        };
        Some(Self { changes: value.as_list()?.iter().map(decode).collect::<Option<_>>()? })
    }

    /// Changes `root` and returns the inverse, which is empty if no change had any effect.
    /// After an error `root` is as it was.
    pub fn apply(&self, root: &mut Table) -> Result<Self, Error> {
        let mut inverse = Vec::new();
        let outcome = self.changes.iter().try_for_each(|change| {
            inverse.extend(change.apply(root)?);
            Ok(())
        });
        inverse.reverse();
        let inverse = Self { changes: inverse };
        if outcome.is_err() {
            inverse.apply(root)?;
        }
        outcome.map(|()| inverse)
    }
}

impl Change {
    /// Returns the change that undoes this one, unless it had no effect.
    fn apply(&self, root: &mut Table) -> Result<Option<Self>, Error> {
        let mut table = root;
        for (depth, key) in self.path.iter().enumerate() {
            let (reached, rest) = self.path.split_at(depth + 1);
            if rest.is_empty() || table.get(key).is_none() {
                let value = self.value.clone().map(|value| nest(rest, value));
                if table.get(key) == value.as_ref() {
                    return Ok(None);
                }
                let old = match value {
                    Some(value) => table.entries_mut().insert(key.clone(), value),
                    None => table.entries_mut().remove(key),
                };
                return Ok(Some(Self { path: reached.to_vec(), value: old }));
            }
            match table.entries_mut().get_mut(key) {
                Some(Value::Table(inner)) => table = inner,
                _ if self.value.is_none() => break,
                _ => return Err(Error::NotATable(reached.join("."))),
            }
        }
        Ok(None)
    }
}

/// Wraps `value` in one table for each key of `path`.
fn nest(path: &[Name], value: Value) -> Value {
    path.iter().rfold(value, |value, key| Table::default().with(key, value).into())
}
