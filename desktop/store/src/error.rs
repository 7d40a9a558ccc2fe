//! What can go wrong with a project and its files.

use std::io;
use std::path::{Path, PathBuf};

use werkbank_document::Guid;

use crate::Lock;

/// An error of the store. Its message names the file, and the line where there is one.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused to read or write.
    #[error("{}: cannot {verb}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What was tried.
        verb: &'static str,
        /// The system's reason.
        cause: io::Error,
    },
    /// A file's text is broken, or a patch does not apply to it.
    #[error("{}{}: {cause}", path.display(), cause.place().map_or(String::new(), |at| format!(":{at}")))]
    Document {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        cause: werkbank_document::Error,
    },
    /// Two files of a project have one GUID, as after copying one in a file manager.
    #[error("{}: has the same GUID as {}; give one of them a new `guid`", path.display(), other.display())]
    SameGuid {
        /// The file that is not used.
        path: PathBuf,
        /// The one that links lead to.
        other: PathBuf,
    },
    /// A file that was to get a fresh GUID shares its own with no other.
    #[error("{}: no longer has the GUID of another file", .0.display())]
    NotACopy(PathBuf),
    /// A file is hidden, or is not named as a document.
    #[error("{}: not part of the project, which takes only .frd files that are not hidden", .0.display())]
    NotAMember(PathBuf),
    /// A folder has no project file.
    #[error("{}: not a project, as it has no project.frp", .0.display())]
    NotAProject(PathBuf),
    /// A new file would replace one that is there.
    #[error("{}: already exists", .0.display())]
    Exists(PathBuf),
    /// A symbolic link points out of the project.
    #[error("{}: a symbolic link leads out of the project", .0.display())]
    LeadsOut(PathBuf),
    /// A folder, a device or the like stands where a file should.
    #[error("{}: not a regular file", .0.display())]
    NotAFile(PathBuf),
    /// A file or the whole project may not be changed.
    #[error("{}: {lock}", path.display())]
    Locked {
        /// The file or project.
        path: PathBuf,
        /// The reason.
        lock: Lock,
    },
    /// A document's new text would not read back as the document. Nothing was written.
    #[error("{}: cannot be saved in its present layout; the changes stay in the journal", .0.display())]
    Unwritable(PathBuf),
    /// The project has no such document.
    #[error("the project has no document {0}")]
    NoDocument(Guid),
    /// The system does not say where the user's files belong.
    #[error("there is no home folder; set WERKBANK_HOME")]
    NoHome,
}

impl Error {
    pub(crate) fn io(verb: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), verb, cause }
    }

    pub(crate) fn document(path: &Path) -> impl Fn(werkbank_document::Error) -> Self {
        move |cause| Self::Document { path: path.into(), cause }
    }
}
