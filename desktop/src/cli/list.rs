//! `werkbank list`.

use serde_json::{Value, json};
use werkbank_document::Header;
use werkbank_graph::Source;
use werkbank_store::{Folder, read_project_file};

use super::report::{columns, note_unsaved, print, say};
use super::{Error, ProjectArgument};

#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    project: ProjectArgument,
    /// Print an array of `file`, `guid`, `name`, `app` and `object`
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Result<(), Error> {
        let root = &self.project.root()?;
        read_project_file(root)?;
        let folder = Folder::read(root);
        folder.rejected.iter().for_each(|(_, error)| say("warning", error));
        note_unsaved(root, &folder.snapshot(), |_| true);
        let mut sources: Vec<_> = folder.documents.iter().chain(&folder.copies).collect();
        sources.sort_by_key(|source| &source.file);
        let rows = sources.into_iter().map(|Source { file, document }| {
            let Header { guid, name, app, object, .. } = document.header().clone();
            // The name comes last, where its width on a terminal moves nothing.
            [file.to_string(), app, object, guid.to_string(), name]
        });
        if !self.json {
            return print(columns(rows));
        }
        let entry = |[file, app, object, guid, name]: [String; 5]| json!({ "file": file, "guid": guid, "name": name, "app": app, "object": object });
        print([format!("{:#}", rows.map(entry).collect::<Value>())])
    }
}
