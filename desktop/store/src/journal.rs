//! The file to which everything that happens in one checkout is appended.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use werkbank_document::{Document, Guid};

use crate::history::History;
use crate::record::{JOURNAL_FORMAT, Record};
use crate::{Error, Home, Lock, disk, read_project_file};

/// How long appended lines wait for others to share their sync.
const SYNC_DELAY: Duration = Duration::from_millis(400);

/// The documents of the project at `root` that have unsaved work. This only reads, and works
/// while the project is open elsewhere.
pub fn unsaved_documents(root: &Path, home: &Home) -> Result<Vec<Guid>, Error> {
    let checkout = Checkout::new(root, read_project_file(root)?.guid, home)?;
    let histories = checkout.replay()?.histories.into_iter();
    Ok(histories.filter(|(_, history)| history.is_unsaved()).map(|(guid, _)| guid).collect())
}

/// A project at one path. Two clones have one GUID and must not share a journal.
pub(crate) struct Checkout {
    project: Guid,
    root: PathBuf,
    journal: PathBuf,
}

/// What a journal says.
#[derive(Default)]
pub(crate) struct Replay {
    pub histories: BTreeMap<Guid, History>,
    /// The length of the lines that could be used.
    sound_bytes: u64,
    /// Whether there are whole records after those. A crash only ever tears the end.
    is_damaged: bool,
    is_newer: bool,
}

impl Checkout {
    pub fn new(root: &Path, project: Guid, home: &Home) -> Result<Self, Error> {
        let root = root.canonicalize().map_err(Error::io("read", root))?;
        let place = blake3::hash(root.as_os_str().as_encoded_bytes()).to_hex();
        let name = format!("{project}-{}.journal", &place[..16]);
        Ok(Self { project, root, journal: home.state().join("journals").join(name) })
    }

    fn replay(&self) -> Result<Replay, Error> {
        let bytes = match fs::read(&self.journal) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            outcome => outcome.map_err(Error::io("read", &self.journal))?,
        };
        let mut replay = Replay::default();
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').peekable();
        while let Some(line) = lines.next_if(|line| replay.follow(line).is_some()) {
            replay.sound_bytes += line.len() as u64;
        }
        replay.is_damaged = lines.any(|line| Record::from_line(line).is_some());
        Ok(replay)
    }

    /// Takes the checkout for this process and replays its journal. What the user should know
    /// of that is added to `notices`.
    pub fn open(&self, notices: &mut Vec<String>) -> Result<(Journal, Replay), Error> {
        let path = &self.journal;
        let refused = Error::io("write", path);
        let locked = |lock| Error::Locked { path: self.root.clone(), lock };
        let open =
            |path: &Path| File::options().create(true).truncate(false).write(true).open(path);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(&refused)?;
        // A file of its own, so that the journal can be replaced by rename under the lock.
        let lock = open(&path.with_extension("lock")).map_err(&refused)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => locked(Lock::OpenElsewhere),
            TryLockError::Error(error) => refused(error),
        })?;
        let mut replay = self.replay()?;
        if replay.is_newer {
            return Err(locked(Lock::NewerFormat));
        }
        if replay.is_damaged {
            let kept = path.with_extension(format!("{}.damaged", crate::new_guid()));
            fs::copy(path, &kept).map_err(&refused)?;
            let kept = kept.display();
            notices.push(format!(
                "The journal is damaged. What follows the damage is kept in {kept}."
            ));
        }
        if replay.sound_bytes == 0 {
            let (project, root) = (self.project, self.root.to_string_lossy().into());
            let first = Record::Journal { format: JOURNAL_FORMAT, project, path: root }.to_line();
            disk::write_text(path, &first)?;
            replay.sound_bytes = first.len() as u64;
        }
        let file = Arc::new(open(path).map_err(&refused)?);
        file.set_len(replay.sound_bytes).map_err(&refused)?;
        let (appended, failures) = sync_in_background(file.clone());
        let length = replay.sound_bytes;
        Ok((Journal { path: path.clone(), file, length, appended, failures, lock }, replay))
    }
}

impl Replay {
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
    lock: File,
}

impl Journal {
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
        // Closing is not enough while a child process that is just starting shares the handle.
        self.lock.unlock().ok();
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
