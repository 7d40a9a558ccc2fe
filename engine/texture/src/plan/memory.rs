//! Whether a texture fits into the memory that is left.

use werkbank_graph::{Failure, lacking_memory};

use crate::page::Size;

/// Refuses a job that needs more memory than the machine, or the container, can give.
pub(crate) fn check_memory(bytes: usize, size: Size) -> Result<(), Failure> {
    let Some(available) = lacking_memory(bytes as u64) else { return Ok(()) };
    let Size { width, height } = size;
    let (needed, available) = (bytes >> 20, available >> 20);
    Err(Failure::new(format!(
        "this texture needs {needed} MiB of memory at {width} × {height}, and {available} MiB are \
         available: choose a smaller size"
    )))
}
