//! The file to which everything that happens in one checkout is appended.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use werkbank_document::{Document, Guid};

use crate::Error;
use crate::checkout::Held;
use crate::history::History;
use crate::record::{JOURNAL_FORMAT, Record};

/// How long appended lines wait for others to share their sync.
const SYNC_DELAY: Duration = Duration::from_millis(400);

/// What a journal says.
#[derive(Default)]
pub(crate) struct Replay {
    pub histories: BTreeMap<Guid, History>,
    /// The length of the lines that could be used.
    pub sound_bytes: u64,
    /// Whether there are whole records after those. A crash only ever tears the end.
    pub is_damaged: bool,
    pub is_newer: bool,
}

impl Replay {
    pub fn read(journal: &Path) -> Result<Self, Error> {
        let bytes = match fs::read(journal) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            outcome => outcome.map_err(Error::io("read", journal))?,
        };
        let mut replay = Self::default();
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').peekable();
        while let Some(line) = lines.next_if(|line| replay.follow(line).is_some()) {
            replay.sound_bytes += line.len() as u64;
        }
        replay.is_damaged = lines.any(|line| Record::from_line(line).is_some());
        Ok(replay)
    }

    fn follow(&mut self, line: &[u8]) -> Option<()> {
        match Record::from_line(line)? {
            Record::Journal { format, .. } if format > JOURNAL_FORMAT => {
                self.is_newer = true;
                return None;
            }
            Record::Journal { .. } => {}
            Record::Begin { document, text } => {
                self.histories
                    .insert(document, History::new(Document::parse(text.as_bytes()).ok()?));
            }
            Record::Event { document, event } => {
                self.histories.get_mut(&document)?.happen(event).ok()?
            }
            Record::End { document } => drop(self.histories.remove(&document)),
        }
        Some(())
    }
}

/// A journal that this process alone may append to.
pub(crate) struct Journal {
    path: PathBuf,
    file: Arc<File>,
    length: u64,
    appended: Sender<()>,
    failures: Receiver<io::Error>,
    _lock: Held,
}

impl Journal {
    /// Goes on after the first `length` bytes.
    pub fn open(path: &Path, length: u64, lock: Held) -> Result<Self, Error> {
        let refused = Error::io("write", path);
        let file = Arc::new(File::options().write(true).open(path).map_err(&refused)?);
        file.set_len(length).map_err(&refused)?;
        let (appended, failures) = sync_in_background(file.clone());
        Ok(Self { path: path.into(), file, length, appended, failures, _lock: lock })
    }

    /// When this returns, the record survives the end of the process. Within a second it also
    /// survives a power cut; if an earlier one could not be synced, that is the error.
    pub fn append(&mut self, record: &Record) -> Result<(), Error> {
        let line = record.to_line();
        let mut file = &*self.file;
        // Writing at the known end overwrites whatever part of a line a failed write left.
        (self.failures.try_recv().map_or(Ok(()), Err))
            .and_then(|()| file.seek(SeekFrom::Start(self.length)))
            .and_then(|_| file.write_all(line.as_bytes()))
            .map_err(Error::io("write", &self.path))?;
        self.length += line.len() as u64;
        self.appended.send(()).or_else(|_| self.sync())
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(Error::io("write", &self.path))
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // Nobody is left to tell of a failure, and the system still has the lines.
        self.sync().ok();
    }
}

/// Starts a thread that syncs `file` soon after each message, and ends with the channel.
fn sync_in_background(file: Arc<File>) -> (Sender<()>, Receiver<io::Error>) {
    let (appended, appends) = mpsc::channel();
    let (failed, failures) = mpsc::channel();
    std::thread::spawn(move || {
        while appends.recv().is_ok() {
            std::thread::sleep(SYNC_DELAY);
            appends.try_iter().for_each(drop);
            if file.sync_data().is_err_and(|error| failed.send(error).is_err()) {
                break;
            }
        }
    });
    (appended, failures)
}
