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
    /// A file of bulk data does not hold what it is named for.
    #[error("{}: damaged, as its content does not match its name; restore it or import it again", .0.display())]
    DamagedData(PathBuf),
    /// Unsaved work names a file of bulk data that is gone.
    #[error("{}: missing, so nothing was saved; put it back, open a project that shares it, or undo the step that needs it", .0.display())]
    MissingData(PathBuf),
    /// No document can be made of a file.
    #[error("{}: cannot import: {cause}", path.display())]
    Import {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: werkbank_graph::Failure,
    },
    /// A document was to be shared with its own project.
    #[error("{}: is the same project, or a clone of it; clones exchange work through source control", .0.display())]
    SameProject(PathBuf),
    /// A share was to be broken that does not exist.
    #[error("{}: is not shared", .0.display())]
    NotShared(PathBuf),
    /// A document's header cannot be saved alone.
    #[error("{}: has unsaved work that also changed other documents; save or undo it first", .0.display())]
    SavedTogether(PathBuf),
    /// Operators cannot go where they were to go.
    #[error("{}: cannot move the operator: {cause}", path.display())]
    NotMoved {
        /// The document that has them.
        path: PathBuf,
        /// Why not.
        cause: werkbank_graph::Refusal,
    },
    /// A pack cannot be written or read.
    #[error("{}: {cause}", path.display())]
    Pack {
        /// The pack, or the project that was to be packed.
        path: PathBuf,
        /// Why not.
        cause: crate::PackFault,
    },
    /// The project has no such document.
    #[error("the project has no document {0}")]
    NoDocument(Guid),
    /// An action would make a document another one.
    #[error("{}: an action cannot change a document's GUID or format", .0.display())]
    Identity(PathBuf),
    /// A step over several documents is no longer in the history of each.
    #[error("“{0}” also changed a document that has since been deleted or taken another course")]
    Parted(String),
    /// A move cannot be undone without undoing other steps of the other document.
    #[error("“{step}” also changed “{other}”; undo the later steps of “{other}” first")]
    LaterSteps {
        /// The label of the move.
        step: String,
        /// The name of the other document.
        other: String,
    },
    /// A move cannot be redone without redoing other steps of the other document.
    #[error("“{step}” also changes “{other}”; redo the earlier steps of “{other}” first")]
    EarlierSteps {
        /// The label of the move.
        step: String,
        /// The name of the other document.
        other: String,
    },
    /// One side of an unsaved move was to be taken back alone.
    #[error("operators have moved between “{name}” and “{other}”; save or undo that first")]
    UnsavedMove {
        /// The name of the document that was to change.
        name: String,
        /// The name of the other.
        other: String,
    },
    /// The project has no such label.
    #[error("the project has no label “{0}”")]
    NoLabel(String),
    /// The document has no such earlier version.
    #[error("that version is no longer kept")]
    NoVersion,
    /// The system does not say where the user's files belong.
    #[error("there is no home folder; set WERKBANK_HOME")]
    NoHome,
}

impl Error {
    /// Whether it says that a file or folder does not exist.
    pub fn is_not_found(&self) -> bool {
        use io::ErrorKind::{NotADirectory, NotFound};
        matches!(self, Self::Io { cause, .. } if matches!(cause.kind(), NotFound | NotADirectory))
    }

    pub(crate) fn io(verb: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), verb, cause }
    }

    pub(crate) fn document(path: &Path) -> impl Fn(werkbank_document::Error) -> Self {
        move |cause| Self::Document { path: path.into(), cause }
    }
}
