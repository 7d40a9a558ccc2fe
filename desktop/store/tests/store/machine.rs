//! A project of three documents on a disk in memory.

use std::path::Path;
use std::sync::mpsc;

use werkbank_document::{Document, Guid, Patch};
use werkbank_graph::Source;
use werkbank_store::{Home, Project};

use crate::checkout::{CLOUDS, clouds, set_seed};
use crate::memory::MemoryDisk;

pub const FILES: [&str; 3] = ["a.frd", "b.frd", "c.frd"];

pub fn guid(index: usize) -> Guid {
    Guid::from_random([index as u8 + 1; 16])
}

/// The text of one of the documents, which are called A, B and C.
pub fn text(index: usize, seed: i32) -> String {
    (CLOUDS.replace(&clouds().to_string(), &guid(index).to_string()))
        .replace("Clouds", ["A", "B", "C"][index])
        .replace("seed = 0", &format!("seed = {seed}"))
}

pub fn seed_in(document: &Document) -> i32 {
    document.root().at(&["op", "noise", "seed"]).unwrap().as_number().unwrap() as i32
}

/// The parts of an action that gives several documents one seed.
pub fn all_to(seed: i32, documents: &[usize]) -> Vec<(Guid, Patch)> {
    documents.iter().map(|&index| (guid(index), set_seed(seed).patch)).collect()
}

pub struct Machine {
    pub memory: MemoryDisk,
    pub home: Home,
    pub root: &'static Path,
}

impl Machine {
    pub fn new() -> Self {
        let (memory, root) = (MemoryDisk::default(), Path::new("/project"));
        let source = |at| Source::new(FILES[at], Document::parse(text(at, 0).as_bytes()).unwrap());
        memory.disk().create_project(root, "Test", &[0, 1, 2].map(source)).unwrap();
        Self { home: Home::at(Path::new("/home")).on(memory.disk()), memory, root }
    }

    pub fn open(&self) -> Project {
        Project::open(self.root, &self.home).unwrap()
    }

    /// Returns once the other thread has read the folder, and before the refresh.
    pub fn open_indexed(&self) -> Project {
        let (wake, woken) = mpsc::channel();
        let project = Project::open_indexed(self.root, &self.home, move || _ = wake.send(()));
        woken.recv().ok();
        project.unwrap()
    }

    pub fn read(&self, file: &str) -> Option<String> {
        Some(String::from_utf8(self.home.disk().read(&self.root.join(file)).ok()?).unwrap())
    }

    pub fn write(&self, file: &str, text: &str) {
        self.home.disk().write(&self.root.join(file), text.as_bytes()).unwrap();
    }

    /// The one file with that extension in a folder of the home.
    pub fn own_file(&self, folder: &str, extension: &str) -> std::path::PathBuf {
        let folder = Path::new("/home").join(folder);
        let names = self.home.disk().list(&folder).unwrap().into_iter();
        let mut paths = names.map(|(name, _)| folder.join(name));
        paths.find(|path| path.extension().is_some_and(|it| it == extension)).unwrap()
    }
}
