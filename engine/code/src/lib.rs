//! The Code document: a program in assembler or expression form, with values for its inputs.
//!
//! A [`Body`] is what the document says, whatever that is. [`Code`] is its object: checked, and
//! ready to be run once, listed, or written into the program of an operator. This crate knows no
//! pixels; the operators that run code bring them.
//!
//! ```
//! use werkbank_code::{Body, Code};
//! use werkbank_document::{Document, Guid};
//!
//! let body = "[code]\nform = 'expression'\ntext = 'side * side'\n[input]\nside = 3";
//! let document = Document::with_body(Guid::from_random([7; 16]), "Area", "code", "code", body)?;
//! let code = Code::compile(&Body::read(&document)).expect("it has no flaws");
//! assert_eq!(code.results()[0].text, "9");
//! # Ok::<(), werkbank_document::Error>(())
//! ```

#![forbid(unsafe_code)]

mod body;
mod code;
mod compiler;
mod form;
mod import;
mod input;
mod routine;
mod variables;

pub use body::{Body, Flaw, Spot, VALUES};
pub use code::{Code, Flawed, Portrait};
pub use compiler::compiler;
pub use form::{Form, NEW_BODY};
pub use import::ASSEMBLER_TEXT;
pub use input::{INPUT_LIMIT, Input, PICTURE_NAMES, Role, typed_elements};
pub use routine::{Feed, Outcome};

/// What the `app` key of a Code document says.
pub const APP: &str = "code";
