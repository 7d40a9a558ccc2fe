//! A project with one document, and a home of its own.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use werkbank_document::{Guid, Patch};
use werkbank_store::{Action, Home, Project, create_project};

pub const CLOUDS: &str = r#"format = 1
guid = "7cc89bc9-483d-42b2-a131-ece4ff4a1b48"
name = "Clouds"
app = "texture"
object = "bitmap"

# Keep this.
[op.noise]
kind = "texture.perlin"
seed = 0 # and this
"#;

pub fn clouds() -> Guid {
    Guid::parse("7cc89bc9-483d-42b2-a131-ece4ff4a1b48").unwrap()
}

pub struct Checkout {
    pub folder: TempDir,
    pub root: PathBuf,
    pub home: Home,
}

impl Checkout {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let (root, home) = (folder.path().join("project"), Home::at(&folder.path().join("home")));
        create_project(&root, "Test", &[]).unwrap();
        let checkout = Self { folder, root, home };
        checkout.write("clouds.frd", CLOUDS);
        checkout
    }

    pub fn open(&self) -> Project {
        Project::open(&self.root, &self.home).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    pub fn journal(&self) -> PathBuf {
        let files = fs::read_dir(self.home.state().join("journals")).unwrap();
        let mut paths = files.map(|entry| entry.unwrap().path());
        paths.find(|path| path.extension().unwrap() == "journal").unwrap()
    }
}

pub fn set_seed(seed: i32) -> Action {
    Action::new(format!("Seed {seed}"), Patch::default().set(&["op", "noise", "seed"], seed))
}

pub fn with_seed(seed: i32) -> String {
    CLOUDS.replace("seed = 0", &format!("seed = {seed}"))
}

pub fn seed_of(project: &Project, document: Guid) -> i32 {
    let root = project.snapshot().get(document).unwrap().document.root();
    assert_eq!(root, project.entry(document).unwrap().document().root());
    root.at(&["op", "noise", "seed"]).unwrap().as_number().unwrap() as i32
}
