//! What is wrong at one line of a text.

use werkbank_graph::Failure;

#[derive(Clone, Debug)]
pub struct Fault {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

impl Fault {
    pub fn at(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// For a file other than the model.
    pub fn in_file(&self, path: &str) -> Failure {
        Failure::new(format!("{path}: {self}"))
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "line {}: {}", self.line, self.cause)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::new(fault.to_string())
    }
}

/// A file as text whose lines end in `\n`. Only comments may be other than UTF-8 and do no harm.
pub fn text_of(file: &[u8]) -> String {
    let text = String::from_utf8_lossy(file);
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
