//! Shares documents between open projects, and keeps their copies equal.

use std::collections::HashSet;

use werkbank_document::{Document, Guid, Patch};

use crate::saving::checked_text;
use crate::share_records::{Content, Marks};
use crate::{Error, Project, Saved};

/// Gives `to` a copy of a saved document, with all that it links and their bulk data. From now
/// on [`exchange`] keeps them equal. A different version that `to` has of any of them is kept.
pub fn share(from: &mut Project, document: Guid, to: &mut Project) -> Result<(), Error> {
    if from.file.guid == to.file.guid {
        return Err(Error::SameProject(to.root.clone()));
    }
    for project in [&mut *from, &mut *to] {
        project.catch_up()?;
    }
    from.path(document)?;
    let mut pair = Pair { here: from, there: to };
    for document in pair.reached_from(document, |_| true) {
        pair.enrol(document)?;
    }
    pair.exchange();
    Ok(())
}

/// Passes on what has been saved of shared documents, and returns whether anything happened.
/// If nothing has changed, it touches no file. What goes wrong is among the notices.
///
/// Where both sides have changed, the earlier project's version keeps the GUID. Clones of one
/// project take no part, since each could reach the other through a third.
pub fn exchange<'a>(projects: impl IntoIterator<Item = &'a mut Project>) -> bool {
    let (mut projects, has_told) = without_clones(projects.into_iter().collect());
    let count = projects.len();
    let pairs = (0..count).flat_map(|here| (here + 1..count).map(move |there| [here, there]));
    let (mut pending, mut has_changed) = (pairs.rev().collect::<Vec<_>>(), has_told);
    // Whoever has received passes it on at once, so that two versions cannot chase each other
    // round a ring of projects.
    for _ in 0..count.pow(4) {
        let Some(indices) = pending.pop() else { break };
        let Ok([here, there]) = projects.get_disjoint_mut(indices) else { continue };
        let before = [&here, &there].map(|it| (it.snapshot.clone(), it.notices.len()));
        has_changed |= Pair { here, there }.exchange();
        for (index, (snapshot, notices)) in indices.into_iter().zip(before) {
            has_changed |= projects[index].notices.len() != notices;
            if !projects[index].snapshot.is_same(&snapshot) {
                has_changed = true;
                let others = (0..count).filter(|other| !indices.contains(other));
                pending.extend(others.map(|other| [index, other]));
            }
        }
    }
    has_changed
}

/// The projects that may exchange, and whether one of the others has been told why it may not.
fn without_clones(mut projects: Vec<&mut Project>) -> (Vec<&mut Project>, bool) {
    let open: Vec<_> = projects.iter().map(|project| project.file.guid).collect();
    let mut has_told = false;
    projects.retain_mut(|project| {
        let is_clone = open.iter().filter(|&&guid| guid == project.file.guid).count() > 1;
        if is_clone && open.iter().any(|guid| project.shares.partners.contains_key(guid)) {
            let name = project.name();
            has_told |= project.tell_once(format!(
                "Two clones of “{name}” are open. Its shared documents wait until one is closed."
            ));
        }
        !is_clone && project.is_checked() && project.lock().is_none()
    });
    (projects, has_told)
}

impl Project {
    /// Refreshes, waiting for the first check of the folder if need be. Fails if it is locked.
    pub(crate) fn catch_up(&mut self) -> Result<(), Error> {
        if !self.is_checked() {
            self.follow_folder();
        }
        self.refresh();
        self.journal().map(drop)
    }
}

/// What one shared document needs.
enum Need {
    /// One side has broken the share.
    Ending,
    /// The two are equal, but the records do not say so.
    Recording,
    Sending,
    Receiving,
    /// The other side has gone backwards, and its user decides whether it catches up.
    Offering,
    BeingOffered,
}

struct Pair<'a> {
    here: &'a mut Project,
    there: &'a mut Project,
}

impl Pair<'_> {
    fn reversed(&mut self) -> Pair<'_> {
        Pair { here: self.there, there: self.here }
    }

    /// Returns whether a record has changed.
    fn exchange(&mut self) -> bool {
        let mut has_changed = self.update_name() | self.reversed().update_name();
        if self.documents().into_iter().all(|document| self.need(document).is_none()) {
            return has_changed;
        }
        // Nothing is decided by what the files held some time ago.
        self.here.refresh();
        self.there.refresh();
        // Meeting one need can enrol more documents. Each is tried once.
        let mut tried = HashSet::new();
        loop {
            let mut untried = self.documents();
            untried.retain(|&document| tried.insert(document));
            if untried.is_empty() {
                return has_changed;
            }
            for document in untried {
                let Some(need) = self.need(document) else { continue };
                has_changed |= self.meet(document, need).map_or_else(
                    |error| self.here.tell_once(format!("A shared document waits. {error}")),
                    |()| true,
                );
            }
        }
    }

    fn update_name(&mut self) -> bool {
        let (partner, name) = (self.there.file.guid, self.there.name());
        let known = self.here.shares.partners.get(&partner);
        known.is_some_and(|known| known.name != name.trim())
            && match self.here.name_partner(partner, name) {
                Ok(()) => true,
                Err(error) => self.here.tell_once(error.to_string()),
            }
    }

    fn marks(&self, document: Guid) -> [Marks; 2] {
        let of = |own: &Project, other: &Project| own.shares.marks(other.file.guid, document);
        [of(self.here, self.there), of(self.there, self.here)]
    }

    fn documents(&self) -> Vec<Guid> {
        let partner = self.here.shares.partners.get(&self.there.file.guid);
        partner.iter().flat_map(|partner| partner.documents.keys().copied()).collect()
    }

    /// A share rests while one side lacks the document or its records, as on another branch.
    fn need(&mut self, document: Guid) -> Option<Need> {
        let [ours, theirs] = self.marks(document);
        if ours.is_empty() || theirs.is_empty() {
            return None;
        }
        if ours.is_ended() || theirs.is_ended() {
            return Some(Need::Ending);
        }
        let (here, there) =
            (self.here.saved_content(document)?, self.there.saved_content(document)?);
        let base = ours.base(&theirs);
        if here == there {
            return (base != Some(here)).then_some(Need::Recording);
        }
        if theirs.is_behind(&ours, there) {
            return self.can_offer(document, here).then_some(Need::Offering);
        }
        if ours.is_behind(&theirs, here) {
            return self.reversed().can_offer(document, there).then_some(Need::BeingOffered);
        }
        if base != Some(here) && self.can_send(document, here) {
            return Some(Need::Sending);
        }
        (base != Some(there) && self.reversed().can_send(document, there))
            .then_some(Need::Receiving)
    }

    fn step_label(&self) -> String {
        format!("Change from {}", self.here.name())
    }

    /// A change is offered once: not again while it is among the steps since the last save.
    fn can_offer(&mut self, document: Guid, content: Content) -> bool {
        let (label, new) = (self.step_label(), self.here.saved(document).ok());
        let was_offered = self.there.history_of(document).zip(new).is_some_and(|(history, new)| {
            let mut since = history.steps.iter().enumerate().skip(history.saved_step.unwrap_or(0));
            since.any(|(index, step)| {
                step.label == label
                    && history.steps.state(index + 1).is_ok_and(|it| it == *new.root())
            })
        });
        !was_offered && self.can_send(document, content)
    }

    /// Whether the other side can take a change now. If not, it is told once for each change.
    fn can_send(&mut self, document: Guid, content: Content) -> bool {
        let Some((ours, theirs)) = self.here.entry(document).zip(self.there.entry(document)) else {
            return false;
        };
        let obstacle = match self.there.document_lock(document) {
            Some(lock) => lock.to_string(),
            None if ours.header().is_newer() => "a newer Werkbank wrote it".into(),
            None if theirs.is_unsaved() => "there is unsaved work".into(),
            None => return !self.there.is_held(document),
        };
        let (name, from, to) = (&theirs.header().name, self.here.name(), self.there.name());
        let notice = format!("“{name}” has changed in “{from}”. In “{to}” that waits: {obstacle}.");
        if self.there.shares.told.insert(format!("{notice} {content:?}")) {
            self.there.tell(notice);
        }
        false
    }

    fn meet(&mut self, document: Guid, need: Need) -> Result<(), Error> {
        match need {
            Need::Ending => {
                // The side that broke it forgets last, so that the news outlives a crash.
                let is_ended_here = self.marks(document)[0].is_ended();
                let (first, last) = match is_ended_here {
                    true => (&mut *self.there, &mut *self.here),
                    false => (&mut *self.here, &mut *self.there),
                };
                first.set_marks(last.file.guid, document, Marks::default())?;
                last.set_marks(first.file.guid, document, Marks::default())
            }
            Need::Recording => {
                self.enrol_links(document)?;
                self.reversed().enrol_links(document)?;
                self.record(document)
            }
            Need::Sending => self.send(document),
            Need::Receiving => self.reversed().send(document),
            Need::Offering => self.offer(document),
            Need::BeingOffered => self.reversed().offer(document),
        }
    }

    /// Gives the other side what this side's file holds, as an unsaved step.
    fn offer(&mut self, document: Guid) -> Result<(), Error> {
        let (new, label) = (self.here.saved(document)?, self.step_label());
        self.there.data().copy_for_history(&self.here.data(), new.header())?;
        self.there.replace_tree(document, &label, new.root())?;
        let (name, from, to) = (&new.header().name, self.here.name(), self.there.name());
        let notice = format!(
            "“{to}” has an older “{name}” than “{from}”, as after a change of branch. \
             The newer one is here unsaved: save it, or discard it."
        );
        self.there.tell(notice);
        Ok(())
    }

    /// Makes the other side's file hold what this side's does, as a step there.
    fn send(&mut self, document: Guid) -> Result<(), Error> {
        self.enrol_links(document)?;
        let (new, old) = (self.here.saved(document)?, self.there.saved(document)?);
        self.there.data().copy_for_history(&self.here.data(), new.header())?;
        let [ours, theirs] = self.marks(document);
        let content = self.there.saved_content(document);
        if let Some(content) = content.filter(|&it| Some(it) != ours.base(&theirs)) {
            self.keep_version(old, content)?;
        }
        let label = self.step_label();
        self.there.replace_tree(document, &label, new.root())?;
        match self.there.save(document)? {
            Saved::InPlace => self.record(document),
            Saved::AsCopy(_) => Ok(()),
        }
    }

    /// Puts the other side's version, which is about to be replaced, into a document of its own.
    fn keep_version(&mut self, mut version: Document, content: Content) -> Result<(), Error> {
        // With a GUID made of its content, a second attempt finds the copy of the first.
        if self.there.entry(content.guid()).is_some() {
            return Ok(());
        }
        let (name, from, to) = (version.header().name.clone(), self.here.name(), self.there.name());
        let copy = format!("{name} (version of {to})");
        let notice = format!(
            "“{name}” was changed in both “{from}” and “{to}”. Both now have the version of \
             “{from}”, and “{to}” keeps its own as “{copy}”."
        );
        let patch = Patch::default().set(&["guid"], content.guid()).set(&["name"], copy);
        version.apply(&patch).map_err(Error::document(&self.there.root))?;
        self.there.add(checked_text(&version, &self.there.root)?.1)?;
        self.there.tell(notice);
        Ok(())
    }

    /// Shares what `document` has come to link. What is shared already looks after its own
    /// links, and stays away if the other side has deleted it.
    fn enrol_links(&mut self, document: Guid) -> Result<(), Error> {
        let is_new = |linked| !self.marks(linked).iter().all(Marks::is_live);
        let mut new = self.reached_from(document, |it| it == document || is_new(it));
        new.pop();
        new.into_iter().try_for_each(|linked| self.enrol(linked))
    }

    /// The saved documents that `document` links by any number of steps through those that
    /// `admit` lets in, and last of all itself.
    fn reached_from(&self, document: Guid, admit: impl Fn(Guid) -> bool) -> Vec<Guid> {
        let (mut found, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![document]);
        while let Some(guid) = pending.pop() {
            if let Some(entry) = self.here.entry(guid).filter(|_| seen.insert(guid) && admit(guid))
            {
                found.push(guid);
                pending.extend(entry.saved().header().links.values().map(|link| link.guid));
            }
        }
        found.reverse();
        found
    }

    /// Makes one document a shared one, unless it is.
    fn enrol(&mut self, document: Guid) -> Result<(), Error> {
        if self.there.entry(document).is_none() {
            let saved = self.here.saved(document)?;
            self.there.data().copy_from(&self.here.data(), saved.header())?;
            self.there.add(checked_text(&saved, &self.there.root)?.1)?;
        } else if self.marks(document).iter().all(Marks::is_live) {
            return Ok(());
        }
        self.record(document)
    }

    /// Records on both sides what they hold, or else that they have nothing in common.
    fn record(&mut self, document: Guid) -> Result<(), Error> {
        let (here, there) = (self.here.saved_content(document), self.there.saved_content(document));
        let content = here.filter(|_| here == there).unwrap_or(Content::NONE);
        let [ours, theirs] = self.marks(document);
        let marks = ours.followed_by(content, &theirs);
        self.reversed().write_marks(document, marks.clone())?;
        self.write_marks(document, marks)
    }

    fn write_marks(&mut self, document: Guid, marks: Marks) -> Result<(), Error> {
        self.here.name_partner(self.there.file.guid, self.there.name())?;
        self.here.set_marks(self.there.file.guid, document, marks)
    }
}
