//! Scales, turns, moves and copies UVs.

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::glam::{Affine2, Vec2};
use werkbank_mesh::{Mesh, REACH, memo};

use super::corners::rewritten;
use crate::sampling::uv_set;

operator! {
    /// Scales, then turns, then moves UVs, or copies them to another set.
    UvTransform = "mesh.uv_transform", (source: Mesh) -> Mesh {
        /// The factor on `u` and `v`. 2 repeats a texture twice as often.
        scale: [f32; 2] = [1.0; 2], limit -10000.0..=10000.0, slider 0.0..=8.0;
        /// How far they turn anticlockwise in the UV view.
        angle: f32 = 0.0, limit -36000.0..=36000.0, slider -180.0..=180.0, unit Degrees;
        /// How many tiles they move right and down.
        translate: [f32; 2] = [0.0; 2], limit -10000.0..=10000.0, slider -1.0..=1.0;
        /// The point that scaling and turning leave in place.
        pivot: [f32; 2] = [0.0; 2], limit -10000.0..=10000.0, slider 0.0..=1.0;
        /// Which set it reads, from 1 to 4.
        uv_set: i32 = 1, limit 1..=4;
        /// Which set it writes. 0 is the one that it reads.
        into: i32 = 0, limit 0..=4;
        /// The faces whose UVs change.
        on: Marking = Marking::ALL;
    }
}

impl Operator for UvTransform {
    const TITLE: Option<&'static str> = Some("UV transform");

    fn evaluate(&self, mut source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (pivot, angle) = (Vec2::from(self.pivot), -self.angle.to_radians());
        let end = pivot + Vec2::from(self.translate);
        let matrix = Affine2::from_scale_angle_translation(self.scale.into(), angle, end)
            * Affine2::from_translation(-pivot);
        let read = uv_set(&source, self.uv_set, "uv_set")?;
        let set = if self.into == 0 { self.uv_set } else { self.into } as usize - 1;
        let (old, numbers) = (&source.uvs[set], matrix.to_cols_array().map(f32::to_bits));
        let content = ("uv transform", &source.structure, read, old, numbers, self.on);
        let uvs = memo(content, context, || {
            Ok(rewritten(&source, self.on, (old, Vec2::ZERO), |_, corners, uvs| {
                for (new, &old) in uvs.iter_mut().zip(&read[corners]) {
                    // No chain of these may overflow.
                    *new =
                        matrix.transform_point2(old).clamp(Vec2::splat(-REACH), Vec2::splat(REACH));
                }
            }))
        })?;
        source.uvs[set] = Some((*uvs).clone());
        Ok(source)
    }
}
