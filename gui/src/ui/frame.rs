//! From the list to pixels.

use werkbank_draw::{Element, PixelRect, Target};

use super::Ui;
use crate::kurbo::TranslateScale;
use crate::list::Depth;
use crate::painter::Drawing;
use crate::{App, Flags, Id, Painter, Point, Rect, Sighting, Standing, widgets};

impl<A: App> Ui<A> {
    /// Does all that a frame does, short of drawing: layout, hover and [`App::sighted`].
    pub fn advance(&mut self) {
        self.visible();
    }

    fn visible(&mut self) -> Vec<Depth> {
        self.refresh();
        self.update_hover();
        let visible = self.list.touching(self.size.to_rect());
        if std::mem::take(&mut self.needs_sighting) {
            let watched = visible.iter().filter(|&&depth| self.list.has(depth, Flags::WATCH));
            let sightings: Vec<Sighting> = watched
                .map(|&depth| Sighting {
                    id: self.list.body(depth).id,
                    scale: self.list.space_of(depth).transform.scale,
                })
                .collect();
            self.app.sighted(&sightings);
        }
        visible
    }

    /// Draws into `pixels`, which are `0x00RRGGBB`, row by row at the size last set, and still
    /// hold the previous frame. Returns the regions that changed.
    pub fn frame(&mut self, pixels: &mut [u32]) -> Vec<PixelRect> {
        let visible = self.visible();
        let taker = self.carried.as_ref().and_then(|carried| self.taker(&*carried.payload));
        let drop = taker.map(|taker| (taker.depth, taker.position));
        for &depth in &visible {
            self.repaint_if_stale(depth, drop.filter(|drop| drop.0 == depth).map(|drop| drop.1));
        }
        let tooltip = self.tooltip();
        self.needs_frame = false;

        let elements = visible.iter().filter_map(|&depth| {
            let space = self.list.space_of(depth);
            let corner = self.list.body(depth).bounds.origin().to_vec2();
            Some(Element {
                list: &self.drawings[depth].as_ref()?.list,
                transform: space.transform * TranslateScale::translate(corner),
                clip: space.clip,
                opacity: space.opacity,
                snap: space.snap,
            })
        });
        let tooltip = tooltip.as_ref().map(|drawing| Element {
            list: &drawing.list,
            transform: TranslateScale::scale(self.scale),
            clip: self.size.to_rect(),
            opacity: 1.0,
            snap: 1.0,
        });
        let elements: Vec<Element> = elements.chain(tooltip).collect();
        let (width, height) = self.size();
        let target = Target { pixels, width, height };
        self.renderer.render(target, self.app.theme().canvas, &elements)
    }

    fn repaint_if_stale(&mut self, depth: Depth, drop_at: Option<Point>) {
        let body = self.list.body(depth);
        let Some(paint) = &body.paint else { return };
        let standing = Standing {
            hovered: self.pointer.hovered == Some(body.id),
            pressed: self.drag_focus() == Some(body.id),
            focused: self.key_focus == Some(body.id),
            active: self.secondary_focus.contains(&body.id),
            drop_at,
        };
        let scale = self.list.space_of(depth).transform.scale / self.scale;
        let sights = self.list.sights();
        let kept = &mut self.drawings[depth];
        if !kept.as_ref().is_some_and(|drawing| drawing.is_current(standing, scale, sights)) {
            paint(&mut Painter {
                bounds: body.bounds.size().to_rect(),
                theme: self.app.theme(),
                id: body.id,
                scale,
                drawing: kept.insert(Drawing::new(standing)),
                shaper: &mut self.shaper,
                memory: &self.memory,
                sights,
            });
        }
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
