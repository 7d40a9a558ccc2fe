//! The file to which everything that happens in one checkout is appended.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::disk::Draft;
use crate::record::{self, Record};
use crate::{Disk, Error, OpenFile};

/// How long appended lines wait for others to share their sync.
const SYNC_DELAY: Duration = Duration::from_millis(400);

/// A journal that this process alone may append to.
pub(crate) struct Journal {
    disk: Disk,
    path: PathBuf,
    file: Arc<dyn OpenFile>,
    length: u64,
    /// Until it is, a power cut could bring back the file that this one replaced.
    is_name_synced: bool,
    appended: Sender<Arc<dyn OpenFile>>,
    failures: Receiver<io::Error>,
    _lock: Arc<dyn OpenFile>,
}

impl Journal {
    /// Goes on after the first `length` bytes.
    pub fn open(
        disk: &Disk,
        path: &Path,
        length: u64,
        lock: Arc<dyn OpenFile>,
    ) -> Result<Self, Error> {
        let refused = Error::io("write", path);
        let file = disk.0.open(path).map_err(&refused)?;
        file.set_length(length).map_err(&refused)?;
        let (appended, failures) = sync_in_background();
        let (disk, path) = (disk.clone(), path.into());
        Ok(Self {
            disk,
            path,
            file,
            length,
            is_name_synced: false,
            appended,
            failures,
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    /// When this returns, the records survive the end of the process. Within a second they also
    /// survive a power cut; if earlier ones could not be synced, that is the error.
    pub fn append(&mut self, records: &[Record]) -> Result<(), Error> {
        self.sync_name()?;
        let line = record::to_line(records);
        // Writing at the known end overwrites whatever part of a line a failed write left.
        (self.failures.try_recv().map_or(Ok(()), Err))
            .and_then(|()| self.file.write_at(self.length, line.as_bytes()))
            .map_err(Error::io("write", &self.path))?;
        self.length += line.len() as u64;
        self.appended.send(self.file.clone()).or_else(|_| self.sync())
    }

    pub fn sync(&mut self) -> Result<(), Error> {
        self.sync_name()?;
        self.file.sync().map_err(Error::io("write", &self.path))
    }

    /// Puts other lines in place of all. After an error the old ones are still in use.
    pub fn replace(&mut self, lines: &str) -> Result<(), Error> {
        let write = |mut draft: Draft| {
            let file = draft.file.clone();
            draft.write_all(lines.as_bytes())?;
            file.sync()?;
            draft.replace(&self.path).map(|()| file)
        };
        let file = Draft::beside(&self.disk, &self.path).and_then(write);
        self.file = file.map_err(Error::io("write", &self.path))?;
        (self.length, self.is_name_synced) = (lines.len() as u64, false);
        Ok(())
    }

    fn sync_name(&mut self) -> Result<(), Error> {
        if !self.is_name_synced {
            self.disk.sync_name(&self.path)?;
            self.is_name_synced = true;
        }
        Ok(())
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // Nobody is left to tell of a failure, and the system still has the lines.
        self.sync().ok();
    }
}

/// Starts a thread that syncs each file soon after it is sent, and ends with the channel.
fn sync_in_background() -> (Sender<Arc<dyn OpenFile>>, Receiver<io::Error>) {
    let (appended, appends) = mpsc::channel::<Arc<dyn OpenFile>>();
    let (failed, failures) = mpsc::channel();
    std::thread::spawn(move || {
        while let Ok(mut file) = appends.recv() {
            let due = Instant::now() + SYNC_DELAY;
            while let Some(left) = due.checked_duration_since(Instant::now()) {
                match appends.recv_timeout(left) {
                    Ok(latest) => file = latest,
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
            if file.sync().is_err_and(|error| failed.send(error).is_err()) {
                return;
            }
        }
    });
    (appended, failures)
}
