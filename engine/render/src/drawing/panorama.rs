//! Panoramas: filtered into cubes that light a scene, and drawn behind it.

use std::sync::Arc;

use werkbank_graph::{Failure, Key, Object, Size};
use werkbank_scene::glam::Vec4;
use werkbank_scene::{
    Backdrop, Camera, Environment, Eye, Panorama, Projection, Sampling, Stage, Texture,
    TextureFormat, Tone, Wrap,
};
use wgpu::TextureViewDimension::Cube;

use super::calls::PAINT;
use super::layered::{Layered, layer_of};
use super::layouts::Group;
use super::lighting::Lighting;
use super::recipe::Recipe;
use super::view::{Canvas, Output, View};
use super::{Code, Drawing};

/// The levels of a whole cube, from a mirror to a matte face. `surroundings.wgsl` agrees.
const LEVELS: u32 = 6;
const SHARPEST_SIDE: u32 = 256;
/// A larger picture is scaled down.
const PICTURE_SIZE: [u32; 2] = [4096, 2048];

const COVER: &str = include_str!("../shaders/panorama/cover.wgsl");
const BAKE: &str = include_str!("../shaders/panorama/bake.wgsl");
const FILTER: &str = include_str!("../shaders/panorama/filter.wgsl");
const BACKDROP: &str = include_str!("../shaders/panorama/backdrop.wgsl");

/// How many of the sharpest levels its cube does without, since it has nothing so fine.
pub(super) fn skipped_levels(panorama: &Panorama) -> u32 {
    (!matches!(panorama, Panorama::Picture(_))).into()
}

/// What gives `fn panorama`.
fn code_of(panorama: &Panorama) -> Code {
    Code::Fixed(match panorama {
        Panorama::Plain => "fn panorama(way: vec3f) -> vec3f { return vec3f(1.0); }",
        Panorama::Studio => include_str!("../shaders/panorama/studio.wgsl"),
        Panorama::Sky(sky, _) => {
            let (clouds, stars) = (sky.clouds > 0.0, sky.daylight().night > 0.0);
            let code = include_str!("../shaders/panorama/sky.wgsl");
            return Code::Written(format!(
                "const HAS_CLOUDS = {clouds}; const HAS_STARS = {stars};\n{code}"
            ));
        }
        Panorama::Picture(_) => include_str!("../shaders/panorama/picture.wgsl"),
    })
}

fn cube(side: u32, levels: u32) -> Layered {
    Layered { dimension: Cube, format: wgpu::TextureFormat::Rgba16Float, side, layers: 6, levels }
}

/// A shader for each pixel of a viewport where nothing is drawn yet.
pub(super) struct Cover {
    pipeline: Arc<wgpu::RenderPipeline>,
    bindings: [wgpu::BindGroup; 4],
}

impl Cover {
    /// The shader is told the number.
    pub fn record(&self, number: u32, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        for (group, bindings) in (0..).zip(&self.bindings) {
            pass.set_bind_group(
                group,
                bindings,
                if group == Group::Job as u32 { &[0] } else { &[] },
            );
        }
        pass.draw(0..3, number..number + 1);
    }
}

impl Drawing<'_> {
    pub(super) fn no_cube(&mut self) -> Result<wgpu::TextureView, Failure> {
        self.blank(cube(1, 1))
    }

    /// A panorama as faces of each roughness gather it.
    pub(super) fn filtered(&mut self, panorama: &Panorama) -> Result<wgpu::TextureView, Failure> {
        // `cube_power` makes up for the steps, so the light of a moving sun does not jump.
        let panorama = &match *panorama {
            Panorama::Sky(sky, shines) => Panorama::Sky(sky.in_steps(), shines),
            ref other => other.clone(),
        };
        let (key, skipped) = (panorama.key(), skipped_levels(panorama));
        let may_move = matches!(panorama, Panorama::Picture(_) | Panorama::Sky(_, false));
        let family = if may_move { Key::of("panoramas") } else { key };
        let side = SHARPEST_SIDE >> skipped;
        self.layered((key, family), cube(side, LEVELS - skipped), |drawing, filtered| {
            let (environment, shadows) = (Environment::of(panorama.clone()), drawing.no_shadows()?);
            let bare =
                drawing.lighting_of((&Stage::default(), Some(&environment)), None, shadows)?;
            // The smallest mip-map has 4 texels a side.
            let plain = cube(side, side.ilog2() - 1).create(&drawing.device.handle);
            let bake = [code_of(panorama), Code::Fixed(BAKE)];
            drawing.draw_cube((&bare, Some(panorama), &bake), (&plain, 0), 0)?;

            let filter = [Code::Fixed(FILTER)];
            for level in 1..plain.texture().mip_level_count() {
                let larger = plain.texture().create_view(&wgpu::TextureViewDescriptor {
                    dimension: Some(Cube),
                    base_mip_level: level - 1,
                    mip_level_count: Some(1),
                    ..Default::default()
                });
                drawing.draw_cube((&bare.reading(larger), None, &filter), (&plain, level), 0)?;
            }
            let source = bare.reading(plain);
            (0..LEVELS - skipped).try_for_each(|level| {
                let blur = if level == 0 { 0 } else { level + skipped };
                drawing.draw_cube((&source, None, &filter), (filtered, level), blur)
            })
        })
    }

    /// Runs a shader over the six faces of one level.
    fn draw_cube(
        &mut self,
        (lighting, panorama, code): (&Lighting, Option<&Panorama>, &[Code]),
        (whole, level): (&wgpu::TextureView, u32),
        blur: u32,
    ) -> Result<(), Failure> {
        let camera =
            Camera { projection: Projection::Perspective { angle: 90.0 }, ..Camera::default() };
        let eye =
            (Eye { camera, place: Default::default() }, [whole.texture().width() >> level; 2]);
        let canvas = Canvas { output: Output::Light, samples: 1, depth: None };
        let view = self.view(eye, canvas, (lighting, Tone::default()))?;
        let cover = self.cover(&view, panorama, code)?;
        for face in 0..6 {
            cover.record(6 * blur + face, &mut self.pass_over(&layer_of(whole, face, level)));
        }
        Ok(())
    }

    /// What a view shows behind everything. Where that is nothing, it only `wipes` what is there.
    pub(super) fn backdrop(
        &mut self,
        (stage, view): (&Stage, &View),
        wipes: bool,
    ) -> Result<Option<Cover>, Failure> {
        let (environment, output) = (stage.environment.as_ref(), view.canvas.output);
        // Fog that has no environment behind it is its own backdrop.
        let fog = stage.fog.filter(|it| it.covers_backdrop);
        let of_fog = fog.map_or(Backdrop::Clear, |it| Backdrop::Color(it.color));
        let backdrop = environment.map_or(of_fog, |it| it.backdrop);
        let light = match backdrop {
            Backdrop::Sharp => "panorama(way * surroundings.turn) * surroundings.power",
            Backdrop::Blurred => "from_around(way, 0.4)",
            Backdrop::Color(_) => "surroundings.backdrop",
            Backdrop::Clear => "",
        };
        if backdrop == Backdrop::Clear || output == Output::Distances {
            let red = output.emptiness().r;
            let code = format!(
                "@fragment fn fragment() -> @location(0) vec4f {{ return vec4f({red:?}, 0.0, 0.0, 0.0); }}"
            );
            return wipes.then(|| self.cover(view, None, &[Code::Written(code)])).transpose();
        }
        let is_even = matches!(backdrop, Backdrop::Color(_));
        let own = format!(
            "const IS_EVEN = {is_even}; fn backdrop(way: vec3f) -> vec3f {{ return {light}; }}"
        );
        let panorama = environment.map(|it| &it.panorama).filter(|_| backdrop == Backdrop::Sharp);
        let code =
            [Code::Written(own), Code::Fixed(BACKDROP)].into_iter().chain(panorama.map(code_of));
        self.cover(view, panorama, &Vec::from_iter(code)).map(Some)
    }

    fn cover(
        &mut self,
        view: &View,
        panorama: Option<&Panorama>,
        own: &[Code],
    ) -> Result<Cover, Failure> {
        let mut slots = Vec::new();
        if let Some(Panorama::Picture(bitmap)) = panorama {
            slots.push(Some(self.slot(&Texture {
                size: Size::AtMost(PICTURE_SIZE).resolve(bitmap.natural_size()),
                format: TextureFormat::Float,
                sampling: Sampling { wrap: [Wrap::Repeat, Wrap::Clamp], ..Sampling::default() },
                ..Texture::of(bitmap.clone())
            })?));
        }
        let Canvas { output, samples, depth, .. } = view.canvas;
        let code = output.prelude().into_iter().chain(view.lighting.code_of_surroundings());
        let pipeline = self.pipeline(&Recipe {
            code: code.chain([PAINT, COVER].map(Code::Fixed)).chain(own.iter().cloned()).collect(),
            streams: Vec::new(),
            primitive: Default::default(),
            depth: depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            samples,
            color: Some(output.format().map(Into::into)),
        })?;
        let paint = self.paint_bindings(([Vec4::ONE; 4], None), &[], &slots)?;
        let bindings = [view.bindings.clone(), self.no_job()?, paint, self.elements(None)?];
        Ok(Cover { pipeline, bindings })
    }
}
