//! What keys, buttons and the search do: to the tools, the selection and the layers.

use std::sync::Arc;

use werkbank_app::Workspace;
use werkbank_document::{Guid, Name};
use werkbank_gui::Gesture;
use werkbank_painting::{Body, Change, Coverage, Floating, Ink, Stack, Stored, Underlay, merged};
use werkbank_texture::{BlendMode, Content, Edges};

use crate::clipboard::{self, Errand};
use crate::keys::Deed;
use crate::moving::Carried;
use crate::panes::can_underlie;
use crate::plan::Plan;
use crate::refusal::Refusal;
use crate::selection::Selection;
use crate::state::{Outcome, State};
use crate::studio::Canvas;
use crate::tools::{Kit, Tool};

/// What the history calls a change.
fn label(change: &Change, body: &Body) -> String {
    let name = |id: &Name| body.find(id).map_or("the layer", |(_, layer)| &layer.name);
    let percent = |share: &f32| format!("{:.0} %", share * 100.0);
    match change {
        Change::Add(_, name, _) => format!("Add {name}"),
        Change::Duplicate(id, _) => format!("Duplicate {}", name(id)),
        Change::Delete(id) => format!("Delete {}", name(id)),
        Change::Reorder(id, _) => format!("Reorder {}", name(id)),
        Change::Rename(id, new) => format!("Rename {} to {new}", name(id)),
        Change::Show(id, true) => format!("Show {}", name(id)),
        Change::Show(id, false) => format!("Hide {}", name(id)),
        Change::Opacity(id, share) => format!("Set {} to {}", name(id), percent(share)),
        Change::Mode(id, mode) => format!("Set {} to {}", name(id), mode.name().replace('_', " ")),
        Change::Packed(id, _) => format!("Set the alpha of {}", name(id)),
        Change::UnderlayOver(is_over) => {
            format!("Lay the underlay {} the paint", Underlay::place_name(*is_over))
        }
        Change::Scale([width, height]) => format!("Scale to {width} × {height}"),
        Change::Content(content) => format!("Set content to {}", content.name()),
        Change::Edges(edges) => format!("Set edges to {}", edges.name()),
        Change::Underlay(Some(_)) => "Choose the underlay".into(),
        Change::Underlay(None) => "Remove the underlay".into(),
        Change::UnderlayOpacity(share) => format!("Set the underlay to {}", percent(share)),
    }
}

impl State {
    pub fn edit(
        &mut self,
        change: Change,
        gesture: Option<Gesture>,
        workspace: &Workspace,
    ) -> Outcome {
        if let Change::Scale(_) = change {
            self.wanted_size = None;
        }
        let label = self.body.as_ref().map(|body| label(&change, body)).unwrap_or_default();
        self.change(label, &change, gesture, workspace)
    }

    pub fn act(&mut self, deed: Deed, workspace: &mut Workspace) -> Outcome {
        // The drag under way has begun with the tool, the layer and the selection as they are.
        if self.grip.is_some() {
            return Ok(None);
        }
        match deed {
            Deed::Take(_)
            | Deed::Wider(_)
            | Deed::Harder(_)
            | Deed::SwapColors
            | Deed::ResetColors => {
                self.kit = self.kit.after(deed).unwrap_or(self.kit);
            }
            Deed::SelectAll => return self.select(workspace, |it| Coverage::new(it.size, 1.0)),
            Deed::SelectNone => self.select_none(),
            Deed::InvertSelection => {
                let old = self.selection.clone();
                return self.select(workspace, |canvas| match old {
                    Some(Selection { coverage, .. }) => coverage.inverted(),
                    None => Coverage::new(canvas.size, 1.0),
                });
            }
            Deed::Nudge(by) => return self.nudge(by, workspace),
            Deed::Clear => return self.ink_selection("Delete pixels", Ink::Erase(1.0), workspace),
            Deed::Flood => {
                let ink = Kit { tool: Tool::Fill, ..self.kit }.ink();
                return self.ink_selection("Fill", ink, workspace);
            }
            Deed::Copy | Deed::Cut => return self.copy(deed == Deed::Cut, workspace),
            Deed::Paste => self.errand = Some(Errand::get()),
            Deed::ToggleTiling => self.is_tiled = !self.is_tiled,
            Deed::ToggleUnderlay => self.hides_underlay = !self.hides_underlay,
            Deed::ToggleWrap => {
                let edges =
                    if Plan::of(workspace)?.body.wraps() { Edges::Clamp } else { Edges::Wrap };
                return self.edit(Change::Edges(edges), None, workspace);
            }
            Deed::AddLayer => {
                let (chosen, change) = self.new_layer("Layer", workspace)?;
                self.chosen = Some(chosen);
                return self.edit(change, None, workspace);
            }
            Deed::MergeDown => return self.merge_down(workspace),
            Deed::DuplicateLayer
            | Deed::DeleteLayer
            | Deed::RaiseLayer
            | Deed::LowerLayer
            | Deed::ToggleLayer => {
                return self.act_on_layer(deed, workspace);
            }
        }
        Ok(None)
    }

    fn act_on_layer(&mut self, deed: Deed, workspace: &mut Workspace) -> Outcome {
        let body = Plan::of(workspace)?.body;
        let (id, position) = self.chosen.clone().ok_or(Refusal::NoLayer)?;
        let change = match deed {
            Deed::DuplicateLayer => {
                let copy = body.fresh_id(workspace.random);
                self.chosen = Some((copy.clone(), position));
                Change::Duplicate(id, copy)
            }
            Deed::DeleteLayer => {
                self.chosen = Some((id.clone(), position.saturating_sub(1)));
                Change::Delete(id)
            }
            Deed::RaiseLayer => Change::Reorder(id, (position + 1).min(body.layers.len() - 1)),
            Deed::LowerLayer => Change::Reorder(id, position.saturating_sub(1)),
            _ => Change::Show(id, !body.layers[position].is_visible),
        };
        self.edit(change, None, workspace)
    }

    /// The id and position of a new layer above the chosen one, and what adds it.
    fn new_layer(
        &self,
        stem: &str,
        workspace: &mut Workspace,
    ) -> Result<((Name, usize), Change), Refusal> {
        let body = Plan::of(workspace)?.body;
        let is_free = |name: &String| body.layers.iter().all(|layer| layer.name != *name);
        let name = (1..).map(|number| format!("{stem} {number}")).find(is_free).unwrap_or_default();
        let (id, below) = (body.fresh_id(workspace.random), self.chosen.as_ref().map(|it| it.1));
        let position = below.map_or(0, |position| position + 1);
        Ok(((id.clone(), position), Change::Add(id, name, position)))
    }

    /// Without a selection, all is selected.
    fn selected_or_all(&self) -> Result<Coverage, Refusal> {
        Ok(self.selected()?.unwrap_or(Coverage::new(self.current()?.size, 1.0)))
    }

    fn ink_selection(&mut self, label: &str, ink: Ink, workspace: &Workspace) -> Outcome {
        let ((canvas, layer, held), area) = (self.visible_target()?, self.selected_or_all()?);
        let ink = ink.on_layer(canvas.is_packed(&layer.id));
        self.repaint(label, workspace, move |_| held.stored.sheet.inked(ink, &area, None))
    }

    fn copy(&mut self, cuts: bool, workspace: &Workspace) -> Outcome {
        let (_, layer, held) = if cuts { self.visible_target()? } else { self.target()? };
        let area = self.selected_or_all()?;
        let work = move |plan: &mut Plan, canvas: &Canvas| {
            let (sheet, is_packed) = (&held.stored.sheet, canvas.is_packed(&layer.id));
            let lifted = sheet.lifted(&area, is_packed);
            if lifted.is_all(lifted.ground()) {
                return Err(Refusal::NothingToCopy(layer.name));
            }
            if cuts {
                let rest = sheet.inked(Ink::Erase(1.0).on_layer(is_packed), &area, None);
                plan.paint(&layer.id, &held.stored, rest)?;
            }
            Ok(clipboard::text_of(&lifted))
        };
        self.step((if cuts { "Cut" } else { "Copy" }, false), workspace, work, |state, text| {
            state.errand = Some(Errand::put(text));
        })
    }

    /// The pixels go where they were, on a new layer that is ready to be moved.
    pub fn paste(&mut self, text: String, workspace: &mut Workspace) -> Outcome {
        let (chosen, add) = self.new_layer("Pasted", workspace)?;
        let id = chosen.0.clone();
        let work = move |plan: &mut Plan, &Canvas { size, .. }: &Canvas| {
            let sheet = clipboard::pixels_in(&text).ok_or(Refusal::NothingToPaste)?;
            let fits = (0..2).all(|axis| sheet.size()[axis] <= size[axis]);
            let sheet = if fits { sheet.reframed(size) } else { sheet };
            let (offset, pixels) = (sheet.centring(size), Floating::new(sheet, None, false));
            plan.change(&add)?;
            let blank = Stored::blank(size, plan.body.find(&id).ok_or(Refusal::NoLayer)?.1);
            let key = plan.paint(&id, &blank, pixels.placed(size, offset, false))?;
            Ok(Carried { on: (id, key), pixels: Arc::new(pixels), offset })
        };
        self.step(("Paste", false), workspace, work, |state, carried| {
            (state.chosen, state.selection, state.kit.tool) = (Some(chosen), None, Tool::Move);
            state.hold(carried);
        })
    }

    fn merge_down(&mut self, workspace: &Workspace) -> Outcome {
        let (canvas, upper, held) = self.visible_target()?;
        let below = self.chosen.as_ref().and_then(|(_, position)| position.checked_sub(1));
        let below = below.ok_or(Refusal::NothingBelow)?;
        let (lower, label) =
            (canvas.body.layers[below].clone(), format!("Merge {} down", upper.name));
        if !lower.is_visible {
            return Err(Refusal::Hidden(lower.name));
        }
        let work = move |plan: &mut Plan, canvas: &Canvas| {
            let stored = canvas.held[below].whole()?;
            let shown = (0..below + 2).filter(|&at| canvas.body.layers[at].is_visible);
            let culprit = if lower.mode == BlendMode::Normal { &upper } else { &lower };
            let coat = merged(&Vec::from_iter(shown.map(|at| canvas.coat(at))))
                .ok_or_else(|| Refusal::MergeChangesLook(culprit.name.clone()))?;
            plan.paint(&lower.id, stored, coat.sheet)?;
            // Alpha may become a fourth channel later, when the content is changed.
            let as_data =
                [stored.coat(&lower, Content::Data), held.stored.coat(&upper, Content::Data)];
            plan.change(&Change::Packed(lower.id.clone(), Stack::new(&as_data).is_packed()))?;
            plan.change(&Change::Opacity(lower.id.clone(), 1.0))?;
            plan.change(&Change::Delete(upper.id))?;
            Ok(lower.id)
        };
        self.step((&label, false), workspace, work, move |state, id| {
            state.chosen = Some((id, below));
        })
    }

    /// Crops or extends the canvas about its middle.
    pub fn reframe(&mut self, size: [usize; 2], workspace: &Workspace) -> Outcome {
        let work = move |plan: &mut Plan, canvas: &Canvas| {
            for (layer, held) in canvas.body.layers.iter().zip(&canvas.held) {
                plan.paint(&layer.id, held.whole()?, held.stored.sheet.reframed(size))?;
            }
            plan.change(&Change::Scale(size))
        };
        let label = format!("Crop to {} × {}", size[0], size[1]);
        self.step((&label, false), workspace, work, |state, ()| state.wanted_size = None)
    }

    pub fn choose_underlay(&mut self, document: Guid, workspace: &Workspace) -> Outcome {
        let source = workspace.snapshot.get(document);
        let source = source.filter(|it| can_underlie(it.document.header(), workspace));
        let source = source.ok_or(Refusal::UnfitUnderlay)?;
        self.hides_underlay = false;
        self.edit(Change::Underlay(Some((document, source.file.to_string()))), None, workspace)
    }
}
