//! Remembers across a crash which documents were being evaluated.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use werkbank_document::Guid;

use crate::{Disk, OpenFile, Project};

/// A file of GUIDs: first the suspects of earlier crashes, then what is being evaluated.
///
/// It is never synced, since a document crashes the process and not the machine. Its failures are
/// not reported: they lose no work, and the journal beside it reports a broken disk.
#[derive(Default)]
pub(crate) struct Guard {
    file: Option<Arc<dyn OpenFile>>,
    suspects: Vec<Guid>,
    suspects_end: u64,
    busy: BTreeSet<Guid>,
    end: u64,
}

impl Guard {
    pub fn beside(disk: &Disk, journal: &Path) -> Self {
        let path = journal.with_extension("evaluating");
        let bytes = disk.read(&path).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let suspects: BTreeSet<_> = text.lines().filter_map(Guid::parse).collect();
        let (suspects, end) = (suspects.into_iter().collect(), bytes.len() as u64);
        let file = disk.0.open(&path).ok();
        Self { file, suspects, suspects_end: end, busy: BTreeSet::new(), end }
    }

    fn add(&mut self, documents: impl IntoIterator<Item = Guid>) {
        let new = documents.into_iter().filter(|&document| self.busy.insert(document));
        let lines: String = new.map(|document| format!("\n{document}")).collect();
        let file = self.file.as_ref().filter(|_| !lines.is_empty());
        if file.is_some_and(|file| file.write_at(self.end, lines.as_bytes()).is_ok()) {
            self.end += lines.len() as u64;
        }
    }

    fn rest(&mut self) {
        self.busy.clear();
        let file = self.file.as_ref().filter(|_| self.end > self.suspects_end);
        if file.is_some_and(|file| file.set_length(self.suspects_end).is_ok()) {
            self.end = self.suspects_end;
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.rest();
        }
    }
}

impl Project {
    /// Notes, before it starts, that these documents are being evaluated too. Naming one again
    /// costs nothing.
    pub fn evaluating(&mut self, documents: impl IntoIterator<Item = Guid>) {
        self.guard.add(documents);
    }

    /// Notes that nothing is being evaluated any more.
    pub fn evaluation_ended(&mut self) {
        self.guard.rest();
    }

    /// The documents that were being evaluated when the program crashed.
    pub fn suspects(&self) -> &[Guid] {
        &self.guard.suspects
    }

    /// Forgets them. Until then, every opening lists them.
    pub fn clear_suspects(&mut self) {
        let busy = std::mem::take(&mut self.guard.busy);
        (self.guard.suspects, self.guard.suspects_end) = (Vec::new(), 0);
        self.guard.rest();
        self.guard.add(busy);
    }
}
