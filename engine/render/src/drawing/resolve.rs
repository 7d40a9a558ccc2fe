//! Makes one pixel of four samples of light.

use werkbank_graph::{Failure, Key};
use werkbank_scene::glam::Vec4;

use super::pool::Sheet;
use super::recipe::{PIPELINE_BYTES, Recipe};
use super::{Code, Drawing};
use crate::device::Bytes;

impl Drawing<'_> {
    /// Unlike the adapter's own mean, it keeps the edges of very bright things smooth: no
    /// sample of the last shot counts for more than `most` there.
    pub(super) fn resolve(&mut self, most: f32, target: &wgpu::TextureView) -> Result<(), Failure> {
        let (texture, format) = (target.texture(), target.texture().format());
        let size = [texture.width(), texture.height()];
        let samples = self.target(Sheet { size, format, samples: 4, number: 0 });
        if !self.device.reads_samples {
            self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &samples,
                    depth_slice: None,
                    resolve_target: Some(target),
                    ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
                })],
                ..Default::default()
            });
            return Ok(());
        }
        let recipe = Recipe {
            code: vec![Code::Fixed(include_str!("../shaders/resolve.wgsl"))],
            streams: Vec::new(),
            primitive: Default::default(),
            depth: None,
            samples: 1,
            color: Some(Some(format.into())),
        };
        let (key, device) = (Key::of(&recipe), &self.device.handle);
        let compile =
            || Ok((recipe.compile(device, None), Bytes { sent: 0, held: PIPELINE_BYTES }));
        let (pipeline, white) =
            (self.keep((key, key), compile)?, self.values(&[Vec4::splat(most)])?);
        let resources = [wgpu::BindingResource::TextureView(&samples), white.binding()];
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &Vec::from_iter((0..).zip(resources).map(entry)),
        });
        let mut pass = self.pass_over(target);
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
        Ok(())
    }

    /// A pass without depth, which starts from nothing.
    pub(super) fn pass_over(&mut self, view: &wgpu::TextureView) -> wgpu::RenderPass<'_> {
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        })
    }
}
