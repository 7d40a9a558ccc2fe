//! Draws a stage through each of its eyes into one target.

use werkbank_graph::Failure;
use werkbank_scene::{Duty, Eye, Stage};
use wgpu::{LoadOp, Operations, StoreOp};

use super::Drawing;
use super::parts::Part;
use super::pool::Sheet;
use super::stencil::stencil_operations;
use super::view::{Canvas, Output};

impl Drawing<'_> {
    /// Colours last from one eye to the next, and depths only within one. The marks of a study
    /// cannot go into a target of light, so with that it gives a picture of them alone. Several
    /// samples of light are left to [`Self::resolve`].
    pub(super) fn shot(
        &mut self,
        (stage, eyes): (&Stage, &[Eye]),
        (output, samples): (Output, u32),
        (target, part): (&wgpu::TextureView, Part),
    ) -> Result<Option<wgpu::TextureView>, Failure> {
        self.note_close_ups(stage, eyes)?;
        let (size, format) = (part.size, target.texture().format());
        let depth_format = self.depth_format(stage, output);
        let canvas = Canvas { output, samples, depth: Some(depth_format) };
        let depths = self.target(Sheet { size, format: depth_format, samples, number: 0 });
        let colors = (samples > 1).then(|| self.target(Sheet { size, format, samples, number: 0 }));
        let (mut load, mut apart) = (LoadOp::Clear(output.emptiness()), None);
        for (number, &eye) in eyes.iter().enumerate() {
            let window = part.window_of(&eye);
            self.focus = eye.position();
            let viewer = (eye, window.map_or([1; 2], |it| it.size));
            let lighting = if output == Output::Distances || window.is_none() {
                self.lighting(&Stage::default())?
            } else {
                let shadows = self.shadows(stage, viewer)?;
                self.lighting_with(stage, shadows)?
            };
            let mut view = self.view(viewer, canvas, (&lighting, stage.tone))?;
            view.corner = window.map(|it| it.corner.into()).unwrap_or_default();
            let mut jobs =
                window.map(|it| stage.jobs_of_picture(&view.eye, it.size)).unwrap_or_default();
            jobs.retain(|it| {
                output != Output::Distances || it.duty == Duty::Whole && it.coat.pass.is_solid()
            });
            self.counts.jobs += jobs.len();
            let (calls, marks) = (self.calls(&view, &jobs)?, self.marks(&view)?);
            let (within, after) =
                if output == Output::Screen { (marks, None) } else { (None, marks) };

            let has_backdrop = window.is_some() && (number == 0 || eye.camera.clears);
            let backdrop =
                if has_backdrop { self.backdrop((stage, &view), number > 0)? } else { None };

            let resolves = number + 1 == eyes.len() && colors.is_some() && output != Output::Light;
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
                        store: if after.is_some() { StoreOp::Store } else { StoreOp::Discard },
                    }),
                    stencil_ops: stencil_operations(depth_format),
                }),
                ..Default::default()
            });
            if let Some(window) = window {
                window.open(&mut pass);
                // The backdrop costs least behind what is solid, and must be there before any blending.
                let solid = jobs.iter().take_while(|it| it.coat.pass.is_solid()).count();
                calls.record(0..solid, &mut pass);
                backdrop.inspect(|it| it.record(0, &mut pass));
                calls.record(solid..jobs.len(), &mut pass);
                within.inspect(|it| it.record(&mut pass));
                drop(pass);
                apart = after.map(|it| self.marks_apart(&it, window, &depths));
            }
        }
        Ok(apart)
    }
}
