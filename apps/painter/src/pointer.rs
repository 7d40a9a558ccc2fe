//! What the tools do with presses, moves and releases on the canvas.

use werkbank_app::Workspace;
use werkbank_gui::{Modifiers, Phase, Point};
use werkbank_painting::{Coverage, Flood, Stack};

use crate::draft::Draft;
use crate::drawing::{Drawing, Trail, Work};
use crate::refusal::Refusal;
use crate::selection::Selection;
use crate::state::{Grip, Outcome, State};
use crate::studio::Canvas;
use crate::task::Preview;
use crate::tools::Tool;

/// The pointer, in pixels of the painting.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub phase: Phase,
    pub position: Point,
    pub held: Modifiers,
    pub zoom: f64,
}

impl Canvas {
    fn pixel_at(&self, position: Point) -> Option<[usize; 2]> {
        let position = [position.x, position.y].map(|at| at.floor() as i64);
        self.held.first()?.stored.sheet.inside(position, self.body.wraps())
    }

    /// Keeps a drag across a view that is zoomed far out from making endless work.
    fn within_reach(&self, position: Point) -> Point {
        let margin = self.bounds().size().max_side().max(1024.0);
        let reach = self.bounds().inflate(margin, margin);
        Point::new(position.x.clamp(reach.x0, reach.x1), position.y.clamp(reach.y0, reach.y1))
    }
}

impl State {
    pub fn touch(&mut self, touch: Touch, workspace: &Workspace) -> Outcome {
        let Some(canvas) = self.canvas.clone() else { return Ok(None) };
        let (position, held) = (canvas.within_reach(touch.position), touch.held);
        let follow = |trail: &mut Trail| {
            trail.points.push(position);
            trail.held[1] = held;
        };
        match (touch.phase, &mut self.grip) {
            (Phase::Press, _) => {
                let grip =
                    self.press(Trail { points: vec![position], held: [held; 2], zoom: touch.zoom });
                self.grip = Some(grip.unwrap_or_else(Grip::Refused));
            }
            (Phase::Move, Some(Grip::Drawing(drawing, _))) => follow(&mut drawing.trail),
            (Phase::Move, Some(Grip::Selecting(trail))) => follow(trail),
            (Phase::Move, Some(Grip::Picking)) => self.pick(&canvas, position),
            (Phase::Move, _) => {}
            (Phase::Cancel, _) => self.grip = None,
            (Phase::Release, _) => match self.grip.take() {
                Some(Grip::Drawing(drawing, draft)) => {
                    return self.finish(*drawing, draft, workspace);
                }
                Some(Grip::Selecting(trail)) => return self.enclose(trail, workspace),
                Some(Grip::Filling(position)) => return self.fill(position, workspace),
                Some(Grip::Refused(why)) => return Err(why),
                Some(Grip::Picking) | None => {}
            },
        }
        if let Some(Grip::Refused(why)) = &self.grip { Err(why.clone()) } else { Ok(None) }
    }

    /// Ends a drag whose release never came, because the canvas had left the screen.
    pub fn forget_drag(&mut self) {
        self.grip.take_if(|grip| match grip {
            Grip::Drawing(drawing, _) => drawing.trail.points.len() > 1,
            Grip::Selecting(trail) => trail.points.len() > 1,
            _ => false,
        });
    }

    fn press(&mut self, trail: Trail) -> Result<Grip, Refusal> {
        let (canvas, tool) = (self.current()?, self.kit.tool);
        Ok(if tool == Tool::Picker || (tool.paints() && trail.held[0].contains(Modifiers::ALT)) {
            self.pick(&canvas, trail.start());
            Grip::Picking
        } else if tool.selects() {
            Grip::Selecting(trail)
        } else if tool == Tool::Fill {
            Grip::Filling(trail.start())
        } else {
            let (_, layer, held) = self.visible_target()?;
            let subject = match tool {
                Tool::Move => (None, Some(self.pick_up()?)),
                _ => (self.selected()?, None),
            };
            let start = (trail, self.last_end);
            let drawing = Drawing::begin((&canvas, layer.id, held), start, self.kit, subject);
            Grip::Drawing(Box::new(drawing), Draft::default())
        })
    }

    fn pick(&mut self, canvas: &Canvas, position: Point) {
        let Some(pixel) = canvas.pixel_at(position) else { return };
        let (tile, offset) = canvas.held[0].stored.sheet.locate(pixel);
        let [red, green, blue, alpha] = Stack::new(&canvas.coats(None)).seen(tile)[offset];
        if alpha > 0.0 {
            self.kit.colors[0] = [red, green, blue, 1.0].map(|channel| channel.clamp(0.0, 1.0));
        }
    }

    fn enclose(&mut self, trail: Trail, workspace: &Workspace) -> Outcome {
        let (old, held, shape) =
            (self.selection.clone(), trail.held[0], trail.enclosure(self.kit.tool));
        if trail.is_click() && !held.intersects(Modifiers::SHIFT | Modifiers::ALT) {
            self.select_none();
            return Ok(None);
        }
        self.select(workspace, move |canvas| {
            let area = Coverage::of_shape(canvas.size, &shape, canvas.body.wraps());
            Selection::combined(old.as_ref(), area, held)
        })
    }

    fn fill(&mut self, position: Point, workspace: &Workspace) -> Outcome {
        let ((canvas, layer, held), kit) = (self.visible_target()?, self.kit);
        let (selection, is_packed) = (self.selected()?, canvas.is_packed(&layer.id));
        let Some(seed) = canvas.pixel_at(position) else { return Ok(None) };
        self.repaint("Fill", workspace, move |canvas| {
            let (sheet, selection) = (&held.stored.sheet, selection.as_ref());
            let seen = match kit.fills_by_all {
                true => Stack::new(&canvas.coats(None)).flatten_seen(canvas.size),
                false if is_packed => sheet.lifted(&Coverage::new(canvas.size, 1.0), true),
                false => sheet.clone(),
            };
            let [red, green, blue, _] = kit.colors[0];
            let area = seen.area_around(Flood {
                seed,
                tolerance: kit.tolerance as f32,
                wraps: canvas.body.wraps(),
                selection,
                edge_color: kit.fills_edges.then_some([red, green, blue, 1.0]),
            });
            sheet.inked(kit.ink().on_layer(is_packed), &area, selection)
        })
    }

    fn finish(&mut self, drawing: Drawing, draft: Draft, workspace: &Workspace) -> Outcome {
        let (tool, offset) = (drawing.kit.tool, drawing.offset());
        if tool.has_tip() {
            self.last_end = Some(drawing.trail.end());
        }
        let request = match &drawing.work {
            Work::Move(_) if offset == [0, 0] => None,
            Work::Move(carried) => self.carry(carried.clone(), offset, workspace)?,
            _ => {
                let recipe = drawing.recipe();
                self.repaint(tool.face().title, workspace, |_| recipe())?
            }
        };
        if let Some(task) = &mut self.task {
            task.preview =
                Some(Preview { layer: (drawing.layer, drawing.shown), offset, draft: draft.shown });
        }
        Ok(request)
    }
}
