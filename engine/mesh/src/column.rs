//! One value for each element of a kind.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use bytemuck::NoUninit;
use werkbank_graph::{Key, SharedMemory};

/// Values that never change. Clones share them, and hashing reads them only once.
#[derive(Debug)]
pub struct Column<T>(Arc<Shared<T>>);

#[derive(Debug)]
struct Shared<T> {
    values: Vec<T>,
    key: OnceLock<Key>,
}

impl<T> Column<T> {
    /// The same value `count` times.
    pub fn filled(value: T, count: usize) -> Self
    where
        T: Clone,
    {
        vec![value; count].into()
    }

    pub(crate) fn memory(&self) -> SharedMemory {
        SharedMemory::of(&self.0, size_of_val(&self[..]))
    }

    /// A copy with changes.
    pub fn edited(&self, edit: impl FnOnce(&mut [T])) -> Self
    where
        T: Clone,
    {
        let mut values = self.to_vec();
        edit(&mut values);
        values.into()
    }
}

impl<T: NoUninit> Column<T> {
    /// Equal exactly for columns with equal bytes.
    pub fn key(&self) -> Key {
        *self.0.key.get_or_init(|| Key::of(bytemuck::cast_slice::<T, u8>(self)))
    }
}

impl<T> Clone for Column<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Deref for Column<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0.values
    }
}

impl<T> From<Vec<T>> for Column<T> {
    fn from(values: Vec<T>) -> Self {
        Self(Arc::new(Shared { values, key: OnceLock::new() }))
    }
}

impl<T> FromIterator<T> for Column<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Vec::from_iter(values).into()
    }
}

impl<T: NoUninit> Hash for Column<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
