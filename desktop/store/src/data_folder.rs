//! The folder `data` of a project: files that never change, each named by its content.

use std::path::{Path, PathBuf};

use werkbank_document::{DATA_FOLDER, DataName, Guid, Header};
use werkbank_graph::{Attachment, DataSource, Failure};

use crate::{Disk, Error, Kind, Project};

/// The most bytes in one file of bulk data.
pub const DATA_LIMIT: u64 = 4 << 30;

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

    /// The bytes of a file, once it is certain that they are those that it is named for.
    pub fn read(&self, name: &DataName) -> Result<Vec<u8>, Error> {
        let path = self.root.join(name.file());
        self.disk.check_inside(&self.root, &path)?;
        let bytes = self.disk.read_up_to(&path, DATA_LIMIT)?;
        if name.names(&bytes) { Ok(bytes) } else { Err(Error::DamagedData(path)) }
    }

    /// Makes the file, or mends it if it is damaged. It is synced when this returns, so a document
    /// that is written afterwards never names what a crash could take away.
    pub fn write(&self, name: &DataName, bytes: &[u8]) -> Result<(), Error> {
        let (folder, path) = (self.root.join(DATA_FOLDER), self.root.join(name.file()));
        if !name.names(bytes) {
            return Err(Error::DamagedData(path));
        }
        self.disk.create_folder(&folder)?;
        self.disk.check_inside(&self.root, &folder)?;
        // An earlier attempt may have failed between making a name and syncing it.
        self.disk.sync_name(&folder)?;
        match self.read(name) {
            Ok(_) => self.disk.sync_name(&path),
            Err(error @ Error::LeadsOut(_)) => Err(error),
            // Writing would go to whatever the link leads to.
            Err(_) if self.disk.status(&path).is_ok_and(|it| it.kind != Kind::File) => {
                Err(Error::NotAFile(path))
            }
            Err(_) => self.disk.write(&path, bytes),
        }
    }

    /// Takes from another project all the files that a header lists.
    pub fn copy_from(&self, other: &Self, header: &Header) -> Result<(), Error> {
        header.data.values().try_for_each(|name| self.write(name, &other.read(name)?))
    }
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
        files.iter().try_for_each(|file| self.data().write(&file.name, &file.bytes))
    }
}
