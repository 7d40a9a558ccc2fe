//! File formats of which documents can be made.

use werkbank_document::{DataName, Name};

use crate::Failure;
use crate::context::contain;

/// One format that can be imported. Files are told apart by content, whatever they are called.
#[derive(Clone, Copy, Debug)]
pub struct Importer {
    /// The format's name for people, such as `PNG`.
    pub title: &'static str,
    /// Whether a file that starts with these bytes is of this format. It fails if they already
    /// show the file to be past a limit, which is then not read any further.
    pub recognise: fn(start: &[u8]) -> Result<bool, Failure>,
    /// Checks all of a file, so that what it gives is sure to evaluate.
    pub convert: fn(file: Vec<u8>, nearby: &dyn Nearby) -> Result<Imported, Failure>,
}

impl Importer {
    /// How much of a file [`Self::recognise`] is given, unless the file is shorter.
    pub const START_BYTES: usize = 4096;

    /// Converts a file. A decoder's panic costs this one file.
    pub fn run(&self, file: Vec<u8>, nearby: &dyn Nearby) -> Result<Imported, Failure> {
        contain(|| (self.convert)(file, nearby))
    }
}

/// The files around the one that is imported. `()` has none.
pub trait Nearby {
    /// The file that is meant by a name in the imported one, as a path from its folder with `/`.
    fn find(&self, name: &str) -> Option<String>;

    /// The content of a file that was found.
    fn read(&self, path: &str) -> Result<Vec<u8>, Failure>;
}

impl Nearby for () {
    fn find(&self, _: &str) -> Option<String> {
        None
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Failure> {
        Err(Failure::new(format!("{path} is missing")))
    }
}

/// What the user is told about an import that succeeded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportNotes {
    /// The [nearby](Nearby) files that went into the project too.
    pub taken: Vec<String>,
    /// What is missing, or was left out.
    pub warnings: Vec<String>,
}

/// All of a new document but its name and GUID.
#[derive(Debug, Default)]
pub struct Imported {
    /// The app that edits it.
    pub app: &'static str,
    /// What it can be used as.
    pub object: &'static str,
    /// The TOML that follows the header.
    pub body: String,
    /// The bulk data that the body names.
    pub data: Vec<Attachment>,
    /// What the user is told.
    pub notes: ImportNotes,
}

/// One file of bulk data, in memory.
#[derive(Debug)]
pub struct Attachment {
    /// What the body calls it.
    pub alias: Name,
    /// The name that follows from the bytes.
    pub name: DataName,
    /// The content.
    pub bytes: Vec<u8>,
}

impl Attachment {
    /// Names `bytes`, which are in the format of `extension`.
    pub fn new(alias: &str, extension: &'static str, bytes: Vec<u8>) -> Self {
        Self { alias: alias.into(), name: DataName::of(&bytes, extension), bytes }
    }
}
