//! Projects of any size, in temporary folders on the real disk.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use werkbank_document::{Document, Patch};
use werkbank_store::{Action, Home, Project, create_project, new_guid};

const BODY: &str = include_str!("../../../../engine/catalog/new/texture.toml");

pub struct Fixture {
    pub root: PathBuf,
    pub home: Home,
    _folder: TempDir,
}

impl Fixture {
    /// That many textures, each of which links to the one before.
    pub fn of(documents: usize) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let (root, home) = (folder.path().join("project"), Home::at(&folder.path().join("home")));
        create_project(&root, "Bench", &[]).expect("a new project");
        let mut links = String::new();
        for number in 0..documents {
            let (guid, name) = (new_guid(), format!("Texture {number}"));
            let document = Document::with_body(guid, &name, "texture", "bitmap", &(links + BODY));
            let text = document.expect("a valid body").to_text();
            fs::write(root.join(format!("texture-{number}.frd")), text).expect("room on the disk");
            links = format!("[links]\nlast = {{ guid = \"{guid}\" }}\n\n");
        }
        Self { root, home, _folder: folder }
    }

    pub fn open(&self) -> Project {
        Project::open(&self.root, &self.home).expect("a project")
    }
}

/// Does that many steps in the first document.
pub fn edit(project: &mut Project, steps: usize) {
    let entry = project.entry_at(0).expect("a document");
    let (document, first) = (entry.guid(), entry.step_count() + 1);
    for seed in first..first + steps {
        let patch = Patch::default().set(&["op", "noise", "seed"], seed as i32);
        project.apply(document, Action::new("Change seed", patch)).expect("an edit");
    }
}
