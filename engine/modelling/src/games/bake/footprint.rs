//! Where a bake's faces lie, so that it is not put on a mesh with other UVs.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Vec2;
use werkbank_texture::Bitmap;

use super::atlas::Atlas;

/// The share of a mesh's UVs that may lie beside the islands of a bake.
const TOLERATED: f64 = 0.1;

/// The UVs that a bake was made for.
pub(crate) struct Footprint {
    set: i32,
    is_covered: Vec<bool>,
}

/// Three pixels within each triangle, or none outside the square, and the area that each stands for.
fn probes(
    mesh: &Mesh,
    uvs: &[Vec2],
    context: &Context,
) -> Result<impl Iterator<Item = (Option<usize>, f64)>, Failure> {
    Ok(mesh.triangulation(context)?.into_iter().flat_map(|corners| {
        let [a, b, c] = corners.map(|it| uvs[it].as_dvec2() * Footprint::SIDE as f64);
        [a, b, c].map(|corner| {
            let at = ((a + b + c) / 6.0 + corner / 2.0).to_array();
            let is_inside = at.iter().all(|it| (0.0..Footprint::SIDE as f64).contains(it));
            let pixel = is_inside.then(|| at[1] as usize * Footprint::SIDE + at[0] as usize);
            (pixel, (b - a).perp_dot(c - a).abs())
        })
    }))
}

impl Footprint {
    pub(super) const SIDE: usize = 256;

    /// Fails unless the UVs are fit for a bake.
    pub(super) fn of(
        mesh: &Mesh,
        (set, uvs): (i32, &[Vec2]),
        context: &Context,
    ) -> Result<Self, Failure> {
        let mut is_covered = Atlas::new(mesh, uvs, [Self::SIDE; 2], context)?.checked(context)?;
        // Thin islands fall between the samples.
        probes(mesh, uvs, context)?.filter_map(|it| it.0).for_each(|it| is_covered[it] = true);
        Ok(Self { set, is_covered })
    }

    /// Fails if the picture at an input was baked for other UVs than the mesh's first. Those may have
    /// been cut up or thinned out since, so only the places of the islands are compared.
    pub(crate) fn check(
        (input, picture): (&str, &Bitmap),
        mesh: &Mesh,
        context: &Context,
    ) -> Result<(), Failure> {
        for (key, bake @ Self { set, .. }) in picture.origins() {
            if *set != 1 {
                return Err(Failure::new(format!(
                    "`{input}` is baked on UV set {set}, and materials lie on set 1; \
                     unwrap and bake on set 1, or export the bake as a picture of its own"
                )));
            }
            // An operator in between may have moved the islands.
            if key == picture.key() && !bake.fits(mesh, context)? {
                return Err(Failure::new(format!(
                    "`{input}` is baked for other UVs than this mesh has; \
                     give the bake and this operator the same Unwrap"
                )));
            }
        }
        Ok(())
    }

    fn fits(&self, mesh: &Mesh, context: &Context) -> Result<bool, Failure> {
        let Some(uvs) = &mesh.uvs[0] else { return Ok(false) };
        let (mut whole, mut beside) = (0.0, 0.0);
        for (pixel, area) in probes(mesh, uvs, context)? {
            whole += area;
            beside += if pixel.is_some_and(|it| self.is_covered[it]) { 0.0 } else { area };
        }
        Ok(beside <= TOLERATED * whole)
    }
}
