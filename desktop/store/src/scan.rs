//! Remembers what files held, so that looking at a folder again reads only those that changed.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use werkbank_document::Document;

use crate::{Error, disk};

/// The coarsest step of a file system's clock. A file this young may change and keep its stamp.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// What the system says of a file without reading it.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
    /// The inode and its time of change, which no program can set back.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Stamp {
    /// `None` for a file that is too young for its stamp to prove anything.
    fn of(metadata: &Metadata) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let modified = metadata.modified().ok()?;
        let distance = modified.elapsed().unwrap_or_else(|ahead| ahead.duration());
        (distance > CLOCK_STEP).then(|| Self {
            length: metadata.len(),
            modified,
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}

struct Known {
    stamp: Option<Stamp>,
    hash: blake3::Hash,
    content: Result<Document, werkbank_document::Error>,
}

/// The files that one look at a folder read.
#[derive(Default)]
pub(crate) struct Scan(HashMap<PathBuf, Known>);

impl Scan {
    /// The document at `path`, taken over from the `earlier` scan if the file is as it was then.
    pub fn read(&mut self, path: &Path, earlier: &mut Self) -> Result<Document, Error> {
        let stamp = Stamp::of(&fs::metadata(path).map_err(Error::io("read", path))?);
        let known = match earlier.0.remove(path) {
            Some(known) if stamp.is_some() && known.stamp == stamp => known,
            known => {
                let bytes = disk::read(path)?;
                let hash = blake3::hash(&bytes);
                let same = known.filter(|known| known.hash == hash);
                let content = same.map_or_else(|| Document::parse(&bytes), |known| known.content);
                Known { stamp, hash, content }
            }
        };
        let content = known.content.clone();
        self.0.insert(path.into(), known);
        content.map_err(Error::document(path))
    }
}
