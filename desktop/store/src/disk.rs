//! Reading and replacing whole files, on any [`FileSystem`].

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use werkbank_document::TEXT_LIMIT;

use crate::file_system::Real;
use crate::{Error, FileSystem, Kind, Lock, OpenFile, Status, new_guid};

/// How the name of a file that is still being written begins.
pub(crate) const DRAFT_PREFIX: &str = ".werkbank-draft-";

/// A file system, with errors that name their file. What it changes is synced when it returns.
#[derive(Clone, Debug)]
pub struct Disk(pub(crate) Arc<dyn FileSystem>);

impl Disk {
    /// The machine's own.
    pub fn real() -> Self {
        Self::new(Real)
    }

    /// Any other.
    pub fn new(system: impl FileSystem + 'static) -> Self {
        Self(Arc::new(system))
    }

    /// What is known of a file, or of a symbolic link itself.
    pub fn status(&self, path: &Path) -> Result<Status, Error> {
        self.0.status(path).map_err(Error::io("read", path))
    }

    /// The same of what a symbolic link leads to.
    pub(crate) fn target_status(&self, path: &Path) -> Result<Status, Error> {
        match self.status(path)? {
            Status { kind: Kind::Link, .. } => self.status(&self.resolve(path)?),
            status => Ok(status),
        }
    }

    /// The absolute path with every symbolic link followed.
    pub fn resolve(&self, path: &Path) -> Result<PathBuf, Error> {
        self.0.resolve(path).map_err(Error::io("read", path))
    }

    /// The names in a folder, in any order.
    pub fn list(&self, folder: &Path) -> Result<Vec<(OsString, Kind)>, Error> {
        self.0.list(folder).map_err(Error::io("read", folder))
    }

    /// Whether anything has this name, even a symbolic link that leads nowhere. A name counts as
    /// taken if the system cannot tell, so that nothing is written over.
    pub fn is_taken(&self, path: &Path) -> bool {
        !self.status(path).is_err_and(|error| error.is_not_found())
    }

    /// Whether this is a folder or leads to one.
    pub fn is_folder(&self, path: &Path) -> bool {
        self.target_status(path).is_ok_and(|status| status.kind == Kind::Folder)
    }

    /// Whether this is a file without write permission.
    pub fn is_read_only(&self, path: &Path) -> bool {
        self.target_status(path).is_ok_and(|status| status.is_read_only)
    }

    /// Fails if following symbolic links takes `path`, which must exist, out of `root`.
    pub fn check_inside(&self, root: &Path, path: &Path) -> Result<(), Error> {
        if self.resolve(path)?.starts_with(self.resolve(root)?) {
            Ok(())
        } else {
            Err(Error::LeadsOut(path.into()))
        }
    }

    /// Reads a document or project file, refusing at once what is too large or might never end.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.read_up_to(path, TEXT_LIMIT as u64).map_err(|error| match error {
            Error::Io { cause, .. } if cause.kind() == io::ErrorKind::FileTooLarge => {
                Error::document(path)(werkbank_document::Error::TooLarge)
            }
            error => error,
        })
    }

    /// Reads a whole file. One that is longer than `limit` is an error.
    pub fn read_up_to(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
        let (status, refused) = (self.target_status(path)?, Error::io("read", path));
        if status.kind != Kind::File {
            return Err(Error::NotAFile(path.into()));
        }
        if status.length > limit {
            let cause = format!("the file is larger than the limit of {} MB", limit >> 20);
            return Err(refused(io::Error::new(io::ErrorKind::FileTooLarge, cause)));
        }
        self.0.read(path, limit).map_err(refused)
    }

    /// Makes `path` hold `bytes`, or leaves it as it was.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.write_with(path, |file| file.write_all(bytes).map_err(Error::io("write", path)))
    }

    /// Makes `path` hold what `fill` writes, or leaves it as it was: the bytes go to a new file,
    /// which is synced and then renamed.
    pub fn write_with<E: From<Error>>(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        let (draft, target) = self.draft_for(path, fill)?;
        draft.replace(&target).map_err(Error::io("write", path))?;
        Ok(self.sync_name(&target)?)
    }

    /// A synced draft of what `fill` writes, and the file that it is to replace.
    pub(crate) fn draft_for<E: From<Error>>(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(Draft<'_>, PathBuf), E> {
        // A rename would replace a read-only file, a device or a symbolic link without complaint.
        let old = match self.target_status(path) {
            Ok(Status { is_read_only: true, .. }) => {
                return Err(Error::Locked { path: path.into(), lock: Lock::ReadOnlyFile }.into());
            }
            Ok(Status { kind: Kind::File, .. }) => Some(self.resolve(path)?),
            Ok(_) => return Err(Error::NotAFile(path.into()).into()),
            Err(error) if error.is_not_found() => None,
            Err(error) => return Err(error.into()),
        };
        let (target, refused) = (old.as_deref().unwrap_or(path), Error::io("write", path));
        let mut draft = BufWriter::new(Draft::beside(self, target).map_err(&refused)?);
        if old.is_some() {
            self.0.copy_permissions(target, &draft.get_ref().path).map_err(&refused)?;
        }
        fill(&mut draft)?;
        let draft = draft.into_inner().map_err(|error| refused(error.into_error()))?;
        draft.file.sync().map_err(refused)?;
        Ok((draft, target.into()))
    }

    /// Replaces a file without waiting for the disk. After a power cut it may hold anything.
    pub fn write_disposable(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        let write = |mut draft: Draft| draft.write_all(bytes).and_then(|()| draft.replace(path));
        Draft::beside(self, path).and_then(write).map_err(Error::io("write", path))
    }

    /// Makes a folder and those above it, unless they exist.
    pub fn create_folder(&self, path: &Path) -> Result<(), Error> {
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !self.is_folder(path);
        let missing: Vec<_> = path.ancestors().take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            match self.0.create_folder(folder) {
                Err(error) if !self.is_folder(folder) => Err(Error::io("write", path)(error))?,
                _ => self.sync_name(folder)?,
            }
        }
        Ok(())
    }

    /// Removes a file.
    pub fn remove(&self, path: &Path) -> Result<(), Error> {
        self.0.remove(path).map_err(Error::io("remove", path))?;
        self.sync_name(path)
    }

    /// Gives a file or folder another name, replacing any file that has it.
    pub fn rename(&self, from: &Path, to: &Path) -> Result<(), Error> {
        self.0.rename(from, to).map_err(Error::io("write", to))?;
        self.sync_name(to)?;
        if from.parent() == to.parent() { Ok(()) } else { self.sync_name(from) }
    }

    /// Makes it last that `path` has come or gone.
    pub(crate) fn sync_name(&self, path: &Path) -> Result<(), Error> {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        self.0.sync_folder(&folder).map_err(Error::io("write", path))
    }
}

/// Makes `path` hold what `fill` writes, or leaves it as it was.
pub fn write_whole<E: From<Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    Disk::real().write_with(path, fill)
}

/// A hidden file that is to replace another, and is removed if it does not.
pub(crate) struct Draft<'a> {
    disk: &'a Disk,
    path: PathBuf,
    pub file: Arc<dyn OpenFile>,
    length: u64,
    is_placed: bool,
}

impl<'a> Draft<'a> {
    pub fn beside(disk: &'a Disk, target: &Path) -> io::Result<Self> {
        let path = target.with_file_name(format!("{DRAFT_PREFIX}{}", new_guid()));
        Ok(Self { disk, file: disk.0.open(&path)?, path, length: 0, is_placed: false })
    }

    /// Closes it, and leaves it to the caller to rename or remove.
    pub fn into_path(mut self) -> PathBuf {
        self.is_placed = true;
        std::mem::take(&mut self.path)
    }

    pub fn replace(mut self, target: &Path) -> io::Result<()> {
        self.disk.0.rename(&self.path, target)?;
        self.is_placed = true;
        Ok(())
    }
}

impl Write for Draft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write_at(self.length, bytes)?;
        self.length += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Draft<'_> {
    fn drop(&mut self) {
        if !self.is_placed {
            // The error that led here is the one to report.
            self.disk.0.remove(&self.path).ok();
        }
    }
}
