//! The project as it would be if a stroke ended now, so that the painting's users follow the brush.
//! None of it is written anywhere.

use std::sync::Arc;

use werkbank_app::{Latest, Workspace};
use werkbank_document::DataName;
use werkbank_graph::{Attachment, DataSource, Failure, Snapshot};

use crate::drawing::Drawing;
use crate::studio::Canvas;

/// The project's files, and one more in memory.
#[derive(Debug)]
struct WithFile(Attachment, Arc<dyn DataSource>);

impl DataSource for WithFile {
    fn fetch(&self, name: &DataName) -> Result<Vec<u8>, Failure> {
        if *name == self.0.name { Ok(self.0.bytes.clone()) } else { self.1.fetch(name) }
    }
}

/// It belongs to one drawing.
#[derive(Default)]
pub(crate) struct Draft {
    maker: Latest<Vec<u64>, Option<Snapshot>>,
    /// The latest that is ready.
    pub shown: Option<Snapshot>,
}

impl Draft {
    /// Has all pictures on screen show the latest draft that is ready.
    pub fn show(&mut self, drawing: &Drawing, canvas: &Canvas, workspace: &mut Workspace) {
        let (sheet, stored) = (drawing.shown.clone(), drawing.before.stored.clone());
        let (mut source, body) = (canvas.source.clone(), canvas.body.clone());
        let (id, mut snapshot) = (drawing.layer.clone(), workspace.snapshot.clone());
        let stamps = Vec::from_iter(sheet.tiles().map(|tile| sheet.stamp(tile)));
        let make = move || {
            let (patch, file, _) = stored.rewrite((&body, body.find(&id)?.1), sheet)?;
            source.document.apply(&patch).ok()?;
            if let (Some(file), Some(files)) = (file, snapshot.data_source()) {
                snapshot = snapshot.with_data(Arc::new(WithFile(file, files)));
            }
            Some(snapshot.with(source))
        };
        let draft = self.maker.ask(workspace.background, stamps, make);
        self.shown = draft.as_deref().cloned().flatten();
        workspace.pictures.draft.clone_from(&self.shown);
    }
}
