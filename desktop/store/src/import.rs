//! Makes documents of other programs' files. All that is slow can be done away from the project.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use werkbank_document::{Document, FORMAT, Guid};
use werkbank_graph::{Attachment, Failure, ImportNotes, Imported, Importer, Registry};

use crate::nearby::Surroundings;
use crate::{DATA_LIMIT, DataFolder, Disk, Error, Kind, Lock, Project, file_name, new_guid};

/// A file that has been read and found whole. Nothing has been written yet.
#[derive(Debug)]
pub struct Import {
    name: String,
    content: Imported,
    /// The project that already has the bulk data.
    stored_in: OnceLock<PathBuf>,
}

impl Import {
    /// What is to become a document called `name`.
    pub fn new(name: &str, content: Imported) -> Self {
        Self { name: name.into(), content, stored_in: OnceLock::new() }
    }

    /// Reads and checks a file with the first importer that recognises it. This is slow.
    pub fn read(registry: &Registry, file: &Path) -> Result<Self, Error> {
        let disk = Disk::real();
        let refused = |cause| Error::Import { path: file.into(), cause };
        if disk.target_status(file)?.kind != Kind::File {
            return Err(Error::NotAFile(file.into()));
        }
        let start = disk.0.read(file, Importer::START_BYTES as u64);
        let importer = importer_for(registry, &start.map_err(Error::io("read", file))?);
        let importer = importer.map_err(refused)?;
        let bytes = disk.read_up_to(file, DATA_LIMIT)?;
        let content = importer.run(bytes, &Surroundings::of(&disk, file)).map_err(refused)?;
        Ok(Self::new(&file.file_stem().unwrap_or_default().to_string_lossy(), content))
    }

    /// Which other files it takes along, and what it lacks.
    pub fn notes(&self) -> &ImportNotes {
        &self.content.notes
    }

    /// Writes the bulk data. This is slow too, and doing it first makes [`Project::import`] quick.
    pub fn store(&self, data: &DataFolder) -> Result<(), Error> {
        if self.stored_in.get() != Some(&data.root) {
            self.content.data.iter().try_for_each(|it| data.write(&it.name, &it.bytes))?;
            self.stored_in.get_or_init(|| data.root.clone());
        }
        Ok(())
    }

    /// Adds the document to the project in `root`, open elsewhere or not, and returns its file.
    pub fn add_to(&self, disk: &Disk, root: &Path) -> Result<PathBuf, Error> {
        if disk.read_project_file(root)?.format > FORMAT {
            return Err(Error::Locked { path: root.into(), lock: Lock::NewerFormat });
        }
        let document = self.document(root)?;
        self.store(&DataFolder::on(disk, root))?;
        let path = root.join(file_name::unused(disk, root, &self.name)?);
        disk.write(&path, document.to_text().as_bytes()).map(|()| path)
    }

    fn document(&self, root: &Path) -> Result<Document, Error> {
        let Imported { app, object, body, data, .. } = &self.content;
        let line = |Attachment { alias, name, .. }: &Attachment| format!("{alias} = \"{name}\"\n");
        let body = match data.iter().map(line).collect::<String>() {
            lines if lines.is_empty() => body.clone(),
            lines => format!("[data]\n{lines}\n{body}"),
        };
        Document::with_body(new_guid(), &self.name, app, object, &body)
            .map_err(Error::document(root))
    }
}

fn importer_for<'a>(registry: &'a Registry, start: &[u8]) -> Result<&'a Importer, Failure> {
    if start.is_empty() {
        return Err(Failure::new("the file is empty"));
    }
    for importer in registry.importers() {
        if (importer.recognise)(start)? {
            return Ok(importer);
        }
    }
    let known: Vec<_> = registry.importers().iter().map(|importer| importer.title).collect();
    Err(Failure::new(format!("its content is not {}", known.join(" or "))))
}

impl Project {
    /// Makes the document of an import, and its file.
    pub fn import(&mut self, import: &Import) -> Result<Guid, Error> {
        self.journal()?;
        let document = import.document(&self.root)?;
        import.store(&self.data())?;
        self.add(document)
    }
}
