//! The names of files of bulk data, which follow from their content.

use std::fmt;
use std::sync::Arc;

use crate::Value;

/// The folder of a project that holds its bulk data.
pub const DATA_FOLDER: &str = "data";

const HASH_DIGITS: usize = 32;
const LONGEST_EXTENSION: usize = 8;

/// `data/<hash>.<extension>`. No other spelling can be made, so a name never leaves its project.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DataName(Arc<str>);

impl DataName {
    /// The name of a file that holds `bytes`.
    ///
    /// # Panics
    /// Unless `extension` is one to eight lower-case letters or digits.
    pub fn of(bytes: &[u8], extension: &'static str) -> Self {
        let name = Self::parse(&format!("{DATA_FOLDER}/{}.{extension}", hash(bytes)));
        name.expect("an extension is a few lower-case letters or digits")
    }

    /// Reads a name as a header has it.
    pub fn parse(text: &str) -> Option<Self> {
        let (hash, extension) = parts(text)?;
        let is_hash = hash.len() == HASH_DIGITS
            && hash.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
        let is_extension = (1..=LONGEST_EXTENSION).contains(&extension.len())
            && extension.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'z'));
        (is_hash && is_extension).then(|| Self(text.into()))
    }

    /// Every name that occurs in a text, which need not be a readable document.
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        text.match_indices(DATA_FOLDER).filter_map(|(start, _)| {
            let dot = start + DATA_FOLDER.len() + 1 + HASH_DIGITS;
            let extension = text.get(dot + 1..)?.bytes().take(LONGEST_EXTENSION);
            let length = extension.take_while(u8::is_ascii_alphanumeric).count();
            Self::parse(&text[start..dot + 1 + length])
        })
    }

    /// The file, relative to the project.
    pub fn file(&self) -> &str {
        &self.0
    }

    /// The extension, which tells the format to people and to other programs.
    pub fn extension(&self) -> &str {
        parts(&self.0).map_or("", |(_, extension)| extension)
    }

    /// Whether `bytes` are what the file must hold.
    pub fn names(&self, bytes: &[u8]) -> bool {
        parts(&self.0).is_some_and(|(expected, _)| expected == hash(bytes))
    }
}

fn parts(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix(DATA_FOLDER)?.strip_prefix('/')?.split_once('.')
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..HASH_DIGITS].into()
}

impl fmt::Display for DataName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<&DataName> for Value {
    fn from(name: &DataName) -> Self {
        Self::Text(name.0.clone())
    }
}
