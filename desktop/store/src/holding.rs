//! Documents whose editor has begun a change that is no step yet.

use std::collections::BTreeSet;
use std::mem;

use werkbank_document::Guid;

use crate::Project;

#[derive(Default)]
pub(crate) struct Held {
    documents: BTreeSet<Guid>,
    /// Whether a look at the folder has left them out.
    pub were_skipped: bool,
}

impl Project {
    /// Keeps changes from outside and from shares away from just these documents. Those that were
    /// held until now take them in, and so the work meets them as unsaved work, which is kept.
    pub fn hold(&mut self, documents: BTreeSet<Guid>) {
        let earlier = mem::replace(&mut self.held.documents, documents);
        if !earlier.is_subset(&self.held.documents) && mem::take(&mut self.held.were_skipped) {
            self.refresh();
        }
    }

    pub(crate) fn is_held(&self, document: Guid) -> bool {
        self.held.documents.contains(&document)
    }

    /// Those that the next look at the folder leaves as they are. The first leaves out none.
    pub(crate) fn spared(&self) -> BTreeSet<Guid> {
        let is_spared = |it: &Guid| self.is_checked() && self.entries.contains_key(it);
        self.held.documents.iter().copied().filter(is_spared).collect()
    }
}
