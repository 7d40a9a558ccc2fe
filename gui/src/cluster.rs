//! Clusters: rectangles that follow each other in the list and lie close together.
//!
//! The spatial index holds clusters, and a cluster that is small on screen is drawn as one, so
//! a crowd of rectangles costs little more than its pixels.

use std::ops::Range;

use crate::item::Body;
use crate::list::Depth;
use crate::space::SpaceIndex;
use crate::{Flags, Rect};

const MAX_RECTANGLES: usize = 96;

/// The box around a cluster is at most so many times as large as its rectangles together.
const MAX_SPREAD: f64 = 4.0;

pub(crate) struct Cluster {
    pub depths: Range<Depth>,
    pub space: SpaceIndex,
    /// The box around all that its rectangles paint.
    pub reach: Rect,
    pub is_watched: bool,
}

/// Where a rectangle may paint, in its space; `None` if that is nowhere.
#[inline]
pub(crate) fn reach_of(body: &Body) -> Option<Rect> {
    let reach = body.bounds.abs().inflate(body.overflow, body.overflow).abs();
    (body.bounds.is_finite() && reach.is_finite()).then_some(reach)
}

/// Divides a whole list into clusters.
pub(crate) fn clusters<'a>(bodies: impl Iterator<Item = &'a Body>) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = Vec::new();
    // The area of the last cluster's rectangles, while more may join them.
    let mut filled = None;
    for (depth, body) in bodies.enumerate() {
        let reach = reach_of(body).unwrap_or(Rect::ZERO);
        let is_watched = body.flags.contains(Flags::WATCH);
        // A scroll bar comes and goes with the view, so it must not be drawn with others.
        let is_sociable = body.scrolls.is_none();
        let together = filled.filter(|_| is_sociable).map(|filled| filled + reach.area());
        if let (Some(last), Some(together)) = (clusters.last_mut(), together)
            && last.space == body.space
            && last.depths.len() < MAX_RECTANGLES
            && last.reach.union(reach).area() <= MAX_SPREAD * together
        {
            last.depths.end += 1;
            last.reach = last.reach.union(reach);
            last.is_watched |= is_watched;
            filled = Some(together);
        } else {
            clusters.push(Cluster {
                depths: depth..depth + 1,
                space: body.space,
                reach,
                is_watched,
            });
            filled = is_sociable.then(|| reach.area());
        }
    }
    clusters
}
