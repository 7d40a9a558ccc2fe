//! What the tools do with presses, moves and releases on the canvas.

use werkbank_app::Workspace;
use werkbank_gui::{Modifiers, Phase, Point};
use werkbank_painting::{Coverage, TILE, flatten, flatten_tile};

use crate::draft::Draft;
use crate::drawing::{Drawing, Trail};
use crate::selection::Selection;
use crate::state::{Grip, Outcome, State};
use crate::studio::Canvas;
use crate::tools::Tool;

/// How many moves can be undone with their selection.
const REMEMBERED_MOVES: usize = 32;

/// The pointer, in pixels of the painting.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub phase: Phase,
    pub position: Point,
    pub held: Modifiers,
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
                let grip = self.press(Trail { points: vec![position], held: [held; 2] });
                self.grip = Some(grip.unwrap_or_else(Grip::Refused));
            }
            (Phase::Move, Some(Grip::Drawing(drawing, _))) => follow(&mut drawing.trail),
            (Phase::Move, Some(Grip::Selecting(trail))) => follow(trail),
            (Phase::Move, Some(Grip::Picking)) => self.pick(&canvas, position),
            (Phase::Move, _) => {}
            (Phase::Cancel, _) => self.grip = None,
            (Phase::Release, _) => match self.grip.take() {
                Some(Grip::Drawing(drawing, _)) => return self.finish(*drawing, workspace),
                Some(Grip::Selecting(trail)) => {
                    let shape = trail.enclosure(self.kit.tool);
                    let area = Coverage::of_shape(canvas.size, &shape, canvas.body.wraps());
                    self.selection =
                        Selection::combined(self.selection.as_ref(), area, trail.held[0]);
                }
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

    fn press(&mut self, trail: Trail) -> Result<Grip, String> {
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
            let (start, setup) = ((trail, self.last_end), (self.kit, canvas.body.wraps()));
            let drawing = Drawing::begin((layer.id, held), start, setup, self.selected());
            Grip::Drawing(Box::new(drawing), Draft::default())
        })
    }

    fn pick(&mut self, canvas: &Canvas, position: Point) {
        let Some([x, y]) = canvas.pixel_at(position) else { return };
        let tile = y / TILE * canvas.size[0].div_ceil(TILE) + x / TILE;
        let [red, green, blue, alpha] =
            flatten_tile(&canvas.coats(None), tile)[y % TILE * TILE + x % TILE];
        if alpha > 0.0 {
            self.kit.colors[0] = [red, green, blue, 1.0].map(|channel| channel.clamp(0.0, 1.0));
        }
    }

    fn fill(&mut self, position: Point, workspace: &Workspace) -> Outcome {
        let (canvas, _, held) = self.visible_target()?;
        let Some(seed) = canvas.pixel_at(position) else { return Ok(None) };
        let sheet = &held.stored.sheet;
        let seen = if self.kit.fills_by_all {
            flatten(&canvas.coats(None), canvas.size)
        } else {
            sheet.clone()
        };
        let area =
            seen.area_around(seed, self.kit.tolerance as f32, canvas.body.wraps(), self.selected());
        self.repaint("Fill", sheet.inked(self.kit.ink(), &area, self.selected()), workspace)
    }

    fn finish(&mut self, mut drawing: Drawing, workspace: &Workspace) -> Outcome {
        let (tool, wraps) = (drawing.kit.tool, self.current()?.body.wraps());
        if tool.has_tip() {
            self.last_end = Some(drawing.trail.end());
        }
        let request = self.repaint(tool.face().title, drawing.sheet().clone(), workspace)?;
        if let Some(old) = self.selection.take_if(|_| drawing.offset() != [0, 0]) {
            // Nothing may come in from outside, where an inverted selection has its ground.
            let area = old.coverage.clone().on_ground(0.0);
            self.selection = Selection::new(area.shifted(area.size(), drawing.offset(), wraps));
            if request.is_some() {
                self.moved_selections.push_front((drawing.before.key, Some(old)));
                self.moved_selections.truncate(2 * REMEMBERED_MOVES);
                self.has_just_moved = true;
            }
        }
        Ok(request)
    }
}
