//! Draw lists: primitives in local units, kept between frames.

use std::sync::Arc;

use kurbo::{
    Affine, BezPath, CubicBez, Line, ParamCurveExtrema, PathEl, Point, Rect, Shape as _, Vec2,
};
use werkbank_fonts::ShapedText;

use crate::area::{cut, has_area};
use crate::digest::Digest;
use crate::{Color, Image};

/// The direction in which a gradient changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// From left to right.
    Horizontal,
    /// From top to bottom.
    Vertical,
}

/// A pen with round caps and joins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// The width of the line.
    pub width: f64,
    /// The lengths of a dash and of the gap after it, not counting the caps.
    pub dash: Option<[f64; 2]>,
}

/// Which part of an image goes where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ImagePlacement {
    /// The rectangle to fill.
    pub dest: Rect,
    /// The part to show, in fractions of the image from 0 to 1.
    pub source: Rect,
    /// The radius of the corners of `dest`.
    pub radius: f64,
    /// From 0 to 1.
    pub opacity: f64,
}

/// How far a shadow spreads beyond its box, per unit of blur.
pub(crate) const SHADOW_REACH: f64 = 1.3;

/// A path with more dashes is drawn solid, and as much lighter as the gaps would make it.
const MAX_DASHES: f64 = 20_000.0;

#[derive(Clone, Debug)]
pub(crate) struct Primitive {
    /// The box itself for boxes and images, and the box around the ink for the others.
    pub bounds: Rect,
    pub color: Color,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// Draws nothing: `bounds` clips the primitives that follow.
    Clip,
    Rect,
    Rounded {
        radius: f64,
        border_width: f64,
        border: Color,
    },
    Shadow {
        radius: f64,
        blur: f64,
    },
    Gradient {
        axis: Axis,
        to: Color,
    },
    Fill(Box<[PathEl]>),
    Stroke {
        path: Box<[PathEl]>,
        width: f64,
        fit: Fit,
    },
    Text {
        line: Arc<ShapedText>,
        origin: Point,
        size: f64,
    },
    Image(Box<(Image, ImagePlacement)>),
}

/// What of a stroke glides onto whole pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fit {
    Nothing,
    Bounds,
    BoundsAndWidth,
}

const EVERYWHERE: Rect =
    Rect::new(f64::NEG_INFINITY, f64::NEG_INFINITY, f64::INFINITY, f64::INFINITY);

/// Primitives in painting order, in units of the caller's choice.
///
/// A primitive that is invisible, has a negative size or contains NaN is left out.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    primitives: Vec<Primitive>,
    digest: Digest,
    outer: Rect,
    inner: Rect,
    clip: Option<Rect>,
}

impl DrawList {
    /// Fills a rectangle. Rectangles, gradients and square images that touch leave no seam.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        if color.a > 0 && self.push(rect, color, Shape::Rect) && color.is_opaque() {
            self.cover(rect, 0.0);
        }
    }

    /// Fills a box with round corners.
    pub fn rounded(&mut self, rect: Rect, radius: f64, fill: Color) {
        self.bordered(rect, radius, fill, 0.0, fill);
    }

    /// Fills a box with round corners, and paints a border over the rim of its inside.
    pub fn bordered(&mut self, rect: Rect, radius: f64, fill: Color, width: f64, border: Color) {
        let radius = fitting_radius(rect, radius);
        let border_width = if border.a > 0 { width.max(0.0) } else { 0.0 };
        if radius == 0.0 && border_width == 0.0 {
            return self.rect(rect, fill);
        }
        let shape = Shape::Rounded { radius, border_width, border: border.over(fill) };
        if (fill.a > 0 || border_width > 0.0) && self.push(rect, fill, shape) && fill.is_opaque() {
            self.cover(rect, radius);
        }
    }

    /// Fills a blurred box. As in CSS, `blur` is twice the standard deviation.
    pub fn shadow(&mut self, rect: Rect, radius: f64, blur: f64, color: Color) {
        if blur <= 0.0 {
            self.rounded(rect, radius, color);
        } else if color.a > 0 && blur.is_finite() {
            self.push(rect, color, Shape::Shadow { radius: fitting_radius(rect, radius), blur });
        }
    }

    /// Fills a rectangle with a linear gradient from one edge to the opposite one.
    pub fn gradient(&mut self, rect: Rect, axis: Axis, from: Color, to: Color) {
        if self.push(rect, from, Shape::Gradient { axis, to }) && from.is_opaque() && to.is_opaque()
        {
            self.cover(rect, 0.0);
        }
    }

    /// Draws a straight line with round caps. At rest a level or upright one is sharp.
    pub fn line(&mut self, from: Point, to: Point, width: f64, color: Color) {
        let straight = from.x == to.x || from.y == to.y;
        let fit = if straight { Fit::BoundsAndWidth } else { Fit::Nothing };
        self.stroke(Line::new(from, to).path_elements(0.0).collect(), width, fit, color);
    }

    /// Draws a cubic curve with round caps.
    pub fn spline(&mut self, curve: CubicBez, width: f64, color: Color) {
        self.stroke(curve.path_elements(0.0).collect(), width, Fit::Nothing, color);
    }

    /// Fills a path by the non-zero rule.
    pub fn fill_path(&mut self, path: &BezPath, color: Color) {
        if let Some(bounds) = bounds_of(path.elements()).filter(|_| color.a > 0) {
            self.push(bounds, color, Shape::Fill(path.elements().into()));
        }
    }

    /// Draws along a path.
    pub fn stroke_path(&mut self, path: &BezPath, stroke: Stroke, color: Color) {
        let Stroke { width, dash } = stroke;
        let dash = dash.filter(|&[on, off]| on >= 0.0 && off > 0.0 && (on + off).is_finite());
        let (Some([on, off]), Some(bounds)) = (dash, bounds_of(path.elements())) else {
            return self.stroke(path.elements().into(), width, Fit::Bounds, color);
        };
        let length = path.perimeter(bounds.size().max_side() * 1e-3);
        if length / (on + off) <= MAX_DASHES {
            // A dash of no length is a dot, which the dasher would drop.
            let pattern = [on.max(off * 1e-3), off];
            let dashes = kurbo::dash(path.iter(), 0.0, &pattern).collect();
            self.stroke(dashes, width, Fit::Bounds, color);
        } else {
            let inked = ((on + width) / (on + off)).min(1.0);
            self.stroke(path.elements().into(), width, Fit::Bounds, color.with_alpha(inked));
        }
    }

    /// Draws a line of text at `size` units per em, from the left end of its baseline.
    pub fn text(&mut self, line: &Arc<ShapedText>, origin: Point, size: f64, color: Color) {
        if color.a > 0 && size > 0.0 && size.is_finite() && origin.is_finite() {
            let bounds = line.ink().scale_from_origin(size) + origin.to_vec2();
            self.push(bounds, color, Shape::Text { line: line.clone(), origin, size });
        }
    }

    /// Draws an image: averaged when small, smooth when enlarged, and as sharp squares when a
    /// texel is more than about three pixels wide.
    pub fn image(&mut self, image: &Image, placement: ImagePlacement) {
        let ImagePlacement { dest, source, radius, opacity } = placement;
        let tint = Color::WHITE.with_alpha(opacity);
        if tint.a == 0 || image.width() == 0 || image.height() == 0 || !source.is_finite() {
            return;
        }
        let placement = ImagePlacement { radius: fitting_radius(dest, radius), ..placement };
        let shape = Shape::Image(Box::new((image.clone(), placement)));
        if dest.is_finite() && self.push(dest, tint, shape) && tint.is_opaque() && image.is_opaque()
        {
            self.cover(dest, placement.radius);
        }
    }

    /// Clips the primitives that follow to a rectangle, or no longer.
    pub fn set_clip(&mut self, clip: Option<Rect>) {
        self.clip = clip.map(|clip| if has_area(clip) { clip } else { Rect::ZERO });
        let bounds = self.clip.unwrap_or(EVERYWHERE);
        self.record(Primitive { bounds, color: Color::TRANSPARENT, shape: Shape::Clip });
    }

    /// Draws all of `other`, moved by `offset`, under its own clips only. One list of many small
    /// things is drawn faster than a list for each, but a change to one redraws them all.
    pub fn append(&mut self, other: &DrawList, offset: Vec2) {
        let (outer, inner) = (moved(other.outer, offset), moved(other.inner, offset));
        if !has_area(outer) {
            return;
        }
        let clip = self.clip;
        if clip.is_some() {
            self.set_clip(None);
        }
        self.outer = if self.is_empty() { outer } else { self.outer.union(outer) };
        self.cover(inner, 0.0);
        self.digest = self.digest.then(other.digest.point(offset.to_point()));
        self.primitives.extend(other.primitives.iter().cloned().map(|it| it.moved(offset)));
        if clip.is_some() || other.clip.is_some() {
            self.set_clip(clip);
        }
    }

    /// Whether the list draws nothing.
    pub fn is_empty(&self) -> bool {
        !has_area(self.outer)
    }

    /// The box around all that the list draws.
    pub fn outer(&self) -> Rect {
        self.outer
    }

    /// A box that the list surely hides; it may be empty.
    pub fn inner(&self) -> Rect {
        self.inner
    }

    pub(crate) fn primitives(&self) -> &[Primitive] {
        &self.primitives
    }

    pub(crate) fn digest(&self) -> Digest {
        self.digest
    }

    fn stroke(&mut self, path: Box<[PathEl]>, width: f64, fit: Fit, color: Color) {
        let visible = color.a > 0 && width > 0.0 && width < MAX_COORDINATE;
        if let Some(bounds) = bounds_of(&path).filter(|_| visible) {
            let bounds = bounds.inflate(width / 2.0, width / 2.0);
            self.push(bounds, color, Shape::Stroke { path, width, fit });
        }
    }

    /// Adds a primitive if any of it can be seen, and says whether it did.
    fn push(&mut self, bounds: Rect, color: Color, shape: Shape) -> bool {
        let spread = if let Shape::Shadow { blur, .. } = shape { blur * SHADOW_REACH } else { 0.0 };
        let seen = cut(bounds.inflate(spread, spread), self.clip.unwrap_or(EVERYWHERE));
        let visible = has_area(bounds) && has_area(seen);
        if visible {
            self.outer = if self.is_empty() { seen } else { self.outer.union(seen) };
            self.record(Primitive { bounds, color, shape });
        }
        visible
    }

    fn record(&mut self, primitive: Primitive) {
        self.digest = primitive.add_to(self.digest);
        // Most lists hold one primitive.
        if self.primitives.is_empty() {
            self.primitives.reserve_exact(1);
        }
        self.primitives.push(primitive);
    }

    /// Takes note of an opaque box, if it is the largest so far.
    fn cover(&mut self, rect: Rect, radius: f64) {
        // The arc of a corner comes 1 - √½ of its radius inwards.
        let inset = -0.3 * radius;
        let covered = cut(rect.inflate(inset, inset), self.clip.unwrap_or(EVERYWHERE));
        if has_area(covered) && covered.area() > self.inner.area() {
            self.inner = covered;
        }
    }
}

/// Unlike kurbo's sum, this keeps a negative size and NaN as they are.
fn moved(rect: Rect, offset: Vec2) -> Rect {
    Rect::new(rect.x0 + offset.x, rect.y0 + offset.y, rect.x1 + offset.x, rect.y1 + offset.y)
}

impl Primitive {
    fn moved(mut self, offset: Vec2) -> Primitive {
        self.bounds = moved(self.bounds, offset);
        match &mut self.shape {
            Shape::Fill(path) | Shape::Stroke { path, .. } => {
                path.iter_mut().for_each(|element| *element = Affine::translate(offset) * *element);
            }
            Shape::Text { origin, .. } => *origin += offset,
            _ => {}
        }
        self
    }

    fn add_to(&self, digest: Digest) -> Digest {
        let digest = digest.rect(self.bounds).color(self.color);
        match &self.shape {
            Shape::Clip => digest.word(0),
            Shape::Rect => digest.word(1),
            Shape::Rounded { radius, border_width, border } => {
                digest.word(2).number(*radius).number(*border_width).color(*border)
            }
            Shape::Shadow { radius, blur } => digest.word(3).number(*radius).number(*blur),
            Shape::Gradient { axis, to } => digest.word(4).word(*axis as u64).color(*to),
            Shape::Fill(path) => add_path(digest.word(5), path),
            Shape::Stroke { path, width, fit } => {
                add_path(digest.word(6), path).number(*width).word(*fit as u64)
            }
            Shape::Text { line, origin, size } => {
                digest.word(7).word(line.fingerprint()).point(*origin).number(*size)
            }
            Shape::Image(placed) => {
                let (image, ImagePlacement { source, radius, .. }) = &**placed;
                digest.word(8).word(image.identity()).rect(*source).number(*radius)
            }
        }
    }
}

fn add_path(digest: Digest, path: &[PathEl]) -> Digest {
    path.iter().fold(digest.word(path.len() as u64), |digest, element| match *element {
        PathEl::MoveTo(to) => digest.word(0).point(to),
        PathEl::LineTo(to) => digest.word(1).point(to),
        PathEl::QuadTo(a, to) => digest.word(2).point(a).point(to),
        PathEl::CurveTo(a, b, to) => digest.word(3).point(a).point(b).point(to),
        PathEl::ClosePath => digest.word(4),
    })
}

/// Paths must stay below this, so that products of their coordinates are finite.
pub(crate) const MAX_COORDINATE: f64 = 1e30;

/// The tight box around a path, if it is well-formed and has a segment.
fn bounds_of(path: &[PathEl]) -> Option<Rect> {
    if !matches!(path.first(), Some(PathEl::MoveTo(_))) || !path.iter().all(PathEl::is_finite) {
        return None;
    }
    let boxes = kurbo::segments(path.iter().copied()).map(|s| ParamCurveExtrema::bounding_box(&s));
    boxes.reduce(|all, one| all.union(one)).filter(|bounds| is_moderate(*bounds))
}

/// Whether no edge is NaN or beyond [`MAX_COORDINATE`].
pub(crate) fn is_moderate(rect: Rect) -> bool {
    [rect.x0, rect.y0, rect.x1, rect.y1].iter().all(|edge| edge.abs() < MAX_COORDINATE)
}

fn fitting_radius(rect: Rect, radius: f64) -> f64 {
    radius.max(0.0).min(rect.size().min_side() / 2.0).min(MAX_COORDINATE)
}
