//! `werkbank new`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use werkbank_document::Document;
use werkbank_graph::Source;
use werkbank_store::{create_project, new_guid};

use super::Error;

/// The files of `desktop/gallery`.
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
    let broken = |file: &str, cause| werkbank_store::Error::Document { path: file.into(), cause };
    let mut sources = Vec::new();
    for (file, bytes) in GALLERY {
        sources.push(Source::new(file, Document::parse(bytes).map_err(|e| broken(file, e))?));
    }
    let fresh: HashMap<_, _> =
        sources.iter().map(|source| (source.document.header().guid, new_guid())).collect();
    for Source { file, document } in &mut sources {
        let patch = document.replace_guids(|guid| fresh.get(&guid).copied());
        document.apply(&patch).map_err(|cause| broken(file, cause))?;
    }
    create_project(root, name, &sources)
}
