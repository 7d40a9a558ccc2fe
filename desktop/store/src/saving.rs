//! Where a history meets its file: saving, and files that changed underneath.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use werkbank_document::Error::{Lost, TooLarge, TooManyValues};
use werkbank_document::{Document, Guid, Patch};

use crate::history::Event;
use crate::ledger::Histories;
use crate::record::Record;
use crate::scan::Found;
use crate::steps::Step;
use crate::{Error, Project};

pub(crate) const MINE: &str = " (my version)";

/// How a save ended. Either way, the work is in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saved {
    /// The document's file holds it.
    InPlace,
    /// Something else had changed the file, which is left as it is. The work is now this new
    /// document, and [`Project::take_notices`] says so.
    AsCopy(Guid),
}

/// The two versions of a document whose file changed while it had unsaved work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The document, which has followed its file.
    pub theirs: Guid,
    /// The new document that holds the work.
    pub mine: Guid,
}

/// The user's answer to a [`Conflict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// The copy is deleted.
    Theirs,
    /// The document takes the copy's content, as a step, and the copy is deleted.
    Mine,
    /// Both stay.
    Both,
}

impl Project {
    /// Writes a document to its file, if it has unsaved changes, together with the others that
    /// one action changed. If the file of one of them has changed, none is written.
    pub fn save(&mut self, document: Guid) -> Result<Saved, Error> {
        let (data, entry) = (self.data(), self.entry(document).ok_or(Error::NoDocument(document))?);
        if !entry.is_unsaved() {
            if self.lock().is_none() {
                data.publish_again(entry.saved().header())?;
            }
            return Ok(Saved::InPlace);
        }
        let documents = self.saved_with(document);
        for &document in &documents {
            self.editable(document)?;
            if let Some(copy) = self.meet_file(document)? {
                return Ok(Saved::AsCopy(copy));
            }
            self.editable(document)?;
        }
        let waiting = self.offspring_left_for_files();
        documents.into_iter().try_for_each(|document| self.write_file(document))?;
        self.withdraw_released(waiting);
        Ok(Saved::InPlace)
    }

    /// The conflicts that wait for the user's choice.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// Ends a conflict. What this deletes or replaces can be brought back.
    pub fn settle(&mut self, Conflict { theirs, mine }: Conflict, keep: Keep) -> Result<(), Error> {
        if keep == Keep::Mine {
            let copy = self.editable(mine)?;
            let name = copy.name().strip_suffix(MINE).unwrap_or(copy.name());
            let root = copy.document().root().clone().with("guid", theirs).with("name", name);
            self.replace_tree(theirs, "Keep my version", &root)?;
        }
        if keep != Keep::Both {
            self.delete(mine)?;
        }
        self.record(theirs, [Event::Settled(mine)])?;
        self.list_deleted_and_conflicts();
        Ok(())
    }

    /// The documents that unsaved actions tie to one. Whatever moved is written first where it
    /// went last, so that it is in some file at every moment.
    pub(crate) fn saved_with(&self, document: Guid) -> Vec<Guid> {
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for (document, history) in self.open_histories() {
            for (&time, bond) in &history.bonds {
                members.entry(time).or_default().push((Reverse(time), bond.turn, document));
            }
        }
        let (mut turns, mut pending) = (Vec::new(), vec![document]);
        while let Some(document) = pending.pop() {
            let bonds = self.history_of(document).into_iter().flat_map(|it| it.bonds.keys());
            for turn @ (_, _, member) in bonds.filter_map(|time| members.remove(time)).flatten() {
                turns.push(turn);
                pending.push(member);
            }
        }
        turns.sort();
        let mut seen = HashSet::new();
        let in_turn = turns.into_iter().map(|(_, _, member)| member).chain([document]);
        in_turn.filter(|&member| seen.insert(member)).collect()
    }

    fn write_file(&mut self, document: Guid) -> Result<(), Error> {
        let (path, entry) = (self.path(document)?, self.loaded(document)?);
        if !entry.is_unsaved() {
            return Ok(());
        }
        self.disk.check_inside(&self.root, path.parent().unwrap_or(&self.root))?;
        let (text, file) = checked_text(entry.document(), &path)?;
        let data = self.data();
        data.publish(file.header())?;
        data.check_new_names(self.entry_mut(document)?.found.document.header(), file.header())?;
        // Were the file ever ahead of the journal, it would look like somebody else's change.
        self.record(document, [Event::Saving])?;
        self.journal()?.sync()?;
        self.disk.write(&path, text.as_bytes())?;
        if let Some(history) = self.history(document) {
            history.document.take_places_from(&file);
        }
        let time = self.tick();
        self.record(document, [Event::Saved(time)])?;
        let found = &mut self.entry_mut(document)?.found;
        (found.hash, found.document) = (blake3::hash(text.as_bytes()), file);
        Ok(())
    }

    pub(crate) fn read_file(&self, file: Arc<str>) -> Result<Found, Error> {
        let path = self.root.join(&*file);
        self.disk.check_inside(&self.root, &path)?;
        let bytes = self.disk.read(&path)?;
        let document = Document::parse(&bytes).map_err(Error::document(&path))?;
        let is_read_only = self.disk.is_read_only(&path);
        Ok(Found { file, hash: blake3::hash(&bytes), is_read_only, document })
    }

    /// Finds a document's file, wherever it has been moved, and takes in what it holds now. If
    /// that displaces the unsaved work, the GUID of its copy is returned.
    pub(crate) fn meet_file(&mut self, document: Guid) -> Result<Option<Guid>, Error> {
        let (path, file) = (self.path(document)?, self.entry_mut(document)?.found.file.clone());
        let is_taken = self.disk.is_taken(&path);
        if is_taken {
            match self.read_file(file) {
                Ok(found) if found.document.header().guid == document => {
                    return self.follow_file(found);
                }
                Ok(_) | Err(Error::Document { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        let mut files = self.look_at_folder().documents.into_iter();
        let moved = files.find(|source| source.document.header().guid == document);
        if let Some(moved) = moved.and_then(|source| self.scan.found(source)) {
            return self.follow_file(moved);
        }
        // If the file has been deleted, writing it again overwrites nothing.
        if !is_taken && path.parent().is_some_and(|folder| self.disk.is_folder(folder)) {
            return Ok(None);
        }
        let copy = self.give_up(document)?;
        self.follow_folder();
        Ok(copy)
    }

    /// Makes a history agree with what its `file` holds now. A change from outside becomes a
    /// step. Unsaved work that it displaces goes into a copy, whose GUID is returned.
    pub(crate) fn reconcile(&mut self, file: &Document) -> Result<Option<Guid>, Error> {
        let (document, time) = (file.header().guid, self.tick());
        let missing = || Error::NoDocument(document);
        let history = self.history_of(document).ok_or_else(missing)?;
        let is_own_save = history.was_saving(file) && history.saved != *file;
        let mut events = Vec::from_iter(history.deletion.as_ref().map(|_| Event::Restored));
        let (path, ours, mut copy) = (self.path(document)?, history.document.clone(), None);
        // Whatever wrote the file may have failed before its name was safe from a power cut.
        if is_own_save || history.deletion.is_some() {
            self.disk.sync_name(&path)?;
        }
        if is_own_save {
            events.push(Event::Saved(time));
        } else if history.saved != *file {
            if history.is_unsaved && ours != *file {
                copy = Some(self.keep_as_copy(ours.clone(), "was changed outside Werkbank")?);
            }
            // No patch leads to a newer format.
            if file.header().is_newer() {
                return self.commit(vec![Record::End { document }]).map(|()| copy);
            }
            let patch = Some(Patch::between(ours.root(), file.root())).filter(|it| !it.is_empty());
            let step = |patch| Event::Step(Step::new("Change from outside", patch, self.tick()));
            events.extend(patch.map(step).into_iter().chain([Event::Saving, Event::Saved(time)]));
            events.extend(copy.map(Event::Conflict));
        }
        if !events.is_empty() {
            self.record(document, events)?;
            self.list_deleted_and_conflicts();
        }
        let history = self.history(document).ok_or_else(missing)?;
        history.adopt_text(file).map_err(Error::document(&path))?;
        Ok(copy)
    }

    /// Moves any unsaved work into a new document, because no file holds its own any more.
    /// The history waits for the file to come back.
    pub(crate) fn give_up(&mut self, document: Guid) -> Result<Option<Guid>, Error> {
        let Some(history) = self.history_of(document).filter(|history| history.is_unsaved) else {
            return Ok(None);
        };
        let patch = Patch::between(history.document.root(), history.saved.root());
        let copy = self.keep_as_copy(history.document.clone(), "is gone or cannot be read")?;
        let step = Step::new("Change from outside", patch, self.tick());
        self.record(document, [Event::Step(step)])?;
        Ok(Some(copy))
    }

    pub(crate) fn keep_as_copy(&mut self, work: Document, fate: &str) -> Result<Guid, Error> {
        let name = work.header().name.clone();
        let copy = self.add_copy(work, &format!("{name}{MINE}"))?;
        self.notices
            .push(format!("The file of “{name}” {fate}. Your changes are in “{name}{MINE}”."));
        Ok(copy)
    }
}

/// The text of a document, once it is certain to open again as that document, and
/// what it opens as.
pub(crate) fn checked_text(document: &Document, path: &Path) -> Result<(String, Document), Error> {
    let text = document.to_text();
    match Document::parse(text.as_bytes()) {
        Ok(reread) if reread == *document => Ok((text, reread)),
        Err(cause @ (TooLarge | TooManyValues)) => Err(Error::document(path)(cause)),
        _ if document.is_lost() => Err(Error::document(path)(Lost)),
        _ => Err(Error::Unwritable(path.into())),
    }
}
