//! Names that outlive a layout.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Identifies a rectangle or a space from one layout to the next, so that focus, a drag in
/// progress and a zoom stay with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(u64);

impl Id {
    pub(crate) const ROOT: Self = Self(0);

    pub(crate) fn number(self) -> u64 {
        self.0
    }

    /// The id of the part named `key`.
    #[must_use]
    pub fn child(self, key: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        (self.0, key).hash(&mut hasher);
        Self(hasher.finish())
    }
}
