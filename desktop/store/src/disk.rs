//! Reading and replacing whole files.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use werkbank_document::TEXT_LIMIT;

use crate::{Error, Lock};

/// Reads a document or project file, refusing at once what is too large or might never end.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let metadata = fs::metadata(path).map_err(Error::io("read", path))?;
    if !metadata.is_file() {
        return Err(Error::NotAFile(path.into()));
    }
    if metadata.len() > TEXT_LIMIT as u64 {
        return Err(Error::document(path)(werkbank_document::Error::TooLarge));
    }
    fs::read(path).map_err(Error::io("read", path))
}

/// Fails if following symbolic links takes `path`, which must exist, out of `root`.
pub(crate) fn check_inside(root: &Path, path: &Path) -> Result<(), Error> {
    let resolve = |path: &Path| path.canonicalize().map_err(Error::io("read", path));
    if resolve(path)?.starts_with(resolve(root)?) {
        Ok(())
    } else {
        Err(Error::LeadsOut(path.into()))
    }
}

pub(crate) fn is_read_only(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.permissions().readonly())
}

/// Whether anything has this name, even a symbolic link that leads nowhere.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Makes `path` hold what `fill` writes, or leaves it as it was: the bytes go to a new file,
/// which is synced and then renamed.
pub fn write_whole<E: From<Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    // A rename would replace a read-only file, a device or a symbolic link without complaint.
    if is_read_only(path) {
        return Err(Error::Locked { path: path.into(), lock: Lock::ReadOnlyFile }.into());
    }
    if path.exists() && !path.is_file() {
        return Err(Error::NotAFile(path.into()).into());
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let refused = Error::io("write", path);
    let mut file = BufWriter::new(AtomicWriteFile::open(target).map_err(&refused)?);
    fill(&mut file)?;
    let file = file.into_inner().map_err(|error| refused(error.into_error()))?;
    Ok(file.commit().map_err(refused)?)
}

pub(crate) fn write_text(path: &Path, text: &str) -> Result<(), Error> {
    write_whole(path, |file| file.write_all(text.as_bytes()).map_err(Error::io("write", path)))
}
