//! Turns paint jobs into draw calls.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use bytemuck::NoUninit;
use werkbank_graph::{Failure, Key};
use werkbank_scene::glam::{Affine3A, Mat4, Vec4};
use werkbank_scene::{Blend, Coat, Cull, Duty, Finaliser, Instance, PaintJob, Shading};
use wgpu::vertex_attr_array;

use super::layouts::Group;
use super::recipe::{Recipe, Stream, blend_state};
use super::ring::ALIGNMENT;
use super::stencil::depth_state;
use super::view::{Output, View};
use super::{Code, Drawing, Life, Slice};
use crate::shapes::{Depthwise, Shape, finaliser_of, measures_of};

/// `Job` of the shaders.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
struct JobUniform {
    outer: Mat4,
    inner: Mat4,
    tint: Vec4,
    lights: [u8; 16],
    source: Vec4,
    measures: Vec4,
    focus: Vec4,
    corner: Vec4,
    padding: [Vec4; 2],
}

const _: () = assert!(size_of::<JobUniform>() as u64 == ALIGNMENT);

/// What decides a pipeline and a shape apart from the coat and the view.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Manner {
    duty: Duty,
    has_copies: bool,
    is_mirrored: bool,
    depthwise: Option<Depthwise>,
}

/// A coat, ready to be drawn in one manner.
struct Ready {
    pipeline: Arc<wgpu::RenderPipeline>,
    paint: wgpu::BindGroup,
    elements: wgpu::BindGroup,
    shape: Shape,
}

struct Call {
    ready: Rc<Ready>,
    job: u32,
    copies: Slice,
}

/// The calls of one view, in their order.
pub(super) struct Calls {
    view: wgpu::BindGroup,
    jobs: wgpu::BindGroup,
    calls: Vec<Call>,
}

impl Drawing<'_> {
    pub(super) fn calls(&mut self, view: &View, jobs: &[PaintJob]) -> Result<Calls, Failure> {
        let once = self.values(&[Instance::new(Affine3A::IDENTITY, Vec4::ONE)])?;
        let (mut calls, mut known) = (Vec::new(), HashMap::<_, Option<Rc<Ready>>>::new());
        for (number, job @ &PaintJob { placed, coat, duty, .. }) in (0..).zip(jobs) {
            let depthwise = Depthwise::of(job, &view.eye);
            let is_mirrored = (placed.outer * placed.inner).matrix3.determinant() < 0.0;
            let copies = placed.copies.as_ref().filter(|_| duty != Duty::Wipe);
            let lists = copies.iter().flat_map(|it| it.by_hand.iter().zip([false, true]));
            let lists =
                lists.filter(|it| !it.0.is_empty()).map(|(list, flips)| (Some(list), flips));
            for (list, flips) in lists.chain(copies.is_none().then_some((None, false))) {
                let manner = Manner {
                    duty,
                    has_copies: list.is_some(),
                    is_mirrored: is_mirrored != flips,
                    depthwise,
                };
                let place = (std::ptr::from_ref(coat), manner);
                let ready = match known.get(&place) {
                    Some(ready) => ready.clone(),
                    None => self.ready(coat, view, manner)?.map(Rc::new),
                };
                known.insert(place, ready.clone());
                let family = |count: usize| Life::Among(Key::of(("copies", count)));
                let copies =
                    list.map(|list| self.geometry((list, family(list.len())), || Ok(&list[..])));
                let copies = copies.transpose()?.unwrap_or_else(|| once.clone());
                calls.extend(ready.map(|ready| Call { ready, job: number, copies }));
            }
        }
        self.counts.calls += calls.iter().map(|it| it.ready.shape.runs.len()).sum::<usize>();
        let uniform = |job: &PaintJob| JobUniform {
            outer: job.placed.outer.into(),
            inner: job.placed.inner.into(),
            tint: job.placed.model.tint,
            lights: job.lights.0.to_le_bytes(),
            source: job.source,
            measures: measures_of(job.coat.pass.finaliser),
            focus: self.focus.extend(1.0),
            corner: view.corner.extend(0.0).extend(0.0),
            padding: Default::default(),
        };
        let uniforms = Vec::from_iter(jobs.iter().map(uniform));
        let jobs = if uniforms.is_empty() {
            self.no_job()?
        } else {
            let first = Slice { bytes: ALIGNMENT, ..self.values(&uniforms)? };
            self.bind(Group::Job, [first.binding()])
        };
        Ok(Calls { view: view.bindings.clone(), jobs, calls })
    }

    /// Puts the geometry and the textures of a coat on the device.
    pub fn prepare(&mut self, coat: &Coat) -> Result<(), Failure> {
        match Shape::of(self, coat, (Duty::Whole, None))? {
            Some(_) => self.paint(coat).map(drop),
            None => Ok(()),
        }
    }

    /// Bindings for what has no job.
    pub(super) fn no_job(&mut self) -> Result<wgpu::BindGroup, Failure> {
        let zeros = self.values(&[0_u8; ALIGNMENT as usize])?;
        Ok(self.bind(Group::Job, [zeros.binding()]))
    }

    pub(super) fn elements(&mut self, list: Option<Slice>) -> Result<wgpu::BindGroup, Failure> {
        let list = list.map_or_else(|| self.values(&[0_u8; ALIGNMENT as usize]), Ok)?;
        let limit = self.device.handle.limits().max_storage_buffer_binding_size;
        if list.bytes > limit {
            let (needed, limit) = (list.bytes.div_ceil(1 << 20), limit >> 20);
            let cause = format!(
                "drawing this takes a list of {needed} MiB, and the graphics adapter allows {limit}"
            );
            return Err(Failure::new(cause));
        }
        Ok(self.bind(Group::Elements, [list.binding()]))
    }

    /// There is none for a coat with nothing to draw.
    fn ready(
        &mut self,
        coat: &Coat,
        view: &View,
        manner: Manner,
    ) -> Result<Option<Ready>, Failure> {
        let Some(shape) = Shape::of(self, coat, (manner.duty, manner.depthwise))? else {
            return Ok(None);
        };
        let (paint, pass, canvas) = (self.paint(coat)?, &coat.pass, view.canvas);
        let (states, writes_depth) =
            (pass.states, pass.program().is_some_and(|it| it.writes_depth));
        let constants = format!(
            "const BLEND = {}; const IS_WHOLE = {}; const HAS_COPIES = {};",
            states.blend as u32,
            manner.duty == Duty::Whole,
            manner.has_copies
        );
        let mut code = Vec::from(canvas.output.prelude());
        code.extend([Code::Written(constants), paint.constants.clone()]);
        code.extend([JOB, PAINT, SURFACE].map(Code::Fixed));
        code.extend(view.lighting.code().into_iter().chain(shape.code.iter().cloned()));
        let only_counts = matches!(manner.duty, Duty::Wipe | Duty::Volume);
        let study = self.study.filter(|_| canvas.output != Output::Depth);
        code.push(match &pass.shading {
            _ if only_counts => Code::Fixed(NO_COLOR),
            Shading::Lit if study.is_some() && shape.has_sides => Code::Fixed(STUDIED),
            Shading::Lit => Code::Fixed(LIT),
            Shading::Unlit => Code::Fixed(UNLIT),
            Shading::Program(program) => Code::of(program),
        });
        if !pass.is_shown() && !only_counts {
            code.extend(
                (finaliser_of(coat) == Finaliser::Polygons).then_some(Code::Fixed(AS_IT_IS)),
            );
            code.push(Code::Fixed(if writes_depth { WITH_DEPTH } else { WITHOUT_DEPTH }));
        }

        let attributes =
            vertex_attr_array![8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4];
        let copies = Stream { step: wgpu::VertexStepMode::Instance, attributes: attributes.into() };
        let may_discard = states.blend == Blend::Cutout
            || pass.program().is_some()
            || !pass.finaliser.is_surface();
        let target = canvas.output.format().map(|format| wgpu::ColorTargetState {
            format,
            blend: blend_state(if manner.duty != Duty::Whole && states.blend.is_solid() {
                Blend::Add
            } else {
                states.blend
            }),
            write_mask: match manner.duty {
                Duty::Whole => wgpu::ColorWrites::ALL,
                Duty::Light | Duty::Unshadowed => wgpu::ColorWrites::COLOR,
                Duty::Wipe | Duty::Volume | Duty::Cover => wgpu::ColorWrites::empty(),
            },
        });
        let pipeline = self.pipeline(&Recipe {
            code,
            streams: [copies]
                .into_iter()
                .chain(shape.streams.iter().map(|it| it.1.clone()))
                .collect(),
            primitive: wgpu::PrimitiveState {
                topology: shape.topology,
                unclipped_depth: manner.duty == Duty::Volume && self.can_pass_far_plane(),
                front_face: if manner.is_mirrored && shape.has_sides {
                    wgpu::FrontFace::Cw
                } else {
                    wgpu::FrontFace::Ccw
                },
                cull_mode: match states.cull {
                    // A face casts a shadow whichever side the light falls on.
                    _ if canvas.output == Output::Depth => None,
                    Cull::Back if shape.has_sides => Some(wgpu::Face::Back),
                    Cull::Front if shape.has_sides => Some(wgpu::Face::Front),
                    _ => None,
                },
                ..Default::default()
            },
            depth: canvas.depth.map(|format| wgpu::DepthStencilState {
                bias: study.map(|it| it.bias(shape.topology)).unwrap_or_default(),
                ..depth_state(format, states, manner.duty)
            }),
            samples: canvas.samples,
            color: (canvas.output != Output::Depth || may_discard).then_some(target),
        })?;
        let elements = self.elements(shape.elements.clone())?;
        Ok(Some(Ready { pipeline, paint: paint.bindings.clone(), elements, shape }))
    }
}

const JOB: &str = include_str!("../shaders/job.wgsl");
pub(super) const PAINT: &str = include_str!("../shaders/paint.wgsl");
const SURFACE: &str = include_str!("../shaders/surface.wgsl");
const LIT: &str = include_str!("../shaders/lit.wgsl");
const STUDIED: &str = include_str!("../shaders/studied.wgsl");
const UNLIT: &str = include_str!("../shaders/unlit.wgsl");
const WITH_DEPTH: &str = include_str!("../shaders/with_depth.wgsl");
const WITHOUT_DEPTH: &str = include_str!("../shaders/without_depth.wgsl");
/// Every finaliser but polygons has the last word on a spot before it is painted.
const AS_IT_IS: &str = "fn spot_to_paint(spot: Spot) -> Spot { return spot; }";
const NO_COLOR: &str = "@fragment fn fragment() -> @location(0) vec4f { return vec4f(0.0); }";

impl Calls {
    /// Draws those of the jobs with these numbers.
    pub fn record(&self, jobs: Range<usize>, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(Group::View as u32, &self.view, &[]);
        let mut bound: Option<&Rc<Ready>> = None;
        for Call { ready, job, copies } in
            self.calls.iter().filter(|it| jobs.contains(&(it.job as usize)))
        {
            if !bound.replace(ready).is_some_and(|before| Rc::ptr_eq(before, ready)) {
                pass.set_pipeline(&ready.pipeline);
                pass.set_bind_group(Group::Paint as u32, &ready.paint, &[]);
                pass.set_bind_group(Group::Elements as u32, &ready.elements, &[]);
                (1..)
                    .zip(&ready.shape.streams)
                    .for_each(|(slot, it)| pass.set_vertex_buffer(slot, it.0.view()));
                pass.set_index_buffer(ready.shape.indices.view(), wgpu::IndexFormat::Uint32);
            }
            pass.set_bind_group(Group::Job as u32, &self.jobs, &[job * ALIGNMENT as u32]);
            pass.set_vertex_buffer(0, copies.view());
            let count = (copies.bytes / size_of::<Instance>() as u64) as u32;
            for (indices, first_vertex) in &ready.shape.runs {
                pass.draw_indexed(indices.clone(), *first_vertex, 0..count);
            }
        }
    }
}
