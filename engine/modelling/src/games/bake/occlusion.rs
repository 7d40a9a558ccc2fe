//! Bakes that look around each place with many rays: occlusion and curvature.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, SQRT_2, TAU};

use werkbank_graph::{Context, Failure, Object, Operator, operator};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{Caster, Mesh, Sides};
use werkbank_texture::{Bitmap, Meaning};

use super::atlas::{Atlas, Sample};
use super::{lazily, shape_key};

operator! {
    /// Bakes how much of the sky's light reaches each place of a mesh: white in the open, dark in
    /// corners. The mesh must be unwrapped.
    BakeOcclusion = "mesh.bake_occlusion" except [Tiling],
    (source: Mesh, surroundings: Option<Mesh>) -> Bitmap {
        /// How far away the mesh and its `surroundings` still cast shade.
        reach: f32 = 1.0, limit 0.0001..=100_000.0, slider 0.01..=4.0, unit Metres;
        /// How many rays a pixel casts. More take longer and leave less grain.
        rays: i32 = 32, limit 4..=1024, slider 4..=256;
        /// Which UVs lay out the picture, from 1 to 4.
        uv_set: i32 = 1, limit 1..=4;
    }
}

impl Operator for BakeOcclusion {
    fn evaluate(
        &self,
        (source, surroundings): (Mesh, Option<Mesh>),
        context: &Context,
    ) -> Result<Bitmap, Failure> {
        let Self { reach: distance, rays, uv_set } = *self;
        let settings =
            ("occlusion", distance.to_bits(), rays, surroundings.as_ref().map(shape_key));
        let held = surroundings.as_ref().map_or(0, Mesh::bytes);
        lazily((source, uv_set, held), (settings, Meaning::Data), context, move |atlas, context| {
            let own = Caster::of(atlas.mesh, context)?;
            let other = surroundings.as_ref().map(|it| Caster::of(it, context)).transpose()?;
            let normals = atlas.mesh.corner_normals(context)?;
            averaged(atlas, &normals, rays, 1.0, context, |place, share, outward| {
                // Even over a disc and lifted to the dome, rays count as light does.
                let direction = outward * share.sqrt() + place.normal * (1.0 - share).sqrt();
                // Smooth shading tilts some into the face itself.
                let direction =
                    direction - place.facing * 2.0 * direction.dot(place.facing).min(0.0);
                let start = place.position + place.facing * own.clearance;
                let mut scenes = [&own].into_iter().chain(&other);
                f32::from(scenes.all(|scene| scene.is_clear(start, direction, distance)))
            })
        })
    }

    fn summary(&self) -> String {
        format!("{} m", self.reach)
    }
}

operator! {
    /// Bakes the ridges and creases of a mesh, for worn edges and dirt. Flat faces are 0.5, a
    /// square edge is white and a square corner black. The mesh must be unwrapped.
    BakeCurvature = "mesh.bake_curvature" except [Tiling], (source: Mesh) -> Bitmap {
        /// How far from an edge it shows.
        reach: f32 = 0.05, limit 0.0001..=10_000.0, slider 0.005..=0.25, unit Metres;
        /// The factor on the difference from 0.5.
        contrast: f32 = 1.0, limit 0.0..=100.0, slider 0.0..=8.0;
        /// How many places a pixel compares. More take longer and leave less grain.
        rays: i32 = 16, limit 4..=1024, slider 4..=128;
        /// Which UVs lay out the picture, from 1 to 4.
        uv_set: i32 = 1, limit 1..=4;
    }
}

impl Operator for BakeCurvature {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Bitmap, Failure> {
        let Self { reach: radius, contrast, rays, uv_set } = *self;
        let settings = ("curvature", [radius, contrast].map(f32::to_bits), rays);
        lazily((source, uv_set, 0), (settings, Meaning::Data), context, move |atlas, context| {
            let (scene, normals) =
                (Caster::of(atlas.mesh, context)?, atlas.mesh.corner_normals(context)?);
            averaged(atlas, &normals, rays, 0.5, context, |place, share, outward| {
                // A path from above the place, round its side and back from below, must meet the
                // surface. The normal there tells how far that has bent.
                let (reach, up) = (radius * share + 4.0 * scene.clearance, place.normal);
                let legs = [
                    (up, (outward - up) * FRAC_1_SQRT_2, SQRT_2),
                    (outward, (-outward - up) * FRAC_1_SQRT_2, SQRT_2),
                    (-up, up, 1.0),
                ];
                let hit = legs.into_iter().find_map(|(from, direction, length)| {
                    let start = place.position + from * reach - direction * scene.clearance;
                    scene.first(
                        start,
                        direction,
                        length * reach + 2.0 * scene.clearance,
                        Sides::Front,
                    )
                });
                let there = hit.map_or(up, |(spot, _)| spot.blend(|corner| normals[corner]));
                let bend = match there.dot(up) > -0.9 {
                    true => libm::atan2f(there.dot(outward), there.dot(up).max(1e-3)),
                    // The back of a thin plate.
                    false => FRAC_PI_2,
                };
                0.5 + contrast * bend / FRAC_PI_2
            })
        })
    }

    fn summary(&self) -> String {
        format!("{} m", self.reach)
    }
}

struct Place {
    position: Vec3,
    /// As it is shaded.
    normal: Vec3,
    /// The normal of its triangle.
    facing: Vec3,
}

/// The mean of `measure` for each pixel, within 0 and 1. It gets a share from 0 to 1 and a
/// direction along the surface, which are both evenly spread.
fn averaged(
    atlas: &Atlas,
    normals: &[Vec3],
    rays: i32,
    blank: f32,
    context: &Context,
    measure: impl Fn(&Place, f32, Vec3) -> f32 + Sync,
) -> Result<[Vec<f32>; 1], Failure> {
    let each = (rays as usize).div_ceil(Sample::COUNT);
    let count = each * Sample::COUNT;
    // A sunflower's spiral, which each pixel turns and shifts as unlike its neighbours as can be.
    let spiral = Vec::from_iter((0..count).map(|at| Vec2::from_angle(2.399_963 * at as f32)));
    let texels = atlas.shaded(context, |Sample { spot, pixel: [x, y], number }| {
        let Some(facing) = spot.facing(atlas.mesh) else { return [blank] };
        let normal = spot.blend(|corner| normals[corner]).normalize_or(facing);
        let place = Place { position: spot.position(atlas.mesh), normal, facing };
        let dither = |[a, b]: [f64; 2]| (*x as f64 * a + *y as f64 * b).fract() as f32;
        let turn = Vec2::from_angle(TAU * dither([0.754_877_666, 0.569_840_291]));
        let (shift, (across, along)) =
            (dither([0.414_213_562, 0.732_050_808]), normal.any_orthonormal_pair());
        let values = (*number..count).step_by(Sample::COUNT).map(|at| {
            let direction = turn.rotate(spiral[at]);
            measure(
                &place,
                (at as f32 + shift) / count as f32,
                across * direction.x + along * direction.y,
            )
        });
        [values.sum::<f32>() / each as f32]
    })?;
    let mut planes = texels.softened().spread([blank], context)?;
    planes[0].iter_mut().for_each(|value| *value = value.clamp(0.0, 1.0));
    Ok(planes)
}
