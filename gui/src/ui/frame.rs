//! From the list to pixels.

use werkbank_draw::{Element, PixelRect, Target};

use super::Ui;
use crate::drawings::Studio;
use crate::kurbo::TranslateScale;
use crate::list::Depth;
use crate::painter::Drawing;
use crate::{App, Id, Painter, Rect, Sighting, Standing, widgets};

impl<A: App> Ui<A> {
    /// Does all that a frame does, short of drawing: layout, hover and [`App::sighted`].
    pub fn advance(&mut self) {
        self.refresh();
        self.handle_typed_ahead();
        self.refresh();
        self.update_hover();
        if std::mem::take(&mut self.needs_sighting) {
            let sightings: Vec<Sighting> = (self.list.watched(self.size.to_rect()))
                .map(|depth| Sighting {
                    id: self.list.body(depth).id,
                    scale: self.list.space_of(depth).transform.scale,
                })
                .collect();
            self.app.sighted(&sightings);
        }
    }

    /// Draws into `pixels`, which are `0x00RRGGBB`, row by row at the size last set, and still
    /// hold the previous frame. Returns the regions that changed.
    pub fn frame(&mut self, pixels: &mut [u32]) -> Vec<PixelRect> {
        self.advance();
        let standings = self.standings();
        let tooltip = self.tooltip();
        let tooltip = tooltip.as_ref().map(|drawing| Element {
            list: &drawing.list,
            transform: TranslateScale::scale(self.scale),
            clip: self.size.to_rect(),
            opacity: 1.0,
            snap: 1.0,
        });
        let (width, height) = self.size();
        let target = Target { pixels, width, height };
        let theme = self.app.theme();
        let studio = Studio {
            list: &self.list,
            theme,
            screen: self.size.to_rect(),
            scale: self.scale,
            standings: &standings,
            shaper: &mut self.shaper,
            memory: &self.memory,
        };
        let scene = self.drawings.update(&self.list, studio, tooltip);
        self.needs_frame = false;
        self.renderer.render_changes(target, theme.canvas, &scene)
    }

    /// The rectangles that are hovered, have a focus or would take what is carried.
    fn standings(&self) -> Vec<(Depth, Standing)> {
        let taker = self.carried.as_ref().and_then(|carried| self.taker(&*carried.payload));
        let drop = taker.map(|taker| (self.list.body(taker.depth).id, taker.position));
        let tracked = self.tracker().zip(self.pointer.position);
        let tracked = tracked.map(|(depth, position)| self.list.to_local(depth, position));
        let standing = |id: Id| Standing {
            hovered: self.pointer.hovered == Some(id),
            pressed: self.drag_focus() == Some(id),
            focused: self.key_focus == Some(id),
            active: self.secondary_focus.contains(&id),
            drop_at: drop.filter(|drop| drop.0 == id).map(|drop| drop.1),
            pointer: tracked.filter(|_| self.pointer.hovered == Some(id)),
        };
        let ids = [self.pointer.hovered, self.drag_focus(), self.key_focus, drop.map(|it| it.0)];
        let ids = ids.into_iter().flatten().chain(self.secondary_focus.iter().copied());
        ids.filter_map(|id| Some((self.list.depth_of(id)?, standing(id)))).collect()
    }

    /// The text that floats by the pointer, and what it stands beside, in device pixels.
    fn floating_text(&self) -> Option<(String, Rect)> {
        let pointer = self.pointer.position?;
        if let Some(carried) = &self.carried {
            let beside = pointer + (12.0 * self.scale, 8.0 * self.scale);
            return Some((carried.caption.clone(), Rect::from_points(beside, beside)));
        }
        self.tooltip_start().filter(|&start| start <= self.now)?;
        let depth = self.hovered_depth()?;
        let hovered = self.list.device_bounds(depth);
        // Beside a large rectangle it would be far from where the user looks.
        let near = Rect::from_center_size(pointer, (0.0, 80.0 * self.scale));
        let anchor = Rect { y0: hovered.y0.max(near.y0), y1: hovered.y1.min(near.y1), ..near };
        Some((self.list.body(depth).tooltip.clone(), anchor))
    }

    fn tooltip(&mut self) -> Option<Drawing> {
        let (text, anchor) = self.floating_text()?;
        let mut drawing = Drawing::new(Standing::default());
        let mut painter = Painter {
            bounds: (self.size / self.scale).to_rect(),
            theme: self.app.theme(),
            id: Id::ROOT,
            scale: 1.0,
            drawing: &mut drawing,
            shaper: &mut self.shaper,
            memory: &self.memory,
            sights: self.list.sights(),
        };
        widgets::paint_tooltip(&mut painter, &text, anchor.scale_from_origin(1.0 / self.scale));
        Some(drawing)
    }
}
