//! The value tree of a document, its header, its patches and its text. No I/O.
//!
//! - A [`Document`] is a tree of [`Value`]s with a valid [`Header`]. Cloning one copies a few
//!   pointers, so a clone is the snapshot that a worker thread gets. Its body may be read
//!   [on demand](Document::on_demand).
//! - It changes only through a [`Patch`], which addresses keys and never positions. Applying
//!   one is all or nothing, and returns the patch that undoes it.
//! - A document remembers the text it was read from. [`Document::to_text`] splices the
//!   differences into that text, so comments, line ends and unknown keys stay, and a document
//!   that equals what was read gives the same bytes.
//!
//! ```
//! use werkbank_document::{Document, Patch};
//!
//! let text = r#"format = 1
//! guid = "7cc89bc9-483d-42b2-a131-ece4ff4a1b48"
//! name = "Clouds" # shown on the tile
//! app = "texture"
//! object = "bitmap"
//! "#;
//! let mut document = Document::parse(text.as_bytes())?;
//! let undo = document.apply(&Patch::default().set(&["name"], "Mist"))?;
//! assert_eq!(document.to_text(), text.replace("Clouds", "Mist"));
//! document.apply(&undo)?;
//! assert_eq!(document.to_text(), text);
//! # Ok::<(), werkbank_document::Error>(())
//! ```

#![forbid(unsafe_code)]

mod body;
mod build;
mod data_name;
mod document;
mod error;
mod header;
mod patch;
mod print;
mod quoted;
mod read;
mod splice;
mod syntax;
mod value;

pub use data_name::{DATA_FOLDER, DataName};
pub use document::Document;
pub use error::{Error, Place};
pub use header::{FORMAT, Guid, Header, Link, ProjectFile};
pub use patch::Patch;
pub use read::TEXT_LIMIT;
pub use value::{Name, Table, Value};
