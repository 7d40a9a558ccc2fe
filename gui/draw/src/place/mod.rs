//! Places an element's primitives on the screen: transforms, snaps and clips them in `f64`, and
//! leaves jobs for the rasteriser.

mod boxes;
mod paths;
mod picture;
mod text;

use kurbo::Rect;

use crate::area::{Area, ceil, cut, floor, has_area, lesser};
use crate::job::{Batch, Figure, Job};
use crate::list::{Primitive, Shape};
use crate::{Color, Element};

/// Appends the jobs of an element to `batch`. None reaches beyond `outer`.
#[inline]
pub(crate) fn place(element: &Element, outer: Area, screen: Area, batch: &mut Batch) {
    let element_clip = cut(element.clip_on(screen.to_rect()), outer.to_rect());
    let opacity = lesser(element.opacity, 1.0) as f32;
    let mut placer = Placer { element, clip: element_clip, opacity, batch };
    let primitives = element.list.primitives();
    // This short loop also has the processor fetch a long list all at once.
    let is_rect = |primitive: &&Primitive| matches!(primitive.shape, Shape::Rect);
    let (rects, others) = primitives.split_at(primitives.iter().take_while(is_rect).count());
    placer.rects(rects);
    for primitive in others {
        let bounds = element.to_device(primitive.bounds);
        if let Shape::Clip = primitive.shape {
            placer.clip = cut(element.snapped(bounds), element_clip);
        } else if has_area(placer.clip) {
            placer.primitive(primitive, bounds);
        }
    }
}

struct Placer<'a> {
    element: &'a Element<'a>,
    /// On the screen, and not empty.
    clip: Rect,
    opacity: f32,
    batch: &'a mut Batch,
}

impl Placer<'_> {
    #[inline]
    fn rects(&mut self, rects: &[Primitive]) {
        let element = *self.element;
        for rect in rects {
            self.rect(element.snapped(element.to_device(rect.bounds)), rect.color);
        }
    }

    #[inline(never)]
    fn primitive(&mut self, primitive: &Primitive, bounds: Rect) {
        let (color, scale) = (primitive.color, self.element.transform.scale);
        match &primitive.shape {
            Shape::Clip => {}
            Shape::Rect => self.rect(self.element.snapped(bounds), color),
            Shape::Gradient { axis, to } => self.gradient(bounds, *axis, [color, *to]),
            Shape::Rounded { radius, border_width, border } => {
                self.rounded(bounds, radius * scale, color, border_width * scale, *border);
            }
            Shape::Shadow { radius, blur } => {
                self.shadow(bounds, radius * scale, blur * scale, color);
            }
            Shape::Fill(path) => self.fill(path, bounds, color),
            Shape::Stroke { path, width, fit } => self.stroke(path, bounds, *width, *fit, color),
            Shape::Text { line, origin, size } => {
                self.text(line, self.element.transform * *origin, size * scale, color);
            }
            Shape::Image(placed) => self.picture(&placed.0, &placed.1, bounds, color),
        }
    }

    /// Whether anything within `margin` pixels of `bounds` is inside the clip.
    fn sees(&self, bounds: Rect, margin: f64) -> bool {
        has_area(cut(bounds.inflate(margin, margin), self.clip))
    }

    /// Paints a figure that stays within `bounds`, but for a soft edge of `margin` pixels.
    ///
    /// Where the clip cuts the figure in the middle of a pixel, that row or column becomes a
    /// fainter job of its own, so the kernels need to know of whole pixels only.
    fn emit(&mut self, bounds: Rect, margin: f64, color: Color, figure: Figure) {
        let (clip, seen) = (self.clip, cut(bounds.inflate(margin, margin), self.clip));
        if !has_area(seen) {
            return;
        }
        let area = Area::around(seen);
        if clip.contains_rect(bounds) {
            return self.batch.push(Job { area, opacity: self.opacity, color, figure });
        }
        let columns = stretches([area.x0, area.x1], [bounds.x0, bounds.x1], [clip.x0, clip.x1]);
        let rows = stretches([area.y0, area.y1], [bounds.y0, bounds.y1], [clip.y0, clip.y1]);
        for (y0, y1, down) in rows {
            for (x0, x1, across) in columns {
                let (area, opacity) = (Area { x0, y0, x1, y1 }, self.opacity * across * down);
                self.batch.push(Job { area, opacity, color, figure: figure.clone() });
            }
        }
    }
}

/// Splits `pixels` along one axis into a first pixel, a middle and a last pixel, any of which may
/// be empty, each with the share of the figure in it that the clip lets through.
fn stretches(pixels: [i32; 2], figure: [f64; 2], clip: [f64; 2]) -> [(i32, i32, f32); 3] {
    let start = if figure[0] < clip[0] { ceil(clip[0]) } else { pixels[0] };
    let end = if figure[1] > clip[1] { floor(clip[1]) } else { pixels[1] };
    let start = start.clamp(pixels[0], pixels[1]);
    let end = end.clamp(start, pixels[1]);
    let share = |pixel: i32| {
        let (from, to) = (figure[0].max(pixel.into()), figure[1].min((pixel + 1).into()));
        let kept = to.min(clip[1]) - from.max(clip[0]);
        if kept > 0.0 { (kept / (to - from)) as f32 } else { 0.0 }
    };
    [(pixels[0], start, share(pixels[0])), (start, end, 1.0), (end, pixels[1], share(end))]
}
