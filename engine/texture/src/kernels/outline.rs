//! Curves at any size, filled or stroked.
//!
//! Of kurbo this uses only sums and products. Its flattening, arcs and strokes call the system's
//! transcendentals, whose last bits differ between machines.

use std::hash::{Hash, Hasher};

use kurbo::{Affine, BezPath, Line, ParamCurve, PathEl, PathSeg, Point};
use werkbank_graph::{Context, Failure};

use super::{
    Number, StoredKernel,
    fill::fill,
    strokes::{self, Stroke},
};
use crate::{
    FillRule,
    page::{Page, Size},
};

/// How far the lines that stand for a curve may stray from it, in pixels.
const TOLERANCE: f64 = 0.01;

#[derive(Clone, Copy, Hash)]
pub(crate) enum Ink {
    Fill(FillRule),
    /// With this width.
    Stroke(Number),
}

pub(crate) struct OutlineKernel {
    /// In widths of the picture, from `position`.
    pub path: BezPath,
    pub position: [f32; 2],
    pub ink: Ink,
}

impl Hash for OutlineKernel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.position.map(Number), self.ink).hash(state);
        for element in self.path.elements() {
            (matches!(element, PathEl::MoveTo(_)), matches!(element, PathEl::ClosePath))
                .hash(state);
        }
        for point in self.path.segments().flat_map(control_points) {
            [point.x, point.y].map(f64::to_bits).hash(state);
        }
    }
}

/// Four points around a segment, from its start to its end.
pub(crate) fn control_points(segment: PathSeg) -> [Point; 4] {
    let cubic = segment.to_cubic();
    [cubic.p0, cubic.p1, cubic.p2, cubic.p3]
}

/// Even steps along a segment, as many as Wang's formula asks for.
fn flattened(segment: PathSeg, tolerance: f64) -> impl Iterator<Item = Line> {
    let [a, b, c, d] = control_points(segment);
    let bend = ((a - b) + (c - b)).hypot2().max(((b - c) + (d - c)).hypot2()).sqrt();
    let steps = match segment {
        PathSeg::Line(_) => 1,
        _ => ((0.75 * bend / tolerance).sqrt().ceil() as usize).max(1),
    };
    // The ends are taken as they are, so that chains close exactly.
    let point = move |step: usize| match step {
        0 => a,
        _ if step == steps => d,
        _ => segment.eval(step as f64 / steps as f64),
    };
    (0..steps).map(move |step| Line::new(point(step), point(step + 1)))
}

/// The same with every part closed, as filling takes it.
fn closed(path: &BezPath) -> BezPath {
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    parts.flat_map(|part| part.iter().copied().chain([PathEl::ClosePath])).collect()
}

impl StoredKernel for OutlineKernel {
    fn bytes(&self) -> usize {
        size_of_val(self.path.elements())
    }

    fn run(&self, size: Size, context: &Context) -> Result<Page, Failure> {
        let ([u, v], scale) = (self.position.map(f64::from), size.width as f64);
        let path =
            Affine::new([scale, 0.0, 0.0, scale, u * scale, v * size.height as f64]) * &self.path;
        match self.ink {
            Ink::Fill(rule) => {
                let path = closed(&path);
                fill(path.segments().flat_map(|it| flattened(it, TOLERANCE)), rule, size, context)
            }
            Ink::Stroke(Number(width)) => {
                let radii = [width * scale as f32 / 2.0; 2];
                // Every piece of a stroke costs a whole round end, so there are fewer.
                let lines = path.segments().flat_map(|it| flattened(it, TOLERANCE * 4.0));
                let pieces = lines.map(|line| {
                    let ends = [line.p0, line.p1].map(|end| [end.x as f32, end.y as f32]);
                    Stroke { ends, radii, brightness: 1.0 }
                });
                strokes::draw(&pieces.collect::<Vec<_>>(), size, context)
            }
        }
    }
}
