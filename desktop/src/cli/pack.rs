//! `werkbank pack` and `werkbank unpack`.

use std::path::PathBuf;

use werkbank_store::{Folder, pack, unpack};

use super::report::note_unsaved;
use super::{Error, ProjectArgument};

#[derive(clap::Args)]
pub struct Pack {
    /// The project's folder [default: the current one]
    #[arg(default_value = ".", hide_default_value = true)]
    project: PathBuf,
    /// The zip file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Pack {
    pub fn run(self) -> Result<(), Error> {
        // Whoever names one document does not mean to pass on all the others.
        if self.project.is_file() && !self.project.ends_with(werkbank_store::PROJECT_FILE) {
            return Err(Error::NotPackable(self.project));
        }
        let root = ProjectArgument { project: self.project }.root()?;
        pack(&root, &self.output)?;
        note_unsaved(&root, &Folder::read(&root).snapshot(), |_| true);
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct Unpack {
    /// The zip file
    file: PathBuf,
    /// The folder to make, which must not exist
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Unpack {
    pub fn run(self) -> Result<(), Error> {
        Ok(unpack(&self.file, &self.folder)?)
    }
}
