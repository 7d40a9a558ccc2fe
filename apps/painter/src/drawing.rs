//! A drag on the canvas that is under way, and what it would leave if it ended now.

use std::f64::consts::FRAC_PI_4;
use std::sync::Arc;

use werkbank_app::{Background, Latest};
use werkbank_document::Name;
use werkbank_gui::kurbo::{self, BezPath, Ellipse, Join, Line, Shape, StrokeOpts};
use werkbank_gui::{Modifiers, Point, Rect, Vec2};
use werkbank_painting::{Coverage, Ink, Inking, Sheet, Stroke};

use crate::freehand::{Freehand, is_slight};
use crate::moving::Carried;
use crate::studio::{Canvas, Held};
use crate::tools::{Kit, Tool};

const FLATNESS: f64 = 0.01;
/// A hand that means to click stays within this many units of the screen.
const TREMBLE: f64 = 3.0;

/// Where a drag has been, in pixels of the painting.
#[derive(Clone)]
pub(crate) struct Trail {
    /// It is never empty.
    pub points: Vec<Point>,
    /// The keys that were held at the press, and those held now.
    pub held: [Modifiers; 2],
    /// Units of the screen for each pixel.
    pub zoom: f64,
}

impl Trail {
    pub fn start(&self) -> Point {
        self.points[0]
    }

    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    pub fn is_click(&self) -> bool {
        self.points.iter().all(|point| point.distance(self.start()) * self.zoom <= TREMBLE)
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

/// Computes a layer's pixels, on any thread.
pub(crate) type Recipe = Box<dyn FnOnce() -> Sheet + Send>;

pub(crate) enum Work {
    Freehand(Freehand),
    /// With the point that it starts from if it is only a click.
    Straight(Point),
    Figure,
    Move(Carried),
}

/// A drag that changes a layer.
pub(crate) struct Drawing {
    pub layer: Name,
    /// The layer's pixels at the press.
    pub before: Arc<Held>,
    pub trail: Trail,
    pub kit: Kit,
    pub work: Work,
    /// The latest result.
    pub shown: Sheet,
    ink: Ink,
    selection: Option<Coverage>,
    wraps: bool,
    /// How many points of the trail were there for the last result on the UI thread.
    followed: usize,
    /// What computes results elsewhere, from the first that may be slow.
    worker: Option<Latest<usize, Sheet>>,
}

impl Drawing {
    /// A click with Shift draws a line from `last_end`, where the brush was lifted.
    pub fn begin(
        (canvas, layer, before): (&Canvas, Name, Arc<Held>),
        (trail, last_end): (Trail, Option<Point>),
        kit: Kit,
        (selection, carried): (Option<Coverage>, Option<Carried>),
    ) -> Self {
        let (shown, wraps) = (before.stored.sheet.clone(), canvas.body.wraps());
        let ink = kit.ink().on_layer(canvas.is_packed(&layer));
        let work = match carried {
            Some(carried) => Work::Move(carried),
            None if kit.tool.draws_shape() => Work::Figure,
            None if trail.held[0].contains(Modifiers::SHIFT) => {
                Work::Straight(last_end.unwrap_or(trail.start()))
            }
            None => Work::Freehand(Freehand::new(Inking::new(&shown, ink, selection.as_ref()))),
        };
        let is_quick = canvas.is_small() || matches!(work, Work::Freehand(..));
        let worker = (!is_quick).then(Latest::default);
        Self { layer, before, trail, kit, work, shown, ink, selection, wraps, followed: 0, worker }
    }

    /// How far it has moved pixels.
    pub fn offset(&self) -> [i64; 2] {
        let reach =
            if self.kit.tool == Tool::Move { self.trail.reach().round() } else { Vec2::ZERO };
        [reach.x as i64, reach.y as i64]
    }

    /// Brings `shown` up to date. Many moves of the pointer between two frames cost one computation.
    pub fn follow(&mut self, background: &Background) {
        let count = self.trail.points.len();
        let fresh = &self.trail.points[self.followed.saturating_sub(1)..];
        let is_freehand = matches!(self.work, Work::Freehand(_));
        if self.worker.is_none() && is_freehand && !is_slight(self.kit.brush, fresh) {
            self.worker = Some(Latest::default());
        }
        if let Some(mut worker) = self.worker.take() {
            if let Some(sheet) = worker.ask(background, count, self.recipe()) {
                self.shown = Sheet::clone(&sheet);
            }
            self.worker = Some(worker);
        } else if self.followed != count {
            (self.shown, self.followed) = (self.recipe()(), count);
        }
    }

    /// For the layer as it is now.
    pub fn recipe(&self) -> Recipe {
        let (offset, original) = (self.offset(), self.before.stored.sheet.clone());
        let (size, Self { kit, wraps, ink, .. }) = (original.size(), self);
        let (kit, wraps, ink, trail) = (*kit, *wraps, *ink, &self.trail);
        let (selection, unchanged) = (self.selection.clone(), original.clone());
        let inked = move |coverage: &Coverage| original.inked(ink, coverage, selection.as_ref());
        match &self.work {
            Work::Freehand(freehand) => {
                let (freehand, points) = (freehand.clone(), trail.points.clone());
                let begin = move |start| Stroke::new(size, kit.brush, wraps, start);
                Box::new(move || freehand.through(&points, || begin(points[0])))
            }
            Work::Straight(anchor) => {
                let (from, to) =
                    (if trail.is_click() { *anchor } else { trail.start() }, trail.end());
                Box::new(move || {
                    let mut stroke = Stroke::new(size, kit.brush, wraps, from);
                    stroke.extend(to);
                    inked(stroke.coverage())
                })
            }
            Work::Figure if trail.start() != trail.end() => {
                let figure = trail.figure(&kit);
                Box::new(move || inked(&Coverage::of_shape(size, &figure, wraps)))
            }
            Work::Move(carried) if offset != [0, 0] => {
                let carried = carried.clone();
                Box::new(move || carried.moved(size, offset, wraps))
            }
            Work::Figure | Work::Move(_) => Box::new(|| unchanged),
        }
    }
}
