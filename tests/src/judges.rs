//! Other people's programs that read model files. `./run test` installs them.

use std::path::Path;
use std::process::Command;

use crate::Outcome;
use crate::sandbox::build_folder;

/// Asserts that Khronos's validator has no error and no warning for a `.glb` or `.gltf`.
#[track_caller]
pub fn validate_gltf(file: &Path) {
    let modules = build_folder().with_file_name("gltf-validator").join("node_modules");
    assert!(modules.exists(), "{} is missing; run `./run test`", modules.display());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/src/validate_gltf.js");
    let outcome = Outcome::of(Command::new("node").env("NODE_PATH", modules).arg(script).arg(file));
    assert_eq!(outcome.succeeded().stdout, "", "{}", file.display());
}

/// The vertices of a file, under all of its nodes. `assimp info` joins their matrices backwards.
#[track_caller]
pub fn world_positions(file: &Path) -> Vec<[f32; 3]> {
    let flat = file.with_extension("flat.obj");
    Outcome::of(Command::new("assimp").arg("export").arg(file).arg(&flat)).succeeded();
    let text = std::fs::read_to_string(flat).expect("assimp's OBJ");
    let numbers = |line: &str| Vec::from_iter(line.split_whitespace().flat_map(str::parse));
    text.lines().filter_map(|it| numbers(it.strip_prefix("v ")?).try_into().ok()).collect()
}

/// What assimp says of a file, which it has read without changing anything.
#[derive(Debug)]
pub struct Imported(String);

impl Imported {
    /// Asserts that assimp loads it.
    #[track_caller]
    pub fn of(file: &Path) -> Self {
        Self(Outcome::of(Command::new("assimp").arg("info").arg(file).arg("-r")).succeeded().stdout)
    }

    #[track_caller]
    fn after(&self, label: &str) -> &str {
        let rest = self.0.lines().find_map(|line| line.strip_prefix(label));
        rest.unwrap_or_else(|| panic!("no {label} in {}", self.0))
            .trim_matches([' ', ':', '(', ')'])
    }

    /// Of `Faces`, `Meshes`, `Bones`, `Animations` and so on. A line or a point is a face.
    #[track_caller]
    pub fn count(&self, label: &str) -> usize {
        self.after(label).parse().expect(label)
    }

    /// The least and the greatest corner of the box around it.
    pub fn bounds(&self) -> [Vec<f32>; 2] {
        let numbers = |label| self.after(label).split(' ').flat_map(str::parse).collect();
        ["Minimum point", "Maximum point"].map(numbers)
    }
}
