//! Decides which files of a plan are written, and puts them in place.

use std::path::PathBuf;

use werkbank_store::{Disk, FileSet};

use super::destination::NewFolders;
use super::manifest::{self, hash_of};
use super::writer::Writer;
use super::{Consent, Content, Destination, Error, Note, Output, Plan, Report, Standing, Workshop};
use crate::counting::some_of;

const TUNED: &str = "was changed elsewhere and is kept";

impl Consent {
    fn lets_write(self, standing: Standing) -> bool {
        match standing {
            Standing::Missing | Standing::Outdated => true,
            Standing::Current | Standing::Tuned => false,
            Standing::Foreign => self == Self::Foreign,
        }
    }
}

impl Plan {
    /// Writes all the files that need it, or none. This blocks.
    pub fn write(&self, destination: &Destination, workshop: Workshop) -> Result<Report, Error> {
        let (consent, mut standings) = (destination.consent, destination.survey(self, workshop)?);
        let mut records = Vec::new();
        if !consent.lets_write(Standing::Foreign) {
            records = self.adopt_equal(&mut standings, workshop)?;
        }
        if consent == Consent::Refused {
            let mut rest = &mut standings[..];
            for batch in &self.batches {
                batch.keep_together(rest.split_off_mut(..batch.outputs.len()).unwrap_or_default());
            }
        }
        let those = |wanted: &dyn Fn(Standing) -> bool| {
            let outputs = self.outputs().zip(&standings).filter(|(_, it)| wanted(**it));
            Vec::from_iter(outputs.map(|(output, _)| output))
        };
        let foreign = those(&|it| it == Standing::Foreign);
        if consent == Consent::Unasked && !foreign.is_empty() {
            return Err(Error::Foreign(self.paths(&foreign)));
        }
        let tuned = those(&|it| it == Standing::Tuned);
        let (due, current) =
            (those(&|it| consent.lets_write(it)), those(&|it| it == Standing::Current).len());
        let mut report = Report {
            written: self.paths(&due),
            current,
            kept: standings.len() - due.len() - current,
            notes: tuned.iter().map(|it| self.note_on_tuned(it)).collect(),
        };
        if due.is_empty() && records.is_empty() {
            return Ok(report);
        }

        // Declared first, so that the drafts are gone by the time that it is dropped.
        let (disk, mut folders) = (Disk::real(), NewFolders::default());
        for folder in report.written.iter().filter_map(|file| file.parent()) {
            if destination.fence.is_some() {
                folders.create(&disk, folder)?;
            }
        }
        let mut files = FileSet::new(&disk);
        let wanted = standings.iter().map(|&it| consent.lets_write(it));
        let Writer { hashes, notes, .. } = Writer::run(self, wanted, Some(&mut files), workshop)?;
        records.extend(due.into_iter().zip(hashes));
        report.notes.extend(notes);
        report.notes.extend(self.notes_on_bindings());
        report.notes.extend(self.notes_on_losses());
        if destination.fence.is_some() {
            // It is read anew, since another export may have added to it meanwhile.
            let (mut manifest, path) =
                (destination.manifest(self)?, self.base.join(manifest::FILE));
            records.into_iter().for_each(|(output, hash)| manifest.note(output, hash));
            files.add(&path, |file| manifest.write(file).map_err(|it| Error::at(&path, it)))?;
        }
        workshop.context().check().map_err(Error::failed(&self.base))?;
        files.place()?;
        Ok(report)
    }

    fn paths(&self, outputs: &[&Output]) -> Vec<PathBuf> {
        outputs.iter().map(|output| self.base.join(&output.file)).collect()
    }

    /// Makes those foreign files current that have the very bytes of their outputs, as in a
    /// checkout without a manifest. Gives them with their hashes.
    fn adopt_equal(
        &self,
        standings: &mut [Standing],
        workshop: Workshop,
    ) -> Result<Vec<(&Output, blake3::Hash)>, Error> {
        let wanted = standings.iter().map(|&it| it == Standing::Foreign);
        let hashes = Writer::run(self, wanted, None, workshop)?.hashes;
        let foreign = self.outputs().zip(standings).filter(|(_, it)| **it == Standing::Foreign);
        let mut equal = Vec::new();
        for ((output, standing), hash) in foreign.zip(hashes) {
            if hash_of(output, &self.base.join(&output.file)) == Some(hash) {
                *standing = Standing::Current;
                equal.push((output, hash));
            }
        }
        Ok(equal)
    }

    /// After a change of format or name, the engine would go on showing the old maps.
    fn note_on_tuned(&self, tuned: &Output) -> Note {
        let file = self.base.join(&tuned.file);
        let kept = std::fs::read_to_string(&file).unwrap_or_default();
        let is_wanted = |name| matches!(&tuned.content, Content::Text(it) if it.contains(name));
        let maps = self.outputs().filter(|it| it.document == tuned.document && it.map().is_some());
        let names = maps.filter_map(|it| it.file.file_name()?.to_str());
        let unused = names.filter(|&name| is_wanted(name) && !kept.contains(name));
        let lack = match &Vec::from_iter(unused.map(String::from))[..] {
            [] => String::new(),
            names => format!(", but does not use {}", some_of(names)),
        };
        Note::new(file, format!("{TUNED}{lack}; delete it to get a new one"))
    }

    /// One for each batch at most, however many frames it has.
    fn notes_on_losses(&self) -> impl Iterator<Item = Note> {
        let note = |output: &Output| match &output.content {
            Content::Model(file) => {
                let note = Note::new(self.base.join(&output.file), file.loss.as_ref()?);
                Some(Note { is_foreseen: true, ..note })
            }
            _ => None,
        };
        self.batches.iter().filter_map(move |batch| batch.outputs.iter().find_map(note))
    }

    /// One for each document at most.
    fn notes_on_bindings(&self) -> impl Iterator<Item = Note> {
        let documents =
            self.batches.chunk_by(|a, b| a.order.target.document == b.order.target.document);
        documents.filter_map(|batches| batches.iter().find_map(|it| it.note_on_binding(&self.base)))
    }
}
