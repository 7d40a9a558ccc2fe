//! Removes the bulk data that no document and no history needs.
//!
//! A file goes only after two openings, a day or more apart, have found it unneeded. That spares
//! data whose document is still on its way, from an import or from git. It also keeps a run with a
//! throwaway home, which knows no history, from removing anything.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use werkbank_document::{DATA_FOLDER, DataName};

use crate::data_folder::path_in;
use crate::{DATA_LIMIT, Error, Kind, Project};

const GRACE: Duration = Duration::from_secs(24 * 60 * 60);

impl Project {
    pub(crate) fn collect_data(&self) {
        if let Ok(journal) = &self.journal {
            // Whatever goes wrong, a file is only kept for longer.
            self.remove_unneeded_data(journal.path()).ok();
        }
    }

    fn remove_unneeded_data(&self, journal: &Path) -> Result<(), Error> {
        self.disk.check_inside(&self.root, &self.root.join(DATA_FOLDER))?;
        let lists = self.home.cache().join("unneeded");
        let list = lists.join(self.checkout.name());
        let found_before = match self.disk.status(&list) {
            Ok(it) if it.modified.elapsed().is_ok_and(|age| age >= GRACE) => {
                self.names_in(&list)?
            }
            Ok(_) => return Ok(()),
            Err(_) => BTreeSet::new(),
        };
        let (unneeded, data) = (self.unneeded_data(journal)?, self.data());
        for name in unneeded.intersection(&found_before) {
            // A file that is not what its name says is somebody else's work.
            for folder in data.folders().iter().filter(|it| data.read_in(it, name).is_ok()) {
                self.disk.remove(&path_in(folder, name))?;
            }
        }
        let found_now = Vec::from_iter(unneeded.difference(&found_before).map(DataName::file));
        if found_now.is_empty() {
            return self.disk.remove(&list);
        }
        self.disk.create_folder(&lists)?;
        self.disk.write_disposable(&list, found_now.join("\n").as_bytes())
    }

    fn unneeded_data(&self, journal: &Path) -> Result<BTreeSet<DataName>, Error> {
        let [saved, undo] = self.data().folders();
        let files =
            self.disk.list(&saved)?.into_iter().chain(self.disk.list(&undo).unwrap_or_default());
        let mut names: BTreeSet<_> = (files.filter(|(_, kind)| *kind == Kind::File))
            .filter_map(|(file, _)| DataName::parse(&format!("{DATA_FOLDER}/{}", file.display())))
            .collect();
        let entries = self.entries();
        let headers = entries.iter().flat_map(|entry| [entry.header(), entry.saved().header()]);
        for name in headers.flat_map(|header| header.data.values()) {
            names.remove(name);
        }
        // Histories, files in the middle of a merge and newer formats are searched as plain text.
        let newer = entries.iter().filter(|entry| entry.header().is_newer()).map(|it| it.file());
        let rejected = self.rejected().iter().filter(|(_, why)| !matches!(why, Error::LeadsOut(_)));
        let texts = rejected.map(|(file, _)| &**file).chain(newer).map(|file| self.root.join(file));
        for path in texts.chain([journal.into()]) {
            if !names.is_empty() {
                for name in self.names_in(&path)? {
                    names.remove(&name);
                }
            }
        }
        Ok(names)
    }

    fn names_in(&self, path: &Path) -> Result<BTreeSet<DataName>, Error> {
        let bytes = self.disk.read_up_to(path, DATA_LIMIT)?;
        Ok(DataName::all_in(&String::from_utf8_lossy(&bytes)).collect())
    }
}
