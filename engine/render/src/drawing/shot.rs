//! Draws a stage through each of its eyes into one target.

use werkbank_graph::Failure;
use werkbank_scene::{Eye, Stage};
use wgpu::{LoadOp, Operations, StoreOp, TextureFormat};

use super::Drawing;
use super::pool::Sheet;
use super::view::{Canvas, Output};

/// What a background counts as in a picture of distances. It is the greatest 16-bit float.
const FARTHEST: f64 = 65504.0;

impl Drawing<'_> {
    /// Colours last from one eye to the next, and depths only within one.
    pub(super) fn shot(
        &mut self,
        (stage, eyes): (&Stage, &[Eye]),
        (output, samples): (Output, u32),
        target: &wgpu::TextureView,
    ) -> Result<(), Failure> {
        let (size, format) =
            ([target.texture().width(), target.texture().height()], target.texture().format());
        let depth_format = TextureFormat::Depth32Float;
        let canvas = Canvas { output, samples, depth: Some(depth_format) };
        let depths = self.target(Sheet { size, format: depth_format, samples, number: 0 });
        let colors = (samples > 1).then(|| self.target(Sheet { size, format, samples, number: 0 }));
        let lighting = self.lighting(stage)?;
        let far = if output == Output::Distances { FARTHEST } else { 0.0 };
        let mut load = LoadOp::Clear(wgpu::Color { r: far, ..wgpu::Color::TRANSPARENT });
        for (number, &eye) in eyes.iter().enumerate() {
            let [left, top, width, height] = eye.pixels(size).unwrap_or([0, 0, 0, 0]);
            let view =
                self.view((eye, [width.max(1), height.max(1)]), canvas, (&lighting, stage.tone))?;
            let mut jobs = if width > 0 {
                stage.jobs(&view.eye, width as f32 / height as f32)
            } else {
                Vec::new()
            };
            jobs.retain(|it| output != Output::Distances || it.coat.pass.is_solid());
            self.counts.jobs += jobs.len();
            let calls = self.calls(&view, &jobs)?;

            let is_last = number + 1 == eyes.len();
            let store = if is_last && colors.is_some() { StoreOp::Discard } else { StoreOp::Store };
            let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: colors.as_ref().unwrap_or(target),
                    depth_slice: None,
                    resolve_target: Some(target).filter(|_| is_last && colors.is_some()),
                    ops: Operations { load: std::mem::replace(&mut load, LoadOp::Load), store },
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &depths,
                    depth_ops: Some(Operations {
                        load: LoadOp::Clear(0.0),
                        store: StoreOp::Discard,
                    }),
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            if width > 0 {
                pass.set_viewport(left as f32, top as f32, width as f32, height as f32, 0.0, 1.0);
                pass.set_scissor_rect(left, top, width, height);
                calls.record(0..jobs.len(), &mut pass);
            }
        }
        Ok(())
    }
}
