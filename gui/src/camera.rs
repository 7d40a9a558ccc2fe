//! Where a movable space looks, and how it glides there.

use crate::space::{Kind, Stage};
use crate::transition::{GLIDE, Seconds, eased};
use crate::{Placement, Point, Rect, Size, Vec2};

/// How long edges take to reach whole pixels after a zoom.
const SETTLE: Seconds = 0.1;
/// A diagram is not shrunk further than this to fit.
const LEGIBLE_ZOOM: f64 = 0.75;
/// So much of a canvas always stays in view, so that nobody gets lost.
const KEPT_IN_VIEW: f64 = 48.0;
const REVEAL_MARGIN: f64 = 12.0;

/// A movement that a handler can ask of a space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewChange {
    /// Back to the first view.
    Home,
    /// Shows all of the content, however small that makes it.
    Fit,
    /// To this zoom, about the middle.
    ZoomTo(f64),
    /// To this zoom, with this point of the content in the middle.
    Center(Point, f64),
    /// By this distance in the parent's units, without gliding.
    Pan(Vec2),
    /// As little as brings this part of the content into view.
    Reveal(Rect),
}

#[derive(Clone, Copy, PartialEq)]
struct View {
    offset: Vec2,
    zoom: f64,
}

impl View {
    fn centered(stage: &Stage, zoom: f64) -> Self {
        Self { offset: stage.size.to_vec2() / 2.0 - stage.content.center().to_vec2() * zoom, zoom }
    }

    fn fitting(stage: &Stage) -> Self {
        let Stage { size, content, movement } = stage;
        let zoom = (size.width / content.width()).min(size.height / content.height());
        // Unlike `clamp`, these two also replace the NaN of an empty stage.
        Self::centered(stage, zoom.min(movement.max_zoom).max(movement.min_zoom))
    }

    fn home(stage: &Stage) -> Self {
        match stage.movement.kind {
            Kind::Window | Kind::Sheet => Self { offset: Vec2::ZERO, zoom: 1.0 },
            Kind::Picture => Self::fitting(stage),
            Kind::Diagram => {
                let zoom = Self::fitting(stage).zoom.clamp(LEGIBLE_ZOOM, 1.0);
                let centered = Self::centered(stage, zoom).offset;
                let flush = stage.content.origin().to_vec2() * -zoom;
                let offset = Vec2::new(centered.x.max(flush.x), centered.y.max(flush.y));
                Self { offset, zoom }
            }
        }
    }

    fn confined(self, stage: &Stage) -> Self {
        let along = |offset: f64, length: f64, start: f64, end: f64| {
            let (start, end) = (start * self.zoom, end * self.zoom);
            if matches!(stage.movement.kind, Kind::Window | Kind::Sheet) {
                offset.max(length - end).min(0.0)
            } else if stage.movement.is_endless {
                offset
            } else {
                let kept = KEPT_IN_VIEW.min(end - start).min(length / 2.0);
                offset.max(kept - end).min(length - kept - start)
            }
        };
        let Stage { size, content, .. } = stage;
        let x = along(self.offset.x, size.width, content.x0, content.x1);
        let y = along(self.offset.y, size.height, content.y0, content.y1);
        Self { offset: Vec2::new(x, y), ..self }
    }
}

#[derive(Clone)]
pub(crate) struct Camera {
    from: View,
    to: View,
    start: Seconds,
    zoom_ends: Seconds,
    viewport: Size,
    /// Until the user moves it, it follows the content and the viewport.
    at_home: bool,
}

impl Camera {
    pub fn new(stage: &Stage) -> Self {
        let home = View::home(stage);
        Self {
            from: home,
            to: home,
            start: f64::MIN,
            zoom_ends: f64::MIN,
            viewport: stage.size,
            at_home: true,
        }
    }

    /// When it last began to move.
    pub fn last_moved(&self) -> Seconds {
        self.start.max(self.zoom_ends)
    }

    pub fn is_at_home(&self) -> bool {
        self.at_home
    }

    pub fn is_moving(&self, now: Seconds) -> bool {
        now < self.start + GLIDE || now < self.zoom_ends + SETTLE
    }

    pub fn target_zoom(&self) -> f64 {
        self.to.zoom
    }

    /// The smaller of the zoom now and at the end of the glide.
    pub fn least_zoom(&self, now: Seconds) -> f64 {
        self.view(now).zoom.min(self.to.zoom)
    }

    pub fn placement(&self, now: Seconds) -> Placement {
        let View { offset, zoom } = self.view(now);
        Placement { offset, zoom, ..Placement::default() }
    }

    /// All that is in view now or at the end of the glide, in the content's coordinates.
    pub fn sweep(&self, stage: &Stage, now: Seconds) -> Rect {
        let visible =
            |view: View| (stage.size.to_rect() - view.offset).scale_from_origin(view.zoom.recip());
        // A far jump, as to the end of a long list, must not take in all that lies between.
        let (from, to) = (visible(self.view(now)), visible(self.to));
        if from.overlaps(to) { from.union(to) } else { from }
    }

    pub fn snap(&self, now: Seconds) -> f64 {
        ((now - self.zoom_ends) / SETTLE).clamp(0.0, 1.0)
    }

    fn view(&self, now: Seconds) -> View {
        let (from, to, progress) = (self.from, self.to, eased(self.start, now));
        if progress >= 1.0 {
            return to;
        }
        let zoom = from.zoom * (to.zoom / from.zoom).powf(progress);
        // Moving the offset in step with the zoom holds the point under the pointer still.
        let zooms = (to.zoom / from.zoom - 1.0).abs() > 1e-6;
        let share = if zooms { (zoom - from.zoom) / (to.zoom - from.zoom) } else { progress };
        View { offset: from.offset.lerp(to.offset, share), zoom }
    }

    fn glide_to(&mut self, view: View, stage: &Stage, now: Seconds) {
        let view = view.confined(stage);
        if view != self.to && view.offset.is_finite() {
            (self.from, self.to, self.start) = (self.view(now), view, now);
            if self.from.zoom != view.zoom {
                self.zoom_ends = now + GLIDE;
            }
        }
    }

    /// Ends a glide at once, for input that is smooth by itself.
    pub fn skip_glide(&mut self) {
        self.start -= 2.0 * GLIDE;
    }

    /// Adapts to a new layout.
    pub fn restage(&mut self, stage: &Stage, now: Seconds) {
        // A canvas keeps its middle when its viewport changes size, and a sheet its corner.
        let growth = stage.size - std::mem::replace(&mut self.viewport, stage.size);
        let is_canvas = matches!(stage.movement.kind, Kind::Diagram | Kind::Picture);
        let offset = self.to.offset + growth.to_vec2() * if is_canvas { 0.5 } else { 0.0 };
        let follows = self.at_home && (!stage.movement.is_steady || growth != Size::ZERO);
        self.glide_to(
            if follows { View::home(stage) } else { View { offset, ..self.to } },
            stage,
            now,
        );
        if growth != Size::ZERO {
            self.skip_glide();
        }
    }

    /// Says whether it could move.
    pub fn pan(&mut self, distance: Vec2, stage: &Stage, now: Seconds) -> bool {
        let before = self.to;
        self.glide_to(View { offset: before.offset + distance, ..before }, stage, now);
        self.at_home &= self.to == before;
        self.to != before
    }

    /// `anchor` counts from the viewport's corner, and keeps what is under it now.
    pub fn zoom_to(&mut self, zoom: f64, anchor: Point, stage: &Stage, now: Seconds) {
        let zoom = zoom.min(stage.movement.max_zoom).max(stage.movement.min_zoom);
        let shown = self.view(now);
        let anchor = anchor.to_vec2();
        let offset = anchor - (anchor - shown.offset) * (zoom / shown.zoom);
        self.at_home = false;
        self.glide_to(View { offset, zoom }, stage, now);
    }

    /// Pans as little as brings `bounds` into view, and returns where they will be, counted
    /// from the viewport's corner.
    pub fn reveal(&mut self, bounds: Rect, stage: &Stage, now: Seconds) -> Rect {
        let shown = bounds.scale_from_origin(self.to.zoom) + self.to.offset;
        let along = |start: f64, end: f64, length: f64| {
            let fills_view = start <= 0.5 && end >= length - 0.5;
            if fills_view || (start >= 0.0 && end <= length) {
                return 0.0;
            }
            (length - REVEAL_MARGIN - end).min(0.0).max(REVEAL_MARGIN - start)
        };
        let distance = Vec2::new(
            along(shown.x0, shown.x1, stage.size.width),
            along(shown.y0, shown.y1, stage.size.height),
        );
        // In a window that is shrunk to nothing, there is nothing to bring into view.
        if distance != Vec2::ZERO && stage.size.min_side() > REVEAL_MARGIN {
            self.pan(distance, stage, now);
        }
        bounds.scale_from_origin(self.to.zoom) + self.to.offset
    }

    pub fn change(&mut self, change: ViewChange, stage: &Stage, now: Seconds) {
        match change {
            ViewChange::Home => {
                self.at_home = true;
                self.glide_to(View::home(stage), stage, now);
            }
            ViewChange::Fit => {
                let fitting = View::fitting(stage);
                self.at_home = fitting.zoom >= View::home(stage).zoom;
                self.glide_to(if self.at_home { View::home(stage) } else { fitting }, stage, now);
            }
            ViewChange::ZoomTo(zoom) => {
                self.zoom_to(zoom, stage.size.to_rect().center(), stage, now);
            }
            ViewChange::Center(point, zoom) => {
                self.at_home = false;
                let offset = stage.size.to_vec2() / 2.0 - point.to_vec2() * zoom;
                self.glide_to(View { offset, zoom }, stage, now);
            }
            ViewChange::Reveal(bounds) => _ = self.reveal(bounds, stage, now),
            ViewChange::Pan(distance) => {
                self.pan(distance, stage, now);
                self.skip_glide();
            }
        }
    }
}
