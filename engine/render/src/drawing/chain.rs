//! Draws the steps of a chain into the targets that its schedule names.

use std::collections::hash_map::{Entry, HashMap};
use std::rc::Rc;

use werkbank_graph::{Failure, Key};
use werkbank_scene::glam::Vec4;
use werkbank_scene::{
    Bounds, Chain, Eye, Program, Sampling, Schedule, Scheduled, Stage, TargetId, Tone, ToneCurve,
    Tree, Work, Wrap,
};

use super::calls::PAINT;
use super::layouts::Group;
use super::paint::Slot;
use super::parts::Part;
use super::pool::Sheet;
use super::recipe::Recipe;
use super::view::{Canvas, Output};
use super::{Code, Drawing, Frame};

/// A step of up to so many pixels keeps no other frame waiting.
const BRIEF_PIXELS: u64 = 256 * 256;

const SCREEN: &str = include_str!("../shaders/screen.wgsl");
const TONE: &str = include_str!("../shaders/tone.wgsl");
const SHOW: &str = include_str!("../shaders/show.wgsl");
const UNSHOW: &str = include_str!("../shaders/unshow.wgsl");
/// It mixes no texels, since one may be infinite.
const FINITE: &str =
    "fn effect(uv: vec2f) -> vec4f { return textureLoad(slot0, vec2i(uv * view.size), 0); }";
const TONED: &str = "fn effect(uv: vec2f) -> vec4f { return through_tone(source(uv)); }";
const COPY: &str = "fn effect(uv: vec2f) -> vec4f { return source(uv); }";

/// The trees of a frame, each flattened once.
pub(super) struct Stages<'a> {
    frame: &'a Frame<'a>,
    known: HashMap<Key, Rc<Stage>>,
    /// Whether any effect comes before a tone.
    works_on_light: bool,
}

impl<'a> Stages<'a> {
    pub fn of(frame: &'a Frame<'a>) -> Self {
        let is_on_light = |it: &Chain| !it.is_toned && !it.inputs.is_empty();
        let works_on_light = frame.scene.chain.steps().into_iter().any(is_on_light);
        Self { frame, known: HashMap::new(), works_on_light }
    }

    /// Whether a stage is drawn in the screen's colours for the sake of passes that give those,
    /// which then look and blend the same whatever follows.
    fn keeps_colors(&self, stage: &Stage) -> bool {
        let passes = || stage.placed.iter().flat_map(|it| &it.model.coats).map(|it| &it.pass);
        let blends = || passes().any(|it| it.is_shown() && !it.states.blend.is_solid());
        passes().any(|it| it.is_shown())
            && (passes().all(|it| it.is_shown())
                || !self.works_on_light
                    && (needs_no_light(stage) || blends() && !stage.adds_lights()))
    }

    fn get(
        &mut self,
        tree: Option<&Tree>,
        drawing: &Drawing,
    ) -> Result<(Rc<Stage>, Vec<Eye>), Failure> {
        let own = tree.unwrap_or(&self.frame.scene.tree);
        let stage = match self.known.entry(own.key()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => place.insert(Stage::of(own, drawing.context)?.into()).clone(),
        };
        let eye = self.frame.eye.filter(|_| tree.is_none());
        let eyes = eye.map_or_else(|| stage.viewers(self.frame.size), |eye| vec![eye]);
        Ok((stage, eyes))
    }
}

/// Whether each of its passes looks right when it is drawn straight in the screen's colours.
fn needs_no_light(stage: &Stage) -> bool {
    let mut coats = stage.placed.iter().flat_map(|it| &it.model.coats);
    !stage.adds_lights() && coats.all(|it| it.pass.states.blend.is_solid() || it.pass.is_shown())
}

impl Drawing<'_> {
    /// A part of the frame, in 8 bits. With effects it must be all of it.
    pub(super) fn picture(
        &mut self,
        stages: &mut Stages,
        part: Part,
    ) -> Result<wgpu::TextureView, Failure> {
        let (frame, samples) = (stages.frame, if stages.frame.is_smooth { 4 } else { 1 });
        let sheet = |output: Output, size, number| Sheet {
            size,
            format: output.format().unwrap_or(wgpu::TextureFormat::Rgba8Unorm),
            samples: 1,
            number,
        };
        let screen = self.target(sheet(Output::Screen, part.size, 0));
        if frame.scene.chain.is_plain() {
            let (stage, eyes) = stages.get(None, self)?;
            if needs_no_light(&stage) || stages.keeps_colors(&stage) {
                self.shot((&stage, &eyes), (Output::Screen, samples), (&screen, part))?;
                return Ok(screen);
            }
        }

        let chain = &frame.scene.chain.for_size(frame.size)?;
        let schedule = Schedule::of(chain);
        schedule.check(part.size)?;
        self.counts.targets = schedule.need;
        // In a tiny picture several sizes are equal, and their targets must still differ.
        let place = |it: TargetId| {
            sheet(Output::Light, it.size.of(part.size), 4 * it.number + it.size as usize)
        };
        let sampling = Sampling { mip_maps: None, wrap: [Wrap::Clamp; 2], ..Sampling::default() };
        let is_read = |shot: &Chain| {
            let readers =
                schedule.steps.iter().filter(|it| !matches!(it.step.work, Work::Headroom(_)));
            readers.flat_map(|it| &it.step.inputs).chain([chain]).any(|it| it.key() == shot.key())
        };
        // The light that is white in the last shot, if its samples are still there.
        let mut white = None;
        let (mut last, mut marks) = (None, None);
        for Scheduled { step, inputs, output } in &schedule.steps {
            self.context.check()?;
            let target = self.target(place(*output));
            let mut slots =
                Vec::from_iter(inputs.iter().map(|&it| Some((self.target(place(it)), sampling))));
            let sizes = [part.size, part.whole].map(|it| step.size.of(it));
            let part = Part { size: sizes[0], whole: sizes[1], ..part };
            let plain = (Output::Light, Tone::default());
            match &step.work {
                Work::Distances(tree) => {
                    let (stage, eyes) = stages.get(tree.as_ref(), self)?;
                    self.shot((&stage, &eyes), (Output::Distances, 1), (&target, part))?;
                }
                Work::Shot(tree) => {
                    let (stage, eyes) = stages.get(tree.as_ref(), self)?;
                    let (kind, code) = match stages.keeps_colors(&stage) {
                        true => (Output::Screen, Some(UNSHOW)),
                        false => (
                            Output::Light,
                            (samples == 1 && stages.works_on_light).then_some(FINITE),
                        ),
                    };
                    let first = code.map(|_| self.target(sheet(kind, part.size, usize::MAX)));
                    let into = (first.as_ref().unwrap_or(&target), part);
                    marks = self.shot((&stage, &eyes), (kind, samples), into)?.or(marks);
                    white = (samples > 1 && kind == Output::Light).then(|| 1.0 / stage.tone.gain);
                    if let Some((code, first)) = code.zip(first) {
                        let slots = [Some((first, sampling))];
                        self.screen((&[Code::Fixed(code)], None), &slots, plain, &target)?;
                    } else if let Some(white) = white.filter(|_| is_read(step)) {
                        self.resolve(white, &target)?;
                    }
                }
                Work::Headroom(whites) => match white {
                    Some(white) => self.resolve(white * whites, &target)?,
                    None => self.screen((&[Code::Fixed(COPY)], None), &slots, plain, &target)?,
                },
                Work::Tone => {
                    let tone = self.tone_of(&step.inputs[0], stages)?;
                    let code = [TONE, TONED].map(Code::Fixed);
                    self.screen((&code, None), &slots, (Output::Light, tone), &target)?;
                }
                Work::Screen(program, textures)
                | Work::Carried(program, textures)
                | Work::Composite(program, textures, _) => {
                    for texture in textures {
                        slots.push(Some(self.slot(texture)?));
                    }
                    let code = (&[Code::of(program)][..], Some(program));
                    self.screen(code, &slots, plain, &target)?;
                }
                Work::Layers(layers) => {
                    let code = (&[Code::Fixed(COPY)][..], None);
                    self.screen(code, &slots, plain, &target)?;
                    self.layers(layers, &target)?;
                }
                Work::Plan(_) => return Err(Failure::new("a plan of effects holds another")),
            }
            last = Some(target);
            if part.pixels() > BRIEF_PIXELS {
                self.pace()?;
            }
        }
        let tone = self.tone_of(chain, stages)?;
        let (is_toned, has_effects) = (chain.is_toned, !chain.is_plain());
        let constants = format!(
            "const IS_TONED = {is_toned}; const IS_DITHERED = {has_effects}; const HAS_MARKS = {};",
            marks.is_some()
        );
        let slots = [last, marks].map(|it| Some((it?, sampling)));
        let code = [Code::Written(constants), Code::Fixed(TONE), Code::Fixed(SHOW)];
        self.screen((&code, None), &slots, (Output::Screen, tone), &screen)?;
        Ok(screen)
    }

    fn tone_of(&self, chain: &Chain, stages: &mut Stages) -> Result<Tone, Failure> {
        if chain.is_toned {
            return Ok(Tone::default());
        }
        let stage = stages.get(chain.subject(), self)?.0;
        let none = Tone { gain: 1.0, curve: ToneCurve::Clip };
        Ok(if stages.keeps_colors(&stage) { none } else { stage.tone })
    }

    /// Runs `fn effect` for each pixel of a target.
    fn screen(
        &mut self,
        (effect, program): (&[Code], Option<&Program>),
        slots: &[Slot],
        (output, tone): (Output, Tone),
        target: &wgpu::TextureView,
    ) -> Result<(), Failure> {
        let pipeline = self.pipeline(&Recipe {
            code: output
                .prelude()
                .into_iter()
                .chain([PAINT, SCREEN].map(Code::Fixed))
                .chain(effect.iter().cloned())
                .collect(),
            streams: Vec::new(),
            primitive: Default::default(),
            depth: None,
            samples: 1,
            color: Some(output.format().map(Into::into)),
        })?;
        let paint = self.effect_bindings(program, slots)?;
        let mut pass = self.flat_pass(target, (output, tone), Default::default())?;
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(Group::Paint as u32, &paint, &[]);
        pass.draw(0..3, 0..1);
        Ok(())
    }

    pub(super) fn effect_bindings(
        &mut self,
        program: Option<&Program>,
        slots: &[Slot],
    ) -> Result<wgpu::BindGroup, Failure> {
        self.paint_bindings(([Vec4::ONE; 4], program), &[], slots)
    }

    /// A pass without depth over a whole target, with all groups bound but the paint.
    pub(super) fn flat_pass(
        &mut self,
        target: &wgpu::TextureView,
        (output, tone): (Output, Tone),
        load: wgpu::LoadOp<wgpu::Color>,
    ) -> Result<wgpu::RenderPass<'_>, Failure> {
        let (size, lighting) = (
            [target.texture().width(), target.texture().height()],
            self.lighting(&Stage::default())?,
        );
        let canvas = Canvas { output, samples: 1, depth: None };
        let view = self.view((Eye::around(Bounds::EMPTY, 1.0), size), canvas, (&lighting, tone))?;
        let (job, elements) = (self.no_job()?, self.elements(None)?);
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_bind_group(Group::View as u32, &view.bindings, &[]);
        pass.set_bind_group(Group::Job as u32, &job, &[0]);
        pass.set_bind_group(Group::Elements as u32, &elements, &[]);
        Ok(pass)
    }
}
