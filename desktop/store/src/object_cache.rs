//! The `.fro` files: results that took long to compute, kept in the user's cache folder.
//!
//! A file is [`MAGIC`], the BLAKE3 hash of its name and content, and the content. Its time says
//! when it was last used, and serves only to choose what goes. No lock is taken: files appear by
//! rename, and one that is missing or damaged is computed again.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use werkbank_graph::{Key, ObjectStore};

use crate::disk::DRAFT_PREFIX;
use crate::{Disk, Error, Home, Kind};

const MAGIC: &[u8] = b"FRO1";
const EXTENSION: &str = ".fro";

/// The folder is measured again whenever this share of the bound has been written, and trimmed to
/// leave as much room. So it also learns what other processes wrote.
const SLACK: u64 = 8;

/// The objects of one build of the engine, among those of all builds.
#[derive(Debug)]
pub struct ObjectCache {
    disk: Disk,
    folder: PathBuf,
    build: &'static str,
    bound: u64,
    /// How many bytes may be written before the folder is measured.
    room: Mutex<u64>,
}

impl ObjectCache {
    /// The cache of a user, bound to 1 GiB. Nothing is read or written yet.
    pub fn new(home: &Home, build: &'static str) -> Self {
        let (disk, folder) = (home.disk().clone(), home.cache().join("objects"));
        Self { disk, folder, build, bound: 1 << 30, room: Mutex::new(0) }
    }

    /// The same with another bound, in bytes.
    pub fn with_bound(self, bound: u64) -> Self {
        Self { bound, ..self }
    }

    fn file_name(&self, key: Key) -> String {
        format!("{}{EXTENSION}", key.with(self.build))
    }

    fn write(&self, key: Key, content: &[u8]) -> Result<(), Error> {
        let name = self.file_name(key);
        let file = [MAGIC, checksum(&name, content).as_bytes(), content].concat();
        let (length, slack) = (file.len() as u64, self.bound / SLACK);
        if length > slack {
            return Ok(());
        }
        self.disk.create_folder(&self.folder)?;
        let mut room = self.room.lock().unwrap_or_else(PoisonError::into_inner);
        if *room < length {
            self.trim(self.bound - slack)?;
            *room = slack;
        }
        *room -= length;
        self.disk.write_disposable(&self.folder.join(name), &file)
    }

    /// Removes the files that were used longest ago, until the rest take `bytes` at most.
    fn trim(&self, bytes: u64) -> Result<(), Error> {
        let mut files = Vec::new();
        for (name, kind) in self.disk.list(&self.folder)? {
            let is_ours = |name: &str| name.ends_with(EXTENSION) || name.starts_with(DRAFT_PREFIX);
            let path = self.folder.join(&name);
            if kind == Kind::File
                && name.to_str().is_some_and(is_ours)
                && let Ok(status) = self.disk.status(&path)
            {
                files.push((status.modified, status.length, path));
            }
        }
        files.sort();
        let mut kept = 0;
        for (_, length, path) in files.into_iter().rev() {
            kept += length;
            if kept > bytes {
                // Another process may have been quicker.
                self.disk.0.remove(&path).ok();
            }
        }
        Ok(())
    }

    /// Writing its first bytes again gives a file the present time.
    fn mark_used(&self, path: &Path) {
        self.disk.0.open(path).and_then(|file| file.write_at(0, MAGIC)).ok();
    }
}

impl ObjectStore for ObjectCache {
    fn load(&self, key: Key) -> Option<Vec<u8>> {
        let name = self.file_name(key);
        let path = self.folder.join(&name);
        let file = self.disk.read_up_to(&path, self.bound).ok()?;
        let (sum, content) = file.strip_prefix(MAGIC)?.split_first_chunk()?;
        (checksum(&name, content) == *sum).then(|| {
            self.mark_used(&path);
            content.to_vec()
        })
    }

    fn store(&self, key: Key, bytes: &[u8]) {
        // A full or read-only cache folder costs only time.
        self.write(key, bytes).ok();
    }
}

fn checksum(name: &str, content: &[u8]) -> blake3::Hash {
    blake3::Hasher::new().update(name.as_bytes()).update(content).finalize()
}
