//! Whether a job fits into the memory that is left.

use sysinfo::System;

/// Jobs below this are started without asking the system, which takes longer than a thumbnail.
const SMALL_JOB_BYTES: u64 = 128 << 20;

/// The bytes that the machine, or the container, can still give, if they are fewer than `needed`.
pub fn lacking_memory(needed: u64) -> Option<u64> {
    if needed < SMALL_JOB_BYTES {
        return None;
    }
    // A system that does not tell its memory gives no ground to refuse.
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    let available = system.available_memory().min(container.unwrap_or(u64::MAX));
    (available < needed).then_some(available)
}
