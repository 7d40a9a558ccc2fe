//! A drag on the canvas that is under way, and what it would leave if it ended now.

use std::f64::consts::FRAC_PI_4;
use std::rc::Rc;

use werkbank_document::Name;
use werkbank_gui::kurbo::{self, BezPath, Ellipse, Join, Line, Shape, StrokeOpts};
use werkbank_gui::{Modifiers, Point, Rect, Vec2};
use werkbank_painting::{Coverage, Ink, Inking, Sheet, Stroke};

use crate::studio::Held;
use crate::tools::{Kit, Tool};

const FLATNESS: f64 = 0.01;

/// Where a drag has been, in pixels of the painting.
#[derive(Clone)]
pub(crate) struct Trail {
    /// It is never empty.
    pub points: Vec<Point>,
    /// The keys that were held at the press, and those held now.
    pub held: [Modifiers; 2],
}

impl Trail {
    pub fn start(&self) -> Point {
        self.points[0]
    }

    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// From the start to the end; with Shift, in the nearest of eight directions.
    fn reach(&self) -> Vec2 {
        let reach = self.end() - self.start();
        let direction = Vec2::from_angle((reach.angle() / FRAC_PI_4).round() * FRAC_PI_4);
        if self.held[1].contains(Modifiers::SHIFT) {
            direction * direction.dot(reach)
        } else {
            reach
        }
    }

    /// The box that it spans; with Shift, a square.
    fn frame(&self) -> Rect {
        let reach = self.end() - self.start();
        let square =
            Vec2::new(reach.x.signum(), reach.y.signum()) * reach.x.abs().max(reach.y.abs());
        let reach = if self.held[1].contains(Modifiers::SHIFT) { square } else { reach };
        Rect::from_points(self.start(), self.start() + reach)
    }

    /// What a selecting tool has enclosed.
    pub fn enclosure(&self, tool: Tool) -> BezPath {
        let frame = Rect::from_points(self.start(), self.end()).round();
        match tool {
            Tool::SelectRectangle => frame.to_path(FLATNESS),
            Tool::SelectEllipse => Ellipse::from_rect(frame).to_path(FLATNESS),
            _ => {
                let mut path = BezPath::new();
                path.move_to(self.start());
                self.points.iter().for_each(|&point| path.line_to(point));
                path.close_path();
                path
            }
        }
    }

    /// The area that a shape tool inks.
    fn figure(&self, kit: &Kit) -> BezPath {
        let path = match kit.tool {
            Tool::Rectangle => self.frame().to_path(FLATNESS),
            Tool::Ellipse => Ellipse::from_rect(self.frame()).to_path(FLATNESS),
            _ => Line::new(self.start(), self.start() + self.reach()).to_path(FLATNESS),
        };
        if kit.is_filled && kit.tool != Tool::Line {
            return path;
        }
        let join = if kit.tool == Tool::Rectangle { Join::Miter } else { Join::Round };
        let pen = kurbo::Stroke::new(kit.line_width).with_join(join);
        kurbo::stroke(path, &pen, &StrokeOpts::default(), FLATNESS)
    }
}

enum Work {
    /// The stroke, and how many points of the trail it has followed.
    Freehand(Inking, Stroke, usize),
    /// With the point that it starts from as long as the pointer has not moved.
    Straight(Inking, Point),
    Figure(Inking),
    /// What stays and what is carried. Without a selection the whole layer moves.
    Move(Option<(Sheet, Sheet)>),
}

/// A drag that changes a layer.
pub(crate) struct Drawing {
    pub layer: Name,
    /// The layer's pixels at the press.
    pub before: Rc<Held>,
    pub trail: Trail,
    pub kit: Kit,
    wraps: bool,
    work: Work,
    /// The result, and how many points the trail had for it.
    result: (Sheet, usize),
}

impl Drawing {
    /// A click with Shift draws a line from `last_end`, where the brush was lifted.
    pub fn begin(
        (layer, before): (Name, Rc<Held>),
        (trail, last_end): (Trail, Option<Point>),
        (kit, wraps): (Kit, bool),
        selection: Option<&Coverage>,
    ) -> Self {
        let sheet = before.stored.sheet.clone();
        let inking = Inking::new(&sheet, kit.ink(), selection);
        let work = match kit.tool {
            Tool::Move => Work::Move(
                selection.map(|it| (sheet.inked(Ink::Erase(1.0), it, None), sheet.lifted(it))),
            ),
            tool if tool.draws_shape() => Work::Figure(inking),
            _ if trail.held[0].contains(Modifiers::SHIFT) => {
                Work::Straight(inking, last_end.unwrap_or(trail.start()))
            }
            _ => Work::Freehand(
                inking,
                Stroke::new(sheet.size(), kit.brush, wraps, trail.start()),
                1,
            ),
        };
        Self { layer, before, trail, kit, wraps, work, result: (sheet, 0) }
    }

    /// How far it has moved pixels.
    pub fn offset(&self) -> [i64; 2] {
        let reach =
            if self.kit.tool == Tool::Move { self.trail.reach().round() } else { Vec2::ZERO };
        [reach.x as i64, reach.y as i64]
    }

    /// The layer as it is now. Many moves of the pointer between two frames cost one computation.
    pub fn sheet(&mut self) -> &Sheet {
        let count = self.trail.points.len();
        if self.result.1 != count {
            self.result = (self.compute(), count);
        }
        &self.result.0
    }

    fn compute(&mut self) -> Sheet {
        let (offset, Self { trail, kit, wraps, work, before, .. }) = (self.offset(), self);
        let (original, has_moved) = (&before.stored.sheet, trail.start() != trail.end());
        let size = original.size();
        match work {
            Work::Freehand(inking, stroke, followed) => {
                trail.points[*followed..].iter().for_each(|&point| stroke.extend(point));
                *followed = trail.points.len();
                inking.through(stroke.coverage()).clone()
            }
            Work::Straight(inking, anchor) => {
                let from = if has_moved { trail.start() } else { *anchor };
                let mut stroke = Stroke::new(size, kit.brush, *wraps, from);
                stroke.extend(trail.end());
                inking.through(stroke.coverage()).clone()
            }
            Work::Figure(inking) if has_moved => {
                inking.through(&Coverage::of_shape(size, &trail.figure(kit), *wraps)).clone()
            }
            Work::Move(parts) if offset != [0, 0] => match parts {
                Some((rest, carried)) => rest.under(&carried.shifted(size, offset, *wraps)),
                None => original.shifted(size, offset, *wraps),
            },
            Work::Figure(_) | Work::Move(_) => original.clone(),
        }
    }
}
