//! Which journal belongs to a project's folder, and who may write it.

use std::io::ErrorKind::PermissionDenied;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use werkbank_document::Guid;

use crate::journal::Journal;
use crate::ledger::Replay;
use crate::record::{self, JOURNAL_FORMAT, Record};
use crate::{Disk, Error, Home, Lock, OpenFile, Status};

const LOCK_RETRY: Duration = Duration::from_millis(10);

/// More than the first line of a journal can take.
const FIRST_LINE_BYTES: u64 = 1 << 16;

/// The documents of the project at `root` that have unsaved work. This only reads, and works
/// while the project is open elsewhere.
pub fn unsaved_documents(root: &Path, home: &Home) -> Result<Vec<Guid>, Error> {
    let checkout = Checkout::new(root, home.disk().read_project_file(root)?.guid, home)?;
    let histories = checkout.replay()?.histories.into_iter();
    let unsaved = histories.filter(|(_, it)| it.is_unsaved && it.deletion.is_none());
    Ok(unsaved.map(|(guid, _)| guid).collect())
}

/// A project at one path. Two clones have one GUID and must not share a journal.
pub(crate) struct Checkout {
    disk: Disk,
    project: Guid,
    pub root: PathBuf,
    journals: PathBuf,
}

impl Checkout {
    pub fn new(root: &Path, project: Guid, home: &Home) -> Result<Self, Error> {
        let (disk, journals) = (home.disk().clone(), home.state().join("journals"));
        Ok(Self { root: disk.resolve(root)?, disk, project, journals })
    }

    /// What the files that belong to it are called, before their extensions.
    pub fn name(&self) -> String {
        self.name_at(&self.root)
    }

    pub fn first_record(&self) -> Record {
        let path = self.root.to_string_lossy().into();
        Record::Journal { format: JOURNAL_FORMAT, project: self.project, path }
    }

    pub fn replay(&self) -> Result<Replay, Error> {
        Ok(Replay::of(&self.read(&self.current_journal()?)?))
    }

    pub fn journal_status(&self) -> Option<Status> {
        self.disk.status(&self.current_journal().ok()?).ok()
    }

    /// Takes the checkout for this process and replays its journal. What the user should know
    /// of that is added to `notices`.
    pub fn open(
        &self,
        patience: Duration,
        notices: &mut Vec<String>,
    ) -> Result<(Journal, Replay), Error> {
        let path = self.journal_of(&self.root);
        self.disk.create_folder(&self.journals)?;
        let lock = self.lock(&path, patience)?;
        let current = self.current_journal()?;
        if current != path {
            let _old_lock = self.lock(&current, patience)?;
            self.disk.rename(&current, &path)?;
        }
        let bytes = self.read(&path)?;
        let mut replay = Replay::of(&bytes);
        if replay.is_newer {
            return Err(Error::Locked { path: self.root.clone(), lock: Lock::NewerFormat });
        }
        if replay.is_damaged {
            let kept = path.with_extension(format!("{}.damaged", crate::new_guid()));
            self.disk.write(&kept, &bytes)?;
            let kept = kept.display();
            notices.push(format!(
                "The journal is damaged. What follows the damage is kept in {kept}."
            ));
        }
        let (sound, first) = (&bytes[..replay.sound_bytes as usize], self.first_record());
        if first_record(sound).as_ref() != Some(&first) {
            let mut bytes = record::to_line(&[first]).into_bytes();
            bytes.extend(sound.iter().skip_while(|&&byte| byte != b'\n').skip(1));
            self.disk.write(&path, &bytes)?;
            replay.sound_bytes = bytes.len() as u64;
        }
        Ok((Journal::open(&self.disk, &path, replay.sound_bytes, lock)?, replay))
    }

    fn read(&self, journal: &Path) -> Result<Vec<u8>, Error> {
        match self.disk.read_up_to(journal, u64::MAX) {
            Err(error) if error.is_not_found() => Ok(Vec::new()),
            outcome => outcome,
        }
    }

    fn name_at(&self, root: &Path) -> String {
        let place = blake3::hash(root.as_os_str().as_encoded_bytes()).to_hex();
        format!("{}-{}", self.project, &place[..16])
    }

    fn journal_of(&self, root: &Path) -> PathBuf {
        self.journals.join(self.name_at(root) + ".journal")
    }

    /// Its own journal or, while it has none, the latest that the project left behind in moving.
    fn current_journal(&self) -> Result<PathBuf, Error> {
        let own = self.journal_of(&self.root);
        let names = match self.disk.status(&own) {
            Err(error) if error.is_not_found() => match self.disk.list(&self.journals) {
                Err(error) if error.is_not_found() => Vec::new(),
                names => names?,
            },
            status => return status.map(|_| own),
        };
        let (prefix, mut left_behind) = (self.project.to_string(), Vec::new());
        for (name, _) in names {
            let (path, name) = (self.journals.join(&name), name.to_string_lossy());
            if name.starts_with(&prefix) && name.ends_with(".journal") && self.is_left(&path)? {
                left_behind.push((self.disk.status(&path)?.modified, path));
            }
        }
        Ok(left_behind.into_iter().max().map_or(own, |(_, path)| path))
    }

    fn is_left(&self, journal: &Path) -> Result<bool, Error> {
        let start = self.disk.0.read(journal, FIRST_LINE_BYTES);
        let Some(Record::Journal { format: JOURNAL_FORMAT, path, .. }) =
            first_record(&start.map_err(Error::io("read", journal))?)
        else {
            return Ok(false);
        };
        let old = Path::new(&path);
        // A path that is not Unicode was noted only roughly, and would seem to be gone.
        if self.journal_of(old) != journal {
            return Ok(false);
        }
        match self.disk.resolve(old) {
            Ok(target) => Ok(target == self.root
                || self.disk.read_project_file(old).is_ok_and(|other| other.guid != self.project)),
            Err(error) if error.is_not_found() => Ok(true),
            Err(Error::Io { cause, .. }) if cause.kind() == PermissionDenied => Ok(false),
            // Starting a new journal now would leave that one behind for good.
            Err(error) => Err(error),
        }
    }

    /// The lock is a file of its own, so that the journal can be replaced by rename under it.
    fn lock(&self, journal: &Path, patience: Duration) -> Result<Arc<dyn OpenFile>, Error> {
        let (refused, start) = (Error::io("write", journal), Instant::now());
        let file = self.disk.0.open(&journal.with_extension("lock")).map_err(&refused)?;
        while !file.try_lock().map_err(&refused)? {
            if start.elapsed() >= patience {
                return Err(Error::Locked { path: self.root.clone(), lock: Lock::OpenElsewhere });
            }
            std::thread::sleep(LOCK_RETRY);
        }
        Ok(file)
    }
}

fn first_record(journal: &[u8]) -> Option<Record> {
    record::from_line(journal.split_inclusive(|&byte| byte == b'\n').next()?)?.pop()
}
