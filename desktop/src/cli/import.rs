//! `werkbank import`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use werkbank_graph::{ImportNotes, Registry};
use werkbank_store::{Disk, read_project_file};

use super::report::{print, say};
use super::{Error, ProjectArgument};

#[derive(clap::Args)]
pub struct Import {
    /// The project's folder, or anything in it
    project: PathBuf,
    /// The files, each of which becomes a document
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

impl Import {
    pub fn run(self, registry: &Registry) -> Result<(), Error> {
        let root = ProjectArgument { project: self.project }.root()?;
        read_project_file(&root)?;
        let read = |file: &PathBuf| werkbank_store::Import::read(registry, file);
        // One bad file stops all. Together they might not fit in memory, so each is read twice.
        if self.files.len() > 1 {
            let refusals: Vec<_> = self.files.par_iter().filter_map(|it| read(it).err()).collect();
            if !refusals.is_empty() {
                refusals.iter().for_each(|refusal| say("error", refusal));
                return Err(Error::NothingImported);
            }
        }
        let mut made = Vec::new();
        let outcome = self.files.iter().try_for_each(|file| {
            let import = read(file)?;
            let path = import.add_to(&Disk::real(), &root);
            path.map(|path| made.push(path)).inspect(|()| tell(file, import.notes()))
        });
        let printed = print(made.iter().map(|path| path.display()));
        outcome.map_err(Error::from).and(printed)
    }
}

fn tell(file: &Path, ImportNotes { taken, warnings }: &ImportNotes) {
    taken.iter().for_each(|it| say("note", format!("{}: took {it}", file.display())));
    warnings.iter().for_each(|it| say("warning", format!("{}: {it}", file.display())));
}
