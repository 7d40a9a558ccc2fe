//! The saved files of a project.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};
use werkbank_document::{Document, FORMAT, Guid, ProjectFile};
use werkbank_graph::{Snapshot, Source};

use crate::{Error, disk};

/// The file that makes a folder a project.
pub const PROJECT_FILE: &str = "project.frp";

/// A GUID that nothing else has.
pub fn new_guid() -> Guid {
    Guid::from_random(uuid::Uuid::new_v4().into_bytes())
}

/// Reads the project file of the folder `root`.
pub fn read_project_file(root: &Path) -> Result<ProjectFile, Error> {
    let path = root.join(PROJECT_FILE);
    fs::metadata(root).map_err(Error::io("read", root))?;
    if !disk::is_taken(&path) {
        return Err(Error::NotAProject(root.into()));
    }
    disk::check_inside(root, &path)?;
    ProjectFile::parse(&disk::read(&path)?).map_err(Error::document(&path))
}

/// Reads one `.frd` file.
pub fn read_document(path: &Path) -> Result<Document, Error> {
    Document::parse(&disk::read(path)?).map_err(Error::document(path))
}

/// Makes the folder `root` a project that holds `documents`. It replaces no file.
pub fn create_project(root: &Path, name: &str, documents: &[Source]) -> Result<(), Error> {
    let project = ProjectFile { format: FORMAT, guid: new_guid(), name: name.into() };
    // The project file comes last, so that the folder is a project only once it is whole.
    let files: Vec<_> = (documents.iter())
        .map(|source| (root.join(&*source.file), source.document.to_text()))
        .chain([(root.join(PROJECT_FILE), project.to_text())])
        .collect();
    if let Some((path, _)) = files.iter().rfind(|(path, _)| disk::is_taken(path)) {
        return Err(Error::Exists(path.clone()));
    }
    fs::create_dir_all(root).map_err(Error::io("create", root))?;
    files.iter().try_for_each(|(path, text)| disk::write_text(path, text))
}

/// The documents in a folder and its subfolders, apart from hidden ones and other projects'.
#[derive(Debug, Default)]
pub struct Folder {
    /// The folder.
    pub root: PathBuf,
    /// The documents, each with a GUID of its own, sorted by file.
    pub documents: Vec<Source>,
    /// The documents that have the GUID of one of those. Each is among the `rejected` too.
    pub copies: Vec<Source>,
    /// The files that cannot be used, relative to the folder, each with the reason.
    pub rejected: Vec<(String, Error)>,
}

impl Folder {
    /// The folder of the project that `path` is, or lies in.
    pub fn enclosing(path: &Path) -> Option<PathBuf> {
        let is_project = |folder: &&Path| disk::is_taken(&folder.join(PROJECT_FILE));
        let folder = if path.is_dir() { path } else { path.parent()? };
        let resolved = Path::new(".").join(folder).canonicalize().ok()?;
        let root = resolved.ancestors().find(is_project)?;
        // Messages are easier to read with the path as it was typed, where that leads there too.
        let as_typed = folder.ancestors().find(is_project);
        let is_root =
            |typed: &&Path| Path::new(".").join(typed).canonicalize().is_ok_and(|t| t == root);
        Some(match as_typed.filter(is_root) {
            Some(typed) if typed.as_os_str().is_empty() => ".".into(),
            typed => typed.unwrap_or(root).into(),
        })
    }

    /// Reads every document of the project at `root`.
    pub fn read(root: &Path) -> Self {
        Self::read_with(root, read_document, |_| false)
    }

    /// The same through `read`. Of files with one GUID, one that `is_original` is preferred.
    pub(crate) fn read_with(
        root: &Path,
        read: impl FnMut(&Path) -> Result<Document, Error>,
        is_original: impl Fn(&Source) -> bool,
    ) -> Self {
        Self::walk(root, WalkDir::new(root), read).with_copies_aside(is_original)
    }

    /// Reads the documents directly in a folder that is no project.
    pub fn read_flat(folder: &Path) -> Self {
        Self::walk(folder, WalkDir::new(folder).max_depth(1), read_document)
            .with_copies_aside(|_| false)
    }

    /// The documents, for evaluation.
    pub fn snapshot(&self) -> Snapshot {
        let note = |snapshot: Snapshot, (file, error): &(String, Error)| {
            snapshot.with_unreadable(file, error.to_string())
        };
        self.rejected.iter().fold(self.documents.iter().cloned().collect(), note)
    }

    fn walk(
        root: &Path,
        walk: WalkDir,
        mut read: impl FnMut(&Path) -> Result<Document, Error>,
    ) -> Self {
        let mut folder = Self { root: root.into(), ..Self::default() };
        for entry in walk.min_depth(1).into_iter().filter_entry(belongs_to_project) {
            let (path, outcome) = match entry {
                Ok(entry) if is_document(&entry) => {
                    (entry.path().into(), read_entry(root, &entry, &mut read))
                }
                Ok(_) => continue,
                Err(error) => {
                    let path = PathBuf::from(error.path().unwrap_or(root));
                    let cause = error.into_io_error().unwrap_or(io::ErrorKind::Other.into());
                    (path.clone(), Err(Error::io("read", &path)(cause)))
                }
            };
            let parts = path.strip_prefix(root).unwrap_or(&path).iter();
            let file = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            match outcome {
                Ok(document) => folder.documents.extend(document.map(|d| Source::new(&file, d))),
                Err(error) => folder.rejected.push((file, error)),
            }
        }
        folder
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

/// Hidden files include `.git`, editors' lock files, and the `._name` files of macOS.
fn belongs_to_project(entry: &DirEntry) -> bool {
    let is_other_project = entry.file_type().is_dir() && entry.path().join(PROJECT_FILE).exists();
    !entry.file_name().as_encoded_bytes().starts_with(b".") && !is_other_project
}

fn is_document(entry: &DirEntry) -> bool {
    let extension = entry.path().extension();
    !entry.file_type().is_dir() && extension.is_some_and(|it| it.eq_ignore_ascii_case("frd"))
}

/// `None` for a symbolic link inside the project, whose target is read under its own name.
fn read_entry(
    root: &Path,
    entry: &DirEntry,
    read: impl FnOnce(&Path) -> Result<Document, Error>,
) -> Result<Option<Document>, Error> {
    let path = entry.path();
    if entry.path_is_symlink() {
        return disk::check_inside(root, path).map(|()| None);
    }
    if path.strip_prefix(root).ok().and_then(Path::to_str).is_none() {
        return Err(Error::io("read", path)(io::Error::other("its name is not valid Unicode")));
    }
    read(path).map(Some)
}
