//! How much light the edges of a picture keep.
//!
//! One very bright sample would fill its pixel and leave an edge jagged, so a shot counts none for
//! more than white there. An effect that dims or spreads light asks for more.

use std::convert::Infallible;

use werkbank_graph::Failure;

use crate::{Chain, Plan, Work};

/// A headroom that no light reaches.
pub const ALL_LIGHT: f32 = 1e9;

impl Chain {
    /// The same picture for an effect that divides its light by `factor`.
    pub fn with_headroom(&self, factor: f32) -> Result<Self, Failure> {
        if self.is_toned || factor <= 1.0 {
            return Ok(self.clone());
        }
        // What is below it may still change.
        let plan = Plan::new(factor, 1, |&factor, source, _| source.raised(factor));
        Self::new(Work::Plan(plan), vec![self.clone()], self.size)
    }

    /// The same within a plan. The steps that differ are drawn again, but no shot is.
    pub fn raised(&self, factor: f32) -> Result<Self, Failure> {
        let of_shot = |shot: &Self, whites: f32| {
            Self::of(Work::Headroom(whites.min(ALL_LIGHT)), vec![shot.clone()], shot.size, false)
        };
        let Ok(raised) = self.rebuilt::<Infallible>(|step, inputs| {
            Ok(match &step.work {
                work if step.is_toned || work.gives_distances() => step.clone(),
                Work::Shot(_) => of_shot(step, factor),
                Work::Headroom(whites) => of_shot(&step.inputs[0], whites * factor),
                work => Self::of(work.clone(), inputs, step.size, false),
            })
        });
        raised.within_limit()
    }
}
