//! What the app keeps beside the document, and how it asks for changes to that.

use std::collections::VecDeque;
use std::rc::Rc;

use werkbank_app::{Edit, Request, Workspace};
use werkbank_document::{Name, Patch};
use werkbank_graph::{Attachment, Key, Problem, Source};
use werkbank_gui::{Gesture, Point};
use werkbank_painting::{Body, Change, Coverage, Layer, Sheet, Stored};

use crate::clipboard::Errand;
use crate::draft::Draft;
use crate::drawing::{Drawing, Trail};
use crate::selection::Selection;
use crate::studio::{Canvas, Held, Studio};
use crate::tools::Kit;

/// A request, nothing, or why the user's wish cannot be met.
pub(crate) type Outcome = Result<Option<Request>, String>;

/// What the pointer is doing on the canvas.
pub(crate) enum Grip {
    Drawing(Box<Drawing>, Draft),
    Selecting(Trail),
    Picking,
    Filling(Point),
    /// A notice goes with the next command, so the reason is given again until the release.
    Refused(String),
}

#[derive(Default)]
pub(crate) struct State {
    studio: Studio,
    /// The text as it is now, unless it has a problem.
    pub body: Option<Body>,
    /// The last painting whose pixels were all there.
    pub canvas: Option<Rc<Canvas>>,
    pub is_loading: bool,
    pub problem: Option<Problem>,
    /// The id and position of the layer that tools work on. If that goes, a neighbour takes over.
    pub chosen: Option<(Name, usize)>,
    pub kit: Kit,
    pub selection: Option<Selection>,
    /// Where the selection was with these pixels, so that undoing a move takes it back too.
    pub moved_selections: VecDeque<(Key, Option<Selection>)>,
    pub has_just_moved: bool,
    /// The chosen layer and its pixels at the last refresh.
    last_seen: Option<(Name, Key)>,
    pub grip: Option<Grip>,
    /// Where the brush was last lifted.
    pub last_end: Option<Point>,
    pub errand: Option<Errand>,
    /// A size that is typed but not yet given to the canvas.
    pub wanted_size: Option<[usize; 2]>,
    pub is_tiled: bool,
    pub hides_underlay: bool,
}

impl State {
    /// Follows the document, which may have changed in any way.
    pub fn refresh(&mut self, workspace: &Workspace) {
        let Some(source) = workspace.snapshot.get(workspace.document) else { return };
        let body = Body::read(source).map_err(|mut problems| problems.swap_remove(0));
        self.body = body.clone().ok();
        let canvas = body.and_then(|body| self.studio.canvas((source, &body), workspace));
        (self.is_loading, self.problem) =
            (matches!(canvas, Ok(None)), canvas.as_ref().err().cloned());
        if let Ok(Some(canvas)) = canvas {
            self.selection.take_if(|selection| selection.coverage.size() != canvas.size);
            self.canvas = Some(Rc::new(canvas));
        }
        if let Some(body) = &self.body {
            let (id, position) = self.chosen.take().unzip();
            let position = id.and_then(|id| body.find(&id)).map(|it| it.0).or(position);
            let position = position.unwrap_or(usize::MAX).min(body.layers.len().saturating_sub(1));
            self.chosen = body.layers.get(position).map(|layer| (layer.id.clone(), position));
        }
        let pixels = self.target().ok().map(|(.., held)| held.key);
        if let Some(key) = pixels.filter(|_| std::mem::take(&mut self.has_just_moved)) {
            self.moved_selections.push_front((key, self.selection.clone()));
        }
        let seen = self.chosen.as_ref().zip(pixels).map(|((id, _), key)| (id.clone(), key));
        if let Some((old, new)) = std::mem::replace(&mut self.last_seen, seen.clone()).zip(seen)
            && old.0 == new.0
            && old.1 != new.1
            && let Some((_, then)) = self.moved_selections.iter().find(|it| it.0 == new.1)
        {
            self.selection = then.clone();
        }
        // An undo during a drag has taken away what the drag builds on.
        self.grip
            .take_if(|grip| matches!(grip, Grip::Drawing(it, _) if Some(it.before.key) != pixels));
    }

    pub fn selected(&self) -> Option<&Coverage> {
        self.selection.as_ref().map(|selection| &selection.coverage)
    }

    /// The painting, if its pixels are those of the document as it is now.
    pub fn current(&self) -> Result<Rc<Canvas>, String> {
        match (&self.problem, &self.canvas) {
            (Some(problem), _) => Err(problem.to_string()),
            (None, Some(canvas)) if !self.is_loading => Ok(canvas.clone()),
            _ => Err("The painting is still being read.".into()),
        }
    }

    /// The chosen layer with its pixels.
    pub fn target(&self) -> Result<(Rc<Canvas>, Layer, Rc<Held>), String> {
        let canvas = self.current()?;
        let found = self.chosen.as_ref().and_then(|(id, _)| canvas.find(id));
        let (layer, held) = found.ok_or("The painting has no layer. Add one first.")?;
        let (layer, held) = (layer.clone(), held.clone());
        Ok((canvas, layer, held))
    }

    /// The same where pixels are to change, which nobody would see on a hidden layer.
    pub fn visible_target(&self) -> Result<(Rc<Canvas>, Layer, Rc<Held>), String> {
        let target = self.target()?;
        match &target.1 {
            layer if layer.is_visible => Ok(target),
            layer => Err(format!("The layer “{}” is hidden. Show it first.", layer.name)),
        }
    }

    /// Changes the text alone.
    pub fn change(
        &mut self,
        label: String,
        change: &Change,
        gesture: Option<Gesture>,
        workspace: &Workspace,
    ) -> Outcome {
        let mut plan = Plan::of(workspace)?;
        if let (Change::Delete(_), Ok(canvas)) = (change, self.current()) {
            plan.keep_size(&canvas)?;
        }
        plan.change(change)?;
        Ok(self.request(label, plan, gesture))
    }

    /// Gives the chosen layer other pixels.
    pub fn repaint(&mut self, label: &str, sheet: Sheet, workspace: &Workspace) -> Outcome {
        let ((canvas, layer, held), mut plan) = (self.visible_target()?, Plan::of(workspace)?);
        if !plan.paint(&layer.id, &held.stored, sheet)? {
            return Ok(None);
        }
        plan.keep_size(&canvas)?;
        Ok(self.request(label.into(), plan, None))
    }

    /// Asks for a plan to be carried out, and keeps its pixels ready for when it is.
    pub fn request(
        &mut self,
        label: String,
        plan: Plan,
        gesture: Option<Gesture>,
    ) -> Option<Request> {
        let Plan { body, patch, files, pixels, .. } = plan;
        // Of two for one layer, the later counts.
        for (id, stored) in pixels.into_iter().rev() {
            if let Some((_, layer)) = body.find(&id) {
                self.studio.keep(body.key_of(layer), stored);
            }
        }
        let edit = Edit { label, patch, gesture };
        Some(if files.is_empty() {
            Request::Edit(edit)
        } else {
            Request::EditWithData(edit, files.into())
        })
    }
}

/// One step in the making: the document as it will be, and the patch and files that lead there.
pub(crate) struct Plan {
    source: Source,
    pub body: Body,
    patch: Patch,
    files: Vec<Attachment>,
    pixels: Vec<(Name, Stored)>,
}

fn read(source: &Source) -> Result<Body, String> {
    Body::read(source).map_err(|problems| problems[0].cause.clone())
}

impl Plan {
    pub fn of(workspace: &Workspace) -> Result<Self, String> {
        let source = workspace.snapshot.get(workspace.document).ok_or("The painting is gone.")?;
        let (patch, files, pixels) = Default::default();
        Ok(Self { source: source.clone(), body: read(source)?, patch, files, pixels })
    }

    fn apply(&mut self, patch: Patch) -> Result<(), String> {
        self.source.document.apply(&patch).map_err(|error| error.to_string())?;
        self.body = read(&self.source)?;
        self.patch = std::mem::take(&mut self.patch).then(patch);
        Ok(())
    }

    pub fn change(&mut self, change: &Change) -> Result<(), String> {
        self.apply(self.body.patch(self.source.document.root(), change).unwrap_or_default())
    }

    /// Says whether `sheet` differs from the pixels that the layer has `before`.
    pub fn paint(&mut self, id: &Name, before: &Stored, sheet: Sheet) -> Result<bool, String> {
        let rewritten =
            self.body.find(id).and_then(|(_, it)| before.rewrite((&self.body, it), sheet));
        let Some((patch, file, after)) = rewritten else { return Ok(false) };
        self.files.extend(file);
        self.pixels.push((id.clone(), after));
        self.apply(patch).map(|()| true)
    }

    /// Writes down a size that came from a picture, since that may go.
    pub fn keep_size(&mut self, canvas: &Canvas) -> Result<(), String> {
        if self.body.size.is_some() {
            return Ok(());
        }
        let layers = canvas.body.layers.iter().zip(&canvas.held);
        self.pixels
            .splice(..0, layers.map(|(layer, held)| (layer.id.clone(), held.stored.clone())));
        self.change(&Change::Scale(canvas.size))
    }
}
