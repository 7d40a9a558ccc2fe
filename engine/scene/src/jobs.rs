//! What one eye has to draw, and in which order.

use glam::{Vec3, Vec4};

use crate::{
    Blend, Bounds, Coat, DepthTest, Eye, Finaliser, LightSet, LightUse, Pass, Placed, Projection,
    Shadow, Stage,
};

/// What one drawing of a coat is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Duty {
    /// Its lights, the environment and its own glow.
    Whole,
    /// What one light adds.
    Light,
    /// It sets the whole stencil to 0, and draws nothing of its coat.
    Wipe,
    /// It counts in the stencil where its shadow from one light falls.
    Volume,
    /// What one light adds where the stencil is 0. A solid coat then claims those pixels.
    Unshadowed,
    /// It only claims its pixels, so that the coats beneath it get none of a light.
    Cover,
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
    /// The [origin](crate::PlacedLight::origin) of its light, if it is for one alone.
    pub source: Vec4,
}

impl<'a> PaintJob<'a> {
    /// All of a coat, without any light.
    pub fn whole(placed: &'a Placed, coat: &'a Coat) -> Self {
        Self { placed, coat, lights: LightSet::default(), duty: Duty::Whole, source: Vec4::ZERO }
    }

    /// That of its pass and its model together.
    pub fn order(&self) -> i32 {
        self.coat.pass.order.saturating_add(self.placed.model.order)
    }

    /// Around all coats of its cluster, in the model's space. They are sorted as one.
    pub fn cluster_bounds(&self) -> Bounds {
        let coats = self.placed.model.coats.iter().filter(|it| it.surface() == self.coat.surface());
        coats.map(|it| it.bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    /// How far ahead of an eye the middle of its cluster is.
    pub fn depth(&self, eye: &Eye) -> f32 {
        eye.depth_of(self.placed.around(self.cluster_bounds()))
    }
}

impl Stage {
    /// The jobs that an eye sees in a picture of `size` pixels.
    ///
    /// They are sorted by order. Within one order, solid passes come first, from the front, and
    /// then the others from the back. Passes of one cluster keep their sequence. Stencil shadows
    /// follow the solid passes: for each such light a wipe, the volumes, and what the light adds.
    pub fn jobs_of_picture(&self, eye: &Eye, [width, height]: [u32; 2]) -> Vec<PaintJob<'_>> {
        let aspect = width as f32 / height as f32;
        let pixel = 2.0 / (eye.projection(aspect).y_axis.y * height as f32);
        self.with_volumes(self.sorted_jobs(eye, aspect, pixel), eye, aspect)
    }

    /// Whether some pixels get their light as the sum of several jobs.
    pub fn adds_lights(&self) -> bool {
        let mut coats = self.placed.iter().flat_map(|it| &it.model.coats);
        self.needs_stencil() || coats.any(|it| is_drawn_for_each(&it.pass))
    }

    /// `pixel` is how many metres high a pixel is, one metre from the eye.
    fn sorted_jobs(&self, eye: &Eye, aspect: f32, pixel: f32) -> Vec<PaintJob<'_>> {
        let (frustum, mut jobs) = (eye.frustum(aspect), Vec::new());
        let is_seen = |coat: &Coat, bounds: Bounds| {
            let distance = match eye.camera.projection {
                Projection::Perspective { .. } if bounds.is_finite() => {
                    bounds.center().distance(eye.position()) + bounds.radius()
                }
                _ => 1.0,
            };
            let fringe = pixel * coat.pass.finaliser.fringe() * distance;
            // A vertex stage of the user's may put its vertices anywhere.
            coat.pass.is_shown() || frustum.meets(bounds.grown(fringe))
        };
        for placed in &self.placed {
            let is_alone = placed.model.coats.len() == 1;
            for coat in placed.coats_for(eye) {
                if !is_seen(coat, if is_alone { placed.bounds } else { placed.around(coat.bounds) })
                {
                    continue;
                }
                // What has its own stages relies on the sequence that it was given in.
                let place = match coat.pass.is_solid() {
                    _ if coat.pass.is_shown() => (1, 0.0),
                    true => (0, eye.depth_of(placed.bounds)),
                    false => (2, -PaintJob::whole(placed, coat).depth(eye)),
                };
                let of_coat = self.jobs_of(placed, coat);
                jobs.extend(of_coat.map(|job| ((job.order(), place.0), place.1, job)));
            }
        }
        jobs.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        jobs.into_iter().map(|it| it.2).collect()
    }

    fn jobs_of<'a>(
        &'a self,
        placed: &'a Placed,
        coat: &'a Coat,
    ) -> impl Iterator<Item = PaintJob<'a>> + use<'a> {
        let (mask, none) = (placed.model.light_mask & coat.pass.light_mask, LightSet::default());
        let lights = self.lights.iter().enumerate();
        let lights =
            lights.filter(|(_, it)| it.light.mask & mask != 0 && it.reaches(placed.bounds));
        let lights = LightSet::from_iter(lights.map(|it| it.0));
        let (together, alone) = match (coat.pass.finaliser, coat.pass.lights) {
            (Finaliser::ShadowVolume, _) => (None, none),
            (Finaliser::Shafts { .. }, _) => {
                let casts = |&it: &usize| self.lights[it].light.shadow != Shadow::None;
                let casting = LightSet::from_iter(lights.iter().filter(casts));
                (None, if casting.is_empty() { lights } else { casting })
            }
            (_, LightUse::Each) if is_drawn_for_each(&coat.pass) => (Some(none), lights),
            (_, LightUse::Together | LightUse::Each) => (Some(lights), none),
            (_, LightUse::IfLit) => ((!lights.is_empty()).then_some(lights), none),
            (_, LightUse::IfUnlit) => (lights.is_empty().then_some(lights), none),
        };
        let whole = PaintJob::whole(placed, coat);
        let of_light = move |it: usize| {
            let (lights, source) = (LightSet::from_iter([it]), self.lights[it].origin());
            PaintJob { lights, source, duty: Duty::Light, ..whole }
        };
        together
            .map(|lights| PaintJob { lights, ..whole })
            .into_iter()
            .chain(alone.iter().map(of_light))
    }
}

impl Placed {
    /// The coats whose passes are drawn at its distance from an eye, or may be at that of a copy.
    pub fn coats_for(&self, eye: &Eye) -> impl Iterator<Item = &Coat> + Clone + use<'_> {
        let [least, most] = self.distances_from(eye.position());
        let is_drawn = move |[from, to]: [f32; 2]| from <= most && least < to;
        self.model.coats.iter().filter(move |it| is_drawn(it.pass.distances))
    }

    /// Whether some of its copies may be too near to a point for a coat, or too far from it.
    pub fn is_split_by_distance(&self, coat: &Coat, point: Vec3) -> bool {
        let ([least, most], [from, to]) = (self.distances_from(point), coat.pass.distances);
        least < from || most >= to
    }

    /// No copy is nearer to a point than the first, or further than the second.
    fn distances_from(&self, point: Vec3) -> [f32; 2] {
        let least = self.bounds.distance_to(point);
        let is_spread = self.copies.is_some() && self.bounds.is_finite();
        [least, if is_spread { self.bounds.furthest_from(point) } else { least }]
    }
}

/// A pass that asks for it is split only where the sum of its parts is the whole.
fn is_drawn_for_each(pass: &Pass) -> bool {
    let adds = matches!(pass.states.blend, Blend::Add | Blend::Subtract);
    let is_summed = (adds || pass.is_solid()) && pass.states.depth_test == DepthTest::Nearer;
    pass.lights == LightUse::Each && is_summed && pass.takes_light()
}
