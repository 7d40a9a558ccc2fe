//! Changes to a value tree, as data.

use std::collections::HashSet;
use std::ops::Range;

use crate::{Error, Name, Table, Value};

/// A sequence of changes, each of which sets, removes or edits the value at a path of keys.
///
/// Setting makes the tables on the way. Removing what is not there does nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    changes: Vec<Change>,
}

#[derive(Clone, Debug, PartialEq)]
struct Change {
    path: Vec<Name>,
    effect: Effect,
}

#[derive(Clone, Debug, PartialEq)]
enum Effect {
    /// Sets the value, or removes it.
    Put(Option<Value>),
    /// Replaces these bytes of a text.
    Edit(Range<usize>, String),
}

impl Patch {
    /// This patch, followed by setting `path` to `value`.
    pub fn set(self, path: &[&str], value: impl Into<Value>) -> Self {
        self.push(path, Effect::Put(Some(value.into())))
    }

    /// This patch, followed by removing `path`.
    pub fn remove(self, path: &[&str]) -> Self {
        self.push(path, Effect::Put(None))
    }

    /// This patch, followed by turning the text at `path` from `old` into `new`. It holds only
    /// what differs, so that a letter typed into a long text costs the journal a letter.
    pub fn edit_text(self, path: &[&str], old: &str, new: &str) -> Self {
        let same = |(a, b): &(u8, u8)| a == b;
        let start = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(same).count());
        let (old_rest, new_rest) = (&old[start..], &new[start..]);
        let tail = old_rest.bytes().rev().zip(new_rest.bytes().rev()).take_while(same).count();
        let end = old.ceil_char_boundary(old.len() - tail);
        let inserted = &new[start..new.len() - (old.len() - end)];
        self.push(path, Effect::Edit(start..end, inserted.into()))
    }

    /// The byte at which its first [edit of a text](Self::edit_text) starts.
    pub fn first_edited_byte(&self) -> Option<usize> {
        self.changes.iter().find_map(|change| match &change.effect {
            Effect::Edit(range, _) => Some(range.start),
            Effect::Put(_) => None,
        })
    }

    fn push(mut self, path: &[&str], effect: Effect) -> Self {
        self.changes.push(Change { path: path.iter().map(|&key| key.into()).collect(), effect });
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
            // An edit builds on what came before it.
            .take_while(|change| matches!(change.effect, Effect::Put(_)))
            .filter(|change| change.effect != Effect::Put(None))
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
            self.changes.push(Change::put(path(key), None));
        }
        for (key, value) in new.iter().filter(|(key, value)| old.get(key) != Some(value)) {
            match (old.get(key), value) {
                (Some(Value::Table(old)), Value::Table(new)) => {
                    self.add_differences(&path(key), old, new);
                }
                _ => self.changes.push(Change::put(path(key), Some(value.clone()))),
            }
        }
    }

    /// The patch as a value, for the journal: a list of `[path, value]` to set, `[path]` to remove
    /// and `[path, start, end, text]` to edit.
    pub fn to_value(&self) -> Value {
        let encode = |change: &Change| {
            let path: Value = change.path.iter().cloned().map(Value::Text).collect();
            match &change.effect {
                Effect::Put(value) => std::iter::once(path).chain(value.clone()).collect(),
                Effect::Edit(range, text) => {
                    let [start, end] = [range.start, range.end].map(|at| Value::Int(at as i64));
                    Value::from_iter([path, start, end, text.as_str().into()])
                }
            }
        };
        self.changes.iter().map(encode).collect()
    }

    /// Reads what [`Patch::to_value`] wrote, and refuses anything else.
    pub fn from_value(value: &Value) -> Option<Self> {
        let decode = |change: &Value| {
            let (path, rest) = change.as_list()?.split_first()?;
            let path = path.as_list()?.iter().map(|key| key.as_text().map(Name::from));
            let effect = match *rest {
                [Value::Int(start), Value::Int(end), Value::Text(ref text)] => {
                    Effect::Edit(start.try_into().ok()?..end.try_into().ok()?, text.to_string())
                }
                [] | [_] => Effect::Put(rest.first().cloned()),
                _ => return None,
            };
            Some(Change { path: path.collect::<Option<_>>()?, effect })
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
    fn put(path: Vec<Name>, value: Option<Value>) -> Self {
        Self { path, effect: Effect::Put(value) }
    }

    /// What it leaves at its path in `root`.
    fn outcome(&self, root: &Table) -> Result<Option<Value>, Error> {
        let (range, inserted) = match &self.effect {
            Effect::Put(value) => return Ok(value.clone()),
            Effect::Edit(range, inserted) => (range, inserted),
        };
        let path: Vec<&str> = self.path.iter().map(|key| &**key).collect();
        let text = root.at(&path).and_then(Value::as_text);
        let text = text.filter(|text| text.get(range.clone()).is_some());
        let text = text.ok_or_else(|| Error::OtherText(path.join(".")))?;
        Ok(Some([&text[..range.start], inserted, &text[range.end..]].concat().into()))
    }

    /// Returns the change that undoes this one, unless it had no effect.
    fn apply(&self, root: &mut Table) -> Result<Option<Self>, Error> {
        let outcome = self.outcome(root)?;
        let mut table = root;
        for (depth, key) in self.path.iter().enumerate() {
            let (reached, rest) = self.path.split_at(depth + 1);
            if rest.is_empty() || table.get(key).is_none() {
                let value = outcome.map(|value| nest(rest, value));
                if table.get(key) == value.as_ref() {
                    return Ok(None);
                }
                let old = match value {
                    Some(value) => table.entries_mut().insert(key.clone(), value),
                    None => table.entries_mut().remove(key),
                };
                return Ok(Some(Self::put(reached.to_vec(), old)));
            }
            match table.entries_mut().get_mut(key) {
                Some(Value::Table(inner)) => table = inner,
                _ if outcome.is_none() => break,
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
