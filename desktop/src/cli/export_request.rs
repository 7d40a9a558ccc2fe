//! Exporting, for the command line and the window alike.

use std::path::PathBuf;

use werkbank_document::Guid;
use werkbank_graph::{
    Context, EvaluationError, Evaluator, ExportOptions, Failure, Fault, Format, Registry, Snapshot,
    Target,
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
        let mut evaluator = Evaluator::new(registry, snapshot);
        let object = evaluator.evaluate(&Target::root(self.document), self.time, context)?;
        let problems = evaluator.graphs().flat_map(|graph| graph.problems());
        let unknown = problems.filter(|problem| problem.fault == Fault::Unknown);
        if let Some(first) = unknown.min_by_key(|problem| (&problem.file, problem.place)) {
            return Err(EvaluationError::from(first.clone()).into());
        }
        let failed = |cause| Error::Export { file: self.file.clone(), cause };
        let format = self.format(registry, object.type_name()).map_err(failed)?;
        write_whole(&self.file, |file| {
            format.write(&object, &self.options, context, file).map_err(failed)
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
