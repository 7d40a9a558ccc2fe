//! Names that outlive a layout.

use std::hash::{DefaultHasher, Hash, Hasher};

/// Tells apart things that were given the same key, by the order in which they come.
#[derive(Default)]
pub(crate) struct Namesakes(rustc_hash::FxHashMap<Id, u32>);

impl Namesakes {
    pub fn distinct(&mut self, id: Id) -> Id {
        let earlier = self.0.entry(id).and_modify(|earlier| *earlier += 1).or_default();
        if *earlier == 0 { id } else { id.child(("namesake", *earlier)) }
    }
}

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
