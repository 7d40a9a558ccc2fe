//! Computes the files of a plan that are not up to date, and puts them in place.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use werkbank_catalog::export::{Part, SpriteSheet, prepare_together};
use werkbank_graph::{AnyObject, Cache, Failure};
use werkbank_store::{Disk, FileSet};

use super::destination::NewFolders;
use super::manifest::{self, Hashing, Manifest};
use super::plan::{Batch, Moment};
use super::{Content, Destination, Error, Output, Plan, Standing, Workshop};
use crate::cli::count;

/// How many planes of a frame an animation keeps. That is room for what its frames share, and does
/// not grow with their number.
const PLANES_KEPT: usize = 48;

/// What an export did.
pub struct Report {
    pub written: Vec<PathBuf>,
    /// How many files were up to date.
    pub current: usize,
}

impl Report {
    pub fn summary(&self) -> String {
        match (self.written.len(), self.current) {
            (0, 0) => "nothing to export".into(),
            (0, current) => format!("nothing to do, {} up to date", count(current, "file")),
            (written, 0) => format!("wrote {}", count(written, "file")),
            (written, current) => format!("wrote {}, {current} up to date", count(written, "file")),
        }
    }
}

/// The outputs of a batch that are not up to date.
struct Task<'a> {
    batch: &'a Batch,
    outputs: Vec<&'a Output>,
}

impl Task<'_> {
    /// The parts at one moment that go into its files, each with the size of a frame.
    fn parts(&self, time: f32, workshop: Workshop) -> Result<Vec<(Part, [u32; 2])>, Error> {
        let (_, parts) = self.batch.order.evaluate(time, workshop)?;
        let sized = |part: Part| {
            self.cells().find(|(output, _)| output.map() == part.map).map(|(_, cell)| (part, cell))
        };
        Ok(parts.into_iter().filter_map(sized).collect())
    }

    fn cells(&self) -> impl Iterator<Item = (&Output, [u32; 2])> {
        self.outputs.iter().filter_map(|&output| match output.content {
            Content::Part { cell, .. } => Some((output, cell)),
            Content::Text(_) => None,
        })
    }

    fn steps(&self) -> usize {
        let frames = self.batch.times().count();
        let is_sheet = matches!(self.batch.moment, Moment::Sheet { .. });
        frames + self.outputs.len() + if is_sheet { frames * self.cells().count() } else { 0 }
    }
}

impl Plan {
    /// Writes all the files that need it, or none. This blocks.
    pub fn write(&self, destination: &Destination, workshop: Workshop) -> Result<Report, Error> {
        let manifest = destination.manifest(self)?;
        let standings = destination.survey_by(&manifest, self, workshop)?;
        let paths = |wanted: fn(Standing) -> bool| {
            let outputs = self.outputs().zip(&standings).filter(|(_, it)| wanted(**it));
            Vec::from_iter(outputs.map(|(output, _)| self.base.join(&output.file)))
        };
        let (foreign, written) =
            (paths(|it| it == Standing::Foreign), paths(|it| it != Standing::Current));
        if destination.spares_foreign && !foreign.is_empty() {
            return Err(Error::Foreign(foreign));
        }
        let report = Report { current: standings.len() - written.len(), written };
        if report.written.is_empty() {
            return Ok(report);
        }

        let mut standings = standings.iter();
        let tasks = self.batches.iter().map(|batch| {
            let outputs =
                batch.outputs.iter().filter(|_| standings.next() != Some(&Standing::Current));
            Task { batch, outputs: outputs.collect() }
        });
        let tasks: Vec<_> = tasks.filter(|task| !task.outputs.is_empty()).collect();
        let groups = || tasks.chunk_by(|a, b| share_work(a.batch, b.batch));
        workshop.expect_steps(groups().count() + tasks.iter().map(Task::steps).sum::<usize>());

        // Declared first, so that the drafts are gone by the time that it is dropped.
        let (disk, mut folders) = (Disk::real(), NewFolders::default());
        for folder in report.written.iter().filter_map(|file| file.parent()) {
            if destination.fence.is_some() {
                folders.create(&disk, folder)?;
            }
        }
        let mut writer = Writer { base: &self.base, files: FileSet::new(&disk), manifest };
        groups().try_for_each(|group| writer.group(group, workshop))?;
        let Writer { mut files, manifest, .. } = writer;
        if destination.has_manifest {
            let path = self.base.join(manifest::FILE);
            files.add(&path, |file| manifest.write(file).map_err(|it| Error::at(&path, it)))?;
        }
        workshop.context().check().map_err(Error::failed(&self.base))?;
        files.place()?;
        Ok(report)
    }
}

/// The stills of a document are computed together, and so are the frames of one order.
fn share_work(a: &Batch, b: &Batch) -> bool {
    match a.moment {
        Moment::Still => a.order.target.document == b.order.target.document,
        _ => Arc::ptr_eq(&a.order, &b.order),
    }
}

struct Writer<'a> {
    base: &'a Path,
    files: FileSet,
    manifest: Manifest,
}

impl Writer<'_> {
    fn group(&mut self, tasks: &[Task], workshop: Workshop) -> Result<(), Error> {
        let is_animated = tasks[0].batch.moment != Moment::Still;
        let pixels = tasks[0].cells().map(|(_, [width, height])| width as usize * height as usize);
        let bytes = pixels.max().unwrap_or(0).max(1 << 16) * size_of::<f32>() * PLANES_KEPT;
        let own = Cache::new(bytes.min(workshop.cache.budget()));
        let workshop = if is_animated { Workshop { cache: &own, ..workshop } } else { workshop };

        // What stays the same in an animation is what two of its frames share.
        let moments =
            tasks.iter().flat_map(|task| task.batch.times().map(move |time| (task, time)));
        let moments = moments.take(if is_animated { 2 } else { usize::MAX });
        let parts: Vec<_> =
            moments.map(|(task, time)| task.parts(time, workshop)).collect::<Result<_, _>>()?;
        self.prepare(&tasks[0], &parts.concat(), workshop)?;
        drop(parts);
        tasks.iter().try_for_each(|task| match task.batch.moment {
            Moment::Sheet { columns, .. } => self.sheets(task, columns, workshop),
            _ => self.pictures(task, workshop),
        })
    }

    fn prepare(
        &self,
        task: &Task,
        parts: &[(Part, [u32; 2])],
        workshop: Workshop,
    ) -> Result<(), Error> {
        let path = self.base.join(&task.outputs[0].file);
        prepare_together(parts, &workshop.context()).map_err(Error::failed(&path))?;
        workshop.finish_step();
        Ok(())
    }

    fn pictures(&mut self, task: &Task, workshop: Workshop) -> Result<(), Error> {
        let parts = task.parts(task.batch.times().next().unwrap_or_default(), workshop)?;
        self.prepare(task, &parts, workshop)?;
        task.outputs.iter().try_for_each(|output| {
            let part = parts.iter().find(|(part, _)| part.map == output.map());
            self.file(output, part.map(|(part, _)| &part.object), workshop)
        })
    }

    fn sheets(&mut self, task: &Task, columns: u32, workshop: Workshop) -> Result<(), Error> {
        let mut sheets = Vec::new();
        for (output, cell) in task.cells() {
            let path = self.base.join(&output.file);
            // The system's folder for temporary files may be in memory.
            let scratch = tempfile::tempfile_in(Path::new(".").join(&path).with_file_name(""));
            let scratch = scratch.map_err(|it| Error::at(&path, format!("cannot write: {it}")))?;
            let sheet = SpriteSheet::new(cell, columns, scratch).map_err(Error::failed(&path))?;
            sheets.push((output, path, sheet));
        }
        for time in task.batch.times() {
            let parts = task.parts(time, workshop)?;
            self.prepare(task, &parts, workshop)?;
            for (output, path, sheet) in &mut sheets {
                let part = parts.iter().find(|(part, _)| part.map == output.map());
                match part.and_then(|(part, _)| part.bitmap()) {
                    Some(it) => sheet.push(it, &workshop.context()).map_err(Error::failed(path))?,
                    None => sheet.skip(),
                }
                workshop.finish_step();
            }
        }
        for (output, path, sheet) in sheets {
            let whole = AnyObject::new(sheet.bitmap().map_err(Error::failed(&path))?);
            self.file(output, Some(&whole), workshop)?;
            sheet.check().map_err(Error::failed(&path))?;
        }
        let mut texts = task.outputs.iter().filter(|it| matches!(it.content, Content::Text(_)));
        texts.try_for_each(|output| self.file(output, None, workshop))
    }

    fn file(
        &mut self,
        output: &Output,
        object: Option<&AnyObject>,
        workshop: Workshop,
    ) -> Result<(), Error> {
        let (path, mut hasher) = (self.base.join(&output.file), blake3::Hasher::new());
        self.files.add(&path, |file| {
            let mut file = Hashing { file, hasher: &mut hasher };
            let outcome = match (&output.content, object) {
                (Content::Text(text), _) => file.write_all(text.as_bytes()).map_err(Failure::from),
                (Content::Part { format, options, .. }, Some(object)) => {
                    format.write(object, options, &workshop.context(), &mut file)
                }
                (Content::Part { .. }, None) => Err(Failure::new("the map is gone")),
            };
            outcome.map_err(Error::failed(&path))
        })?;
        self.manifest.note(output, hasher.finalize());
        workshop.finish_step();
        Ok(())
    }
}
