//! The paint jobs of shadows that are counted in the stencil buffer.

use std::collections::HashSet;

use glam::Vec4;

use crate::{
    Blend, Coat, DepthTest, Duty, Eye, Finaliser, Light, LightKind, LightSet, PaintJob, Placed,
    PlacedLight, Program, Shadow, Stage,
};

impl PlacedLight {
    /// Where its rays come from: a lamp's position and 1, or the way towards a sun and 0.
    pub fn origin(&self) -> Vec4 {
        match self.light.kind {
            LightKind::Directional => (-self.direction).extend(0.0),
            _ => self.position.extend(1.0),
        }
    }
}

impl Stage {
    /// Whether any of its lights casts shadow volumes.
    pub fn needs_stencil(&self) -> bool {
        !self.stencilled().is_empty()
    }

    /// Whether a light has shadow maps. One with volumes has them for whatever can cast none.
    pub fn needs_maps(&self, light: &Light) -> bool {
        let lacks_volume = |placed: &Placed| {
            let (model, mask) = (&placed.model, placed.model.light_mask & light.mask);
            let mut lit = model.coats.iter().filter(|it| it.pass.light_mask & mask != 0);
            model.casts_shadow && lit.any(|it| placed.casts_into_map(it, Shadow::Volume))
        };
        light.shadow == Shadow::Map
            || light.shadow == Shadow::Volume && self.placed.iter().any(lacks_volume)
    }

    fn stencilled(&self) -> LightSet {
        (0..self.lights.len())
            .filter(|&it| self.lights[it].light.shadow == Shadow::Volume)
            .collect()
    }

    /// Takes the lights with shadow volumes out of sorted jobs, and adds them again one by one.
    pub(crate) fn with_volumes<'a>(
        &'a self,
        jobs: Vec<PaintJob<'a>>,
        eye: &Eye,
        aspect: f32,
    ) -> Vec<PaintJob<'a>> {
        let stencilled = self.stencilled();
        if stencilled.is_empty() {
            return jobs;
        }
        let casting = self.placed.iter().filter(|it| it.model.casts_shadow);
        let casters = Vec::from_iter(casting.map(|it| (it, casters_of(it, eye))));
        let base = |job: &PaintJob<'a>| {
            let lights = LightSet(job.lights.0 & !stencilled.0);
            let is_left = job.duty == Duty::Whole || !lights.is_empty();
            if receives(job) { is_left.then_some(PaintJob { lights, ..*job }) } else { Some(*job) }
        };
        let (frustum, mut all) = (eye.frustum(aspect), Vec::new());
        for group in jobs.chunk_by(|a, b| a.order() == b.order()) {
            let is_solid = |it: &PaintJob| it.coat.pass.is_solid() && !it.coat.pass.is_shown();
            let (solid, blended) = group.split_at(group.partition_point(is_solid));
            all.extend(solid.iter().filter_map(base));
            for number in stencilled.iter() {
                let (light, lights) = (&self.lights[number], LightSet::from_iter([number]));
                let adding = Vec::from_iter(group.iter().rev().filter_map(|it| added(it, lights)));
                let Some(&first) = adding.iter().find(|it| it.duty == Duty::Unshadowed) else {
                    continue;
                };
                all.push(PaintJob { duty: Duty::Wipe, ..first });
                for &(placed, ref coats) in &casters {
                    let mask = placed.model.light_mask & light.light.mask;
                    if light.reaches(placed.bounds)
                        && frustum.meets_shadow(placed.bounds, light.origin())
                    {
                        let volume = |&coat| PaintJob {
                            placed,
                            coat,
                            duty: Duty::Volume,
                            source: light.origin(),
                            lights,
                        };
                        all.extend(
                            coats.iter().filter(|it| it.pass.light_mask & mask != 0).map(volume),
                        );
                    }
                }
                all.extend(adding);
            }
            all.extend(blended.iter().filter_map(base));
        }
        all
    }
}

impl Placed {
    /// Whether one of its coats is drawn into the maps of a light with this kind of shadow.
    pub fn casts_into_map(&self, coat: &Coat, shadow: Shadow) -> bool {
        let pass = &coat.pass;
        let replaces = |it: &Coat| stands_in(it) && it.surface() == coat.surface();
        let is_counted = || has_volume(coat) || self.model.coats.iter().any(replaces);
        let has_faces = pass.is_solid() && pass.finaliser.casts_into_maps() && !pass.is_shown();
        has_faces && (shadow == Shadow::Map || shadow == Shadow::Volume && !is_counted())
    }
}

/// Whether it draws just the faces of its mesh, and all of them.
fn has_volume(coat: &Coat) -> bool {
    let moves = |it: &Program| it.writes_depth || it.has_own_stages;
    let pass = &coat.pass;
    let is_mesh =
        coat.surface().is_some() && pass.reach().is_none() && !pass.program().is_some_and(moves);
    is_mesh && pass.is_solid() && pass.states.blend != Blend::Cutout && pass.finaliser.is_surface()
}

fn stands_in(coat: &Coat) -> bool {
    coat.pass.finaliser == Finaliser::ShadowVolume
}

/// The coats that cast a model's shadow, each shape once.
fn casters_of<'a>(placed: &'a Placed, eye: &Eye) -> Vec<&'a Coat> {
    let coats = placed.coats_for(eye).filter(|it| it.surface().is_some());
    let replaced =
        HashSet::<_>::from_iter(coats.clone().filter(|it| stands_in(it)).map(Coat::surface));
    let casts = |it: &&Coat| stands_in(it) || has_volume(it) && !replaced.contains(&it.surface());
    let mut shapes = HashSet::new();
    let is_new = |it: &&Coat| {
        shapes.insert((
            it.body_key,
            it.surface(),
            it.pass.displacement.to_bits(),
            it.pass.light_mask,
        ))
    };
    coats.filter(casts).filter(is_new).collect()
}

/// Whether an earlier solid coat of its model has the same faces.
fn lies_on_solid(&PaintJob { placed, coat, .. }: &PaintJob) -> bool {
    let shape = |it: &Coat| (it.body_key, it.surface(), it.pass.finaliser);
    let mut earlier = placed.model.coats.iter().take_while(|it| !std::ptr::eq(*it, coat));
    earlier.any(|it| it.pass.is_solid() && shape(it) == shape(coat))
}

/// Whether it takes light, and lies where the depth buffer is, which is all that a stencil knows.
fn receives(job: &PaintJob) -> bool {
    let pass = &job.coat.pass;
    let is_in_front = pass.is_solid() || pass.states.blend == Blend::Add && lies_on_solid(job);
    pass.takes_light() && is_in_front && pass.states.depth_test == DepthTest::Nearer
}

/// What a job has to do for one light. They run backwards, so that the uppermost coat gets it.
fn added<'a>(job: &PaintJob<'a>, lights: LightSet) -> Option<PaintJob<'a>> {
    if job.lights.0 & lights.0 != 0 && receives(job) {
        return Some(PaintJob { lights, duty: Duty::Unshadowed, ..*job });
    }
    let covers = job.duty == Duty::Whole && job.coat.pass.is_solid() && lies_on_solid(job);
    covers.then_some(PaintJob { lights, duty: Duty::Cover, ..*job })
}
