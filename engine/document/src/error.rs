//! What can be wrong with a text, and where.

use std::fmt;

/// A position in a text. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Place {
    /// The place of the character that follows `before`.
    pub(crate) fn after(before: &str) -> Self {
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Why a text cannot be read or a patch cannot be applied. The message leaves out the place,
/// so that the caller can put the file's name before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The text is longer than [`TEXT_LIMIT`](crate::TEXT_LIMIT).
    #[error("the file is larger than the limit of 64 MB")]
    TooLarge,
    /// The text has millions of keys and values.
    #[error("the file has too many keys and values for the limit of 1 GB of memory")]
    TooManyValues,
    /// The bytes are in another encoding, or are no text at all.
    #[error("this is not UTF-8 text; save the file as UTF-8")]
    NotUtf8(Place),
    /// A merge was left unfinished.
    #[error("the file has merge conflict markers; resolve the conflict first")]
    ConflictMarkers(Place),
    /// The text is not TOML.
    #[error("{cause}")]
    Syntax {
        /// Where the parser stopped.
        place: Place,
        /// What it found or missed there.
        cause: String,
    },
    /// A key of the header is missing or has a wrong value.
    #[error("{cause}")]
    Header {
        /// The key, or the start of the text if it is missing.
        place: Place,
        /// What is wrong with it.
        cause: String,
    },
    /// A patch leads through a value that is not a table.
    #[error("`{0}` is not a table")]
    NotATable(String),
    /// A patch edits a part of a text that is not there.
    #[error("`{0}` is not the text that was edited")]
    OtherText(String),
    /// A patch was applied to a document of a newer format.
    #[error("the document has format {0}, which needs a newer Werkbank; it is read-only")]
    NewerFormat(i64),
    /// The body was to be read on demand, and the file no longer had it.
    #[error("the file has just changed or cannot be read")]
    Lost,
}

impl Error {
    /// Where in the text the fault is, if it has one place.
    pub fn place(&self) -> Option<Place> {
        match *self {
            Self::NotUtf8(place)
            | Self::ConflictMarkers(place)
            | Self::Syntax { place, .. }
            | Self::Header { place, .. } => Some(place),
            Self::TooLarge
            | Self::TooManyValues
            | Self::NotATable(_)
            | Self::OtherText(_)
            | Self::NewerFormat(_)
            | Self::Lost => None,
        }
    }
}
