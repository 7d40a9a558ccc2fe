//! Remembers what files held, so that looking at a folder again reads only those that changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use blake3::Hash;
use werkbank_document::{Document, Header};
use werkbank_graph::Source;

use crate::{Disk, Error, Folder, Status};

/// The coarsest step of a file system's clock. A file this young may change and keep its status.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// A document's file as it was seen.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub file: Arc<str>,
    pub hash: Hash,
    pub is_read_only: bool,
    pub document: Document,
}

/// A project's folder, from which bodies are read on demand.
#[derive(Debug)]
pub(crate) struct Shelf {
    pub disk: Disk,
    pub root: PathBuf,
}

impl Shelf {
    /// The document that `file` holds for as long as its content has that hash.
    pub fn document(
        self: &Arc<Self>,
        file: &Arc<str>,
        hash: Hash,
        header: Arc<Header>,
    ) -> Document {
        let (shelf, file) = (self.clone(), file.clone());
        Document::on_demand(header, move || {
            let bytes = shelf.disk.read(&shelf.root.join(&*file)).ok()?;
            (blake3::hash(&bytes) == hash).then_some(bytes)
        })
    }
}

struct Known {
    /// `None` where the status would prove nothing.
    status: Option<Status>,
    hash: Hash,
    is_read_only: bool,
    header: Result<Arc<Header>, werkbank_document::Error>,
}

/// The files that one look at a folder read.
#[derive(Default)]
pub(crate) struct Scan(HashMap<Arc<str>, Known>);

impl Scan {
    /// What the index says. Each file is read again, and parsed only if its content differs.
    pub fn expecting<'a>(files: impl Iterator<Item = &'a Found>) -> Self {
        let known = |&Found { ref file, hash, is_read_only, ref document }| {
            let header = Ok(Arc::new(document.header().clone()));
            (file.clone(), Known { status: None, hash, is_read_only, header })
        };
        Self(files.map(known).collect())
    }

    /// Looks at the folder again. Of files with one GUID, one that `is_original` is preferred.
    pub fn look(&mut self, shelf: &Arc<Shelf>, is_original: impl Fn(&Source) -> bool) -> Folder {
        let mut earlier = std::mem::take(self);
        let read = |path: &Path, file: &Arc<str>| {
            let known = Known::read(&shelf.disk, path, earlier.0.remove(file))?;
            let (hash, header) = (known.hash, known.header.clone());
            self.0.insert(file.clone(), known);
            Ok(shelf.document(file, hash, header.map_err(Error::document(path))?))
        };
        Folder::read_with(&shelf.disk, &shelf.root, read, is_original)
    }

    /// All that is known of a document that the last look gave.
    pub fn found(&self, Source { file, document }: Source) -> Option<Found> {
        let &Known { hash, is_read_only, .. } = self.0.get(&file)?;
        Some(Found { file, hash, is_read_only, document })
    }

    /// Makes the next look read a file, whatever its status.
    pub fn doubt(&mut self, file: &str) {
        self.0.remove(file);
    }
}

impl Known {
    fn read(disk: &Disk, path: &Path, earlier: Option<Self>) -> Result<Self, Error> {
        let status = disk.status(path)?;
        let earlier = match earlier {
            Some(known) if known.status == Some(status) => return Ok(known),
            earlier => earlier,
        };
        let age = status.modified.elapsed().unwrap_or_else(|ahead| ahead.duration());
        let bytes = disk.read(path)?;
        let hash = blake3::hash(&bytes);
        // The whole text is parsed once, so that a broken file is known as such from the start.
        let parse = || Document::parse(&bytes).map(|document| Arc::new(document.header().clone()));
        let header = earlier.filter(|it| it.hash == hash).map_or_else(parse, |it| it.header);
        let is_read_only = status.is_read_only;
        Ok(Self { status: (age > CLOCK_STEP).then_some(status), hash, is_read_only, header })
    }
}
