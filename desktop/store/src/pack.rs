//! A project as one zip file, and the rules for the names and sizes in it.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use crate::{DataFolder, Disk, Error, Folder, PROJECT_FILE, read_project_file, write_whole};

/// The most bytes that the files of a pack may have together.
pub(crate) const BYTE_LIMIT: u64 = 4 << 30;
/// The most files and folders that a pack may have.
const FILE_LIMIT: usize = 200_000;
const NAME_LIMIT: usize = 1024;

/// Why a pack cannot be written or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackFault {
    /// It is no zip file, or a damaged one.
    #[error("not a readable zip file: {0}")]
    Unreadable(String),
    /// It is a zip file of something else.
    #[error("holds no project.frp, so it is no packed project")]
    NoProject,
    /// It has several projects side by side.
    #[error("holds more than one project; unzip it and open one of them")]
    SeveralProjects,
    /// A name is absolute or has `..`.
    #[error("`{0}` leads out of the project")]
    LeadsOut(String),
    /// An entry is a symbolic link.
    #[error("`{0}` is a symbolic link")]
    Link(String),
    /// A name is too long, or means something else on some system.
    #[error("`{0}` is not a name that every system can store; rename it")]
    Unportable(String),
    /// Two names are one on a disk that ignores case.
    #[error("`{0}` and `{1}` are one name on a disk that ignores case")]
    Collision(String, String),
    /// It has too many bytes or files.
    #[error("a pack holds at most 4 GB in 200,000 files and folders")]
    TooLarge,
    /// It would replace a part of a project.
    #[error("a pack cannot be named like a document or project file")]
    Misnamed,
}

impl PackFault {
    pub(crate) fn of(self, path: &Path) -> Error {
        Error::Pack { path: path.into(), cause: self }
    }
}

/// Writes the saved project at `root` into the zip file `file`: its project file, its documents
/// and the bulk data that they name. Equal projects give equal bytes. A document that cannot be
/// read is an error, since the pack would not be whole.
pub fn pack(root: &Path, file: &Path) -> Result<(), Error> {
    let extension = file.extension().unwrap_or_default();
    if ["frd", "frp"].iter().any(|own| extension.eq_ignore_ascii_case(own)) {
        return Err(PackFault::Misnamed.of(file));
    }
    read_project_file(root)?;
    let Folder { documents, rejected, .. } = Folder::read(root);
    if let Some((_, error)) = rejected.into_iter().next() {
        return Err(error);
    }
    let texts: Vec<_> =
        [PROJECT_FILE].into_iter().chain(documents.iter().map(|it| &*it.file)).collect();
    let bulk: BTreeSet<_> =
        documents.iter().flat_map(|source| source.document.header().data.values()).collect();
    let (disk, data) = (Disk::real(), DataFolder::new(root));
    let (mut names, mut bytes) = (Names::default(), 0u64);
    for name in texts.iter().copied().chain(bulk.iter().map(|name| name.file())) {
        names.claim(name).map_err(|fault| fault.of(root))?;
        bytes = bytes.saturating_add(disk.status(&root.join(name))?.length);
    }
    if bytes > BYTE_LIMIT {
        return Err(PackFault::TooLarge.of(root));
    }
    write_whole(file, |output| {
        let mut zip = ZipWriter::new_stream(output).set_auto_large_file();
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut add = |name: &str, bytes: Vec<u8>| {
            let started = zip.start_file(name, options).map_err(io::Error::from);
            started.and_then(|()| zip.write_all(&bytes)).map_err(Error::io("write", file))
        };
        texts.iter().try_for_each(|name| add(name, disk.read(&root.join(name))?))?;
        bulk.iter().try_for_each(|name| add(name.file(), data.read(name)?))?;
        zip.finish().map(drop).map_err(io::Error::from).map_err(Error::io("write", file))
    })
}

/// The files and folders of a pack, by what a disk that ignores case takes their names for.
#[derive(Default)]
pub(crate) struct Names(HashMap<String, String>);

impl Names {
    /// Adds the name of a file, which has `/` between its parts.
    pub fn claim(&mut self, file: &str) -> Result<(), PackFault> {
        if file.len() > NAME_LIMIT || !file.split('/').all(is_portable) {
            return Err(PackFault::Unportable(file.into()));
        }
        // A folder keeps its `/`, so that it differs from a file of the same name.
        let folders = file.match_indices('/').map(|(slash, _)| &file[..=slash]);
        for name in folders.chain([file]) {
            let key = name.trim_end_matches('/').to_lowercase().nfc().collect();
            match self.0.insert(key, name.into()) {
                Some(other) if other != name || name == file => {
                    return Err(PackFault::Collision(other, name.into()));
                }
                _ => {}
            }
        }
        if self.0.len() > FILE_LIMIT { Err(PackFault::TooLarge) } else { Ok(()) }
    }
}

/// Windows drops a final dot or space, and gives these characters and names a meaning.
fn is_portable(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or(part).trim_end().to_lowercase();
    let is_port = stem.strip_suffix(char::is_numeric).is_some_and(|it| matches!(it, "com" | "lpt"));
    !(is_port
        || matches!(&*stem, "con" | "prn" | "aux" | "nul")
        || part.ends_with(['.', ' '])
        || part.contains(|c: char| c.is_control() || r#"\:*?"<>|"#.contains(c)))
}
