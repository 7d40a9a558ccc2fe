//! `werkbank compare`.

use std::path::PathBuf;

use werkbank_catalog::export::compression_table;
use werkbank_graph::{Cache, Context, Evaluator, Job, Registry, Size, Target};

use super::Error;
use super::export::{check_is_document, in_shell, read_with_links};
use super::export_options::parse_size;
use super::report::{note_unsaved, print};
use crate::export;

#[derive(clap::Args)]
pub struct Compare {
    /// The document
    #[arg(value_name = "DOC")]
    path: PathBuf,
    /// The size in pixels, or the longer side [default: the document's]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
}

impl Compare {
    pub fn run(self, registry: &Registry) -> Result<(), Error> {
        check_is_document(&self.path)?;
        let (root, snapshot, document) = read_with_links(&self.path)?;
        note_unsaved(&root, &snapshot, |unsaved| snapshot.reaches(document, unsaved));
        let (cache, job) = (Cache::default(), Job::default());
        let context = Context::new(&cache, &job);
        let object = Evaluator::new(registry, &snapshot)
            .evaluate(&Target::root(document), 0.0, &context)
            .map_err(|error| in_shell(&root, error.into()))?;
        let size = self.size.map(|size| size.resolve(object.natural_size()));
        let table = compression_table(&object, size, &context);
        print(table.map_err(|cause| export::Error::at(&self.path, cause.to_string()))?)
    }
}
