//! What commands print, and how they end. Nothing here panics when a pipe is closed.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use werkbank_document::Guid;
use werkbank_graph::{EvaluationError, Problem, Snapshot};
use werkbank_store::{Home, unsaved_documents};

use super::excerpt::Excerpt;
use crate::counting::count;

/// Why a command failed. The message is whole: it names the file, and the line if there is one.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] werkbank_store::Error),
    #[error(transparent)]
    Start(#[from] crate::start::Error),
    #[error(transparent)]
    Export(#[from] crate::export::Error),
    #[error("{0}; nothing was written. Export elsewhere, or replace with --force")]
    Clash(crate::export::Error),
    #[error("{}: this is a {what}, not a document; {advice}", path.display())]
    NotADocument { path: PathBuf, what: &'static str, advice: String },
    #[error("{}: only a whole project can be packed; name its folder", .0.display())]
    NotPackable(PathBuf),
    #[error("{assignment}: {cause}")]
    Set { assignment: String, cause: String },
    #[error("{message}")]
    Source { message: String, excerpt: Excerpt },
    #[error("{}:{line}: this is not UTF-8 text; save the file as UTF-8", file.display())]
    NotUtf8 { file: PathBuf, line: usize },
    #[error("{}: this is no Code document that this Werkbank can run", .0.display())]
    NotCode(PathBuf),
    #[error("found {}", count(*.0, "problem"))]
    Problems(usize),
    #[error("nothing was imported")]
    NothingImported,
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot write the output: {0}")]
    Stdout(io::Error),
}

impl From<EvaluationError> for Error {
    fn from(error: EvaluationError) -> Self {
        Self::Export(error.into())
    }
}

/// Tells of a failure, and gives the exit status.
pub fn finish(outcome: Result<(), Error>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever closed the pipe has all that they wanted.
        Err(Error::Stdout(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            say("error", &error);
            if let Error::Source { excerpt, .. } = error {
                writeln!(io::stderr(), "{excerpt}").ok();
            }
            ExitCode::FAILURE
        }
    }
}

/// Writes one line to stderr.
pub fn say(severity: &str, message: impl Display) {
    // There is nowhere to report that stderr is closed.
    writeln!(io::stderr(), "{severity}: {}", printable(&message.to_string())).ok();
}

/// Writes lines to stdout.
pub fn print(lines: impl IntoIterator<Item = impl Display>) -> Result<(), Error> {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    let written = lines.into_iter().try_for_each(|line| writeln!(stdout, "{line}"));
    written.and_then(|()| stdout.flush()).map_err(Error::Stdout)
}

/// Lines with their cells in columns.
pub fn columns<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> Vec<String> {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    // One very long name should not push every line out.
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0).min(48));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  "));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Text from a file, made unable to start a line or to command the terminal.
pub fn printable(text: &str) -> String {
    let show = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(show).collect()
}

/// A problem with its file as the shell finds it.
pub fn seen_from_shell(root: &Path, problem: Problem) -> Problem {
    Problem { file: root.join(&*problem.file).to_string_lossy().into(), ..problem }
}

/// Says which of the documents that a command reads have newer work than their files.
pub fn note_unsaved(root: &Path, snapshot: &Snapshot, is_read: impl Fn(Guid) -> bool) {
    // A build server may have no home, and a loose document has no project. Neither has a journal.
    let unsaved = Home::from_environment().and_then(|home| unsaved_documents(root, &home));
    let unsaved = unsaved.unwrap_or_default().into_iter().filter(|&guid| is_read(guid));
    for source in unsaved.filter_map(|guid| snapshot.get(guid)) {
        let file = root.join(&*source.file);
        say("note", format!("{} has newer unsaved work; using the saved file", file.display()));
    }
}
