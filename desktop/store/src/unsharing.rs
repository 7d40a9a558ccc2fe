//! Breaks a share, by giving the document a new GUID.

use std::collections::BTreeMap;

use werkbank_document::{Document, Guid};

use crate::saving::checked_text;
use crate::share_records::Marks;
use crate::{Error, Project, new_guid};

/// How many breaks of one document can be traced.
const TRACED_BREAKS: usize = 64;

/// The GUIDs that a document gets as its shares are broken in `project`, one after the other. Each
/// follows from the one before, so the document is known again without any record.
pub fn later_guids(document: Guid, project: Guid) -> impl Iterator<Item = Guid> {
    let next = move |guid: &Guid| {
        let hash = blake3::hash([guid.to_bytes(), project.to_bytes()].as_flattened());
        hash.as_bytes().first_chunk().copied().map(Guid::from_random)
    };
    std::iter::successors(Some(document), next).skip(1).take(TRACED_BREAKS)
}

impl Project {
    /// Makes a document this project's own, and returns its new GUID. The headers that link to it
    /// are rewritten and saved, while unsaved work stays unsaved. What has the old GUID is among
    /// the deleted documents, with its history.
    ///
    /// Shared documents that link to it are broken too, since they would share it again.
    pub fn break_share(&mut self, document: Guid) -> Result<Guid, Error> {
        self.catch_up()?;
        let path = self.path(document)?;
        if self.shared_with(document).is_empty() {
            return Err(Error::NotShared(path));
        }
        let (fresh, users) = self.affected_by_breaking(document);
        for &affected in fresh.keys().chain(&users) {
            if self.editable(affected)?.is_unsaved() && self.saved_with(affected).len() > 1 {
                return Err(Error::SavedTogether(self.path(affected)?));
            }
        }
        let rewritten = |old: &Document| {
            let mut new = old.clone();
            let patch = old.replace_guids(|guid| fresh.get(&guid).copied());
            new.apply(&patch).map(|_| new).map_err(Error::document(&path))
        };
        // In this order, every link leads somewhere at every moment.
        for (&old, &new) in &fresh {
            self.end_shares(old)?;
            let work = rewritten(self.editable(old)?.document())?;
            self.add(checked_text(&rewritten(&self.saved(old)?)?, &path)?.1)?;
            self.replace_tree(new, "Unsaved work", work.root())?;
        }
        for user in users {
            let work = rewritten(self.editable(user)?.document())?;
            self.replace_tree(user, "Break share", rewritten(&self.saved(user)?)?.root())?;
            let outcome = self.save(user);
            self.replace_tree(user, "Unsaved work", work.root()).and(outcome)?;
        }
        for (&old, &new) in &fresh {
            let (name, file) = (self.saved(old)?.header().name.clone(), self.path(old)?);
            self.delete(old)?;
            self.disk.rename(&self.path(new)?, &file)?;
            if old != document {
                self.tell(format!("“{name}” links to it, and so is no longer shared either."));
            }
        }
        self.refresh();
        Ok(fresh[&document])
    }

    /// New GUIDs for `document` and the shared ones that lead to it, and the others that link to
    /// any of those.
    fn affected_by_breaking(&self, document: Guid) -> (BTreeMap<Guid, Guid>, Vec<Guid>) {
        let (mut fresh, mut users, mut pending) = (BTreeMap::new(), Vec::new(), vec![document]);
        let unsaved = self.unsaved();
        while let Some(guid) = pending.pop() {
            if self.shared_with(guid).is_empty() {
                users.push(guid);
            } else if !fresh.contains_key(&guid) {
                fresh.insert(guid, self.next_guid(guid, &fresh));
                // A link that unsaved work has removed is still in the file.
                let on_file = unsaved.iter().copied().filter(|entry| {
                    entry.saved().header().links.values().any(|link| link.guid == guid)
                });
                pending.extend(self.users(guid).into_iter().chain(on_file).map(|it| it.guid()));
            }
        }
        users.sort();
        users.dedup();
        (fresh, users)
    }

    /// A document that was restored and shared again finds the first of its later GUIDs taken.
    fn next_guid(&self, document: Guid, given: &BTreeMap<Guid, Guid>) -> Guid {
        let is_free = |guid: &Guid| {
            !self.entries.contains_key(guid)
                && !self.shelved.contains_key(guid)
                && !self.shares.partners.values().any(|it| it.documents.contains_key(guid))
                && !given.values().any(|it| it == guid)
        };
        later_guids(document, self.guid()).find(is_free).unwrap_or_else(new_guid)
    }

    fn end_shares(&mut self, document: Guid) -> Result<(), Error> {
        for partner in self.shares.partners.keys().copied().collect::<Vec<_>>() {
            if self.shares.marks(partner, document).is_live() {
                self.set_marks(partner, document, Marks::ended())?;
            }
        }
        Ok(())
    }
}
