//! Content keys, and the one cache that holds results by them.

use std::any::Any;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// Names a result by all that went into it. Equal keys mean equal content, within one build.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key([u64; 2]);

impl Key {
    /// The key of some content.
    pub fn of(content: impl Hash) -> Self {
        let mut hasher = KeyHasher(blake3::Hasher::new());
        content.hash(&mut hasher);
        hasher.key()
    }

    /// The key of something made from this key's content and `more`.
    pub fn with(self, more: impl Hash) -> Self {
        Self::of((self, more))
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:016x}{:016x}", self.0[0], self.0[1])
    }
}

struct KeyHasher(blake3::Hasher);

impl KeyHasher {
    fn key(&self) -> Key {
        let hash = self.0.finalize();
        let (words, _) = hash.as_bytes().as_chunks();
        Key([u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])])
    }
}

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        self.key().0[0]
    }
}

/// What an entry costs beyond its value, so that the budget also bounds many tiny entries.
const ENTRY_BYTES: usize = 128;

/// A block of memory that several results may hold. The cache counts it once, while any does.
#[derive(Clone, Copy, Debug)]
pub struct SharedMemory {
    address: usize,
    bytes: usize,
}

impl SharedMemory {
    /// What `block` points to, which occupies `bytes`.
    pub fn of<T: ?Sized>(block: &Arc<T>, bytes: usize) -> Self {
        Self { address: Arc::as_ptr(block).addr(), bytes }
    }

    /// The sum of some blocks.
    pub fn total(blocks: &[Self]) -> usize {
        blocks.iter().map(|block| block.bytes).sum()
    }
}

/// Results of any type by key. When the budget is spent, the least recently used go first.
pub struct Cache {
    budget: usize,
    entries: Mutex<Entries>,
}

#[derive(Default)]
struct Entries {
    by_key: FxHashMap<Key, Entry>,
    by_last_use: BTreeMap<u64, Key>,
    /// How many entries hold the shared memory at each address.
    holders: FxHashMap<usize, usize>,
    clock: u64,
    used: usize,
}

struct Entry {
    value: Arc<dyn Any + Send + Sync>,
    /// Without what is shared.
    bytes: usize,
    shared: Vec<SharedMemory>,
    last_use: u64,
}

impl Cache {
    /// A cache that holds at most `budget` bytes.
    pub fn new(budget: usize) -> Self {
        Self { budget, entries: Mutex::default() }
    }

    /// The most bytes it holds.
    pub fn budget(&self) -> usize {
        self.budget
    }

    /// Lowers the budget. What is over it goes when the next value comes.
    pub fn limit(&mut self, budget: usize) {
        self.budget = self.budget.min(budget);
    }

    /// The bytes it holds now.
    pub fn used(&self) -> usize {
        self.lock().used
    }

    /// The value under `key`, if it is still there and is a `T`.
    pub fn get<T: Any + Send + Sync>(&self, key: Key) -> Option<Arc<T>> {
        let mut entries = self.lock();
        let entry = entries.take(key)?;
        let value = entry.value.clone();
        entries.put(key, entry);
        value.downcast().ok()
    }

    /// Keeps a value that occupies `bytes`, unless that alone is over the budget.
    pub fn insert<T: Any + Send + Sync>(&self, key: Key, value: Arc<T>, bytes: usize) {
        self.insert_sharing(key, value, bytes, Vec::new());
    }

    /// The same for a value of whose `bytes` some are `shared`.
    pub fn insert_sharing<T: Any + Send + Sync>(
        &self,
        key: Key,
        value: Arc<T>,
        bytes: usize,
        shared: Vec<SharedMemory>,
    ) {
        let bytes = bytes.saturating_add(ENTRY_BYTES);
        if bytes > self.budget {
            return;
        }
        let bytes = bytes - SharedMemory::total(&shared);
        let mut entries = self.lock();
        let mut evicted = Vec::from_iter(entries.take(key));
        entries.put(key, Entry { value, bytes, shared, last_use: 0 });
        while entries.used > self.budget
            && let Some((_, &oldest)) = entries.by_last_use.first_key_value()
        {
            evicted.extend(entries.take(oldest));
        }
        // Freeing pages takes time that other threads should not wait for.
        drop(entries);
        drop(evicted);
    }

    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for Cache {
    /// A budget of 1 GiB.
    fn default() -> Self {
        Self::new(1 << 30)
    }
}

impl Entries {
    fn take(&mut self, key: Key) -> Option<Entry> {
        let entry = self.by_key.remove(&key)?;
        self.by_last_use.remove(&entry.last_use);
        self.used -= entry.bytes;
        for block in &entry.shared {
            let holders = self.holders.entry(block.address).or_default();
            *holders -= 1;
            if *holders == 0 {
                self.holders.remove(&block.address);
                self.used -= block.bytes;
            }
        }
        Some(entry)
    }

    fn put(&mut self, key: Key, entry: Entry) {
        self.clock += 1;
        self.used += entry.bytes;
        for block in &entry.shared {
            let holders = self.holders.entry(block.address).or_default();
            self.used += if *holders == 0 { block.bytes } else { 0 };
            *holders += 1;
        }
        self.by_last_use.insert(self.clock, key);
        self.by_key.insert(key, Entry { last_use: self.clock, ..entry });
    }
}
