//! Brings in the unsaved work of checkouts that are gone.

use std::time::Duration;

use crate::checkout::Sibling;
use crate::ledger::Replay;
use crate::saving::MINE;
use crate::{Error, Project};

impl Project {
    pub(crate) fn take_in_orphans(&mut self) {
        if self.journal.is_err() {
            return;
        }
        // What cannot be listed now is still there at the next opening.
        for sibling in self.checkout.siblings().unwrap_or_default() {
            if sibling.is_left
                && let Err(error) = self.take_in(&sibling)
            {
                self.tell(error.to_string());
            }
        }
    }

    /// The journal stays, because its folder may only have moved and can still claim it.
    fn take_in(&mut self, Sibling { journal, root, .. }: &Sibling) -> Result<(), Error> {
        let _lock = match self.checkout.lock(journal, Duration::ZERO) {
            Err(Error::Locked { .. }) => return Ok(()),
            lock => lock?,
        };
        let receipt = journal.with_extension("taken");
        let length = self.disk.status(journal)?.length.to_string();
        if self.disk.read(&receipt).is_ok_and(|taken| taken == length.as_bytes()) {
            return Ok(());
        }
        for work in Replay::of(&self.checkout.read(journal)?).unsaved() {
            if self.entry(work.header().guid).is_none_or(|entry| entry.document() != work) {
                let (name, root) = (&work.header().name, root.display());
                self.add_copy(work.clone(), &format!("{name}{MINE}"))?;
                self.tell(format!(
                    "“{name}” had unsaved work at {root}, where the project no longer is. \
                     That work is now in “{name}{MINE}”."
                ));
            }
        }
        self.disk.write(&receipt, length.as_bytes())
    }
}
