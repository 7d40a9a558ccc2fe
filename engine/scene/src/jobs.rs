//! What one eye has to draw, and in which order.

use crate::{Coat, Eye, LightSet, LightUse, Placed, Stage};

/// What one drawing of a coat is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Duty {
    /// Its lights, the environment and its own glow.
    Whole,
    /// What one light adds.
    Light,
}

/// One pass of one cluster in its place.
#[derive(Clone, Copy)]
pub struct PaintJob<'a> {
    /// Its model and matrices.
    pub placed: &'a Placed,
    /// What it draws.
    pub coat: &'a Coat,
    /// The lights that fall on it.
    pub lights: LightSet,
    /// What it is for.
    pub duty: Duty,
}

impl Stage {
    /// The jobs that an eye sees in a viewport of this width by its height.
    ///
    /// They are sorted by order. Within one order, solid passes come first, from the front, and
    /// then the others from the back. Passes of one model keep their sequence.
    pub fn jobs(&self, eye: &Eye, aspect: f32) -> Vec<PaintJob<'_>> {
        let (frustum, mut jobs) = (eye.frustum(aspect), Vec::new());
        for placed in self.placed.iter().filter(|it| frustum.meets(it.bounds)) {
            let distance = placed.bounds.distance_to(eye.position());
            let depth = (placed.bounds.center() - eye.position()).dot(eye.direction());
            for coat in &placed.model.coats {
                let ([from, to], order) = (coat.pass.distances, coat.pass.order);
                // What has its own stages relies on the sequence that it was given in.
                let place = match coat.pass.is_solid() {
                    _ if coat.pass.is_shown() => (1, 0.0),
                    true => (0, depth),
                    false => (2, -depth),
                };
                if (from..to).contains(&distance) {
                    let rank = (order.saturating_add(placed.model.order), place.0);
                    jobs.extend(self.jobs_of(placed, coat).map(|job| (rank, place.1, job)));
                }
            }
        }
        jobs.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        jobs.into_iter().map(|it| it.2).collect()
    }

    fn jobs_of<'a>(
        &self,
        placed: &'a Placed,
        coat: &'a Coat,
    ) -> impl Iterator<Item = PaintJob<'a>> + use<'a> {
        let mask = placed.model.light_mask & coat.pass.light_mask;
        let lights = self.lights.iter().enumerate();
        let lights =
            lights.filter(|(_, it)| it.light.mask & mask != 0 && it.reaches(placed.bounds));
        let lights = LightSet::from_iter(lights.map(|it| it.0));
        let (is_whole, alone) = match coat.pass.lights {
            LightUse::Together => (true, LightSet::default()),
            LightUse::IfLit => (!lights.is_empty(), LightSet::default()),
            LightUse::IfUnlit => (lights.is_empty(), LightSet::default()),
            LightUse::Each => (false, lights),
        };
        let whole = PaintJob { placed, coat, lights, duty: Duty::Whole };
        let of_light =
            move |it| PaintJob { lights: LightSet::from_iter([it]), duty: Duty::Light, ..whole };
        is_whole.then_some(whole).into_iter().chain(alone.iter().map(of_light))
    }
}
