//! The folder `data` of a project: files that never change, each named by its content.
//!
//! What a step writes goes into the subfolder `undo`, which git ignores. A save copies what the
//! document names into `data` itself. It takes nothing out, since other branches may name that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use werkbank_document::{DATA_FOLDER, DataName, Guid, Header};
use werkbank_graph::{Attachment, DataSource, Failure};

use crate::{Disk, Error, Kind, Project};

/// The most bytes in one file of bulk data.
pub const DATA_LIMIT: u64 = 4 << 30;
const UNDO_FOLDER: &str = "undo";

/// The bulk data of one project. Any thread may use it.
#[derive(Clone, Debug)]
pub struct DataFolder {
    pub(crate) disk: Disk,
    pub(crate) root: PathBuf,
}

impl DataFolder {
    /// That of the project in the folder `root`.
    pub fn new(root: &Path) -> Self {
        Self::on(&Disk::real(), root)
    }

    /// The same on any disk.
    pub fn on(disk: &Disk, root: &Path) -> Self {
        Self { disk: disk.clone(), root: root.into() }
    }

    /// The folder for saved documents, and that for histories.
    pub(crate) fn folders(&self) -> [PathBuf; 2] {
        let saved = self.root.join(DATA_FOLDER);
        [saved.clone(), saved.join(UNDO_FOLDER)]
    }

    /// The bytes of a file, once it is certain that they are those that it is named for.
    pub fn read(&self, name: &DataName) -> Result<Vec<u8>, Error> {
        let [saved, undo] = self.folders();
        match self.read_in(&saved, name) {
            Err(missing) if missing.is_not_found() => {
                self.read_in(&undo, name).map_err(|it| if it.is_not_found() { missing } else { it })
            }
            outcome => outcome,
        }
    }

    pub(crate) fn read_in(&self, folder: &Path, name: &DataName) -> Result<Vec<u8>, Error> {
        let path = path_in(folder, name);
        self.disk.check_inside(&self.root, &path)?;
        let bytes = self.disk.read_up_to(&path, DATA_LIMIT)?;
        if name.names(&bytes) { Ok(bytes) } else { Err(Error::DamagedData(path)) }
    }

    /// Makes the file, or mends it if it is damaged. It is synced when this returns, so a document
    /// that is written afterwards never names what a crash could take away.
    pub fn write(&self, name: &DataName, bytes: &[u8]) -> Result<(), Error> {
        self.write_in(&self.root.join(DATA_FOLDER), name, bytes)
    }

    fn write_in(&self, folder: &Path, name: &DataName, bytes: &[u8]) -> Result<(), Error> {
        let path = path_in(folder, name);
        if !name.names(bytes) {
            return Err(Error::DamagedData(path));
        }
        self.make(folder)?;
        match self.read_in(folder, name) {
            Ok(_) => self.disk.sync_name(&path),
            Err(error @ Error::LeadsOut(_)) => Err(error),
            // Writing would go to whatever the link leads to.
            Err(_) if self.disk.status(&path).is_ok_and(|it| it.kind != Kind::File) => {
                Err(Error::NotAFile(path))
            }
            Err(_) => self.disk.write(&path, bytes),
        }
    }

    fn make(&self, folder: &Path) -> Result<(), Error> {
        self.disk.create_folder(folder)?;
        self.disk.check_inside(&self.root, folder)?;
        // An earlier attempt may have failed between making a name and syncing it.
        self.disk.sync_name(folder)
    }

    /// The same as [`Self::write`] for a file that a step will name, to where git does not look.
    pub fn write_for_history(&self, name: &DataName, bytes: &[u8]) -> Result<(), Error> {
        let [saved, undo] = self.folders();
        self.make(&saved)?;
        self.write_in(&undo, name, bytes)?;
        let rule = undo.join(".gitignore");
        if self.disk.is_taken(&rule) { Ok(()) } else { self.disk.write(&rule, b"*\n") }
    }

    fn is_published(&self, name: &DataName) -> bool {
        self.disk.is_taken(&self.root.join(name.file()))
    }

    fn is_in_history(&self, name: &DataName) -> bool {
        let [_, undo] = self.folders();
        self.disk.is_taken(&path_in(&undo, name))
    }

    /// The files of a header that are only where git does not look, so that a clone would lack them.
    pub fn unpublished<'a>(&self, header: &'a Header) -> BTreeSet<&'a DataName> {
        let names = header.data.values();
        names.filter(|name| !self.is_published(name) && self.is_in_history(name)).collect()
    }

    /// Puts into `data` what a document names and a step has written, before the document is saved.
    pub(crate) fn publish(&self, header: &Header) -> Result<(), Error> {
        let mut written = header.data.values().filter(|name| self.is_in_history(name));
        written.try_for_each(|name| self.publish_file(name))
    }

    /// The same for a document that is saved already. It reads no file that `data` has.
    pub(crate) fn publish_again(&self, header: &Header) -> Result<(), Error> {
        self.unpublished(header).into_iter().try_for_each(|name| self.publish_file(name))
    }

    fn publish_file(&self, name: &DataName) -> Result<(), Error> {
        let [_, undo] = self.folders();
        match self.read_in(&undo, name) {
            Ok(bytes) => self.write(name, &bytes),
            // The rest of the work is worth saving, and `check` names the file.
            Err(Error::DamagedData(_) | Error::LeadsOut(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Fails if `later` names a file that is gone and that `earlier` did not name. A save would then
    /// put a broken document in the place of a whole one.
    pub(crate) fn check_new_names(&self, earlier: &Header, later: &Header) -> Result<(), Error> {
        let is_new = |name: &&DataName| earlier.data.values().all(|it| it != *name);
        let mut gone = later.data.values().filter(is_new).filter(|it| !self.is_published(it));
        gone.try_for_each(|name| match self.read(name) {
            Err(it) if it.is_not_found() => Err(Error::MissingData(self.root.join(name.file()))),
            outcome => outcome.map(drop),
        })
    }

    /// Takes from another project all the files that a header lists.
    pub fn copy_from(&self, other: &Self, header: &Header) -> Result<(), Error> {
        header.data.values().try_for_each(|name| self.write(name, &other.read(name)?))
    }

    /// The same for a step, so that only a save brings the new ones into git's sight.
    pub(crate) fn copy_for_history(&self, other: &Self, header: &Header) -> Result<(), Error> {
        header.data.values().try_for_each(|name| match self.is_published(name) {
            true => self.write(name, &other.read(name)?),
            false => self.write_for_history(name, &other.read(name)?),
        })
    }
}

/// Brings back files that unsaved work names and its project has lost, as by `git clean`, from the
/// projects that it shares with. A save names what is still missing then.
pub fn recover_shared_data(projects: &[&Project]) {
    for project in projects.iter().filter(|it| it.lock().is_none()) {
        let is_partner = |it: &&&Project| project.shares.partners.contains_key(&it.file.guid);
        let partners = Vec::from_iter(projects.iter().filter(is_partner).map(|it| it.data()));
        let (data, unsaved) = (project.data(), project.unsaved());
        for name in unsaved.iter().flat_map(|entry| entry.header().data.values()) {
            if !partners.is_empty()
                && !data.is_published(name)
                && !data.is_in_history(name)
                && let Some(bytes) = partners.iter().find_map(|it| it.read(name).ok())
            {
                data.write_for_history(name, &bytes).ok();
            }
        }
    }
}

pub(crate) fn path_in(folder: &Path, name: &DataName) -> PathBuf {
    folder.join(Path::new(&name.file()).file_name().unwrap_or_default())
}

impl DataSource for DataFolder {
    fn fetch(&self, name: &DataName) -> Result<Vec<u8>, Failure> {
        self.read(name).map_err(|error| {
            Failure::new(match error {
                _ if error.is_not_found() => format!("{name} is missing from the project"),
                _ => error.to_string(),
            })
        })
    }
}

impl Project {
    /// Its bulk data.
    pub fn data(&self) -> DataFolder {
        DataFolder::on(&self.disk, &self.root)
    }

    /// Writes the files that the next action on a document will name, unless that would be refused.
    pub fn store_data_for(&mut self, document: Guid, files: &[Attachment]) -> Result<(), Error> {
        self.editable(document)?;
        files.iter().try_for_each(|file| self.data().write_for_history(&file.name, &file.bytes))
    }

    /// Brings back into `data` what saved documents name and only the history has, as after
    /// `git clean`.
    pub(crate) fn publish_saved_data(&mut self) {
        let data = self.data();
        let [_, undo] = data.folders();
        if self.lock().is_none() && self.disk.is_folder(&undo) {
            let outcomes = self.entries.values().map(|it| data.publish_again(it.saved().header()));
            let failures = Vec::from_iter(outcomes.filter_map(Result::err));
            failures.into_iter().for_each(|failure| self.tell(failure.to_string()));
        }
    }
}
