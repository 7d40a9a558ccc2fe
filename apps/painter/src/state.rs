//! What the app keeps beside the document, and how it asks for changes to that.

use std::collections::VecDeque;
use std::sync::Arc;

use werkbank_app::{Keys, Request, Workspace};
use werkbank_document::Name;
use werkbank_graph::{Key, Problem};
use werkbank_gui::{Gesture, Point};
use werkbank_painting::{Body, Change, Layer, Stored};

use crate::clipboard::Errand;
use crate::draft::Draft;
use crate::drawing::{Drawing, Trail};
use crate::moving::Carried;
use crate::plan::Plan;
use crate::refusal::Refusal;
use crate::selection::Selection;
use crate::studio::{Canvas, Held, Studio};
use crate::task::Task;
use crate::tools::{Adjustment, Kit};

/// A request, nothing, or why the user's wish cannot be met.
pub(crate) type Outcome = Result<Option<Request>, Refusal>;

/// What the pointer is doing on the canvas.
pub(crate) enum Grip {
    Drawing(Box<Drawing>, Draft),
    Selecting(Trail),
    Picking,
    Filling(Point),
    /// A notice goes with the next command, so the reason is given again until the release.
    Refused(Refusal),
}

#[derive(Default)]
pub(crate) struct State {
    pub studio: Studio,
    pub keys: Keys,
    pub task: Option<Task>,
    /// How many tasks have ended.
    pub turn: u64,
    /// The text as it is now, unless it has a problem.
    pub body: Option<Body>,
    /// The last painting whose pixels were all there, or a blank one before that.
    pub canvas: Option<Arc<Canvas>>,
    pub is_loading: bool,
    pub problem: Option<Problem>,
    /// The id and position of the layer that tools work on. If that goes, a neighbour takes over.
    pub chosen: Option<(Name, usize)>,
    pub kit: Kit,
    /// The changes to the kit that wait their turn.
    pub coming: VecDeque<Adjustment>,
    pub selection: Option<Selection>,
    pub carried: Option<Carried>,
    /// The latest places of moved pixels, each with its selection.
    pub moves: VecDeque<(Carried, Option<Selection>)>,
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
            self.canvas = Some(Arc::new(canvas));
        } else if self.is_loading && self.canvas.is_none() {
            self.canvas = self.body.as_ref().and_then(|it| Canvas::blank(source, it)).map(Arc::new);
        }
        if let Some(body) = &self.body {
            let (id, position) = self.chosen.take().unzip();
            let position = id.and_then(|id| body.find(&id)).map(|it| it.0).or(position);
            let position = position.unwrap_or(usize::MAX).min(body.layers.len().saturating_sub(1));
            self.chosen = body.layers.get(position).map(|layer| (layer.id.clone(), position));
        }
        let pixels = self.target().ok().map(|(.., held)| held.key);
        let seen = self.chosen.as_ref().zip(pixels).map(|((id, _), key)| (id.clone(), key));
        if let Some((old, new)) = std::mem::replace(&mut self.last_seen, seen.clone()).zip(seen)
            && old.0 == new.0
            && old.1 != new.1
            && let Some((carried, selection)) = self.moves.iter().find(|it| it.0.on == new)
        {
            (self.carried, self.selection) = (Some(carried.clone()), selection.clone());
        }
        // An undo during a drag has taken away what the drag builds on.
        self.grip
            .take_if(|grip| matches!(grip, Grip::Drawing(it, _) if Some(it.before.key) != pixels));
    }

    /// The kit as the user has last set it.
    pub fn shown_kit(&self) -> Kit {
        let mut kit = self.kit;
        self.coming.iter().for_each(|adjust| adjust(&mut kit));
        kit
    }

    /// What has to end before the next command can be carried out.
    pub fn occupation(&self) -> Option<&str> {
        let task = self.task.as_ref().map(|task| &*task.label);
        task.or(self.is_loading.then_some("Reading")).or(self.errand.as_ref().map(|_| "Clipboard"))
    }

    /// The painting, if its pixels are those of the document as it is now.
    pub fn current(&self) -> Result<Arc<Canvas>, Refusal> {
        match (&self.problem, &self.canvas) {
            (Some(problem), _) => Err(Refusal::Broken(problem.clone())),
            (None, Some(canvas)) if !self.is_loading => Ok(canvas.clone()),
            _ => Err(Refusal::Busy),
        }
    }

    /// The chosen layer with its pixels.
    pub fn target(&self) -> Result<(Arc<Canvas>, Layer, Arc<Held>), Refusal> {
        let canvas = self.current()?;
        let found = self.chosen.as_ref().and_then(|(id, _)| canvas.find(id));
        let (layer, held) = found.ok_or(Refusal::NoLayer)?;
        held.whole()?;
        let (layer, held) = (layer.clone(), held.clone());
        Ok((canvas, layer, held))
    }

    /// The same where pixels are to change, which nobody would see on a hidden layer.
    pub fn visible_target(&self) -> Result<(Arc<Canvas>, Layer, Arc<Held>), Refusal> {
        let target = self.target()?;
        if target.1.is_visible { Ok(target) } else { Err(Refusal::Hidden(target.1.name)) }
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
        match (change, self.current()) {
            (Change::Delete(_), Ok(canvas)) => plan.keep_frame(&canvas)?,
            (Change::Edges(_) | Change::Content(_), Ok(canvas)) => {
                plan.spare(&canvas, Stored::is_native);
            }
            _ => {}
        }
        plan.change(change)?;
        Ok(Some(plan.request(label, gesture, &mut self.studio)))
    }
}
