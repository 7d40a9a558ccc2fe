//! Pipelines, which are put together from pieces of WGSL and compiled when they are first needed.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use werkbank_graph::{Failure, Key};
use werkbank_scene::{Blend, Program};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use super::Drawing;
use crate::device::Bytes;

/// What a pipeline counts for in the budget, so that the drafts of a shader do not pile up.
/// A software adapter holds about this much for one.
pub(super) const PIPELINE_BYTES: usize = 3 << 20;

/// A piece of a shader's text.
#[derive(Clone)]
pub(crate) enum Code {
    /// One of `shaders/`.
    Fixed(&'static str),
    /// A few constants, such as `const HAS_MAPS = true;`.
    Written(String),
    Brought(Key, Arc<str>),
}

impl Code {
    pub fn of(program: &Program) -> Self {
        Self::Brought(program.text_key(), program.text().clone())
    }

    fn text(&self) -> &str {
        match self {
            Self::Fixed(text) => text,
            Self::Written(text) => text,
            Self::Brought(_, text) => text,
        }
    }
}

impl Hash for Code {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Fixed(text) => (text.as_ptr().addr(), text.len()).hash(state),
            Self::Written(text) => text.hash(state),
            Self::Brought(key, _) => key.hash(state),
        }
    }
}

/// One buffer of vertices or instances.
#[derive(Clone, Hash)]
pub(crate) struct Stream {
    pub step: wgpu::VertexStepMode,
    pub attributes: Vec<wgpu::VertexAttribute>,
}

/// All that decides a pipeline. Its code has `@vertex fn place`, and `@fragment fn fragment`.
#[derive(Hash)]
pub(super) struct Recipe {
    pub code: Vec<Code>,
    pub streams: Vec<Stream>,
    pub primitive: wgpu::PrimitiveState,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
    /// Without it there is no fragment stage, and without a target that stage can only discard.
    pub color: Option<Option<wgpu::ColorTargetState>>,
}

/// Shaders write colours that are multiplied by their alpha, which is 0 for added light.
pub(super) fn blend_state(blend: Blend) -> Option<BlendState> {
    use BlendFactor::{One, OneMinusSrc, Src, Zero};
    let colors = |src_factor, dst_factor, operation| BlendState {
        color: BlendComponent { src_factor, dst_factor, operation },
        alpha: BlendComponent { src_factor: Zero, dst_factor: One, operation: BlendOperation::Add },
    };
    match blend {
        Blend::Opaque | Blend::Cutout => None,
        Blend::Alpha | Blend::Add => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        Blend::Subtract => Some(colors(One, One, BlendOperation::ReverseSubtract)),
        Blend::Multiply => Some(colors(Zero, Src, BlendOperation::Add)),
        Blend::Screen => Some(colors(One, OneMinusSrc, BlendOperation::Add)),
    }
}

impl Drawing<'_> {
    pub(super) fn pipeline(
        &mut self,
        recipe: &Recipe,
    ) -> Result<Arc<wgpu::RenderPipeline>, Failure> {
        let (key, device, layout) = (Key::of(recipe), &self.device.handle, &self.layouts.pipeline);
        self.context.check()?;
        self.keep((key, key), || {
            Ok((recipe.compile(device, Some(layout)), Bytes { sent: 0, held: PIPELINE_BYTES }))
        })
    }
}

impl Recipe {
    /// Without a layout it gets the one that its code asks for.
    pub fn compile(
        &self,
        device: &wgpu::Device,
        layout: Option<&wgpu::PipelineLayout>,
    ) -> wgpu::RenderPipeline {
        let text = Vec::from_iter(self.code.iter().map(Code::text)).join("\n");
        let source = wgpu::ShaderSource::Wgsl(text.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let buffers = self.streams.iter().map(|Stream { step, attributes }| {
            let array_stride = attributes.iter().map(|it| it.format.size()).sum();
            Some(wgpu::VertexBufferLayout { array_stride, step_mode: *step, attributes })
        });
        let targets = Vec::from_iter(self.color.clone().flatten().map(Some));
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("place"),
                compilation_options: Default::default(),
                buffers: &Vec::from_iter(buffers),
            },
            primitive: self.primitive,
            depth_stencil: self.depth.clone(),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            fragment: self.color.as_ref().map(|_| wgpu::FragmentState {
                module,
                entry_point: Some("fragment"),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
