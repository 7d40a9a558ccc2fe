//! Exporting, for the command line and the window alike.

use std::path::PathBuf;

use werkbank_document::Guid;
use werkbank_graph::{
    AnyObject, Context, EvaluationError, Evaluator, ExportOptions, Failure, Format, Registry,
    Snapshot, Target,
};
use werkbank_store::write_whole;

use super::Error;

/// What to export, and where to.
#[derive(Clone, Debug)]
pub struct ExportRequest {
    pub document: Guid,
    /// Its extension chooses the format.
    pub file: PathBuf,
    pub options: ExportOptions,
    /// In seconds.
    pub time: f32,
}

impl ExportRequest {
    /// Writes the whole file, or leaves it as it was. This blocks; the context's job shows the
    /// progress and can cancel it.
    pub fn run(
        &self,
        registry: &Registry,
        snapshot: &Snapshot,
        context: &Context,
    ) -> Result<(), Error> {
        let object = self.object(registry, snapshot, &Target::root(self.document), context)?;
        self.write(registry, &object, context)
    }

    /// The object of the document's result or of one of its marks, if that is fit to be exported.
    pub(super) fn object(
        &self,
        registry: &Registry,
        snapshot: &Snapshot,
        target: &Target,
        context: &Context,
    ) -> Result<AnyObject, Error> {
        let mut evaluator = Evaluator::new(registry, snapshot);
        let object = evaluator.evaluate(target, self.time, context)?;
        let unknown = evaluator.graphs().flat_map(|graph| graph.unknowns());
        if let Some(first) = unknown.min_by_key(|problem| (&problem.file, problem.place)) {
            return Err(EvaluationError::from(first.clone()).into());
        }
        let misfit = |cause| Error::Export { file: self.file.clone(), cause };
        self.format(registry, object.type_name()).map(|_| object).map_err(misfit)
    }

    pub(super) fn write(
        &self,
        registry: &Registry,
        object: &AnyObject,
        context: &Context,
    ) -> Result<(), Error> {
        let failed = |cause| Error::Export { file: self.file.clone(), cause };
        let format = self.format(registry, object.type_name()).map_err(failed)?;
        write_whole(&self.file, |file| {
            format.write(object, &self.options, context, file).map_err(failed)
        })
    }

    fn format<'a>(&self, registry: &'a Registry, object: &str) -> Result<&'a Format, Failure> {
        let formats = || registry.formats().iter().filter(|format| format.object == object);
        let extension = self.file.extension().unwrap_or_default();
        formats().find(|format| extension.eq_ignore_ascii_case(format.extension)).ok_or_else(|| {
            let known: Vec<_> = formats().map(|format| format.extension).collect();
            Failure::new(format!("the file of a {object} must end in .{}", known.join(" or .")))
        })
    }
}
