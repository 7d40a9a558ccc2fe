//! Fills polygons with the area that they cover of each pixel.
//!
//! A row of pixels is cut into slices at the polygons' corners. In a slice, the edges are put in
//! order, and only those between inside and outside count, so overlaps are not covered twice.

use std::ops::Range;

use kurbo::{Line, Point};
use werkbank_graph::{Context, Failure};

use super::drawing::in_bands;
use crate::{
    FillRule,
    page::{Page, Size},
};

/// Edges that cross inside a slice are taken in one order, so no slice may be tall.
const FEWEST_SLICES: usize = 4;
/// A row with more corners than this is cut evenly, which bounds the work.
const MOST_SLICES: usize = 32;

pub(super) struct Edge {
    top: Point,
    bottom: f64,
    /// How far it goes right for each pixel down.
    slope: f64,
    winding: i32,
}

impl Edge {
    fn new(Line { p0: from, p1: to }: Line) -> Option<Self> {
        let (top, bottom, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        slope.is_finite().then_some(Self { top, bottom: bottom.y, slope, winding })
    }

    fn rows(&self) -> Range<i64> {
        self.top.y.floor() as i64..self.bottom.ceil() as i64
    }

    fn x_at(&self, y: f64) -> f64 {
        self.top.x + (y.clamp(self.top.y, self.bottom) - self.top.y) * self.slope
    }
}

/// How the coverage changes from each pixel of a row to the next.
struct CoverageRow(Vec<f64>);

impl CoverageRow {
    /// Covers all that lies to the right of a line between two x, over `height`, or uncovers it.
    fn add(&mut self, [from, to]: [f64; 2], height: f64) {
        let (left, right, width) = (from.min(to), from.max(to), self.0.len() as i64 - 1);
        let (first, last) = (left.floor() as i64, right.floor() as i64);
        for column in first..=last {
            let (start, end) = (left.max(column as f64), right.min(column as f64 + 1.0));
            let part = if first == last { height } else { height * (end - start) / (right - left) };
            let (middle, at) = ((start + end) / 2.0 - column as f64, column.rem_euclid(width));
            self.0[at as usize] += part * (1.0 - middle);
            self.0[at as usize + 1] += part * middle;
            // A span that wraps covers the start of the row once for each time around.
            self.0[0] -= part * column.div_euclid(width) as f64;
        }
    }

    fn add_row(&mut self, y: f64, edges: &[(i64, &Edge)], rule: FillRule) {
        let even = |count: usize| (0..=count).map(move |slice| y + slice as f64 / count as f64);
        let corners = edges.iter().flat_map(|(_, edge)| [edge.top.y, edge.bottom]);
        let mut cuts: Vec<f64> = corners.filter(|&at| y < at && at < y + 1.0).collect();
        cuts.extend(even(FEWEST_SLICES));
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        if cuts.len() > MOST_SLICES + 1 {
            cuts = even(MOST_SLICES).collect();
        }
        let mut crossing = Vec::new();
        for slice in cuts.windows(2) {
            let (top, middle, bottom) = (slice[0], (slice[0] + slice[1]) / 2.0, slice[1]);
            let spanning = edges.iter().filter(|(_, it)| it.top.y <= middle && middle < it.bottom);
            crossing.clear();
            crossing.extend(spanning.map(|&(_, edge)| (edge.x_at(middle), edge)));
            crossing.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (mut winding, mut was_inside) = (0, false);
            for (_, edge) in &crossing {
                winding += edge.winding;
                let is_inside = match rule {
                    FillRule::NonZero => winding != 0,
                    FillRule::EvenOdd => winding % 2 != 0,
                };
                if is_inside != was_inside {
                    let height = if is_inside { bottom - top } else { top - bottom };
                    self.add([edge.x_at(top), edge.x_at(bottom)], height);
                }
                was_inside = is_inside;
            }
        }
    }

    /// Adds the coverage to a row, and starts afresh.
    fn pour(&mut self, row: &mut [f32]) {
        let mut cover = 0.0;
        for (pixel, step) in row.iter_mut().zip(&self.0) {
            cover += step;
            // What rounding leaves of steps that cancel is no coverage.
            *pixel = if cover < 1e-7 { *pixel } else { (*pixel + cover as f32).min(1.0) };
        }
        self.0.fill(0.0);
    }
}

/// The inside of closed chains of `lines`, in pixels. What wraps around is added.
pub(super) fn fill(
    lines: impl IntoIterator<Item = Line>,
    rule: FillRule,
    size: Size,
    context: &Context,
) -> Result<Page, Failure> {
    let edges: Vec<Edge> = lines.into_iter().filter_map(Edge::new).collect();
    in_bands(size, &edges, Edge::rows, context, |band, edges| {
        let rows = edges.iter().flat_map(|&it| band.rows_among(it.rows()).map(move |y| (y, it)));
        let mut rows: Vec<(i64, &Edge)> = rows.collect();
        rows.sort_by_key(|&(y, _)| y);
        let mut steps = CoverageRow(vec![0.0; size.width + 1]);
        for edges in rows.chunk_by(|a, b| a.0 == b.0) {
            steps.add_row(edges[0].0 as f64, edges, rule);
            steps.pour(band.row(edges[0].0));
            context.check()?;
        }
        Ok(())
    })
}
