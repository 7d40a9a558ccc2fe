//! The commands that need no window, one to a file.

mod check;
mod export;
mod export_request;
mod list;
mod new;
mod ops;
mod report;

use std::path::{Path, PathBuf};

use werkbank_store::PROJECT_FILE;

pub use self::check::Check;
pub use self::export::Export;
pub use self::export_request::ExportRequest;
pub use self::list::List;
pub use self::new::{New, create_gallery};
pub use self::ops::Ops;
pub use self::report::{Error, finish, say};

/// The argument that names a project.
#[derive(clap::Args)]
struct ProjectArgument {
    /// The project's folder
    #[arg(default_value = ".")]
    project: PathBuf,
}

impl ProjectArgument {
    /// The project's folder, even if its project file was named.
    fn root(&self) -> &Path {
        if self.project.ends_with(PROJECT_FILE) { folder_of(&self.project) } else { &self.project }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
