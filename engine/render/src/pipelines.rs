//! The shaders and states of each kind of drawing.

use std::sync::OnceLock;

use wgpu::{PrimitiveTopology, VertexAttribute, vertex_attr_array};

use crate::target::{COLOR, DEPTH, SAMPLES};

const SURFACE: &str = concat!(
    include_str!("shaders/frame.wgsl"),
    include_str!("shaders/studio.wgsl"),
    include_str!("shaders/shadow.wgsl"),
    include_str!("shaders/surface.wgsl")
);
const STROKES: &str =
    concat!(include_str!("shaders/frame.wgsl"), include_str!("shaders/strokes.wgsl"));

const VERTEX: &[VertexAttribute] =
    &vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Float32x2, 3 => Snorm16x4];
const TANGENT: &[VertexAttribute] = &vertex_attr_array![4 => Snorm16x4];
const POINT: &[VertexAttribute] = &vertex_attr_array![0 => Float32x3];

/// What is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Faces without maps, which a software adapter draws much faster.
    Clay,
    Mapped,
    /// A colour over faces that are there already.
    Tint,
    /// Only the depth of faces, as the main lamp sees them.
    Caster,
    Lines,
    Dots,
}

impl Kind {
    /// Whether light falls on it.
    pub fn is_lit(self) -> bool {
        matches!(self, Self::Clay | Self::Mapped)
    }
}

/// Each is compiled when it is first needed.
#[derive(Default)]
pub(crate) struct Pipelines([[[OnceLock<wgpu::RenderPipeline>; 2]; 2]; 6]);

impl Pipelines {
    pub fn get(
        &self,
        device: &wgpu::Device,
        kind: Kind,
        has_shadows: bool,
        has_edges: bool,
    ) -> &wgpu::RenderPipeline {
        let has_shadows = has_shadows && kind.is_lit();
        // Faces give way to the edges that are drawn on them. Without those they must not, since
        // a steep one then sinks behind the backs beyond it, and they show as a dark outline.
        let gives_way = match kind {
            Kind::Clay | Kind::Mapped | Kind::Tint => has_edges,
            Kind::Caster => true,
            Kind::Lines | Kind::Dots => false,
        };
        self.0[kind as usize][usize::from(has_shadows)][usize::from(gives_way)]
            .get_or_init(|| compile(device, kind, has_shadows, gives_way))
    }
}

fn compile(
    device: &wgpu::Device,
    kind: Kind,
    has_shadows: bool,
    gives_way: bool,
) -> wgpu::RenderPipeline {
    use PrimitiveTopology::{LineList, PointList, TriangleList};
    let (source, [vertex, fragment], buffers, topology): (_, _, &[_], _) = match kind {
        Kind::Clay => (SURFACE, ["plain", "clay"], &[VERTEX], TriangleList),
        Kind::Mapped => (SURFACE, ["with_tangent", "mapped"], &[VERTEX, TANGENT], TriangleList),
        Kind::Tint => (SURFACE, ["plain", "tint"], &[VERTEX], TriangleList),
        Kind::Caster => (SURFACE, ["from_lamp", ""], &[VERTEX], TriangleList),
        Kind::Lines => (STROKES, ["place", "ink"], &[POINT], LineList),
        Kind::Dots => (STROKES, ["place", "ink"], &[POINT], PointList),
    };
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let buffers = Vec::from_iter(buffers.iter().map(|&attributes| {
        let array_stride = attributes.iter().map(|it| it.format.size()).sum();
        let step_mode = wgpu::VertexStepMode::Vertex;
        Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
    }));
    let is_caster = kind == Kind::Caster;
    let constants: &[_] = if has_shadows { &[("HAS_SHADOWS", 1.0)] } else { &[] };
    // A pixel's worth of its slope keeps the lines on a face whole.
    let slope_scale = if gives_way { -1.5 } else { 0.0 };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &buffers,
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(kind.is_lit() || is_caster),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
        }),
        multisample: wgpu::MultisampleState {
            count: if is_caster { 1 } else { SAMPLES },
            ..Default::default()
        },
        fragment: (!is_caster).then_some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                ..Default::default()
            },
            targets: &[Some(wgpu::ColorTargetState {
                format: COLOR,
                blend: (!kind.is_lit()).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
