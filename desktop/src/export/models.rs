//! The files of a mesh or a scene. They name each other, so they are planned together.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use werkbank_catalog::export::{ModelFormat, ModelOptions, Part, model_of, stage_names};
use werkbank_graph::Evaluator;

use super::plan::{Batch, Moment, format_of};
use super::{Content, Error, Needs, Output, Standing, Workshop};

/// How much of a file is searched for the names of those that belong to it.
const SEARCHED_BYTES: u64 = 16 << 20;

impl Batch {
    /// Makes it the batch of a model's files.
    pub(super) fn add_model(
        &mut self,
        part: &Part,
        base: &Path,
        workshop: Workshop,
    ) -> Result<(), Error> {
        let encoding = self.order.settings.encoding(None, Needs::of(part));
        let first = self.file(None, encoding.extension());
        let path = base.join(&first);
        let refused = |cause: &str| Error::at(&path, cause);
        let known = format_of(workshop.registry, part.object.type_name(), encoding.extension());
        let format = ModelFormat::of_extension(known.map_err(|it| refused(&it))?.extension);
        if matches!(self.moment, Moment::Sheet { .. }) {
            return Err(refused("only pictures can share a sheet"));
        }
        let mut evaluator = Evaluator::new(workshop.registry, &self.order.snapshot);
        let moment = (&self.order.target, self.times().next().unwrap_or_default());
        let options = ModelOptions {
            format: format.filter(|_| encoding.compression.is_none()).ok_or_else(|| {
                refused("the textures of a mesh are PNG, and cannot be compressed")
            })?,
            name: first.file_stem().unwrap_or_default().to_string_lossy().into(),
            size: encoding.size,
            depth: encoding.depth.unwrap_or_default(),
            names: stage_names(&mut evaluator, moment, &workshop.context()),
        };
        let files = model_of(&part.object, &options, &workshop.context()).map(|it| it.files());
        let files = files.map_err(Error::failed(&path))?;
        self.outputs.extend(files.into_iter().map(|file| Output {
            file: file.beside.as_ref().map_or(first.clone(), |it| first.with_file_name(&it.name)),
            recipe: file.key,
            document: self.order.target.document,
            content: Content::Model(file),
        }));
        self.model = Some(options);
        Ok(())
    }

    /// How a file stands that is in an output's place, where the user named the file and there is
    /// no manifest. That file is replaced, and so is what it refers to.
    pub(super) fn judge_named(&self, output: &Output, base: &Path) -> Standing {
        let Content::Model(file) = &output.content else { return Standing::Outdated };
        let Some(beside) = &file.beside else { return Standing::Outdated };
        let (referrer, mut bytes) = (base.join(&self.outputs[beside.referrer].file), Vec::new());
        // Opening a pipe would wait for ever.
        if referrer.is_file() {
            _ = File::open(referrer).and_then(|it| it.take(SEARCHED_BYTES).read_to_end(&mut bytes));
        }
        let is_its_own = String::from_utf8_lossy(&bytes).contains(&beside.mention);
        if is_its_own { Standing::Outdated } else { Standing::Foreign }
    }

    /// A model works with someone else's texture, but with no other file of theirs. If such a file
    /// is to be kept, so are all that would have been written with it.
    pub(super) fn keep_together(&self, standings: &mut [Standing]) {
        let is_vital = |it: &Output| matches!(&it.content, Content::Model(it) if !it.is_texture());
        let mut own = self.outputs.iter().zip(&*standings);
        if own.any(|(output, &standing)| standing == Standing::Foreign && is_vital(output)) {
            let due = standings.iter_mut().filter(|it| **it != Standing::Current);
            due.for_each(|standing| *standing = Standing::Foreign);
        }
    }
}
