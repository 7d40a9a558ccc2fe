//! What all drawing of one picture shares.

use bytemuck::NoUninit;
use werkbank_mesh::glam::{Mat4, Vec2, Vec4};

use crate::Shot;
use crate::shadow::{ShadowMap, TO_LAMP};

/// `Frame` of the shaders.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
pub(crate) struct Frame {
    turn: Mat4,
    projection: Mat4,
    lamp: Mat4,
    target_and_distance: Vec4,
    pixel_and_perspective: Vec4,
    to_lamp: Vec4,
}

impl Frame {
    /// For the part of a shot that has `size` pixels from `corner`.
    pub fn of(shot: &Shot, corner: [u32; 2], size: [u32; 2]) -> Self {
        let [whole, corner, size] =
            [shot.size, corner, size].map(|it| Vec2::from(it.map(|it| it as f32)));
        let shift = (whole - 2.0 * corner - size) / size * Vec2::new(1.0, -1.0);
        let crop = Mat4::from_translation(shift.extend(0.0))
            * Mat4::from_scale((whole / size).extend(1.0));
        let camera = &shot.camera;
        Self {
            turn: Mat4::from_mat3(camera.axes().transpose()),
            projection: crop * camera.projection(whole),
            lamp: ShadowMap::space(shot),
            to_lamp: TO_LAMP.normalize().extend(0.0),
            target_and_distance: camera.target.extend(camera.distance),
            pixel_and_perspective: (2.0 / size).extend(camera.has_perspective.into()).extend(0.0),
        }
    }
}
