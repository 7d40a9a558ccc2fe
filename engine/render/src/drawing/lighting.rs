//! The lights, the environment and the fog of a stage, on the device.

use bytemuck::{Pod, Zeroable};
use werkbank_graph::Failure;
use werkbank_scene::glam::{Vec3, Vec4};
use werkbank_scene::{LIGHT_LIMIT, LightKind, PlacedLight, Stage};

use super::layouts::UNIFORM;
use super::{Code, Drawing, Slice};

/// Those of `lighting.wgsl`.
pub(super) const BINDINGS: &[wgpu::BindingType] = &[UNIFORM, UNIFORM];

/// `Lamp` of the shaders.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lamp {
    position_and_reach: Vec4,
    power_and_falloff: Vec4,
    direction: Vec4,
    cone: Vec4,
}

impl Lamp {
    fn of(&PlacedLight { light, position, direction, .. }: &PlacedLight) -> Self {
        let cone = match light.kind {
            LightKind::Spot { inner, outer } => {
                let [inner, outer] = [inner, outer].map(|it| it.to_radians().cos());
                let scale = (inner - outer).max(1e-4).recip();
                [scale, -outer * scale]
            }
            _ => [0.0, 1.0],
        };
        Self {
            position_and_reach: position.extend(light.range.map_or(0.0, f32::recip)),
            power_and_falloff: light.power.extend(light.falloff),
            direction: direction.extend((light.kind == LightKind::Directional).into()),
            cone: Vec4::new(cone[0], cone[1], 0.0, 0.0),
        }
    }
}

pub(super) struct Lighting {
    lamps: Slice,
    surroundings: Slice,
}

impl Lighting {
    /// One for each of [`BINDINGS`].
    pub fn resources(&self) -> impl Iterator<Item = wgpu::BindingResource<'_>> {
        [self.lamps.binding(), self.surroundings.binding()].into_iter()
    }

    /// What gives shaders `lit` and `through_air`.
    pub fn code(&self) -> Vec<Code> {
        vec![Code::Fixed(include_str!("../shaders/scene/lighting.wgsl"))]
    }
}

impl Drawing<'_> {
    pub(super) fn lighting(&mut self, stage: &Stage) -> Result<Lighting, Failure> {
        let mut lamps = Vec::from_iter(stage.lights.iter().map(Lamp::of));
        lamps.resize(LIGHT_LIMIT, Lamp::zeroed());
        let around = stage.environment.as_ref().map_or(Vec3::ZERO, |it| it.light);
        let fog = stage.fog.map_or(Vec4::ZERO, |it| it.color.extend(it.density));
        Ok(Lighting {
            lamps: self.values(&lamps)?,
            surroundings: self.values(&[around.extend(0.0), fog])?,
        })
    }
}
