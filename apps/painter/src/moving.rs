//! Moving pixels. What is moved stays whole until the selection changes or the layer is worked on.

use std::sync::Arc;

use werkbank_app::Workspace;
use werkbank_document::Name;
use werkbank_graph::Key;
use werkbank_painting::{Floating, Sheet};

use crate::plan::Plan;
use crate::refusal::Refusal;
use crate::selection::Selection;
use crate::state::{Outcome, State};
use crate::studio::Canvas;
use crate::tools::Tool;

/// How many moves can be undone with their selection.
const REMEMBERED_MOVES: usize = 32;

/// Pixels that have been picked up, and where they are.
#[derive(Clone)]
pub(crate) struct Carried {
    /// The layer, and the key of its pixels while they lie there.
    pub on: (Name, Key),
    pub pixels: Arc<Floating>,
    pub offset: [i64; 2],
}

impl Carried {
    fn further(&self, by: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| self.offset[axis] + by[axis])
    }

    /// The layer after another move.
    pub fn moved(&self, size: [usize; 2], by: [i64; 2], wraps: bool) -> Sheet {
        self.pixels.placed(size, self.further(by), wraps)
    }
}

impl State {
    /// What the last move has put down, if that is still as it was left, or else what is selected.
    pub fn pick_up(&self) -> Result<Carried, Refusal> {
        let (canvas, layer, held) = self.visible_target()?;
        let (is_packed, on) = (canvas.is_packed(&layer.id), (layer.id, held.key));
        if let Some(carried) = self.carried.clone().filter(|carried| carried.on == on) {
            return Ok(carried);
        }
        let pixels = Floating::new(held.stored.sheet.clone(), self.selected()?.as_ref(), is_packed);
        Ok(Carried { on, pixels: Arc::new(pixels), offset: [0, 0] })
    }

    pub fn carry(&mut self, from: Carried, by: [i64; 2], workspace: &Workspace) -> Outcome {
        let (_, layer, held) = self.visible_target()?;
        let work = move |plan: &mut Plan, canvas: &Canvas| {
            let (offset, wraps) = (from.further(by), canvas.body.wraps());
            let key = plan.paint(&layer.id, &held.stored, from.moved(canvas.size, by, wraps))?;
            let selection = from.pixels.area(offset, wraps).map(Selection::new);
            Ok((Carried { on: (layer.id, key), offset, ..from.clone() }, selection, from))
        };
        self.step(("Move", false), workspace, work, |state, (to, selection, from)| {
            state.hold(from);
            state.selection = selection;
            state.hold(to);
        })
    }

    /// Notes where pixels and selection are, so that undoing a move takes both back.
    pub fn hold(&mut self, carried: Carried) {
        self.moves.push_front((carried.clone(), self.selection.clone()));
        self.moves.truncate(2 * REMEMBERED_MOVES);
        self.carried = Some(carried);
    }

    /// The Move tool moves pixels, and any other just the selection.
    pub fn nudge(&mut self, by: [i64; 2], workspace: &Workspace) -> Outcome {
        if self.kit.tool == Tool::Move {
            return self.carry(self.pick_up()?, by, workspace);
        }
        let Some(area) = self.selected()? else { return Ok(None) };
        self.select(workspace, move |canvas| {
            area.on_ground(0.0).shifted(canvas.size, by, canvas.body.wraps())
        })
    }
}
