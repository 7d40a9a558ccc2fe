//! Several files that are replaced together or not at all.

use std::collections::{BTreeMap, VecDeque};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::{Disk, Error};

/// Files that stay hidden drafts until all are whole. Dropping it removes the drafts.
pub struct FileSet {
    disk: Disk,
    /// Each draft with the file that it is to replace.
    drafts: VecDeque<(PathBuf, PathBuf)>,
}

impl FileSet {
    /// One without files.
    pub fn new(disk: &Disk) -> Self {
        Self { disk: disk.clone(), drafts: VecDeque::new() }
    }

    /// Drafts what `fill` writes as the next content of `path`.
    pub fn add<E: From<Error>>(
        &mut self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        let (draft, target) = self.disk.draft_for(path, fill)?;
        self.drafts.push_back((draft.into_path(), target));
        Ok(())
    }

    /// Gives the drafts their names, in the order in which they were added.
    pub fn place(mut self) -> Result<(), Error> {
        let mut one_in_each_folder = BTreeMap::new();
        while let Some((draft, target)) = self.drafts.front().cloned() {
            self.disk.0.rename(&draft, &target).map_err(Error::io("write", &target))?;
            self.drafts.pop_front();
            one_in_each_folder.insert(target.parent().map(Path::to_owned), target);
        }
        one_in_each_folder.values().try_for_each(|file| self.disk.sync_name(file))
    }
}

impl Drop for FileSet {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        self.drafts.iter().for_each(|(draft, _)| _ = self.disk.0.remove(draft));
    }
}
