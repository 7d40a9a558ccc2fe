//! The Shader document, and the operators that use one.
//!
//! A user writes plain WGSL against a small [interface](reference). One function decides the
//! shader's [`Role`], and the members of `struct Params` are its [`Parameter`]s. The text is checked
//! without a graphics adapter, and what passes compiles in the renderer: it can reach none of the
//! renderer's names, declares no bindings, and has no endless loops.
//!
//! ```
//! use werkbank_shader::{Role, Shader};
//!
//! let shader = Shader::compile("fn shape(p: vec3f) -> f32 { return length(p) - 0.5; }");
//! assert_eq!(shader.map(|it| it.role()), Ok(Role::RayMarcher));
//! ```

#![forbid(unsafe_code)]

mod check;
mod document;
mod flaw;
mod interface;
mod limits;
mod operators;
mod outline;
mod parameter;
mod probe;
mod role;
mod shader;
mod showing;
mod spelling;
mod tokens;
mod translation;
mod wording;

pub use document::{NEW_BODY, WGSL_TEXT, compiler, set_text, set_value, text_of};
pub use flaw::Flaw;
pub use interface::{Entry, reference};
pub use limits::{TEXT_LIMIT, TURN_LIMIT};
pub use operators::{EffectShader, MaterialShader, RayMarcher};
pub use parameter::Parameter;
pub use role::Role;
pub use shader::Shader;
pub use showing::Showing;
pub use tokens::{Token, TokenKind, tokens};

/// What the `app` key of a Shader document says.
pub const APP: &str = "shader";
