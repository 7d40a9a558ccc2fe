//! The lights, the environment and the fog of a stage, on the device.

use bytemuck::{Pod, Zeroable};
use werkbank_graph::Failure;
use werkbank_scene::glam::{Mat3, Vec2, Vec3, Vec4};
use werkbank_scene::{
    Environment, Fog, LIGHT_LIMIT, Light, LightKind, Panorama, PlacedLight, Sampling, Stage, Wrap,
};
use wgpu::{BindingResource, BindingType, TextureSampleType, TextureViewDimension};

use super::layouts::{SAMPLER, STORAGE, UNIFORM};
use super::shadows::Shadows;
use super::{Code, Drawing, Slice, panorama};

const DEPTHS: BindingType =
    texture(TextureSampleType::Float { filterable: false }, TextureViewDimension::D2Array);

/// Those of `surroundings.wgsl`, `lighting.wgsl` and `shadows.wgsl`.
pub(super) const BINDINGS: &[BindingType] = &[
    UNIFORM,
    texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::Cube),
    SAMPLER,
    UNIFORM,
    UNIFORM,
    DEPTHS,
    DEPTHS,
    BindingType::Sampler(wgpu::SamplerBindingType::NonFiltering),
    STORAGE,
];

const fn texture(sample_type: TextureSampleType, view: TextureViewDimension) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: view, multisampled: false }
}

/// `Lamp` of the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lamp {
    position_and_reach: Vec4,
    power_and_falloff: Vec4,
    direction: Vec4,
    cone: [f32; 2],
    maps: [u32; 2],
}

impl Lamp {
    fn of(&PlacedLight { light, position, direction, .. }: &PlacedLight, maps: [u32; 2]) -> Self {
        let cone = match light.kind {
            LightKind::Spot { inner, outer } => {
                let [inner, outer] = [inner, outer].map(|it| it.to_radians().cos());
                let scale = (inner - outer).max(1e-5).recip();
                [scale, -outer * scale]
            }
            _ => [0.0, 1.0],
        };
        Self {
            position_and_reach: position.extend(light.range.map_or(0.0, f32::recip)),
            power_and_falloff: light.power.extend(light.falloff),
            direction: direction.extend((light.kind == LightKind::Directional).into()),
            cone,
            maps,
        }
    }
}

/// `Surroundings` of the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Surroundings {
    turn: [Vec4; 3],
    power_and_skipped: Vec4,
    backdrop_and_fog_level: Vec4,
    fog_color_and_from_sky: Vec4,
    fog_up: Vec4,
    cube_power: Vec4,
    fog_density_and_thinning: [f32; 2],
    sun_maps: [u32; 2],
    sun: Lamp,
    sky: [Vec4; 6],
}

impl Surroundings {
    fn of(environment: Option<&Environment>, fog: Option<Fog>) -> Self {
        let mut all = Self::zeroed();
        if let Some(fog) = fog {
            all.backdrop_and_fog_level = fog.color.extend(fog.level);
            all.fog_color_and_from_sky = fog.color.extend(fog.from_sky);
            all.fog_up = fog.up.extend(0.0);
            all.fog_density_and_thinning = [fog.density, fog.thinning];
        }
        let Some(Environment { panorama, power, turn, backdrop }) = environment else { return all };
        let Mat3 { x_axis, y_axis, z_axis } = *turn;
        all.turn = [x_axis, y_axis, z_axis].map(|axis| axis.extend(0.0));
        all.power_and_skipped = power.extend(panorama::skipped_levels(panorama) as f32);
        all.cube_power = power.extend(0.0);
        if let werkbank_scene::Backdrop::Color(color) = backdrop {
            all.backdrop_and_fog_level = color.extend(all.backdrop_and_fog_level.w);
        }
        if let Panorama::Sky(sky, _) = panorama {
            let (day, clouds) = (sky.daylight(), sky.cloudscape);
            all.cube_power *= (day.mean() / sky.in_steps().daylight().mean()).extend(0.0);
            let (kind, direction) = (LightKind::Directional, -(*turn * day.direction));
            let light = Light { kind, power: day.power * *power, ..Light::default() };
            let sun = PlacedLight { light, position: Vec3::ZERO, direction, visit: None };
            all.sun = Lamp::of(&sun, [0; 2]);
            all.sky = [
                day.zenith.extend(sky.haze),
                day.horizon.extend(sky.clouds),
                day.glow.extend(day.night),
                day.power.extend(0.0),
                day.direction.extend(0.0),
                Vec2::from_angle(clouds.turn.to_radians())
                    .extend(clouds.drift)
                    .extend(clouds.seed as f32),
            ];
        }
        all
    }
}

#[derive(Clone)]
pub(super) struct Lighting {
    surroundings: Slice,
    cube: wgpu::TextureView,
    sampler: wgpu::Sampler,
    lamps: Slice,
    shadows: Shadows,
    /// They spare shaders what the stage lacks.
    constants: String,
}

impl Lighting {
    /// One for each of [`BINDINGS`].
    pub fn resources(&self) -> impl Iterator<Item = BindingResource<'_>> {
        let (cube, sampler) =
            (BindingResource::TextureView(&self.cube), BindingResource::Sampler(&self.sampler));
        let own = [self.surroundings.binding(), cube, sampler, self.lamps.binding()];
        own.into_iter().chain(self.shadows.resources())
    }

    /// The same with another cube.
    pub fn reading(&self, cube: wgpu::TextureView) -> Self {
        Self { cube, ..self.clone() }
    }

    /// What gives shaders `from_around` and `through_air`, and needs no job.
    pub fn code_of_surroundings(&self) -> [Code; 3] {
        [
            Code::Written(self.constants.clone()),
            Code::Fixed(include_str!("../shaders/surroundings.wgsl")),
            Code::Fixed(include_str!("../shaders/shadows.wgsl")),
        ]
    }

    /// The same with `lit`.
    pub fn code(&self) -> Vec<Code> {
        let lit = Code::Fixed(include_str!("../shaders/lighting.wgsl"));
        self.code_of_surroundings().into_iter().chain([lit]).collect()
    }
}

impl Drawing<'_> {
    /// That of a stage, without shadow maps.
    pub(super) fn lighting(&mut self, stage: &Stage) -> Result<Lighting, Failure> {
        let shadows = self.no_shadows()?;
        self.lighting_with(stage, shadows)
    }

    pub(super) fn lighting_with(
        &mut self,
        stage: &Stage,
        shadows: Shadows,
    ) -> Result<Lighting, Failure> {
        let mut coats = stage.placed.iter().flat_map(|it| &it.model.coats);
        let needs_studio = stage.lights.is_empty() && coats.any(|it| it.pass.takes_light());
        let studio = needs_studio.then(|| Environment::of(Panorama::Studio));
        let environment = stage.environment.as_ref().or(studio.as_ref());
        let panorama = environment.map(|it| &it.panorama);
        let filtered = panorama.filter(|it| !matches!(it, Panorama::Plain));
        let cube = filtered.map(|it| self.filtered(it)).transpose()?;
        self.lighting_of((stage, environment), cube, shadows)
    }

    /// Without a cube, an environment counts as plain.
    pub(super) fn lighting_of(
        &mut self,
        (stage, environment): (&Stage, Option<&Environment>),
        cube: Option<wgpu::TextureView>,
        shadows: Shadows,
    ) -> Result<Lighting, Failure> {
        let lamps = stage.lights.iter().enumerate();
        let mut lamps = Vec::from_iter(lamps.map(|(at, it)| Lamp::of(it, shadows.maps_of(at))));
        lamps.resize(LIGHT_LIMIT, Lamp::zeroed());
        let [sun_maps, lamp_maps] = shadows.counts;
        let surroundings =
            Surroundings { sun_maps: [sun_maps, 0], ..Surroundings::of(environment, stage.fog) };
        let flags = [
            ("LAMPS", stage.lights.iter().any(|it| it.light.kind != LightKind::Directional)),
            ("SUN_MAPS", sun_maps > 0),
            ("LAMP_MAPS", lamp_maps > 0),
            ("HASTE", self.is_hasty && sun_maps + lamp_maps > 0),
            ("ENVIRONMENT", environment.is_some()),
            ("PANORAMA", cube.is_some()),
            (
                "OWN_SUN",
                environment.is_some_and(|it| matches!(it.panorama, Panorama::Sky(_, true))),
            ),
            ("FOG", stage.fog.is_some()),
            ("FOGGED_BACKDROP", stage.fog.is_some_and(|it| it.covers_backdrop)),
            (
                "FOG_FROM_SKY",
                stage.environment.is_some() && stage.fog.is_some_and(|it| it.from_sky > 0.0),
            ),
        ];
        let (count, curve) = (stage.lights.len(), stage.tone.curve as u32);
        let is_fixed = count <= 2 && sun_maps + lamp_maps == 0;
        let (fixed, words) = if is_fixed { (count, 0) } else { (0, count.div_ceil(32)) };
        let words = format!(
            "const FIXED_LAMPS = {fixed}u; const LAMP_WORDS = {words}u; const CURVE = {curve}u;"
        );
        let flags = flags.map(|(name, is_so)| format!("const HAS_{name} = {is_so};"));
        Ok(Lighting {
            surroundings: self.values(&[surroundings])?,
            cube: cube.map_or_else(|| self.no_cube(), Ok)?,
            sampler: self.sampler(Sampling { wrap: [Wrap::Clamp; 2], ..Sampling::default() })?,
            lamps: self.values(&lamps)?,
            shadows,
            constants: words + &flags.concat(),
        })
    }
}
