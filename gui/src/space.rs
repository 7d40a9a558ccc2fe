//! Spaces: the regions that clip, scroll and zoom rectangles.

use std::ops::Range;

use crate::kurbo::TranslateScale;
use crate::{Axis, Id, Rect, Size, Vec2};

/// A row of the table of spaces. A parent always comes before its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpaceIndex(pub usize);

impl SpaceIndex {
    pub const WINDOW: Self = Self(0);
}

pub(crate) struct Space {
    pub id: Id,
    pub parent: SpaceIndex,
    /// In the parent's coordinates.
    pub viewport: Rect,
    /// The bounds of all that is in it, in its own coordinates.
    pub content: Option<Rect>,
    pub behaviour: Behaviour,
    /// If only a part of its content was laid out: that part.
    pub laid_out: Option<Rect>,
    /// The zooms that its layout holds for.
    pub zooms: Range<f64>,
}

pub(crate) const ANY_ZOOM: Range<f64> = 0.0..f64::INFINITY;

pub(crate) enum Behaviour {
    Placed(Placement),
    Movable(Movement),
    /// Its parent's coordinates, as if that were scrolled to its top.
    Pinned,
    /// Its parent's coordinates, fading in between two zooms.
    Detail {
        hidden: f64,
        shown: f64,
    },
}

impl Space {
    /// What its camera needs to know, if the user can move it.
    pub fn stage(&self) -> Option<Stage> {
        let Behaviour::Movable(movement) = self.behaviour else { return None };
        let content = self.content.unwrap_or(Rect::ZERO);
        let padding = movement.padding;
        let content = match movement.kind {
            Kind::Window => self.viewport,
            Kind::Sheet => Rect::new(0.0, 0.0, content.x1, content.y1 + padding),
            Kind::Diagram | Kind::Picture => content.inflate(padding, padding),
        };
        Some(Stage { size: self.viewport.size(), content, movement })
    }
}

/// A movable space as its camera sees it.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub size: Size,
    pub content: Rect,
    pub movement: Movement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// The whole user interface.
    Window,
    Sheet,
    Diagram,
    Picture,
}

/// How the user moves a space. Ctrl with the wheel, and a pinch, zoom every kind.
#[derive(Clone, Copy)]
pub struct Movement {
    pub(crate) kind: Kind,
    pub(crate) min_zoom: f64,
    pub(crate) max_zoom: f64,
    pub(crate) padding: f64,
    pub(crate) is_endless: bool,
    pub(crate) is_steady: bool,
}

impl Movement {
    pub(crate) const WINDOW: Self =
        Self { kind: Kind::Window, min_zoom: 1.0, max_zoom: 1e3, ..Self::DIAGRAM };
    /// A page that starts at its origin and scrolls no further than its content.
    pub const SHEET: Self =
        Self { kind: Kind::Sheet, min_zoom: 0.5, max_zoom: 4.0, ..Self::DIAGRAM };
    /// A canvas that pans freely. It starts centred, shrunk to fit as far as it stays legible.
    pub const DIAGRAM: Self = Self {
        kind: Kind::Diagram,
        min_zoom: 1e-4,
        max_zoom: 1e8,
        padding: 0.0,
        is_endless: false,
        is_steady: false,
    };
    /// A canvas that starts filling its viewport, and that the wheel alone zooms.
    pub const PICTURE: Self = Self { kind: Kind::Picture, ..Self::DIAGRAM };

    /// Sets the smallest and the largest zoom.
    #[must_use]
    pub fn zoom_limits(self, min_zoom: f64, max_zoom: f64) -> Self {
        Self { min_zoom, max_zoom, ..self }
    }

    /// Lets a canvas pan any distance from its content, which then only decides the first view.
    #[must_use]
    pub fn endless(self) -> Self {
        Self { is_endless: true, ..self }
    }

    /// Keeps the first view when the content changes, where it would follow the content.
    #[must_use]
    pub fn steady(self) -> Self {
        Self { is_steady: true, ..self }
    }

    /// Sets the room to leave around the content; on a sheet, below it.
    #[must_use]
    pub fn padding(self, padding: f64) -> Self {
        Self { padding, ..self }
    }
}

/// How the app places a space that the user cannot move.
#[derive(Clone, Copy)]
pub struct Placement {
    /// Where the content's origin lies, from the viewport's top left corner.
    pub offset: Vec2,
    /// The content's magnification.
    pub zoom: f64,
    /// From 0 for invisible to 1.
    pub opacity: f64,
    /// Whether edges and baselines lie on whole pixels. Turn it off while the zoom changes.
    pub snapped: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self { offset: Vec2::ZERO, zoom: 1.0, opacity: 1.0, snapped: true }
    }
}

/// What a space shows at this moment, in its own coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sight {
    /// Its magnification within its parent.
    pub zoom: f64,
    /// The part inside its viewport.
    pub visible: Rect,
    /// All that is in it, with its padding.
    pub content: Rect,
}

impl Sight {
    /// How much of the content is out of view along `axis`.
    pub fn hidden(&self, axis: Axis) -> f64 {
        let hidden = self.content.size() - self.visible.size();
        if axis == Axis::Horizontal { hidden.width } else { hidden.height }.max(0.0)
    }
}

/// A space with its parents applied: the one source for painting and for hit-testing.
#[derive(Clone, Copy)]
pub(crate) struct Resolved {
    /// From the space to device pixels.
    pub transform: TranslateScale,
    /// In device pixels.
    pub clip: Rect,
    pub opacity: f64,
    /// How far edges have glided onto whole pixels.
    pub snap: f64,
    pub sight: Sight,
}

impl Resolved {
    pub fn screen(size: Size, scale: f64) -> Self {
        let visible = (size / scale).to_rect();
        Self {
            transform: TranslateScale::scale(scale),
            clip: size.to_rect(),
            opacity: 1.0,
            snap: 1.0,
            sight: Sight { zoom: 1.0, visible, content: visible },
        }
    }

    /// `scale` is the device pixels per unit of the window.
    pub fn detail(&self, hidden: f64, shown: f64, scale: f64) -> Self {
        let share = (self.transform.scale / scale - hidden) / (shown - hidden);
        Self { opacity: self.opacity * share.clamp(0.0, 1.0), ..*self }
    }

    pub fn child(&self, space: &Space, placement: Placement, snap: f64) -> Self {
        let inner = TranslateScale::new(placement.offset, placement.zoom);
        let corner = TranslateScale::translate(space.viewport.origin().to_vec2());
        let mut transform = self.transform * corner * inner;
        let snap = snap.min(self.snap);
        // Scrolling by whole pixels keeps snapped edges from trembling against each other.
        transform.translation = transform.translation.lerp(transform.translation.round(), snap);
        let viewport = self.transform * space.viewport;
        let visible = inner.inverse() * space.viewport.size().to_rect();
        let content = space.stage().map_or(visible, |stage| stage.content);
        Self {
            transform,
            clip: self.clip.intersect(if snap < 1.0 { viewport } else { viewport.round() }),
            opacity: self.opacity * placement.opacity,
            snap,
            sight: Sight { zoom: placement.zoom, visible, content },
        }
    }
}
