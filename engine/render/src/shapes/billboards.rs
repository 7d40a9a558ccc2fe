//! Rectangles that face the eye.

use rayon::prelude::*;
use werkbank_graph::{Failure, Key};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Billboard, Blend, Body, Eye, PaintJob};

use super::Shape;
use crate::drawing::{Drawing, Life};

const CODE: &str = include_str!("../shaders/billboards.wgsl");

/// The direction in a model's space in which depth grows, as bits that can be part of a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Depthwise([u32; 3]);

impl Depthwise {
    /// There is one for billboards whose order shows.
    pub fn of(PaintJob { placed, coat, .. }: &PaintJob, eye: &Eye) -> Option<Self> {
        let covers = coat.pass.states.blend == Blend::Alpha;
        (covers && matches!(coat.body, Body::Billboards(_))).then(|| {
            let ahead = (placed.outer * placed.inner).matrix3.transpose() * eye.direction();
            Self(ahead.to_array().map(f32::to_bits))
        })
    }

    /// The furthest first. Those at one depth keep their order, so they do not flicker.
    fn sorted(self, billboards: &[Billboard]) -> Vec<Billboard> {
        let ahead = Vec3::from(self.0.map(f32::from_bits));
        let mut order = Vec::from_iter(billboards.iter().map(|it| it.position.dot(ahead)).zip(0..));
        order.par_sort_unstable_by(|a: &(f32, u32), b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        order.into_par_iter().map(|(_, at)| billboards[at as usize]).collect()
    }
}

pub(super) fn shape(
    drawing: &mut Drawing,
    (key, depthwise): (Key, Option<Depthwise>),
    billboards: &[Billboard],
) -> Result<Option<Shape>, Failure> {
    if billboards.is_empty() {
        return Ok(None);
    }
    let handle = ((key, depthwise), Life::Dynamic);
    let list = match depthwise {
        Some(depthwise) => drawing.geometry(handle, || Ok(depthwise.sorted(billboards)))?,
        None => drawing.geometry(handle, || Ok(billboards))?,
    };
    Shape::of_quads(drawing, (billboards.len(), Some(list)), &[CODE]).map(Some)
}
