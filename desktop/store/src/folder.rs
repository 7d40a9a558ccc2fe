//! The saved files of a project.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use werkbank_document::{Document, FORMAT, Guid, ProjectFile};
use werkbank_graph::{Snapshot, Source};

use crate::disk::DRAFT_PREFIX;
use crate::{DataFolder, Disk, Error, Kind};

/// The file that makes a folder a project.
pub const PROJECT_FILE: &str = "project.frp";

/// A GUID that nothing else has.
pub fn new_guid() -> Guid {
    Guid::from_random(uuid::Uuid::new_v4().into_bytes())
}

/// [`Disk::read_project_file`] on the real disk.
pub fn read_project_file(root: &Path) -> Result<ProjectFile, Error> {
    Disk::real().read_project_file(root)
}

/// [`Disk::read_document`] on the real disk.
pub fn read_document(path: &Path) -> Result<Document, Error> {
    Disk::real().read_document(path)
}

/// [`Disk::create_project`] on the real disk.
pub fn create_project(root: &Path, name: &str, documents: &[Source]) -> Result<(), Error> {
    Disk::real().create_project(root, name, documents)
}

impl Disk {
    /// Reads the project file of the folder `root`.
    pub fn read_project_file(&self, root: &Path) -> Result<ProjectFile, Error> {
        let path = root.join(PROJECT_FILE);
        self.target_status(root)?;
        if !self.is_taken(&path) {
            return Err(Error::NotAProject(root.into()));
        }
        self.check_inside(root, &path)?;
        ProjectFile::parse(&self.read(&path)?).map_err(Error::document(&path))
    }

    /// Reads one `.frd` file.
    pub fn read_document(&self, path: &Path) -> Result<Document, Error> {
        Document::parse(&self.read(path)?).map_err(Error::document(path))
    }

    /// Makes the folder `root` a project that holds `documents`. It replaces no file.
    pub fn create_project(
        &self,
        root: &Path,
        name: &str,
        documents: &[Source],
    ) -> Result<(), Error> {
        let project = ProjectFile { format: FORMAT, guid: new_guid(), name: name.into() };
        // The project file comes last, so that the folder is a project only once it is whole.
        let files: Vec<_> = (documents.iter())
            .map(|source| (root.join(&*source.file), source.document.to_text()))
            .chain([(root.join(PROJECT_FILE), project.to_text())])
            .collect();
        if let Some((path, _)) = files.iter().rfind(|(path, _)| self.status(path).is_ok()) {
            return Err(Error::Exists(path.clone()));
        }
        self.create_folder(root)?;
        files.iter().try_for_each(|(path, text)| self.write(path, text.as_bytes()))
    }
}

/// The documents in a folder and its subfolders, apart from hidden ones and other projects'.
#[derive(Debug)]
pub struct Folder {
    /// The folder.
    pub root: PathBuf,
    /// The documents, each with a GUID of its own, sorted by file.
    pub documents: Vec<Source>,
    /// The documents that have the GUID of one of those. Each is among the `rejected` too.
    pub copies: Vec<Source>,
    /// The files that cannot be used, relative to the folder, each with the reason.
    pub rejected: Vec<(String, Error)>,
    /// Files that are still being written, or were when a process ended.
    pub(crate) drafts: Vec<PathBuf>,
    disk: Disk,
}

impl Folder {
    /// The folder of the project that `path` is, or lies in.
    pub fn enclosing(path: &Path) -> Option<PathBuf> {
        let disk = Disk::real();
        let is_project = |folder: &&Path| disk.status(&folder.join(PROJECT_FILE)).is_ok();
        let folder = if disk.is_folder(path) { path } else { path.parent()? };
        let resolved = disk.resolve(&Path::new(".").join(folder)).ok()?;
        let root = resolved.ancestors().find(is_project)?;
        // Messages are easier to read with the path as it was typed, where that leads there too.
        let as_typed = folder.ancestors().find(is_project);
        let is_root =
            |typed: &&Path| disk.resolve(&Path::new(".").join(typed)).is_ok_and(|t| t == root);
        Some(match as_typed.filter(is_root) {
            Some(typed) if typed.as_os_str().is_empty() => ".".into(),
            typed => typed.unwrap_or(root).into(),
        })
    }

    /// Reads every document of the project at `root`.
    pub fn read(root: &Path) -> Self {
        Self::read_on(&Disk::real(), root)
    }

    /// The same on any disk.
    pub fn read_on(disk: &Disk, root: &Path) -> Self {
        Self::read_with(disk, root, |path, _| disk.read_document(path), |_| false)
    }

    /// The same through `read`. Of files with one GUID, one that `is_original` is preferred.
    pub(crate) fn read_with(
        disk: &Disk,
        root: &Path,
        mut read: impl FnMut(&Path, &Arc<str>) -> Result<Document, Error>,
        is_original: impl Fn(&Source) -> bool,
    ) -> Self {
        let (mut folder, mut pending) = (Self::empty(disk, root), vec![root.to_owned()]);
        while let Some(next) = pending.pop() {
            let is_own = |inner: &PathBuf| disk.status(&inner.join(PROJECT_FILE)).is_err();
            pending.extend(folder.read_level(&next, &mut read).into_iter().filter(is_own));
        }
        folder.with_copies_aside(is_original)
    }

    /// Reads the documents directly in a folder that is no project.
    pub fn read_flat(root: &Path) -> Self {
        let mut folder = Self::empty(&Disk::real(), root);
        folder.read_level(root, |path, _| read_document(path));
        folder.with_copies_aside(|_| false)
    }

    /// The documents, for evaluation.
    pub fn snapshot(&self) -> Snapshot {
        let note = |snapshot: Snapshot, (file, error): &(String, Error)| {
            snapshot.with_unreadable(file, error.to_string())
        };
        let snapshot = self.rejected.iter().fold(self.documents.iter().cloned().collect(), note);
        snapshot.with_data(Arc::new(DataFolder::on(&self.disk, &self.root)))
    }

    fn empty(disk: &Disk, root: &Path) -> Self {
        let (documents, copies, rejected, drafts) = Default::default();
        Self { root: root.into(), documents, copies, rejected, drafts, disk: disk.clone() }
    }

    /// Reads the documents directly in one folder, and returns its subfolders.
    fn read_level(
        &mut self,
        folder: &Path,
        mut read: impl FnMut(&Path, &Arc<str>) -> Result<Document, Error>,
    ) -> Vec<PathBuf> {
        let inside = folder.strip_prefix(&self.root).unwrap_or(folder);
        let prefix: String = inside.iter().map(|it| format!("{}/", it.display())).collect();
        let names = self.disk.list(folder).unwrap_or_else(|error| {
            self.rejected.push((prefix.trim_end_matches('/').into(), error));
            Vec::new()
        });
        let mut subfolders = Vec::new();
        for (name, kind) in names {
            let (path, shown) = (folder.join(&name), name.to_string_lossy());
            // Hidden files include `.git`, editors' lock files, and the `._name` files of macOS.
            if shown.starts_with('.') {
                self.drafts.extend(shown.starts_with(DRAFT_PREFIX).then_some(path));
            } else if kind == Kind::Folder {
                subfolders.push(path);
            } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("frd")) {
                let file = Arc::from(format!("{prefix}{shown}"));
                let outcome = if kind == Kind::Link {
                    // If it stays inside, its target is read under its own name.
                    self.disk.check_inside(&self.root, &path).map(|()| None)
                } else if inside.to_str().and(name.to_str()).is_none() {
                    Err(Error::io("read", &path)(io::Error::other("its name is not valid Unicode")))
                } else {
                    read(&path, &file).map(Some)
                };
                match outcome {
                    Ok(read) => {
                        self.documents.extend(read.map(|document| Source { file, document }))
                    }
                    Err(error) => self.rejected.push((file.to_string(), error)),
                }
            }
        }
        subfolders
    }

    /// Of files with one GUID, the original is the one that links name, or else the one with the
    /// shortest name, since file managers add to the name of a copy.
    fn with_copies_aside(mut self, is_original: impl Fn(&Source) -> bool) -> Self {
        let links = self.documents.iter().flat_map(|s| s.document.header().links.values());
        let named: HashSet<_> = links.filter_map(|l| Some((l.guid, l.file.clone()?))).collect();
        self.documents.sort_by_cached_key(|source @ Source { file, document }| {
            let is_named = named.contains(&(document.header().guid, file.to_string()));
            (!is_original(source), !is_named, file.len(), file.clone())
        });
        let mut originals = HashMap::new();
        for source in std::mem::take(&mut self.documents) {
            let original =
                originals.entry(source.document.header().guid).or_insert(source.file.clone());
            if *original == source.file {
                self.documents.push(source);
            } else {
                let (path, other) = (self.root.join(&*source.file), self.root.join(&**original));
                self.rejected.push((source.file.to_string(), Error::SameGuid { path, other }));
                self.copies.push(source);
            }
        }
        self.documents.sort_by(|a, b| a.file.cmp(&b.file));
        self.rejected.sort_by(|a, b| a.0.cmp(&b.0));
        self
    }
}
