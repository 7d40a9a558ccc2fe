//! Projects on disk, their undo history and its journal. No GUI.
//!
//! - A [`Folder`] is the saved documents of a project, read once. It writes nothing.
//! - A [`Project`] is a project open for editing. Every change is in the journal before the
//!   call returns and on the disk within a second, and opening replays the journal, so unsaved
//!   work and undo survive a quit or a crash.
//! - A file is replaced only by rename, and only while it holds what was read from it. Where
//!   the file and the unsaved work have both changed, both are kept.
//! - Nothing watches the folder: [`Project::refresh`] takes in what changed there.
//! - One bad file never stops the others from opening, and no symbolic link leads out.

#![forbid(unsafe_code)]

mod checkout;
mod disk;
mod error;
mod file_name;
mod folder;
mod history;
mod home;
mod journal;
mod project;
mod record;
mod refresh;
mod saving;
mod scan;

pub use checkout::unsaved_documents;
pub use disk::write_whole;
pub use error::Error;
pub use folder::{
    Folder, PROJECT_FILE, create_project, new_guid, read_document, read_project_file,
};
pub use home::Home;
pub use project::{Action, Entry, Gesture, Lock, Project};
pub use saving::Saved;
