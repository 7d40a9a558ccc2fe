//! What keys, buttons and the search do: to the tools, the selection and the layers.

use werkbank_app::Workspace;
use werkbank_document::{Guid, Name};
use werkbank_gui::Gesture;
use werkbank_painting::{Body, Change, Coat, Coverage, Ink, Layer, Stored, flatten};
use werkbank_texture::{BlendMode, Edges};

use crate::clipboard::{self, Errand};
use crate::keys::Deed;
use crate::panes::can_underlie;
use crate::selection::Selection;
use crate::state::{Outcome, Plan, State};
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
        let kit = &mut self.kit;
        match deed {
            Deed::Take(tool) => kit.tool = tool,
            Deed::Wider(is_wider) => kit.widen(is_wider),
            Deed::Harder(is_harder) => {
                let step = if is_harder { 0.25 } else { -0.25 };
                kit.brush.hardness = (kit.brush.hardness + step).clamp(0.0, 1.0);
            }
            Deed::SwapColors => kit.colors.reverse(),
            Deed::ResetColors => kit.colors = Kit::default().colors,
            Deed::SelectAll => {
                self.selection = Selection::new(Coverage::new(self.current()?.size, 1.0))
            }
            Deed::SelectNone => self.selection = None,
            Deed::InvertSelection => {
                let nothing = Coverage::new(self.current()?.size, 0.0);
                self.selection = Selection::new(self.selected().unwrap_or(&nothing).inverted());
            }
            Deed::Clear => return self.ink_selection("Delete pixels", Ink::Erase(1.0), workspace),
            Deed::Flood => {
                let ink = Kit { tool: Tool::Fill, ..*kit }.ink();
                return self.ink_selection("Fill", ink, workspace);
            }
            Deed::Copy => self.copy()?,
            Deed::Cut => {
                self.visible_target()?;
                self.copy()?;
                return self.ink_selection("Cut", Ink::Erase(1.0), workspace);
            }
            Deed::Paste => self.errand = Some(Errand::Get),
            Deed::ToggleTiling => self.is_tiled = !self.is_tiled,
            Deed::ToggleUnderlay => self.hides_underlay = !self.hides_underlay,
            Deed::ToggleWrap => {
                let edges =
                    if Plan::of(workspace)?.body.wraps() { Edges::Clamp } else { Edges::Wrap };
                return self.edit(Change::Edges(edges), None, workspace);
            }
            Deed::AddLayer => {
                let (_, change) = self.new_layer("Layer", workspace)?;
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
        let (id, position) = self.chosen.clone().ok_or("The painting has no layer.")?;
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

    /// The id of a layer above the chosen one, which is chosen in its place, and what adds it.
    fn new_layer(
        &mut self,
        stem: &str,
        workspace: &mut Workspace,
    ) -> Result<(Name, Change), String> {
        let body = Plan::of(workspace)?.body;
        let is_free = |name: &String| body.layers.iter().all(|layer| layer.name != *name);
        let name = (1..).map(|number| format!("{stem} {number}")).find(is_free).unwrap_or_default();
        let (id, below) = (body.fresh_id(workspace.random), self.chosen.as_ref().map(|it| it.1));
        self.chosen = Some((id.clone(), below.unwrap_or(0)));
        Ok((id.clone(), Change::Add(id, name, below.map_or(0, |position| position + 1))))
    }

    /// Where nothing is selected, all is.
    fn ink_selection(&mut self, label: &str, ink: Ink, workspace: &Workspace) -> Outcome {
        let (canvas, _, held) = self.visible_target()?;
        let sheet = held.stored.sheet.inked(ink, &Coverage::new(canvas.size, 1.0), self.selected());
        self.repaint(label, sheet, workspace)
    }

    fn copy(&mut self) -> Result<(), String> {
        let (canvas, layer, held) = self.target()?;
        let lifted =
            held.stored.sheet.lifted(self.selected().unwrap_or(&Coverage::new(canvas.size, 1.0)));
        if lifted.tiles().all(|tile| lifted.stamp(tile) == 0) {
            return Err(format!("The layer “{}” has nothing there to copy.", layer.name));
        }
        self.errand = Some(Errand::put(&lifted));
        Ok(())
    }

    /// The pixels go where they were, on a new layer that is ready to be moved.
    pub fn paste(&mut self, text: &str, workspace: &mut Workspace) -> Outcome {
        let sheet =
            clipboard::pixels_in(text).ok_or("The clipboard holds no pixels of a painting.")?;
        let (canvas, mut plan) = (self.current()?, Plan::of(workspace)?);
        let (id, add) = self.new_layer("Pasted", workspace)?;
        plan.keep_size(&canvas)?;
        plan.change(&add)?;
        if let Some(blank) = plan.body.find(&id).map(|(_, layer)| Stored::blank(canvas.size, layer))
        {
            plan.paint(&id, &blank, sheet.reframed(canvas.size))?;
        }
        (self.selection, self.kit.tool) = (None, Tool::Move);
        Ok(self.request("Paste".into(), plan, None))
    }

    fn merge_down(&mut self, workspace: &Workspace) -> Outcome {
        let (canvas, upper, held) = self.visible_target()?;
        let below = self.chosen.as_ref().and_then(|(_, position)| position.checked_sub(1));
        let below = below.ok_or("There is no layer below to merge with.")?;
        let (lower, stored) = (&canvas.body.layers[below], &canvas.held[below].stored);
        if !lower.is_visible {
            return Err(format!("The layer “{}” is hidden. Show it first.", lower.name));
        }
        let coat = |layer: &Layer, stored: &Stored, mode| Coat {
            sheet: stored.sheet.clone(),
            mode,
            opacity: layer.opacity,
        };
        let coats =
            [coat(lower, stored, BlendMode::Normal), coat(&upper, &held.stored, upper.mode)];
        let mut plan = Plan::of(workspace)?;
        plan.keep_size(&canvas)?;
        plan.paint(&lower.id, stored, flatten(&coats, canvas.size))?;
        plan.change(&Change::Opacity(lower.id.clone(), 1.0))?;
        plan.change(&Change::Delete(upper.id))?;
        self.chosen = Some((lower.id.clone(), below));
        Ok(self.request(format!("Merge {} down", upper.name), plan, None))
    }

    /// Crops or extends the canvas about its middle.
    pub fn reframe(&mut self, size: [usize; 2], workspace: &Workspace) -> Outcome {
        let (canvas, mut plan) = (self.current()?, Plan::of(workspace)?);
        for (layer, held) in canvas.body.layers.iter().zip(&canvas.held) {
            plan.paint(&layer.id, &held.stored, held.stored.sheet.reframed(size))?;
        }
        plan.change(&Change::Scale(size))?;
        self.wanted_size = None;
        Ok(self.request(format!("Crop to {} × {}", size[0], size[1]), plan, None))
    }

    pub fn choose_underlay(&mut self, document: Guid, workspace: &Workspace) -> Outcome {
        let source =
            workspace.snapshot.get(document).ok_or("That document is not in the project.")?;
        if !can_underlie(source.document.header(), workspace) {
            return Err(
                "The underlay has to be a material, or another document that makes a bitmap."
                    .into(),
            );
        }
        self.hides_underlay = false;
        self.edit(Change::Underlay(Some((document, source.file.to_string()))), None, workspace)
    }
}
