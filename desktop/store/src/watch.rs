//! Hints from the system that something in a project's folder has changed.

use std::io;
use std::path::Path;

use notify::{Event, RecursiveMode, Watcher};

use crate::disk::DRAFT_PREFIX;
use crate::{Error, Project};

impl Project {
    /// Calls `hint`, from another thread, whenever [`Self::refresh`] may find something new, for
    /// as long as the project is open. Hints come in bursts, and nothing wakes between them.
    pub fn watch(&mut self, hint: impl Fn() + Send + 'static) -> Result<(), Error> {
        let root = self.checkout.root.clone();
        let forward = move |event: notify::Result<Event>| {
            // After an error, events may have been missed.
            if event.ok().is_none_or(|event| is_news(&root, &event)) {
                hint();
            }
        };
        let refused = |cause| Error::io("watch", &self.root)(io::Error::other(cause));
        let mut watcher = notify::recommended_watcher(forward).map_err(refused)?;
        watcher.watch(&self.checkout.root, RecursiveMode::Recursive).map_err(refused)?;
        self.watcher = Some(watcher);
        Ok(())
    }
}

/// Reading is no news, or each refresh would cause the next.
fn is_news(root: &Path, event: &Event) -> bool {
    let is_noise = |path: &Path| {
        let mut parts =
            path.strip_prefix(root).into_iter().flatten().map(|it| it.to_string_lossy());
        parts.any(|part| part == ".git" || part.starts_with(DRAFT_PREFIX))
    };
    event.need_rescan() || !(event.kind.is_access() || event.paths.iter().all(|it| is_noise(it)))
}
