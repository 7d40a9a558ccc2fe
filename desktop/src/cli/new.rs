//! `werkbank new`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use werkbank_document::{DataName, Document};
use werkbank_graph::Source;
use werkbank_store::{DataFolder, PROJECT_FILE, create_project, new_guid};

use super::Error;

/// The documents and the bulk data of `desktop/gallery`.
const GALLERY: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/gallery.rs"));

#[derive(clap::Args)]
pub struct New {
    /// The project's folder, which also gives it its name
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Fill it with the gallery's documents
    #[arg(long)]
    gallery: bool,
}

impl New {
    pub fn run(self) -> Result<(), Error> {
        let resolved = self.folder.canonicalize().unwrap_or_else(|_| self.folder.clone());
        let name = resolved.file_name().map_or("Project".into(), |name| name.to_string_lossy());
        if self.gallery {
            return Ok(create_gallery(&self.folder, &name)?);
        }
        Ok(create_project(&self.folder, &name, &[])?)
    }
}

/// Makes `root` a project with a copy of the gallery, whose documents get GUIDs of their own.
pub fn create_gallery(root: &Path, name: &str) -> Result<(), werkbank_store::Error> {
    create_copy(root, name, GALLERY)
}

fn create_copy(
    root: &Path,
    name: &str,
    files: &[(&str, &[u8])],
) -> Result<(), werkbank_store::Error> {
    if root.join(PROJECT_FILE).exists() {
        return Err(werkbank_store::Error::Exists(root.join(PROJECT_FILE)));
    }
    let broken = |file: &str, cause| werkbank_store::Error::Document { path: file.into(), cause };
    let mut sources = Vec::new();
    for (file, bytes) in files {
        match DataName::parse(file) {
            Some(name) => DataFolder::new(root).write(&name, bytes)?,
            None => sources
                .push(Source::new(file, Document::parse(bytes).map_err(|e| broken(file, e))?)),
        }
    }
    let fresh: HashMap<_, _> =
        sources.iter().map(|source| (source.document.header().guid, new_guid())).collect();
    for Source { file, document } in &mut sources {
        let patch = document.replace_guids(|guid| fresh.get(&guid).copied());
        document.apply(&patch).map_err(|cause| broken(file, cause))?;
    }
    create_project(root, name, &sources)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_takes_bulk_data_along() {
        let (folder, pixels) = (tempfile::tempdir().unwrap(), DataName::of(b"pixels", "png"));
        let body = format!("[data]\npicture = '{pixels}'");
        let text =
            Document::with_body(new_guid(), "A", "texture", "bitmap", &body).unwrap().to_text();
        let root = folder.path().join("copy");
        create_copy(&root, "Copy", &[("a.frd", text.as_bytes()), (pixels.file(), b"pixels")])
            .unwrap();
        let copy = werkbank_store::read_document(&root.join("a.frd")).unwrap();
        assert_eq!(DataFolder::new(&root).read(&copy.header().data["picture"]).unwrap(), b"pixels");
    }
}
