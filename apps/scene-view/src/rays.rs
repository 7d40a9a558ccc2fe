//! Finds the first thing of a stage along a line of sight.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::{Caster, Sides};
use werkbank_scene::glam::{Affine3A, Vec3};
use werkbank_scene::{Billboard, Body, Bounds, Model, Placed, Stage};

/// A particle that is tiny on screen is hit within this share of its distance.
const LEEWAY: f32 = 0.008;
/// What fills the whole picture is hit behind all else.
const BACKGROUND: f32 = f32::MAX;

/// Lengths along it are multiples of its direction, and so the same in any space.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub start: Vec3,
    pub direction: Vec3,
}

impl Ray {
    pub fn at(self, length: f32) -> Vec3 {
        self.start + self.direction * length
    }

    fn within(self, matrix: Affine3A) -> Option<Self> {
        let back = Some(matrix.inverse()).filter(Affine3A::is_finite)?;
        Some(Self {
            start: back.transform_point3(self.start),
            direction: back.transform_vector3(self.direction),
        })
    }

    /// Where it enters a box, or from within where it leaves.
    fn meets(self, bounds: Bounds) -> Option<f32> {
        if !bounds.is_finite() {
            return bounds.low.cmple(bounds.high).all().then_some(BACKGROUND);
        }
        let bounds = bounds.grown(1e-4 * bounds.radius());
        let [a, b] = [bounds.low, bounds.high].map(|it| (it - self.start) / self.direction);
        let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
        (enters <= leaves && leaves >= 0.0).then_some(if enters >= 0.0 { enters } else { leaves })
    }

    fn passes(self, billboard: &Billboard) -> Option<f32> {
        let length =
            (billboard.position - self.start).dot(self.direction) / self.direction.length_squared();
        let reach =
            (billboard.size.max_element() / 2.0).max(LEEWAY * length * self.direction.length());
        (length > 0.0 && self.at(length).distance(billboard.position) <= reach).then_some(length)
    }

    /// Faces and particles are hit where they are, and all else by its bounds.
    fn hits(self, model: &Model, caster: Option<&Caster>) -> Option<f32> {
        if let Some(caster) = caster {
            return caster
                .first(self.start, self.direction, f32::INFINITY, Sides::Both)
                .map(|it| it.1);
        }
        let of_coats = model.coats.iter().filter_map(|coat| match &coat.body {
            Body::Billboards(all) => all.iter().filter_map(|it| self.passes(it)).reduce(f32::min),
            _ => self.meets(coat.bounds),
        });
        of_coats.reduce(f32::min)
    }

    fn hits_any_copy(self, placed: &Placed, context: &Context) -> Result<Option<f32>, Failure> {
        let (model, bounds, mut nearest) = (&placed.model, placed.model.bounds(), None::<f32>);
        let solid =
            model.mesh.as_ref().filter(|it| it.topology().face_count() > 0 && bounds.is_finite());
        let caster = solid.map(|mesh| Caster::of(mesh, context)).transpose()?;
        let copies = placed.copies.iter().flat_map(|it| it.iter());
        let matrices = copies.map(|it| placed.outer * it.matrix() * placed.inner);
        for matrix in matrices.chain(placed.copies.is_none().then_some(placed.outer)) {
            context.check()?;
            let ray = self.within(matrix).filter(|it| it.meets(bounds).is_some());
            let length = ray.and_then(|it| it.hits(model, caster.as_deref()));
            nearest = nearest.into_iter().chain(length).reduce(f32::min);
        }
        Ok(nearest)
    }

    /// The visit of the first thing, and the point that is hit unless the thing has no end.
    pub fn first(
        self,
        stage: &Stage,
        context: &Context,
    ) -> Result<Option<(usize, Option<Vec3>)>, Failure> {
        let mut hits = Vec::new();
        for placed in stage.placed.iter().filter(|it| self.meets(it.bounds).is_some()) {
            hits.extend(self.hits_any_copy(placed, context)?.map(|length| (placed.visit, length)));
        }
        let first = hits.into_iter().min_by(|a, b| a.1.total_cmp(&b.1));
        Ok(first.map(|(visit, length)| (visit, (length < BACKGROUND).then(|| self.at(length)))))
    }
}
