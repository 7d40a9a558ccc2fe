//! Computes outputs, each together with those that it shares work with.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use werkbank_catalog::export::{
    ModelOptions, Part, Preset, SpriteSheet, excess, model_of, prepare_together,
};
use werkbank_graph::{AnyObject, Failure};
use werkbank_store::FileSet;

use super::manifest::Hashing;
use super::plan::{Batch, Moment};
use super::{Content, Error, Note, Output, Plan, Workshop};

/// How many planes of a frame an animation keeps. That is room for what its frames share, and does
/// not grow with their number.
const PLANES_KEPT: usize = 48;

/// The outputs of a batch that are wanted.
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
            Content::Model(_) | Content::Text(_) => None,
        })
    }

    fn steps(&self) -> usize {
        let frames = self.batch.times().count();
        let is_sheet = matches!(self.batch.moment, Moment::Sheet { .. });
        frames + self.outputs.len() + if is_sheet { frames * self.cells().count() } else { 0 }
    }
}

/// The stills of a document are computed together, and so are the frames of one order.
fn share_work(a: &Batch, b: &Batch) -> bool {
    match a.moment {
        Moment::Still => a.order.target.document == b.order.target.document,
        _ => Arc::ptr_eq(&a.order, &b.order),
    }
}

pub(super) struct Writer<'a> {
    base: &'a Path,
    /// Without any, the bytes are only hashed.
    drafts: Option<&'a mut FileSet>,
    /// Of each wanted output, in the order of the plan.
    pub hashes: Vec<blake3::Hash>,
    pub notes: Vec<Note>,
    /// Whether the present group has told of a clipped height, which all its frames may have.
    has_told: bool,
}

impl<'a> Writer<'a> {
    /// Computes the outputs of a plan for which `wanted` gives true.
    pub fn run(
        plan: &'a Plan,
        mut wanted: impl Iterator<Item = bool>,
        drafts: Option<&'a mut FileSet>,
        workshop: Workshop,
    ) -> Result<Self, Error> {
        let tasks = plan.batches.iter().map(|batch| {
            let outputs = batch.outputs.iter().filter(|_| wanted.next() == Some(true));
            Task { batch, outputs: outputs.collect() }
        });
        let tasks: Vec<_> = tasks.filter(|task| !task.outputs.is_empty()).collect();
        let groups = || tasks.chunk_by(|a, b| share_work(a.batch, b.batch));
        if !tasks.is_empty() {
            workshop.expect_steps(groups().count() + tasks.iter().map(Task::steps).sum::<usize>());
        }
        let (hashes, notes, has_told) = Default::default();
        let mut writer = Self { base: &plan.base, drafts, hashes, notes, has_told };
        groups().try_for_each(|group| writer.group(group, workshop))?;
        Ok(writer)
    }

    fn group(&mut self, tasks: &[Task], workshop: Workshop) -> Result<(), Error> {
        self.has_told = false;
        let is_animated = tasks[0].batch.moment != Moment::Still && tasks[0].batch.model.is_none();
        let pixels = tasks[0].cells().map(|(_, [width, height])| width as usize * height as usize);
        let bytes = pixels.max().unwrap_or(0).max(1 << 16) * size_of::<f32>() * PLANES_KEPT;
        let own = is_animated.then(|| tasks[0].batch.order.cache_for_frames(bytes, workshop));
        let workshop = Workshop { cache: own.as_ref().unwrap_or(workshop.cache), ..workshop };

        // What stays the same in an animation is what two of its frames share.
        let pictures = tasks.iter().filter(|task| task.batch.model.is_none());
        let moments = pictures.flat_map(|task| task.batch.times().map(move |time| (task, time)));
        let moments = moments.take(if is_animated { 2 } else { usize::MAX });
        let parts: Vec<_> =
            moments.map(|(task, time)| task.parts(time, workshop)).collect::<Result<_, _>>()?;
        self.prepare(&tasks[0], &parts.concat(), workshop)?;
        drop(parts);
        tasks.iter().try_for_each(|task| match (&task.batch.model, &task.batch.moment) {
            (Some(options), _) => self.model(task, options, workshop),
            (_, &Moment::Sheet { columns, .. }) => self.sheets(task, columns, workshop),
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

    fn model(
        &mut self,
        task: &Task,
        options: &ModelOptions,
        workshop: Workshop,
    ) -> Result<(), Error> {
        let time = task.batch.times().next().unwrap_or_default();
        let (_, parts) = task.batch.order.evaluate(time, workshop)?;
        let first = self.base.join(&task.batch.outputs[0].file);
        let model = model_of(&parts[0].object, options, &workshop.context());
        let model = model.map_err(Error::failed(&first))?;
        workshop.finish_step();
        for output in &task.outputs {
            if let Content::Model(file) = &output.content {
                self.draft(output, |out| model.write(file, &workshop.context(), out))?;
            }
            workshop.finish_step();
        }
        Ok(())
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

    fn draft(
        &mut self,
        output: &Output,
        write: impl FnOnce(&mut dyn Write) -> Result<(), Failure>,
    ) -> Result<(), Error> {
        let (path, mut hasher) = (self.base.join(&output.file), blake3::Hasher::new());
        let fill = |file: &mut dyn Write| {
            write(&mut Hashing { file, hasher: &mut hasher }).map_err(Error::failed(&path))
        };
        match &mut self.drafts {
            Some(drafts) => drafts.add(&path, fill)?,
            None => fill(&mut io::sink())?,
        }
        self.hashes.push(hasher.finalize());
        Ok(())
    }

    fn file(
        &mut self,
        output: &Output,
        object: Option<&AnyObject>,
        workshop: Workshop,
    ) -> Result<(), Error> {
        self.draft(output, |file| match (&output.content, object) {
            (Content::Text(text), _) => Ok(file.write_all(text.as_bytes())?),
            (Content::Part { format, options, .. }, Some(object)) => {
                format.write(object, options, &workshop.context(), file)
            }
            _ => Err(Failure::new("the map is gone")),
        })?;
        let path = self.base.join(&output.file);
        if let (Content::Part { map: Some(Preset::HEIGHT), format, options, .. }, Some(object)) =
            (&output.content, object)
            && format.extension != "exr"
            && !self.has_told
        {
            let range = excess(object, options.size.unwrap_or_default(), &workshop.context());
            if let Some([least, most]) = range.map_err(Error::failed(&path))? {
                let fault = format!(
                    "is cut off at 0 and 1, but the height runs from {least:.2} to {most:.2}"
                );
                self.notes.push(Note::new(path, fault + "; add Auto levels, or export it as EXR"));
                self.has_told = true;
            }
        }
        workshop.finish_step();
        Ok(())
    }
}
