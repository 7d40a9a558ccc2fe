//! Curves at any size, filled or stroked.
//!
//! Of kurbo this uses only sums and products. Its flattening, arcs and strokes call the system's
//! transcendentals, whose last bits differ between machines.

use std::hash::{Hash, Hasher};

use kurbo::{Affine, BezPath, Line, ParamCurve, PathEl, PathSeg, Point};
use werkbank_graph::Failure;

use super::{
    Number, PageKernel, PageTask,
    drawing::bytes_for,
    fill::{Edge, fill},
    strokes::{self, Stroke},
};
use crate::{
    FillRule,
    page::{Page, Size},
};

/// How far the lines that stand for a curve may stray from it, in pixels.
const TOLERANCE: f64 = 0.01;
/// The same for a stroke. Each of its lines costs a whole round end, so there are fewer.
const STROKE_TOLERANCE: f64 = 4.0 * TOLERANCE;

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

/// How many lines a segment needs, by Wang's formula.
fn steps_for(segment: PathSeg, tolerance: f64) -> usize {
    let [a, b, c, d] = control_points(segment);
    let bend = ((a - b) + (c - b)).hypot2().max(((b - c) + (d - c)).hypot2()).sqrt();
    match segment {
        PathSeg::Line(_) => 1,
        _ => ((0.75 * bend / tolerance).sqrt().ceil() as usize).max(1),
    }
}

/// Even steps along a segment.
fn flattened(segment: PathSeg, tolerance: f64) -> impl Iterator<Item = Line> {
    let ([a, .., d], steps) = (control_points(segment), steps_for(segment, tolerance));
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

impl OutlineKernel {
    /// No less than the length of the outline, in widths.
    pub fn length(&self) -> f64 {
        let sides =
            |points: [Point; 4]| [0, 1, 2].map(|at| (points[at + 1] - points[at]).hypot2().sqrt());
        self.path.segments().map(control_points).flat_map(sides).sum()
    }

    /// How many lines stand for the outline in a picture of `width` pixels.
    fn lines(&self, width: usize) -> usize {
        let tolerance = if matches!(self.ink, Ink::Fill(_)) { TOLERANCE } else { STROKE_TOLERANCE };
        self.path.segments().map(|it| steps_for(it, tolerance / width as f64)).sum()
    }

    fn stroke_width(&self) -> f64 {
        if let Ink::Stroke(Number(width)) = self.ink { width.into() } else { 0.0 }
    }

    /// How many times over a stroke's lines and their ends cover a square picture of usual size.
    pub fn layers(&self) -> f64 {
        let width = self.stroke_width();
        (self.length() + self.lines(1024) as f64 * width) * width
    }
}

impl PageKernel for OutlineKernel {
    fn bytes(&self) -> usize {
        size_of_val(self.path.elements())
    }

    fn working_bytes(&self, size: Size) -> usize {
        let lines = self.lines(size.width);
        let rows = (self.length() + lines as f64 * self.stroke_width()) * size.width as f64;
        // An edge of a fill takes more than a stroke.
        bytes_for::<Edge>(lines, rows as usize)
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let PageTask { size, context, .. } = *task;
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
                let lines = path.segments().flat_map(|it| flattened(it, STROKE_TOLERANCE));
                let pieces = lines.map(|line| {
                    let ends = [line.p0, line.p1].map(|end| [end.x as f32, end.y as f32]);
                    Stroke { ends, radii, brightness: 1.0 }
                });
                strokes::draw(&pieces.collect::<Vec<_>>(), task)
            }
        }
    }
}
