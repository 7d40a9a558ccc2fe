//! The folder that an export goes into, and what is there already.

use std::iter::repeat;
use std::path::{Path, PathBuf};

use werkbank_document::Guid;
use werkbank_store::Disk;

use super::manifest::{self, Manifest};
use super::{Error, Plan, Workshop};

/// The terms on which files are written.
#[derive(Clone, Debug)]
pub struct Destination {
    /// No symbolic link may lead a file out of this folder, and missing folders are made. Where the
    /// user named the file there is none, and no manifest either.
    pub fence: Option<PathBuf>,
    pub consent: Consent,
    /// The project that exports, unless the document is in none.
    pub project: Option<Guid>,
}

/// What the user has said of files that are not the export's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// Nothing, so [foreign](Standing::Foreign) ones stop the export.
    Unasked,
    /// They stay, and the others are written.
    Refused,
    /// Foreign ones are replaced.
    Foreign,
}

/// What is in the place of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Missing,
    /// What the export would write.
    Current,
    /// What an earlier export of the same document wrote.
    Outdated,
    /// An engine's material that has been changed there, as it is meant to be.
    Tuned,
    /// Anything else.
    Foreign,
}

impl Destination {
    /// The standing of each output of a plan.
    pub fn survey(&self, plan: &Plan, workshop: Workshop) -> Result<Vec<Standing>, Error> {
        let manifest = self.manifest(plan)?;
        let disk = Disk::real();
        let outputs = plan.batches.iter().flat_map(|it| it.outputs.iter().zip(repeat(it)));
        let standings = outputs.map(|(output, batch)| {
            let path = plan.base.join(&output.file);
            workshop.context().check().map_err(Error::failed(&path))?;
            self.check_inside(&path)?;
            Ok(match self.fence {
                _ if !disk.is_taken(&path) => Standing::Missing,
                Some(_) => manifest.judge(output, &path),
                None => batch.judge_named(output, &plan.base),
            })
        });
        standings.collect()
    }

    pub(super) fn manifest(&self, plan: &Plan) -> Result<Manifest, Error> {
        if self.fence.is_none() {
            return Ok(Manifest::default());
        }
        self.check_inside(&plan.base.join(manifest::FILE))?;
        Ok(Manifest::read(&Disk::real(), &plan.base, self.project))
    }

    fn check_inside(&self, path: &Path) -> Result<(), Error> {
        let (disk, Some(fence)) = (Disk::real(), &self.fence) else { return Ok(()) };
        let mut below = path.ancestors().take_while(|it| it != fence && it.starts_with(fence));
        let Some(existing) = below.find(|it| disk.status(it).is_ok()) else { return Ok(()) };
        let cause = format!("this is a symbolic link that leads out of {}", fence.display());
        disk.check_inside(fence, existing).map_err(|_| Error::at(existing, cause))
    }
}

/// The folders that an export has made. Dropping it removes those that have stayed empty.
#[derive(Default)]
pub(super) struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    pub fn create(&mut self, disk: &Disk, folder: &Path) -> Result<(), Error> {
        let is_missing = |it: &&Path| !it.as_os_str().is_empty() && !disk.is_taken(it);
        let missing: Vec<_> =
            folder.ancestors().take_while(is_missing).map(Path::to_owned).collect();
        self.0.extend(missing.into_iter().rev());
        Ok(disk.create_folder(folder)?)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|folder| _ = std::fs::remove_dir(folder));
    }
}
