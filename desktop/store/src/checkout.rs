//! Which journal belongs to a project's folder, and who may write it.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use werkbank_document::Guid;

use crate::journal::{Journal, Replay};
use crate::record::{JOURNAL_FORMAT, Record};
use crate::{Error, Home, Lock, disk, read_project_file};

const LOCK_RETRY: Duration = Duration::from_millis(10);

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
    journals: PathBuf,
}

impl Checkout {
    pub fn new(root: &Path, project: Guid, home: &Home) -> Result<Self, Error> {
        let root = root.canonicalize().map_err(Error::io("read", root))?;
        Ok(Self { project, root, journals: home.state().join("journals") })
    }

    pub fn replay(&self) -> Result<Replay, Error> {
        Replay::read(&self.current_journal())
    }

    pub fn journal_length(&self) -> Option<u64> {
        Some(fs::metadata(self.current_journal()).ok()?.len())
    }

    /// Takes the checkout for this process and replays its journal. What the user should know
    /// of that is added to `notices`.
    pub fn open(
        &self,
        patience: Duration,
        notices: &mut Vec<String>,
    ) -> Result<(Journal, Replay), Error> {
        let path = self.journal_of(&self.root);
        let refused = Error::io("write", &path);
        fs::create_dir_all(&self.journals).map_err(&refused)?;
        let lock = self.lock(&path, patience)?;
        let current = self.current_journal();
        if current != path {
            let _old_lock = self.lock(&current, patience)?;
            fs::rename(current, &path).map_err(&refused)?;
        }
        let mut replay = Replay::read(&path)?;
        if replay.is_newer {
            return Err(Error::Locked { path: self.root.clone(), lock: Lock::NewerFormat });
        }
        if replay.is_damaged {
            let kept = path.with_extension(format!("{}.damaged", crate::new_guid()));
            fs::copy(&path, &kept).map_err(&refused)?;
            let kept = kept.display();
            notices.push(format!(
                "The journal is damaged. What follows the damage is kept in {kept}."
            ));
        }
        let (project, root) = (self.project, self.root.to_string_lossy().into());
        let first = Record::Journal { format: JOURNAL_FORMAT, project, path: root };
        if first_record(&path).as_ref() != Some(&first) {
            replay.sound_bytes = replace_first_line(&path, &first, replay.sound_bytes)?;
        }
        Ok((Journal::open(&path, replay.sound_bytes, lock)?, replay))
    }

    fn journal_of(&self, root: &Path) -> PathBuf {
        let place = blake3::hash(root.as_os_str().as_encoded_bytes()).to_hex();
        self.journals.join(format!("{}-{}.journal", self.project, &place[..16]))
    }

    /// Its own journal or, while it has none, the latest that the project left behind in moving.
    fn current_journal(&self) -> PathBuf {
        let own = self.journal_of(&self.root);
        if disk::is_taken(&own) {
            return own;
        }
        let prefix = self.project.to_string();
        (fs::read_dir(&self.journals).into_iter().flatten().flatten())
            .filter(|file| file.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()))
            .filter(|file| self.is_left_behind(&file.path()))
            .max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok())
            .map_or(own, |file| file.path())
    }

    fn is_left_behind(&self, journal: &Path) -> bool {
        let Some(Record::Journal { format: JOURNAL_FORMAT, path, .. }) = first_record(journal)
        else {
            return false;
        };
        let old = Path::new(&path);
        // A path that is not Unicode was noted only roughly, and would seem to be gone.
        self.journal_of(old) == journal
            && (old.try_exists().is_ok_and(|exists| !exists)
                || old.canonicalize().is_ok_and(|target| target == self.root)
                || read_project_file(old).is_ok_and(|other| other.guid != self.project))
    }

    /// The lock is a file of its own, so that the journal can be replaced by rename under it.
    fn lock(&self, journal: &Path, patience: Duration) -> Result<Held, Error> {
        let (refused, start) = (Error::io("write", journal), Instant::now());
        let file = File::options().create(true).append(true).open(journal.with_extension("lock"));
        let file = file.map_err(&refused)?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Held(file)),
                Err(TryLockError::Error(error)) => return Err(refused(error)),
                Err(_) if start.elapsed() < patience => std::thread::sleep(LOCK_RETRY),
                Err(_) => {
                    let (path, lock) = (self.root.clone(), Lock::OpenElsewhere);
                    return Err(Error::Locked { path, lock });
                }
            }
        }
    }
}

/// The right to write one journal.
pub(crate) struct Held(File);

impl Drop for Held {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is just starting shares the handle.
        self.0.unlock().ok();
    }
}

fn first_record(journal: &Path) -> Option<Record> {
    let mut line = Vec::new();
    BufReader::new(File::open(journal).ok()?).read_until(b'\n', &mut line).ok()?;
    Record::from_line(&line)
}

/// Keeps the rest of the first `length` bytes, and returns the new length.
fn replace_first_line(journal: &Path, first: &Record, length: u64) -> Result<u64, Error> {
    let mut bytes = first.to_line().into_bytes();
    if length > 0 {
        let old = fs::read(journal).map_err(Error::io("read", journal))?;
        bytes.extend(old.iter().take(length as usize).skip_while(|&&byte| byte != b'\n').skip(1));
    }
    disk::write_whole(journal, |file| file.write_all(&bytes).map_err(Error::io("write", journal)))?;
    Ok(bytes.len() as u64)
}
