//! Keeps the small pictures of whole documents from one run to the next.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::schedule::Goal;
use super::{Picture, picture_key};
use crate::Key;

/// Pictures are written after this long without work, so the values of a drag never are.
pub(super) const CALM: Duration = Duration::from_secs(1);

/// They are also written when this many slots wait, which bounds memory while scrolling.
const MOST_WAITING: usize = 256;

/// Bytes by key that outlive the process. It may forget any of them, and never fails.
pub trait ObjectStore: Send + Sync {
    /// Exactly what this build of the engine stored under `key`, or nothing.
    fn load(&self, key: Key) -> Option<Vec<u8>>;

    /// Keeps `bytes` if it can.
    fn store(&self, key: Key, bytes: &[u8]);
}

pub(super) struct Keeper<S> {
    store: Arc<dyn ObjectStore>,
    /// The latest picture of each slot, until it is written.
    waiting: Mutex<FxHashMap<S, (Key, Picture)>>,
}

impl<S> Keeper<S> {
    pub fn new(store: Arc<dyn ObjectStore>) -> Self {
        Self { store, waiting: Mutex::default() }
    }

    pub fn load(&self, goal: &Goal) -> Option<Picture> {
        let bytes = self.store.load(stored_key(goal))?;
        let (&has_coverage, bytes) = bytes.split_first()?;
        let (sides, pixels) = bytes.split_at_checked(size_of::<[u32; 2]>())?;
        let natural_size = [0, 1].map(|axis| u32::from_le_bytes(sides.as_chunks().0[axis]));
        let size = goal.size.resolve(natural_size);
        (pixels.len() as u64 == 4 * u64::from(size[0]) * u64::from(size[1])).then(|| Picture {
            size,
            pixels: Arc::new(pixels.to_vec()),
            natural_size,
            is_coarse: false,
            key: picture_key(goal.content, size),
            costs: None,
            has_coverage: has_coverage != 0,
            object: None,
            is_animated: false,
        })
    }

    pub fn has_waiting(&self) -> bool {
        !self.lock().is_empty()
    }

    /// Writes what waits. The lock is held throughout, so that closing waits for a write under way.
    pub fn flush(&self) {
        for (_, (key, picture)) in self.lock().drain() {
            let sides = picture.natural_size.map(u32::to_le_bytes);
            let has_coverage: &[u8] = &[picture.has_coverage.into()];
            self.store.store(key, &[has_coverage, sides.as_flattened(), &picture.pixels].concat());
        }
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<S, (Key, Picture)>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S: Clone + Eq + Hash> Keeper<S> {
    pub fn keep(&self, slot: &S, goal: &Goal, picture: &Picture) {
        if self.lock().len() >= MOST_WAITING {
            self.flush();
        }
        self.lock().insert(slot.clone(), (stored_key(goal), picture.clone()));
    }
}

/// It has the size that was asked for, since the size in pixels is known only after evaluation.
fn stored_key(goal: &Goal) -> Key {
    goal.content.with(("stored preview", goal.size))
}
