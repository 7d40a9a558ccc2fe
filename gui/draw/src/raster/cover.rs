//! Finds the pixels that boxes in front will paint over, so that strokes can leave them out.
//!
//! Most of a diagram's wires run behind its boxes, without any wire being hidden as a whole.

use kurbo::Rect;

use super::lanes::LANES;
use crate::area::Area;
use crate::job::{Batch, Edges, Figure, Job};

/// Which pixels of a span will be painted over.
#[derive(Default)]
pub(super) struct Cover {
    /// For each vector's width of the span, a bit for each row that is hidden in all of it.
    pub strips: Vec<u32>,
}

impl Cover {
    pub fn find<'a>(&mut self, span: Area, in_front: impl Iterator<Item = (&'a Batch, &'a Job)>) {
        self.strips.clear();
        self.strips.resize(span.width().div_ceil(LANES), 0);
        let hidden = in_front.filter_map(|(batch, job)| hidden_by(batch, job));
        for area in hidden.map(|area| area.intersect(span)).filter(|area| !area.is_empty()) {
            let rows = row_bits(area.y0 - span.y0, area.y1 - span.y0);
            let first = ((area.x0 - span.x0) as usize).div_ceil(LANES);
            let end = ((area.x1 - span.x0) as usize / LANES).max(first);
            self.strips[first..end].iter_mut().for_each(|strip| *strip |= rows);
        }
    }
}

/// A bit for each row of a band from `start` up to `end`.
#[inline(always)]
pub(super) fn row_bits(start: i32, end: i32) -> u32 {
    ((1_u64 << end) - (1 << start)) as u32
}

/// The pixels that come out of a job the same whatever they were before.
fn hidden_by(batch: &Batch, job: &Job) -> Option<Area> {
    let (Edges { x0, y0, x1, y1 }, radius) = match job.figure {
        _ if !job.color.is_opaque() || job.opacity < 1.0 => return None,
        Figure::Rect(edges) => (edges, 0.0),
        // The border of an opaque box is opaque.
        Figure::Rounded(index) => {
            let outer = batch.rounded[index as usize].outer;
            (outer.edges, outer.radius)
        }
        _ => return None,
    };
    // The arc of a corner comes 1 - √½ of its radius inwards.
    let inset = -0.3 * f64::from(radius);
    let solid = Rect::new(x0.into(), y0.into(), x1.into(), y1.into()).inflate(inset, inset);
    Some(Area::within(solid).intersect(job.area))
}
