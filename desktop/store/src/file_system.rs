//! The few calls on which all of the store runs, so that tests can make each of them fail.

use std::ffi::OsString;
use std::fmt::Debug;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// What a name in a folder stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A symbolic link.
    Link,
    /// A device, a pipe or the like.
    Other,
}

/// What the system says of a file without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// What it is.
    pub kind: Kind,
    /// Its size in bytes.
    pub length: u64,
    /// Whether it lacks write permission.
    pub is_read_only: bool,
    /// When it was last written.
    pub modified: SystemTime,
    /// Changes with the file, and no program can set it back. Zero where the system has none.
    pub revision: [u64; 3],
}

/// Files and folders. Data is safe from a power cut only once its file is synced, and a new,
/// renamed or removed name only once its folder is.
pub trait FileSystem: Debug + Send + Sync {
    /// Follows no symbolic link at the end of the path.
    fn status(&self, path: &Path) -> io::Result<Status>;
    /// The absolute path with every symbolic link followed.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;
    /// The names in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Kind)>>;
    /// The first bytes of a file, `limit` at most.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>>;
    /// Opens a file for writing, and makes it if there is none.
    fn open(&self, path: &Path) -> io::Result<Arc<dyn OpenFile>>;
    /// Gives one file the permissions of another.
    fn copy_permissions(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Replaces any file at `to`, at one stroke.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Removes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Makes one folder in another that exists.
    fn create_folder(&self, path: &Path) -> io::Result<()>;
    /// Makes the names in a folder last.
    fn sync_folder(&self, path: &Path) -> io::Result<()>;
}

/// A file that is open for writing.
pub trait OpenFile: Send + Sync {
    /// Writes all of `bytes`, or fails after any part of them.
    fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()>;
    /// Cuts the file off.
    fn set_length(&self, length: u64) -> io::Result<()>;
    /// Makes what has been written last.
    fn sync(&self) -> io::Result<()>;
    /// Takes the file's lock until this is dropped, unless another has it.
    fn try_lock(&self) -> io::Result<bool>;
}

/// The file system of the machine.
#[derive(Debug)]
pub(crate) struct Real;

impl FileSystem for Real {
    fn status(&self, path: &Path) -> io::Result<Status> {
        let metadata = fs::symlink_metadata(path)?;
        #[cfg(unix)]
        let revision = {
            use std::os::unix::fs::MetadataExt;
            [metadata.ino(), metadata.ctime() as u64, metadata.ctime_nsec() as u64]
        };
        #[cfg(not(unix))]
        let revision = [0; 3];
        Ok(Status {
            kind: kind_of(metadata.file_type()),
            length: metadata.len(),
            is_read_only: metadata.permissions().readonly(),
            modified: metadata.modified()?,
            revision,
        })
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, Kind)>> {
        let describe = |entry: fs::DirEntry| Ok((entry.file_name(), kind_of(entry.file_type()?)));
        fs::read_dir(folder)?.map(|entry| describe(entry?)).collect()
    }

    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let file = File::open(path)?;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
        file.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn open(&self, path: &Path) -> io::Result<Arc<dyn OpenFile>> {
        Ok(Arc::new(RealFile(File::options().write(true).create(true).truncate(false).open(path)?)))
    }

    fn copy_permissions(&self, from: &Path, to: &Path) -> io::Result<()> {
        let wanted = fs::metadata(from)?.permissions();
        // File systems without permissions refuse to set any.
        if fs::metadata(to)?.permissions() == wanted {
            return Ok(());
        }
        fs::set_permissions(to, wanted)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir(path)
    }

    fn sync_folder(&self, path: &Path) -> io::Result<()> {
        // Windows cannot open a folder as a file, and journals names by itself.
        if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) }
    }
}

fn kind_of(kind: fs::FileType) -> Kind {
    match () {
        () if kind.is_file() => Kind::File,
        () if kind.is_dir() => Kind::Folder,
        () if kind.is_symlink() => Kind::Link,
        () => Kind::Other,
    }
}

struct RealFile(File);

impl OpenFile for RealFile {
    fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        (&self.0).seek(SeekFrom::Start(offset))?;
        (&self.0).write_all(bytes)
    }

    fn set_length(&self, length: u64) -> io::Result<()> {
        self.0.set_len(length)
    }

    fn sync(&self) -> io::Result<()> {
        self.0.sync_data()
    }

    fn try_lock(&self) -> io::Result<bool> {
        match self.0.try_lock() {
            Ok(()) => Ok(true),
            Err(TryLockError::WouldBlock) => Ok(false),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}

impl Drop for RealFile {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is just starting shares the handle.
        self.0.unlock().ok();
    }
}
