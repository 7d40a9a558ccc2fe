//! What an export tells the user.

use std::fmt;
use std::path::PathBuf;

use crate::counting::count;

/// What an export did.
pub struct Report {
    pub written: Vec<PathBuf>,
    /// How many files were up to date.
    pub current: usize,
    /// How many stayed because they are someone else's.
    pub kept: usize,
    pub notes: Vec<Note>,
}

impl Report {
    pub fn summary(&self) -> String {
        let done = match (self.written.len(), self.current) {
            (0, 0) if self.kept == 0 => "nothing to export".into(),
            (0, current) => format!("nothing to do, {} up to date", count(current, "file")),
            (written, 0) => format!("wrote {}", count(written, "file")),
            (written, current) => format!("wrote {}, {current} up to date", count(written, "file")),
        };
        if self.kept == 0 { done } else { format!("{done}, {} kept", self.kept) }
    }
}

/// Something about a file that the user may not expect.
pub struct Note {
    pub file: PathBuf,
    /// The rest of a sentence that begins with the file.
    pub text: String,
    /// Whether it only tells what the format cannot hold, and nothing went wrong.
    pub is_foreseen: bool,
}

impl Note {
    pub fn new(file: PathBuf, text: impl Into<String>) -> Self {
        Self { file, text: text.into(), is_foreseen: false }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.file.display(), self.text)
    }
}
