//! Draws a stage through each of its eyes into one target.

use werkbank_graph::Failure;
use werkbank_scene::{Duty, Eye, Stage};
use wgpu::{LoadOp, Operations, StoreOp};

use super::Drawing;
use super::pool::Sheet;
use super::stencil::stencil_operations;
use super::view::{Canvas, Output};

impl Drawing<'_> {
    /// Colours last from one eye to the next, and depths only within one.
    pub(super) fn shot(
        &mut self,
        (stage, eyes): (&Stage, &[Eye]),
        (output, samples): (Output, u32),
        has_effects: bool,
        target: &wgpu::TextureView,
    ) -> Result<(), Failure> {
        let (size, format) =
            ([target.texture().width(), target.texture().height()], target.texture().format());
        let depth_format = self.depth_format(stage, output);
        let canvas = Canvas { output, samples, depth: Some(depth_format) };
        let depths = self.target(Sheet { size, format: depth_format, samples, number: 0 });
        let colors = (samples > 1).then(|| self.target(Sheet { size, format, samples, number: 0 }));
        // Effects such as bloom need all the light that a thin, bright thing has.
        let by_hand = colors.as_ref().filter(|_| output == Output::Light && !has_effects);
        let mut load = LoadOp::Clear(output.emptiness());
        for (number, &eye) in eyes.iter().enumerate() {
            let [left, top, width, height] = eye.pixels(size).unwrap_or([0, 0, 0, 0]);
            self.focus = eye.position();
            let viewer = (eye, [width.max(1), height.max(1)]);
            let lighting = if output == Output::Distances || width == 0 {
                self.lighting(&Stage::default())?
            } else {
                let shadows = self.shadows(stage, viewer)?;
                self.lighting_with(stage, shadows)?
            };
            let mut view = self.view(viewer, canvas, (&lighting, stage.tone))?;
            view.corner = [left as f32, top as f32].into();
            let mut jobs = if width > 0 {
                stage.jobs_of_picture(&view.eye, [width, height])
            } else {
                Vec::new()
            };
            jobs.retain(|it| {
                output != Output::Distances || it.duty == Duty::Whole && it.coat.pass.is_solid()
            });
            self.counts.jobs += jobs.len();
            let calls = self.calls(&view, &jobs)?;

            let has_backdrop = width > 0 && (number == 0 || eye.camera.clears);
            let backdrop =
                if has_backdrop { self.backdrop((stage, &view), number > 0)? } else { None };

            let resolves = number + 1 == eyes.len() && colors.is_some() && by_hand.is_none();
            let store = if resolves { StoreOp::Discard } else { StoreOp::Store };
            let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: colors.as_ref().unwrap_or(target),
                    depth_slice: None,
                    resolve_target: Some(target).filter(|_| resolves),
                    ops: Operations { load: std::mem::replace(&mut load, LoadOp::Load), store },
                })],
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: &depths,
                    depth_ops: Some(Operations {
                        load: LoadOp::Clear(0.0),
                        store: StoreOp::Discard,
                    }),
                    stencil_ops: stencil_operations(depth_format),
                }),
                ..Default::default()
            });
            if width > 0 {
                pass.set_viewport(left as f32, top as f32, width as f32, height as f32, 0.0, 1.0);
                pass.set_scissor_rect(left, top, width, height);
                // The backdrop costs least behind what is solid, and must be there before any blending.
                let solid = jobs.iter().take_while(|it| it.coat.pass.is_solid()).count();
                calls.record(0..solid, &mut pass);
                backdrop.inspect(|it| it.record(0, &mut pass));
                calls.record(solid..jobs.len(), &mut pass);
            }
        }
        by_hand.map_or(Ok(()), |colors| self.resolve((colors, stage.tone), target))
    }
}
