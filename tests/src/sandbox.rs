//! Runs the executable with no display and a throwaway home.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

/// Such as `target/debug`.
pub(crate) fn build_folder() -> PathBuf {
    let test = env::current_exe().expect("a test knows its own file");
    test.ancestors().nth(2).expect("tests are built into PROFILE/deps").into()
}

/// The `werkbank` that was built together with the running test.
pub fn executable() -> PathBuf {
    let path = build_folder().join("werkbank").with_extension(env::consts::EXE_EXTENSION);
    assert!(path.exists(), "{} is missing; run `cargo build`", path.display());
    path
}

/// A temporary folder that is the working folder of commands and holds their home.
pub struct Sandbox(TempDir);

impl Default for Sandbox {
    fn default() -> Self {
        Self(TempDir::new().expect("cannot make a temporary folder"))
    }
}

impl Sandbox {
    /// One with the project `art`, whose `a.frd` is [texture](Self::write_texture) number 1.
    pub fn with_texture(body: &str) -> Self {
        Self::with_document("texture", "bitmap", body)
    }

    /// The same with a document of any app.
    pub fn with_document(app: &str, object: &str, body: &str) -> Self {
        let sandbox = Self::default();
        sandbox.run("new art").succeeded();
        sandbox.write_document("art/a.frd", (1, app, object), body);
        sandbox
    }

    /// The full path of a file in it.
    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(file)
    }

    /// Writes a file and the folders above it.
    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.path(file);
        path.parent().map_or(Ok(()), fs::create_dir_all).expect(file);
        fs::write(path, content).expect(file);
    }

    /// Writes a texture whose body begins at line 7. Its GUID is [`Sandbox::guid`] of `number`.
    pub fn write_texture(&self, file: &str, number: u32, body: &str) {
        self.write_document(file, (number, "texture", "bitmap"), body);
    }

    /// The same for any app and object.
    pub fn write_document(&self, file: &str, (number, app, object): (u32, &str, &str), body: &str) {
        let identity =
            format!("format = 1\nguid = '{}'\nname = 'Texture {number}'", Self::guid(number));
        self.write(file, format!("{identity}\napp = '{app}'\nobject = '{object}'\n\n{body}\n"));
    }

    /// A GUID that is easy to refer to.
    pub fn guid(number: u32) -> String {
        format!("{number:08}-0000-4000-8000-000000000000")
    }

    /// Reads a file.
    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).expect(file)
    }

    /// The names in one of its folders, sorted.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).expect(folder).flatten();
        let mut names: Vec<_> = entries.map(|it| it.file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    /// The same without the manifest, which an export must have left there.
    #[track_caller]
    pub fn exported(&self, folder: &str) -> Vec<String> {
        let mut names = self.names(folder);
        assert_eq!(names.remove(0), ".werkbank-export.json");
        names
    }

    /// The executable, ready for its arguments.
    pub fn command(&self) -> Command {
        let mut command = Command::new(executable());
        command.current_dir(self.0.path()).env("WERKBANK_HOME", self.path("home"));
        // Paths on screen start from the home folder, and the system's trash is in the data folder.
        command.env("HOME", self.0.path()).env("XDG_DATA_HOME", self.path("share"));
        command.env("WERKBANK_ADAPTER", "software");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WERKBANK_JIT");
        command
    }

    /// Runs steps, separated by `; ` or line ends, on a project or document, or on `""` for the
    /// gallery. Returns what they dumped.
    #[track_caller]
    pub fn drive(&self, path: &str, steps: &str) -> String {
        self.write("steps.drive", steps.replace("; ", "\n"));
        self.run(&format!("drive steps.drive {path}")).succeeded().stdout
    }

    /// Runs steps on `art/a.frd`, and saves. Returns the document's text.
    #[track_caller]
    pub fn saved(&self, steps: &str) -> String {
        self.drive("art/a.frd", &format!("{steps}; key Ctrl+S"));
        String::from_utf8_lossy(&self.read("art/a.frd")).into()
    }

    /// Runs the executable with arguments that are separated by spaces.
    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(self.command().args(arguments.split_whitespace()))
    }
}

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// The exit status, or `None` after a signal.
    pub status: Option<i32>,
    /// What it printed.
    pub stdout: String,
    /// What it complained of.
    pub stderr: String,
}

impl Outcome {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().expect("cannot start the command");
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// Asserts that it succeeded.
    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.status, Some(0), "{self:?}");
        self
    }

    /// Asserts that it failed with one line, which holds all of `parts`.
    #[track_caller]
    pub fn failed_saying(&self, parts: &[&str]) {
        assert_eq!((self.status, self.stderr.lines().count()), (Some(1), 1), "{self:?}");
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "{parts:?} in {self:?}");
    }
}
