//! File names for documents that are safe on every system.

use std::collections::HashSet;
use std::path::Path;

use crate::{Disk, Error};

const STEM_BYTES: usize = 80;

/// A name for a new document's file in `folder` that no other has, even if case is ignored.
pub(crate) fn unused(disk: &Disk, folder: &Path, document_name: &str) -> Result<String, Error> {
    let taken: HashSet<_> = (disk.list(folder)?.iter())
        .map(|(name, _)| name.to_string_lossy().to_lowercase())
        .collect();
    let stem = stem(document_name);
    let mut name = format!("{stem}.frd");
    for number in 2.. {
        if !taken.contains(&name) && disk.status(&folder.join(&name)).is_err() {
            break;
        }
        name = format!("{stem}-{number}.frd");
    }
    Ok(name)
}

fn stem(document_name: &str) -> String {
    let lower = document_name.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join("-");
    stem.truncate(stem.floor_char_boundary(STEM_BYTES));
    match stem.as_str() {
        "" => "untitled".into(),
        device if is_device(device) => stem + "-document",
        _ => stem,
    }
}

/// Whether Windows takes a file with this stem for a device, whatever its extension.
pub fn is_device(stem: &str) -> bool {
    let stem = stem.to_lowercase();
    let is_port = matches!(stem.trim_end_matches(char::is_numeric), "com" | "lpt");
    is_port || matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
}
