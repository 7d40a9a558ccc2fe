//! The folder that an export goes into, and what is there already.

use std::path::{Path, PathBuf};

use werkbank_store::Disk;

use super::manifest::{self, Manifest};
use super::{Error, Plan, Workshop};

/// The terms on which files are written.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    /// No symbolic link may lead a file out of this folder, and missing folders are made. There is
    /// none where the user named the file.
    pub fence: Option<PathBuf>,
    /// Whether a manifest tells which files are up to date.
    pub has_manifest: bool,
    /// Whether [foreign](Standing::Foreign) files stop the export.
    pub spares_foreign: bool,
}

/// What is in the place of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Missing,
    /// What the export would write.
    Current,
    /// What an earlier export wrote.
    Outdated,
    /// Anything else.
    Foreign,
}

impl Destination {
    /// The standing of each output of a plan.
    pub fn survey(&self, plan: &Plan, workshop: Workshop) -> Result<Vec<Standing>, Error> {
        self.survey_by(&self.manifest(plan)?, plan, workshop)
    }

    pub(super) fn manifest(&self, plan: &Plan) -> Result<Manifest, Error> {
        if !self.has_manifest {
            return Ok(Manifest::default());
        }
        self.check_inside(&plan.base.join(manifest::FILE))?;
        Ok(Manifest::read(&Disk::real(), &plan.base))
    }

    pub(super) fn survey_by(
        &self,
        manifest: &Manifest,
        plan: &Plan,
        workshop: Workshop,
    ) -> Result<Vec<Standing>, Error> {
        let disk = Disk::real();
        let standings = plan.outputs().map(|output| {
            let path = plan.base.join(&output.file);
            workshop.context().check().map_err(Error::failed(&path))?;
            self.check_inside(&path)?;
            Ok(if disk.is_taken(&path) { manifest.judge(output, &path) } else { Standing::Missing })
        });
        standings.collect()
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
