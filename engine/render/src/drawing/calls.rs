//! Turns paint jobs into draw calls.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use bytemuck::NoUninit;
use werkbank_graph::Failure;
use werkbank_scene::glam::{Affine3A, Mat4, Vec4};
use werkbank_scene::{Blend, Coat, Cull, Duty, Finaliser, Instance, PaintJob, Shading};
use wgpu::vertex_attr_array;

use super::layouts::Group;
use super::lineup::Rank;
use super::recipe::{Recipe, Stream, blend_state};
use super::ring::ALIGNMENT;
use super::stencil::depth_state;
use super::view::{Output, View};
use super::{Code, Drawing, Slice};
use crate::shapes::{Depthwise, Shape, finaliser_of, measures_of};

/// The most triangles of one frame, on a graphics card and on a software adapter. A card that
/// works for more than a few seconds is reset, and the processor would be busy for minutes.
const TRIANGLE_LIMITS: [u64; 2] = [1_000_000_000, 200_000_000];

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
    /// The order and the depth of one that is blended, and so is drawn from the back.
    place: Option<(i32, f32)>,
}

impl Call {
    fn count(&self) -> u32 {
        (self.copies.bytes / size_of::<Instance>() as u64) as u32
    }

    fn triangles(&self) -> u64 {
        let indices: u64 = self.ready.shape.runs.iter().map(|it| it.0.len() as u64).sum();
        indices / 3 * u64::from(self.count())
    }
}

/// Puts the ranks of blended copies among the other blended calls, and joins those that stay together.
fn interleave(calls: &mut Vec<Call>) {
    let order = |call: &Call| call.place.map(|it| it.0);
    let depth = |call: &Call| call.place.map_or(0.0, |it| it.1);
    for group in calls.chunk_by_mut(|a, b| order(a).is_some() && order(a) == order(b)) {
        group.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
    }
    calls.dedup_by(|next, Call { ready, job, copies, .. }| {
        let goes_on = (*job, copies.start + copies.bytes) == (next.job, next.copies.start)
            && Rc::ptr_eq(ready, &next.ready);
        copies.bytes += if goes_on { next.copies.bytes } else { 0 };
        goes_on
    });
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
            let ranks = match copies {
                Some(copies) => self.ranks((job, copies), view)?,
                None => vec![Rank { copies: once.clone(), is_mirrored: false, depth: None }],
            };
            let is_blended = !coat.pass.is_solid() && !coat.pass.is_shown();
            let own_depth = (is_blended && matches!(duty, Duty::Whole | Duty::Light))
                .then(|| job.depth(&view.eye));
            let has_copies = copies.is_some();
            for Rank { copies, is_mirrored: flips, depth } in ranks {
                let manner =
                    Manner { duty, has_copies, is_mirrored: is_mirrored != flips, depthwise };
                let place = (std::ptr::from_ref(coat), manner);
                let ready = match known.get(&place) {
                    Some(ready) => ready.clone(),
                    None => self.ready(coat, view, manner)?.map(Rc::new),
                };
                known.insert(place, ready.clone());
                let place = own_depth.map(|own| (job.order(), depth.unwrap_or(own)));
                calls.extend(ready.map(|ready| Call { ready, job: number, copies, place }));
            }
        }
        interleave(&mut calls);
        self.count_triangles(&calls)?;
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

    fn count_triangles(&mut self, calls: &[Call]) -> Result<(), Failure> {
        let all =
            calls.iter().map(Call::triangles).fold(self.counts.triangles, u64::saturating_add);
        let limit = TRIANGLE_LIMITS[usize::from(self.device.is_software())];
        self.counts.triangles = all;
        if all > limit {
            let (all, limit) = (all.div_ceil(1_000_000), limit / 1_000_000);
            return Err(Failure::new(format!(
                "{all} million triangles in one frame are past this adapter's limit of {limit} \
                 million. Each copy, pass and shadow map counts"
            )));
        }
        Ok(())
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
        code.extend(match (pass.reach(), pass.program()) {
            (None, _) => (finaliser_of(coat) != Finaliser::Polygons || only_counts)
                .then_some(Code::Fixed(UNMOVED)),
            (Some(_), Some(_)) if !only_counts => None,
            (Some(_), _) => pass.any_program().map(Code::of),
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
const UNMOVED: &str = "fn moved(position: vec3f, normal: vec3f, uv: vec2f) -> mat2x3f {
    return mat2x3f(position, normal);
}";
const NO_COLOR: &str = "@fragment fn fragment() -> @location(0) vec4f { return vec4f(0.0); }";

impl Calls {
    /// Draws those of the jobs with these numbers.
    pub fn record(&self, jobs: Range<usize>, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(Group::View as u32, &self.view, &[]);
        let mut bound: Option<&Rc<Ready>> = None;
        for call @ Call { ready, job, copies, .. } in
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
            for (indices, first_vertex) in &ready.shape.runs {
                pass.draw_indexed(indices.clone(), *first_vertex, 0..call.count());
            }
        }
    }
}
