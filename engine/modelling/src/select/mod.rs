//! Operators that select and mark, and change nothing else.

mod mode;
mod pick;
mod picked;

pub use mode::SelectMode;
pub use pick::Pick;
pub use picked::{Picked, fingerprint};
