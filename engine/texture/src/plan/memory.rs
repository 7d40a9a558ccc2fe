//! Whether a job fits into the memory that is left.

use sysinfo::System;
use werkbank_graph::Failure;

use crate::page::Size;

/// Jobs below this are started without asking the system, which takes longer than a thumbnail.
const SMALL_JOB_BYTES: usize = 128 << 20;

/// Refuses a job that needs more memory than the machine, or the container, can give.
pub(crate) fn check_memory(bytes: usize, size: Size) -> Result<(), Failure> {
    if bytes < SMALL_JOB_BYTES {
        return Ok(());
    }
    // A system that does not tell its memory gives no ground to refuse.
    let Ok(mut system) = System::new() else { return Ok(()) };
    system.refresh_memory();
    let container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    let available = system.available_memory().min(container.unwrap_or(u64::MAX));
    if bytes as u64 <= available {
        return Ok(());
    }
    let Size { width, height } = size;
    let (needed, available) = (bytes >> 20, available >> 20);
    Err(Failure::new(format!(
        "this texture needs {needed} MiB of memory at {width} × {height}, and {available} MiB are \
         available: choose a smaller size"
    )))
}
