//! Finds the files that an imported file names, however another system spelt them.

use std::path::{Path, PathBuf};

use werkbank_graph::{Failure, Nearby};

use crate::{DATA_LIMIT, Disk, Kind};

/// How many folders above the imported file's own still count as near.
const REACH: usize = 2;

/// Where programs put a model's pictures without saying so.
const USUAL_FOLDERS: [&[&str]; 2] = [&["textures"], &["..", "textures"]];

/// The folders around an imported file.
pub(crate) struct Surroundings<'a> {
    disk: &'a Disk,
    folder: PathBuf,
}

impl<'a> Surroundings<'a> {
    pub fn of(disk: &'a Disk, file: &Path) -> Self {
        let file = disk.resolve(file).unwrap_or_else(|_| file.into());
        Self { disk, folder: file.parent().unwrap_or(&file).into() }
    }

    /// The name in `folder` that is `wanted`, or else differs from it only in case.
    fn spelling(&self, folder: &Path, wanted: &str) -> Option<String> {
        if self.disk.status(&folder.join(wanted)).is_ok() {
            return Some(wanted.into());
        }
        let (wanted, names) = (wanted.to_lowercase(), self.disk.list(folder).ok()?);
        let names = names.into_iter().filter_map(|(name, _)| name.into_string().ok());
        names.filter(|name| name.to_lowercase() == wanted).min()
    }

    /// The steps as the disk spells them, if they lead to a file that is near.
    fn follow(&self, steps: &[&str]) -> Option<String> {
        if steps.iter().filter(|it| **it == "..").count() > REACH {
            return None;
        }
        let (mut path, mut spelt) = (self.folder.clone(), Vec::new());
        for step in steps {
            spelt.push(self.spelling(&path, step)?);
            path.push(spelt.last()?);
        }
        self.disk.check_inside(self.folder.ancestors().take(REACH + 1).last()?, &path).ok()?;
        (self.disk.target_status(&path).ok()?.kind == Kind::File).then(|| spelt.join("/"))
    }
}

impl Nearby for Surroundings<'_> {
    fn find(&self, name: &str) -> Option<String> {
        // What begins at a root or a drive is on its author's machine, so only its end can be here.
        let inside = name.rsplit(':').next()?.split(['/', '\\']);
        let steps = Vec::from_iter(inside.filter(|it| !matches!(*it, "" | ".")));
        let last = [*steps.last()?];
        let ends = (steps.len().saturating_sub(16)..steps.len()).map(|at| steps[at..].to_vec());
        let usual = USUAL_FOLDERS.iter().map(|folder| [folder, &last[..]].concat());
        ends.chain(usual).find_map(|steps| self.follow(&steps))
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Failure> {
        let bytes = self.disk.read_up_to(&self.folder.join(path), DATA_LIMIT);
        bytes.map_err(|error| Failure::new(error.to_string()))
    }
}
