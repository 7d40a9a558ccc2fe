//! Starts the desktop: in a window, or without one for a file of steps.

use std::path::{Path, PathBuf};
use std::{fs, io};

use werkbank_gui::{Driver, ScriptError, Size, Waker, Window, WindowError};
use werkbank_store::{Folder, Home};

use crate::shell::Shell;

const WINDOW_SIZE: Size = Size::new(1600.0, 1000.0);

/// Why the desktop did not start, or a step failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] werkbank_store::Error),
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error("there is no display to open a window on; this works without one: {0}")]
    NoDisplay(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{}: no such project, document or command; `werkbank --help` lists the commands", .0.display())]
    NotFound(PathBuf),
    #[error("{}: this is in no project; `werkbank new DIR` makes a folder one", .0.display())]
    NoProject(PathBuf),
    #[error(transparent)]
    Shell(#[from] crate::shell::Error),
    #[error("{}:{cause}", file.display())]
    Step { file: PathBuf, cause: Box<ScriptError> },
}

fn check_exists(path: Option<&Path>) -> Result<(), Error> {
    path.filter(|path| !path.exists()).map_or(Ok(()), |path| Err(Error::NotFound(path.into())))
}

/// The commands that give a picture of what the window would have shown.
fn commands_without_display(path: Option<&Path>) -> String {
    let export = |document: &Path| {
        let picture = document.with_extension("png");
        let picture = picture.file_name().unwrap_or_default().to_string_lossy();
        shell_words::join(["werkbank", "export", &document.to_string_lossy(), "-o", &picture])
    };
    match path {
        None => format!(
            "werkbank new gallery --gallery && {}",
            export("gallery/old-bricks.frd".as_ref())
        ),
        Some(path) if path.extension().is_some_and(|extension| extension == "frd") => export(path),
        Some(path) => {
            let root = Folder::enclosing(path).unwrap_or_else(|| path.into());
            let first = Folder::read(&root).documents.into_iter().next();
            export(&root.join(first.as_ref().map_or("DOCUMENT.frd", |source| &source.file)))
        }
    }
}

/// Runs until the window is closed.
pub fn in_window(path: Option<&Path>) -> Result<(), Error> {
    check_exists(path)?;
    let window = Window::connect().map_err(|_| Error::NoDisplay(commands_without_display(path)))?;
    let shell = Shell::start(Home::from_environment()?, path, window.waker())?;
    let (shell, outcome) = window.run(shell, WINDOW_SIZE);
    shell.close();
    Ok(outcome?)
}

#[derive(clap::Args)]
pub struct Drive {
    /// A text file with one step per line, such as: click "Save"
    steps: PathBuf,
    /// The project or document to open [default: as without `drive`]
    #[arg(value_name = "PROJECT or DOC")]
    path: Option<PathBuf>,
    /// Show evaluation times on the boxes, though they differ from run to run
    #[arg(long)]
    times: bool,
}

impl Drive {
    pub fn run(self) -> Result<(), Error> {
        let failed = |path: &Path, cause| Error::File { path: path.into(), cause };
        let script = fs::read_to_string(&self.steps).map_err(|cause| failed(&self.steps, cause))?;
        check_exists(self.path.as_deref())?;
        let throwaway =
            tempfile::tempdir().map_err(|cause| failed(&std::env::temp_dir(), cause))?;
        let home = Home::chosen().unwrap_or_else(|| Home::at(throwaway.path()));
        let mut shell = Shell::start(home, self.path.as_deref(), Waker::inert())?;
        if !self.times {
            shell.hide_times();
        }
        let mut driver = Driver::new(shell);
        let outcome = driver.run_script(&script, &mut io::stdout().lock());
        driver.into_app().close();
        outcome.map_err(|cause| Error::Step { file: self.steps, cause: cause.into() })
    }
}
