//! What a modelling view adds to a scene: tints, lines and dots in the colours of the screen.

use std::sync::Arc;

use werkbank_graph::{Failure, Key};
use werkbank_mesh::Column;
use werkbank_scene::glam::{Vec3, Vec4};
use werkbank_scene::{Blend, Duty, States};
use wgpu::PrimitiveTopology;

use super::layouts::Group;
use super::parts::Window;
use super::pool::Sheet;
use super::recipe::{Recipe, blend_state};
use super::stencil::depth_state;
use super::view::{Output, View};
use super::{Code, Drawing, Life, Slice, Stream};
use crate::{Camera, Pen, Strokes};

/// Giving way by this many pixels' worth of their slope, faces leave the lines on them whole.
const GIVING_WAY: f32 = -1.5;

/// What the indices of a mark make.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Figure {
    Dots,
    Lines,
    Faces,
}

/// Something of one colour, which faces hide. It has at least one index.
pub(crate) struct Mark {
    pub figure: Figure,
    pub points: Column<Vec3>,
    pub indices: Column<u32>,
    pub pen: Pen,
}

impl From<Strokes> for Mark {
    fn from(Strokes { points, indices, pen }: Strokes) -> Self {
        Self { figure: if pen.dots { Figure::Dots } else { Figure::Lines }, points, indices, pen }
    }
}

/// Makes a frame that of a modelling view. Its lit faces are then shaded by `studied.wgsl`.
pub(crate) struct Study {
    /// From the undermost.
    pub marks: Vec<Mark>,
    /// Where the scene's origin is among their points.
    pub origin: Vec3,
    /// In the scene's space.
    pub camera: Camera,
}

impl Study {
    /// Faces give way to the edges that are drawn on them. Without those they must not, since a
    /// steep one then sinks behind the backs beyond it, and they show as a dark outline.
    pub(super) fn bias(&self, topology: PrimitiveTopology) -> wgpu::DepthBiasState {
        let is_edge = |it: &Mark| it.figure != Figure::Faces && it.pen.reach.is_none();
        let gives_way = topology.is_triangles() && self.marks.iter().any(is_edge);
        let slope_scale = if gives_way { GIVING_WAY } else { 0.0 };
        wgpu::DepthBiasState { slope_scale, ..Default::default() }
    }

    /// `Pen` of the shader, and how many times a mark is drawn.
    fn rows(&self, pen: &Pen) -> ([Vec4; 4], u32) {
        // Adapters draw one pixel wide, so what is wider is drawn several times side by side.
        let across = pen.width.ceil().max(1.0);
        // So many of those lie on one another, and together they have the pen's alpha.
        let layers = if pen.dots { 1.0 } else { across * across / pen.width.max(1.0) };
        let alpha = 1.0 - (1.0 - pen.color[3] * pen.width.min(1.0)).powf(layers.recip());
        let spacing = (pen.width - 1.0).max(0.0) / (across - 1.0).max(1.0);
        let rows = [
            Vec4::from(pen.color).with_w(alpha),
            Vec4::new(across, spacing, pen.lift, pen.reach.map_or(0.0, f32::recip)),
            self.origin.extend(0.0),
            self.camera.target.extend(self.camera.distance),
        ];
        (rows, (across * across) as u32)
    }
}

struct Call {
    pipeline: Arc<wgpu::RenderPipeline>,
    pen: wgpu::BindGroup,
    points: Slice,
    indices: Slice,
    times: u32,
}

/// The marks of one view, ready to be drawn into a target of [`Output::Screen`].
pub(super) struct Marks {
    view: wgpu::BindGroup,
    job: wgpu::BindGroup,
    elements: wgpu::BindGroup,
    calls: Vec<Call>,
}

impl Drawing<'_> {
    /// Those of its study, if that has any.
    pub(super) fn marks(&mut self, view: &View) -> Result<Option<Marks>, Failure> {
        let Some(study) = self.study.filter(|it| !it.marks.is_empty()) else { return Ok(None) };
        let calls = study.marks.iter().map(|mark| self.mark(mark, study, view));
        let calls = calls.collect::<Result<_, _>>()?;
        self.counts.calls += study.marks.len();
        let (job, elements) = (self.no_job()?, self.elements(None)?);
        Ok(Some(Marks { view: view.bindings.clone(), job, elements, calls }))
    }

    /// A picture of marks on nothing, but for those that lie behind the `depths` of four samples.
    pub(super) fn marks_apart(
        &mut self,
        marks: &Marks,
        window: Window,
        depths: &wgpu::TextureView,
    ) -> wgpu::TextureView {
        let size = [depths.texture().width(), depths.texture().height()];
        let [samples, picture] = [depths.texture().sample_count(), 1].map(|samples| {
            self.target(Sheet { size, format: wgpu::TextureFormat::Rgba8Unorm, samples, number: 1 })
        });
        let store = wgpu::StoreOp::Discard;
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &samples,
                depth_slice: None,
                resolve_target: Some(&picture),
                ops: wgpu::Operations { store, ..Default::default() },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depths,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Load, store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        window.open(&mut pass);
        marks.record(&mut pass);
        picture
    }

    fn mark(&mut self, mark: &Mark, study: &Study, view: &View) -> Result<Call, Failure> {
        let Mark { figure, points, indices, pen } = mark;
        let topology = match figure {
            Figure::Dots => PrimitiveTopology::PointList,
            Figure::Lines => PrimitiveTopology::LineList,
            Figure::Faces => PrimitiveTopology::TriangleList,
        };
        let depth = |format| wgpu::DepthStencilState {
            bias: study.bias(topology),
            ..depth_state(format, States::of(Blend::Alpha), Duty::Whole)
        };
        let target = |format: wgpu::TextureFormat| wgpu::ColorTargetState {
            blend: blend_state(Blend::Alpha),
            ..format.into()
        };
        let own = Code::Fixed(include_str!("../shaders/marks.wgsl"));
        let attributes = wgpu::vertex_attr_array![0 => Float32x3].into();
        let pipeline = self.pipeline(&Recipe {
            code: Output::Screen.prelude().into_iter().chain([own]).collect(),
            streams: vec![Stream { step: wgpu::VertexStepMode::Vertex, attributes }],
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth: view.canvas.depth.map(depth),
            samples: view.canvas.samples,
            color: Some(Output::Screen.format().map(target)),
        })?;
        // Lists of one length are taken to be the same points in motion.
        let family = Life::Among(Key::of(("points", points.len())));
        let (rows, times) = study.rows(pen);
        Ok(Call {
            pipeline,
            pen: self.paint_bindings((rows, None), &[], &[])?,
            points: self.geometry((points, family), || Ok(&points[..]))?,
            indices: self.geometry((indices, Life::Static), || Ok(&indices[..]))?,
            times,
        })
    }
}

impl Marks {
    pub fn record(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(Group::View as u32, &self.view, &[]);
        pass.set_bind_group(Group::Job as u32, &self.job, &[0]);
        pass.set_bind_group(Group::Elements as u32, &self.elements, &[]);
        for Call { pipeline, pen, points, indices, times } in &self.calls {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(Group::Paint as u32, pen, &[]);
            pass.set_vertex_buffer(0, points.view());
            pass.set_index_buffer(indices.view(), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..(indices.bytes / 4) as u32, 0, 0..*times);
        }
    }
}
