//! The commands that need no window, one to a file.

mod assignment;
mod calc;
mod check;
mod compare;
mod excerpt;
mod export;
mod export_options;
mod import;
mod jit;
mod list;
mod new;
mod ops;
mod pack;
mod report;

use std::path::{Path, PathBuf};

use werkbank_store::Folder;

pub use self::calc::Calc;
pub use self::check::Check;
pub use self::compare::Compare;
pub use self::export::{Export, Render};
pub use self::import::Import;
pub use self::jit::Jit;
pub use self::list::List;
pub use self::new::{New, create_gallery};
pub use self::ops::Ops;
pub use self::pack::{Pack, Unpack};
pub use self::report::{Error, finish, say};

/// The argument that names a project.
#[derive(clap::Args)]
struct ProjectArgument {
    /// The project's folder, or anything in it
    #[arg(default_value = ".")]
    project: PathBuf,
}

impl ProjectArgument {
    /// The folder of the project that the argument is or lies in. A path that does not exist or
    /// is a folder in no project stays as it is, and reading its project file tells why.
    fn root(&self) -> Result<PathBuf, Error> {
        let path = &self.project;
        match Folder::enclosing(path).filter(|_| path.exists()) {
            Some(root) => Ok(root),
            None if path.is_file() => Err(crate::start::Error::NoProject(path.clone()).into()),
            None => Ok(path.clone()),
        }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
