//! One step in the making: the document as it will be, and the patch and files that lead there.

use werkbank_app::{Depot, Edit, Request, Workspace};
use werkbank_document::{Name, Patch};
use werkbank_graph::{Attachment, Key, Source};
use werkbank_gui::Gesture;
use werkbank_painting::{Body, Change, Sheet, Stored};
use werkbank_texture::Content;

use crate::refusal::Refusal;
use crate::studio::{Canvas, Studio};

pub(crate) struct Plan {
    source: Source,
    pub body: Body,
    patch: Patch,
    files: Vec<Attachment>,
    pixels: Vec<(Name, Stored)>,
    /// Whether it does more than write down what was so already.
    pub has_effect: bool,
}

fn read(source: &Source) -> Result<Body, Refusal> {
    Body::read(source).map_err(|mut problems| Refusal::Rejected(problems.swap_remove(0).cause))
}

impl Plan {
    pub fn of(workspace: &Workspace) -> Result<Self, Refusal> {
        let source = workspace.snapshot.get(workspace.document).ok_or(Refusal::Gone)?;
        let (patch, files, pixels, has_effect) = Default::default();
        Ok(Self { source: source.clone(), body: read(source)?, patch, files, pixels, has_effect })
    }

    fn apply(&mut self, patch: Patch) -> Result<(), Refusal> {
        self.source.document.apply(&patch).map_err(|it| Refusal::Rejected(it.to_string()))?;
        (self.body, self.has_effect) = (read(&self.source)?, true);
        self.patch = std::mem::take(&mut self.patch).then(patch);
        Ok(())
    }

    pub fn change(&mut self, change: &Change) -> Result<(), Refusal> {
        self.apply(self.body.patch(self.source.document.root(), change).unwrap_or_default())
    }

    /// Gives a layer `sheet` in place of the pixels that it has `before`, and tells their key.
    pub fn paint(&mut self, id: &Name, before: &Stored, sheet: Sheet) -> Result<Key, Refusal> {
        let (_, layer) = self.body.find(id).ok_or(Refusal::NoLayer)?;
        if let Some((patch, file, after)) = before.rewrite((&self.body, layer), sheet) {
            self.files.extend(file);
            self.pixels.push((id.clone(), after));
            self.apply(patch)?;
        }
        self.body.find(id).map(|(_, layer)| self.body.key_of(layer)).ok_or(Refusal::NoLayer)
    }

    /// Notes that the step leaves these layers as they are, so that they need not be read again.
    pub fn spare(&mut self, canvas: &Canvas, is_spared: fn(&Stored) -> bool) {
        let layers = canvas.body.layers.iter().zip(&canvas.held);
        let spared = layers.filter(|(_, held)| held.problem.is_none() && is_spared(&held.stored));
        self.pixels.extend(spared.map(|(layer, held)| (layer.id.clone(), held.stored.clone())));
    }

    /// Begins by writing down the size and the content that came from a picture, since that may go.
    pub fn keep_frame(&mut self, canvas: &Canvas) -> Result<(), Refusal> {
        let content = canvas.imported_content().filter(|_| self.body.content == Content::Auto);
        let size = self.body.size.is_none().then_some(canvas.size);
        for change in size.map(Change::Scale).into_iter().chain(content.map(Change::Content)) {
            self.spare(canvas, |_| true);
            self.change(&change)?;
        }
        self.has_effect = false;
        Ok(())
    }

    /// Puts its files on the disk. One that fails goes with the request, so that the host says why.
    pub fn deposit(&mut self, depot: &Depot) {
        self.files.retain(|file| !depot(file));
    }

    /// What asks for it to be carried out. The `studio` keeps its pixels ready for when it is.
    pub fn request(self, label: String, gesture: Option<Gesture>, studio: &mut Studio) -> Request {
        // Of two for one layer, the later counts.
        for (id, stored) in self.pixels.into_iter().rev() {
            if let Some((_, layer)) = self.body.find(&id) {
                studio.keep(self.body.key_of(layer), stored, None);
            }
        }
        let edit = Edit { label, patch: self.patch, gesture };
        if self.files.is_empty() {
            Request::Edit(edit)
        } else {
            Request::EditWithData(edit, self.files.into())
        }
    }
}
