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
    Ok(checkout.replay()?.unsaved().map(|work| work.header().guid).collect())
}

/// The journal of another checkout of the project.
pub(crate) struct Sibling {
    pub journal: PathBuf,
    pub root: PathBuf,
    /// Whether the project is no longer at that path.
    pub is_left: bool,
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
        if bytes.is_empty() {
            // Only a hint, so a journal that cannot be read is passed over.
            let siblings = self.siblings().unwrap_or_default();
            notices.extend(siblings.iter().filter_map(|sibling| self.point_to(sibling)));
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

    /// This may be the folder that the work was done in, with a clone now in its old place.
    fn point_to(&self, Sibling { journal, root, .. }: &Sibling) -> Option<String> {
        Replay::of(&self.read(journal).ok()?).unsaved().next()?;
        let root = root.display();
        Some(format!("This project has unsaved work at {root}. Open it there to see that work."))
    }

    pub fn read(&self, journal: &Path) -> Result<Vec<u8>, Error> {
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
        match self.disk.status(&own) {
            Err(error) if error.is_not_found() => {}
            status => return status.map(|_| own),
        }
        let mut left_behind = Vec::new();
        for Sibling { journal, .. } in self.siblings()?.into_iter().filter(|it| it.is_left) {
            left_behind.push((self.disk.status(&journal)?.modified, journal));
        }
        Ok(left_behind.into_iter().max().map_or(own, |(_, path)| path))
    }

    pub fn siblings(&self) -> Result<Vec<Sibling>, Error> {
        let names = match self.disk.list(&self.journals) {
            Err(error) if error.is_not_found() => Vec::new(),
            names => names?,
        };
        let (prefix, own) = (self.project.to_string(), self.journal_of(&self.root));
        let mut siblings = Vec::new();
        for (name, _) in names {
            let (journal, name) = (self.journals.join(&name), name.to_string_lossy());
            if name.starts_with(&prefix)
                && name.ends_with(".journal")
                && journal != own
                && let Some(root) = self.root_of(&journal)?
            {
                siblings.push(Sibling { is_left: self.has_left(&root)?, journal, root });
            }
        }
        Ok(siblings)
    }

    fn root_of(&self, journal: &Path) -> Result<Option<PathBuf>, Error> {
        let start = self.disk.0.read(journal, FIRST_LINE_BYTES);
        let Some(Record::Journal { format: ..=JOURNAL_FORMAT, path, .. }) =
            first_record(&start.map_err(Error::io("read", journal))?)
        else {
            return Ok(None);
        };
        // A path that is not Unicode was noted only roughly, and would seem to be gone.
        Ok(Some(PathBuf::from(path)).filter(|root| self.journal_of(root) == journal))
    }

    fn has_left(&self, old: &Path) -> Result<bool, Error> {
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
    pub fn lock(&self, journal: &Path, patience: Duration) -> Result<Arc<dyn OpenFile>, Error> {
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
