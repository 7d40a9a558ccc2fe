//! What the main lamp sees of a mesh.

use werkbank_mesh::glam::{Mat4, Quat, Vec3};

use crate::Shot;
use crate::target::{DEPTH, attachment};

/// Towards the main lamp, in the eye's space: to the left, above and behind the eye.
pub(crate) const TO_LAMP: Vec3 = Vec3::new(-0.42, 0.6, 0.68);
const SIDE: u32 = 1024;

/// How near to the lamp the mesh comes, in each direction.
pub(crate) struct ShadowMap {
    pub depths: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
}

impl ShadowMap {
    /// A shot without shadows needs one too, but never reads it.
    pub fn new(device: &wgpu::Device, shot: &Shot) -> Self {
        let size = [if shot.has_shadows { SIDE } else { 1 }; 2];
        let texture = attachment(device, size, (DEPTH, 1), wgpu::TextureUsages::TEXTURE_BINDING);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        Self { depths: texture.create_view(&Default::default()), sampler }
    }

    /// From the eye's space, in distances, to a box around the mesh that faces the lamp.
    pub fn space(shot: &Shot) -> Mat4 {
        if !shot.has_shadows {
            return Mat4::IDENTITY;
        }
        let (camera, [low, high]) = (&shot.camera, shot.mesh.bounds());
        let middle = camera.axes().transpose() * (low.midpoint(high) - camera.target);
        let radius = (0.52 * low.distance(high) / camera.distance).max(1e-6);
        Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.5) / radius)
            * Mat4::from_quat(Quat::from_rotation_arc(TO_LAMP.normalize(), Vec3::Z))
            * Mat4::from_translation(Vec3::Z - middle / camera.distance)
    }

    /// Clears it, and has the casters drawn into it.
    pub fn fill(&self, device: &crate::Device, draw: impl FnOnce(&mut wgpu::RenderPass)) {
        let mut encoder = device.handle.create_command_encoder(&Default::default());
        let keep = wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store };
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depths,
                depth_ops: Some(keep),
                stencil_ops: None,
            }),
            ..Default::default()
        }));
        device.queue.submit([encoder.finish()]);
    }
}
