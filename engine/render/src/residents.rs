//! What stays in a device's memory from one picture to the next.

use std::any::Any;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use werkbank_graph::Key;

/// How many of one family stay: enough for a few views of one mesh, and not every frame of a drag.
const MOST_OF_A_FAMILY: usize = 4;

/// What a resident costs beyond its content, so that the budget also bounds many tiny ones.
const ENTRY_BYTES: usize = 256;

/// Unlike a cache, it holds all that the last picture needed, even past its budget.
pub(crate) struct Residents {
    budget: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    by_key: HashMap<Key, Resident>,
    clock: u64,
}

struct Resident {
    value: Arc<dyn Any + Send + Sync>,
    family: Key,
    bytes: usize,
    last_use: u64,
}

/// When a picture was begun.
#[derive(Clone, Copy)]
pub(crate) struct Moment(u64);

impl Residents {
    pub fn new(budget: usize) -> Self {
        Self { budget, state: Mutex::default() }
    }

    pub fn bytes(&self) -> usize {
        self.lock().by_key.values().map(|it| it.bytes).sum()
    }

    pub fn begin(&self) -> Moment {
        let mut state = self.lock();
        state.clock += 1;
        Moment(state.clock)
    }

    pub fn get<T: Any + Send + Sync>(&self, key: Key) -> Option<Arc<T>> {
        let State { by_key, clock } = &mut *self.lock();
        let resident = by_key.get_mut(&key)?;
        resident.last_use = *clock;
        resident.value.clone().downcast().ok()
    }

    /// The members of a `family` follow each other as something moves.
    pub fn insert(
        &self,
        (key, family): (Key, Key),
        value: Arc<impl Any + Send + Sync>,
        bytes: usize,
    ) {
        let State { by_key, clock } = &mut *self.lock();
        by_key
            .insert(key, Resident { value, family, bytes: bytes + ENTRY_BYTES, last_use: *clock });
    }

    /// Lets go of the least recently used, but of none that was used since a moment.
    pub fn trim(&self, Moment(since): Moment) {
        let by_key = &mut self.lock().by_key;
        let mut keys = Vec::from_iter(by_key.iter().map(|(&key, it)| (Reverse(it.last_use), key)));
        keys.sort_unstable();
        let (mut bytes, mut families) = (0, HashMap::<Key, usize>::new());
        for (Reverse(last_use), key) in keys {
            let resident = &by_key[&key];
            let members = families.entry(resident.family).or_default();
            let has_room = *members < MOST_OF_A_FAMILY && bytes + resident.bytes <= self.budget;
            if last_use >= since || has_room {
                (*members, bytes) = (*members + 1, bytes + resident.bytes);
            } else {
                by_key.remove(&key);
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
