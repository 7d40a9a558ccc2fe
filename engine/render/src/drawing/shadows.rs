//! Shadow maps, which are kept by what they show.

use bytemuck::{Pod, Zeroable};
use werkbank_graph::{Failure, Key};
use werkbank_scene::glam::{Mat4, Vec4};
use werkbank_scene::{
    Blend, Bounds, Coat, Copies, Eye, Finaliser, Light, LightKind, PaintJob, Projection, Shadow,
    Stage, Tone, key_of,
};
use wgpu::{BindingResource, TextureFormat};

use super::layered::{Layered, layer_of};
use super::lineup::faces_of;
use super::shadow_arrays::array_for;
use super::shadow_eyes::{self, Sight};
use super::view::{Canvas, Output};
use super::{Drawing, Slice};
use crate::Detail;
use crate::device::Bytes;

/// The most lights of a scene that have maps. Each has up to six, as `shadows.wgsl` knows.
const SHADOW_LIMIT: usize = 8;
const FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// At full softness, half of a shadow's edge is this share of its distance from what casts it.
const WIDEST_SPREAD: f32 = 0.12;

/// A draft of up to this side has no shadow maps if it has more than so many faces.
const THUMBNAIL: (u32, usize) = (128, 20_000);

/// `ShadowMap` of the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MapUniform {
    axes: [Vec4; 3],
    width: f32,
    spread: f32,
    depth: [f32; 2],
}

/// One picture of the casters, as a light sees them.
struct Map<'a> {
    eye: Eye,
    light: Light,
    casters: Vec<PaintJob<'a>>,
}

impl Map<'_> {
    fn uniform(&self) -> MapUniform {
        let (to_eye, lens) = (Mat4::from(self.eye.place.inverse()), self.eye.projection(1.0));
        let (scale, shift) = (-lens.z_axis.z, lens.w_axis.z);
        MapUniform {
            axes: [to_eye.row(0), to_eye.row(1), -to_eye.row(2)],
            width: 2.0 / lens.x_axis.x,
            // Beside volumes it is as sharp as it can be.
            spread: WIDEST_SPREAD
                * self.light.softness
                * f32::from(self.light.shadow == Shadow::Map),
            depth: match self.eye.camera.projection {
                Projection::Perspective { .. } => [shift, scale],
                Projection::Orthographic { .. } => [scale, shift],
            },
        }
    }

    fn key(&self) -> Key {
        let of_job = |key: Key, PaintJob { placed, coat, .. }: &PaintJob| {
            let matrices =
                [placed.outer, placed.inner].map(|it| it.to_cols_array().map(f32::to_bits));
            let copies = placed.copies.as_ref().map(Copies::key);
            key.with((outline_key(coat), matrices, copies, placed.model.tint.w.to_bits()))
        };
        self.casters.iter().fold(key_of(self.eye), of_job)
    }
}

/// Equal for coats that cast the same shadow, whatever colours they have.
fn outline_key(coat: &Coat) -> Key {
    let pass = &coat.pass;
    let is_bare = pass.states.blend == Blend::Opaque
        && pass.finaliser == Finaliser::Polygons
        && pass.any_program().is_none()
        && pass.displacement == 0.0;
    if is_bare { coat.shape_key().with(key_of((pass.states, pass.distances))) } else { coat.key() }
}

/// The maps of a stage, as one viewer needs them.
#[derive(Clone)]
pub(super) struct Shadows {
    /// How many maps the suns have, which come first, and how many the lamps.
    pub counts: [u32; 2],
    /// For each light, its first map and how many it has.
    of_lights: Vec<[u32; 2]>,
    uniforms: Slice,
    depths: [wgpu::TextureView; 2],
    sampler: wgpu::Sampler,
    if_drawn: Slice,
}

impl Shadows {
    pub fn maps_of(&self, light: usize) -> [u32; 2] {
        self.of_lights.get(light).copied().unwrap_or_default()
    }

    /// Those of `shadows.wgsl`.
    pub fn resources(&self) -> [BindingResource<'_>; 5] {
        let [suns, lamps] = self.depths.each_ref().map(BindingResource::TextureView);
        let sampler = BindingResource::Sampler(&self.sampler);
        [self.uniforms.binding(), suns, lamps, sampler, self.if_drawn.binding()]
    }
}

fn array(side: u32, layers: u32) -> Layered {
    Layered {
        dimension: wgpu::TextureViewDimension::D2Array,
        format: FORMAT,
        side,
        layers,
        levels: 1,
    }
}

/// What throws a shadow into a map: the solid faces that take its light and that a viewer would draw.
fn casters<'a>(stage: &'a Stage, (eye, light): (&Eye, Light), viewer: &Eye) -> Vec<PaintJob<'a>> {
    let (frustum, mut jobs) = (eye.frustum(1.0), Vec::new());
    for placed in stage.placed.iter().filter(|it| it.model.casts_shadow && frustum.meets(it.bounds))
    {
        let coats = placed.coats_for(viewer).filter(|coat| {
            let takes_light = placed.model.light_mask & coat.pass.light_mask & light.mask != 0;
            takes_light && placed.casts_into_map(coat, light.shadow)
        });
        jobs.extend(coats.map(|coat| PaintJob::whole(placed, coat)));
    }
    jobs
}

/// There is none if the viewer sees nothing that has an end.
fn sight_of(stage: &Stage, eye: Eye, aspect: f32) -> Option<Sight> {
    let (frustum, to_eye) = (eye.frustum(aspect), eye.place.inverse());
    let seen =
        stage.placed.iter().map(|it| it.bounds).filter(|&it| it.is_finite() && frustum.meets(it));
    let depths = |bounds: Bounds| {
        let own = bounds.transformed(&to_eye);
        [(-own.high.z).max(0.7 * bounds.distance_to(eye.position())), -own.low.z]
    };
    let [near, far] = seen.map(depths).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    Some(Sight { eye, aspect, depths: [near, far.min(eye.camera.far)] })
}

impl Drawing<'_> {
    pub(super) fn no_shadows(&mut self) -> Result<Shadows, Failure> {
        self.shadows_of(Vec::new(), [(&[], 1); 2])
    }

    /// For a viewport of `size` pixels, which decides how fine they are.
    pub(super) fn shadows(
        &mut self,
        stage: &Stage,
        (viewer, size): (Eye, [u32; 2]),
    ) -> Result<Shadows, Failure> {
        let lights = stage.lights.iter().enumerate().filter(|it| stage.needs_maps(&it.1.light));
        let count = lights.clone().count();
        if count > SHADOW_LIMIT {
            return Err(Failure::new(format!(
                "{count} lights have shadow maps, and the limit is {SHADOW_LIMIT}. Set the shadow of some to none"
            )));
        }
        let sight = (count > 0).then(|| sight_of(stage, viewer, size[0] as f32 / size[1] as f32));
        let Some(sight) = sight.flatten().filter(|_| !self.spares_maps(stage)) else {
            return self.no_shadows();
        };
        let (scene, frustum) = (stage.bounds(), viewer.frustum(sight.aspect));
        let sun_side = (size[0].max(size[1]) * 6 / 5).next_multiple_of(512).min(2048);
        let (suns, lamps): (Vec<_>, Vec<_>) =
            lights.partition(|it| it.1.light.kind == LightKind::Directional);

        let (mut maps, mut of_lights) = (Vec::new(), vec![[0; 2]; stage.lights.len()]);
        for (number, placed) in suns.into_iter().chain(lamps) {
            let light = placed.light;
            let lit = light.range.map(|range| Bounds::around([placed.position]).grown(range));
            let eyes = match light.kind {
                _ if light.power.max_element() <= 0.0 => continue,
                LightKind::Directional => {
                    let is_coarse = self.is_hasty || self.detail == Detail::Draft;
                    shadow_eyes::of_sun(placed, (scene, &sight), (sun_side, is_coarse))
                }
                _ if lit.is_some_and(|it| !frustum.meets(it)) => continue,
                _ => shadow_eyes::of_lamp(placed, scene),
            };
            of_lights[number] = [maps.len(), eyes.len()].map(|it| it as u32);
            let map = |eye| Map { eye, light, casters: casters(stage, (&eye, light), &viewer) };
            maps.extend(eyes.into_iter().map(map));
        }
        let (suns, lamps) =
            maps.split_at(maps.partition_point(|it| it.light.kind == LightKind::Directional));
        let lamp_side = sun_side.min(if lamps.len() > 12 { 512 } else { 1024 });
        self.shadows_of(of_lights, [(suns, sun_side), (lamps, lamp_side)])
    }

    /// Whether maps would cost a thumbnail several times what it takes without.
    fn spares_maps(&self, stage: &Stage) -> bool {
        let faces = stage.placed.iter().map(|it| {
            let copies = it.copies.as_ref().map_or(1, Copies::count);
            copies * it.model.coats.iter().map(faces_of).sum::<usize>()
        });
        let is_small = self.picture.iter().all(|&side| side <= THUMBNAIL.0);
        let is_thumbnail = self.detail == Detail::Draft && self.study.is_none() && is_small;
        is_thumbnail && faces.sum::<usize>() > THUMBNAIL.1
    }

    /// From the maps of the suns and those of the lamps, each with their side.
    fn shadows_of(
        &mut self,
        of_lights: Vec<[u32; 2]>,
        kinds: [(&[Map], u32); 2],
    ) -> Result<Shadows, Failure> {
        let mut uniforms = Vec::from_iter(kinds.iter().flat_map(|it| it.0).map(Map::uniform));
        uniforms.resize(6 * SHADOW_LIMIT, MapUniform::zeroed());
        let (key, device) = (Key::of("nearest"), &self.device.handle);
        let create = || Ok((device.create_sampler(&Default::default()), Bytes::sent(0)));
        let sampler = self.keep((key, key), create)?;
        let [suns, lamps] = kinds.map(|(maps, side)| self.depths(maps, side));
        Ok(Shadows {
            counts: kinds.map(|it| it.0.len() as u32),
            of_lights,
            uniforms: self.values(&uniforms)?,
            depths: [suns?, lamps?],
            sampler: wgpu::Sampler::clone(&sampler),
            if_drawn: self.values(&[u32::MAX])?,
        })
    }

    /// Draws only those maps that the array does not hold already.
    fn depths(&mut self, maps: &[Map], side: u32) -> Result<wgpu::TextureView, Failure> {
        if maps.is_empty() {
            return self.blank(array(1, 1));
        }
        let follows_eye = |it: &PaintJob| {
            matches!(it.coat.pass.finaliser, Finaliser::Landscape { .. })
                || it.placed.is_split_by_distance(it.coat, self.focus)
        };
        let keys = Vec::from_iter(maps.iter().map(|map| {
            let focus = map
                .casters
                .iter()
                .any(follows_eye)
                .then(|| self.focus.to_array().map(f32::to_bits));
            map.key().with((self.detail as u8, focus))
        }));
        let (wish, frame) = ((array(side, maps.len() as u32), &keys[..]), self.pool.frame);
        let number = array_for(&mut self.pool.shadow_arrays, wish, (&self.device.handle, frame));
        let held = &mut self.pool.shadow_arrays[number];
        let stale = Vec::from_iter((0..maps.len()).filter(|&at| held.shown[at] != Some(keys[at])));
        let whole = held.whole.clone();
        if stale.is_empty() {
            return Ok(whole);
        }
        // A cancelled frame may or may not have drawn them.
        stale.iter().for_each(|&at| held.shown[at] = None);
        for at in stale {
            self.draw_map(&maps[at], &layer_of(&whole, at as u32, 0))?;
            self.pace()?;
        }
        self.device.queue.submit([self.take_encoder().finish()]);
        self.pool.shadow_arrays[number].shown = keys.into_iter().map(Some).collect();
        Ok(whole)
    }

    fn draw_map(&mut self, map: &Map, layer: &wgpu::TextureView) -> Result<(), Failure> {
        let (unlit, side) = (self.lighting(&Stage::default())?, layer.texture().width());
        let canvas = Canvas { output: Output::Depth, samples: 1, depth: Some(FORMAT) };
        let view = self.view((map.eye, [side; 2]), canvas, (&unlit, Tone::default()))?;
        let calls = self.calls(&view, &map.casters)?;
        let load = wgpu::LoadOp::Clear(0.0);
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: layer,
                depth_ops: Some(wgpu::Operations { load, store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        calls.record(0..map.casters.len(), &mut pass);
        Ok(())
    }
}
