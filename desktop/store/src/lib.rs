//! Projects on disk, their undo history and its journal. No GUI.
//!
//! - A [`Folder`] is the saved documents of a project, read once. It writes nothing.
//! - A [`Project`] is a project open for editing. Every change is in the journal before the
//!   call returns and on the disk within a second, and opening replays the journal, so unsaved
//!   work and undo survive a quit or a crash.
//! - A file is replaced only by rename, and only while it holds what was read from it. Where
//!   the file and the unsaved work have both changed, both are kept.
//! - [`Project::refresh`] takes in what changed in the folder, and [`Project::watch`] says when.
//! - Opening keeps only headers. A body is read when something needs it.
//! - All of it runs on a [`FileSystem`], any call of which may fail.
//! - Bulk data is in a [`DataFolder`]: named by content, and synced before what names it.
//! - Projects touch each other only in [`share`] and [`exchange`].
//! - One bad file never stops the others from opening, and no symbolic link leads out.

#![forbid(unsafe_code)]

mod checkout;
mod collection;
mod compaction;
mod data_folder;
mod deleting;
mod disk;
mod editing;
mod entry;
mod error;
mod file_name;
mod file_set;
mod file_system;
mod folder;
mod guard;
mod history;
mod holding;
mod home;
mod import;
mod index;
mod joint;
mod journal;
mod labels;
mod ledger;
mod listing;
mod moving;
mod nearby;
mod object_cache;
mod offspring;
mod orphans;
mod pack;
mod project;
mod record;
mod recording;
mod refresh;
mod saving;
mod scan;
mod share_records;
mod sharing;
mod steps;
mod time;
mod unpack;
mod unsharing;
mod watch;

pub use checkout::unsaved_documents;
pub use data_folder::{DATA_LIMIT, DataFolder, recover_shared_data};
pub use deleting::{Deleted, DeletedBy};
pub use disk::{Disk, write_whole};
pub use editing::{Action, Gesture, Weight};
pub use entry::{Entry, StepInfo};
pub use error::Error;
pub use file_name::is_device;
pub use file_set::FileSet;
pub use file_system::{FileSystem, Kind, OpenFile, Status};
pub use folder::{
    Folder, PROJECT_FILE, create_project, new_guid, read_document, read_project_file,
};
pub use history::Version;
pub use home::Home;
pub use import::Import;
pub use ledger::Label;
pub use moving::Destination;
pub use object_cache::ObjectCache;
pub use pack::{PackFault, pack};
pub use project::{Lock, Project};
pub use saving::{Conflict, Keep, Saved};
pub use sharing::{exchange, share};
pub use unpack::{is_pack, unpack, unpack_beside};
pub use unsharing::later_guids;
