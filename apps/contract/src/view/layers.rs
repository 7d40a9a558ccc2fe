//! What is painted in the space of a picture's view.

use werkbank_gui::{Color, Id, Image, Painter, Rect, Vec2, widgets};

use crate::handles::SHADE;

/// The smallest side of the frame around the probed pixel, on screen.
const MARKER: f64 = 9.0;

pub(super) struct Layers {
    pub image: Option<Image>,
    /// The picture before, and its share of the view's width.
    pub before: Option<(Image, f64)>,
    pub probed: Option<[u32; 2]>,
    pub is_outdated: bool,
}

impl Layers {
    /// Paints `copies` by `copies` tiles in `space`.
    pub fn paint(&self, painter: &mut Painter, space: Id, tile: Rect, copies: u8) {
        let Some(image) = &self.image else { return };
        let paint_tiles = |painter: &mut Painter, image: &Image| {
            widgets::paint_checkers(
                painter,
                painter.bounds,
                painter.bounds.size().max_side() / 32.0,
            );
            for (x, y) in (0..copies).flat_map(|y| (0..copies).map(move |x| (x, y))) {
                let offset = Vec2::new(f64::from(x) * tile.width(), f64::from(y) * tile.height());
                painter.cover(image, tile + offset, 0.0, 1.0);
            }
        };
        paint_tiles(painter, image);
        if self.is_outdated {
            painter.rect(painter.bounds, painter.theme.canvas.with_alpha(0.75));
        }
        if let Some((before, share)) = &self.before
            && let Some(sight) = painter.sight(space)
        {
            let split = sight.visible.x0 + sight.visible.width() * share;
            painter.set_clip(Some(Rect { x1: split.max(0.0), ..painter.bounds }));
            paint_tiles(painter, before);
            painter.set_clip(None);
        }
        if let Some([x, y]) = self.probed
            && let Some(sight) = painter.sight(space)
        {
            let (unit, centre) = (sight.zoom.recip(), (f64::from(x) + 0.5, f64::from(y) + 0.5));
            painter.set_clip(Some(painter.bounds));
            for (width, color) in [(2.0 * unit, SHADE), (unit, Color::WHITE)] {
                let side = (MARKER * unit).max(1.0) + 2.0 * width;
                let frame = Rect::from_center_size(centre, (side, side));
                painter.bordered(frame, 0.0, color.with_alpha(0.0), width, color);
            }
            painter.set_clip(None);
        }
    }
}
