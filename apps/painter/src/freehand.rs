//! A stroke that follows the hand. Any thread can take it further.

use std::sync::{Arc, Mutex, PoisonError};

use werkbank_gui::Point;
use werkbank_painting::{Brush, Inking, Sheet, Stroke, TILE};

/// Inking and showing this many tiles leaves time for the rest of a frame.
const TILES_IN_A_FRAME: f64 = 12.0;
/// Dabs over this many pixels take as long as one such tile.
const DABBED_FOR_A_TILE: f64 = 500_000.0;

/// Whether taking a brush along these points is quick enough for the UI thread.
pub(crate) fn is_slight(brush: Brush, points: &[Point]) -> bool {
    let length: f64 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let tiles = |side: f64| side / TILE as f64 + 1.0;
    let dabbed = brush.size * length / brush.spacing;
    tiles(length + brush.size) * tiles(brush.size) + dabbed / DABBED_FOR_A_TILE <= TILES_IN_A_FRAME
}

struct Progress {
    inking: Inking,
    /// Even the first dab may be slow, so it waits until it is asked for.
    stroke: Option<Stroke>,
    /// How many points of the trail it has gone through.
    followed: usize,
}

/// Its clones are the same stroke.
#[derive(Clone)]
pub(crate) struct Freehand(Arc<Mutex<Progress>>);

impl Freehand {
    pub fn new(inking: Inking) -> Self {
        Self(Arc::new(Mutex::new(Progress { inking, stroke: None, followed: 1 })))
    }

    /// The layer with the stroke through all points of a trail, of which only the new ones cost
    /// time. `begin` makes the dab at the first.
    pub fn through(&self, points: &[Point], begin: impl FnOnce() -> Stroke) -> Sheet {
        let mut progress = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Progress { inking, stroke, followed } = &mut *progress;
        let stroke = stroke.get_or_insert_with(begin);
        // A thread that comes late finds its points done.
        for &point in points.iter().skip(*followed) {
            stroke.extend(point);
            *followed += 1;
        }
        inking.through(stroke.coverage()).clone()
    }
}
