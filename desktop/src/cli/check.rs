//! `werkbank check`.

use werkbank_document::FORMAT;
use werkbank_graph::{Cache, Context, Evaluator, Job, Registry};
use werkbank_store::{DataFolder, Folder, PROJECT_FILE, read_project_file};

use super::report::{note_unsaved, print, say, seen_from_shell};
use super::{Error, ProjectArgument};
use crate::counting::count;
use crate::export::Settings;

const IGNORED: &str = "is only in data/undo, which git ignores, so a clone would lack it; \
                       open the project in Werkbank, or copy the file into data";

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    project: ProjectArgument,
}

impl Check {
    pub fn run(self, registry: &Registry) -> Result<(), Error> {
        let root = &self.project.root()?;
        let mut problems = Vec::new();
        match read_project_file(root) {
            Ok(project) if project.format > FORMAT => {
                let (file, format) = (root.join(PROJECT_FILE), project.format);
                problems
                    .push(format!("{}: format {format} needs a newer Werkbank", file.display()));
            }
            Ok(_) => {}
            Err(broken @ werkbank_store::Error::Document { .. }) => {
                problems.push(broken.to_string())
            }
            Err(error) => return Err(error.into()),
        }
        let folder = Folder::read(root);
        problems.extend(folder.rejected.iter().map(|(_, error)| error.to_string()));

        let (snapshot, cache, job) = (folder.snapshot(), Cache::default(), Job::default());
        let data = DataFolder::new(root);
        let mut evaluator = Evaluator::new(registry, &snapshot);
        for source in &folder.documents {
            let guid = source.document.header().guid;
            let mut found = evaluator.check(guid, &Context::new(&cache, &job));
            found.extend(Settings::read(registry, source).1);
            found.sort_by_key(|problem| problem.place);
            problems.extend(found.into_iter().map(|it| seen_from_shell(root, it).to_string()));
            let (file, names) =
                (root.join(&*source.file), data.unpublished(source.document.header()));
            problems.extend(names.iter().map(|it| format!("{}: {it} {IGNORED}", file.display())));
        }
        note_unsaved(root, &snapshot, |_| true);
        problems.iter().for_each(|problem| say("error", problem));
        match problems.len() {
            0 => print([format!("{}, no problems", count(folder.documents.len(), "document"))]),
            found => Err(Error::Problems(found)),
        }
    }
}
