//! The values and textures of a pass or an effect.

use std::sync::Arc;

use werkbank_graph::{Failure, Key};
use werkbank_image::linear_of;
use werkbank_mesh::Surface;
use werkbank_scene::glam::{Vec3, Vec4};
use werkbank_scene::{Body, Coat, Finaliser, Program, SLOTS, Sampling, Texture, TextureFormat};
use werkbank_texture::{Channel, Material};
use wgpu::BindingResource;

use super::layouts::{Group, MAPS};
use super::{Code, Drawing};
use crate::textures::Maps;

const CLAY_ROUGHNESS: f32 = 0.6;

/// What one slot holds.
pub(super) type Slot = Option<(wgpu::TextureView, Sampling)>;

/// The bindings of a coat, and the constants that spare its shader what it lacks.
pub(super) struct Paint {
    pub bindings: wgpu::BindGroup,
    pub constants: Code,
}

/// The first rows of `Paint` in the shaders: what multiplies each map, or stands in for it.
fn factors(material: Option<&Material>, has_maps: bool) -> [Vec4; 3] {
    let Some(material) = material else {
        let clay = Vec3::from(Surface::CLAY.map(linear_of));
        return [clay.extend(1.0), Vec4::W, Vec4::new(CLAY_ROUGHNESS, 0.0, 0.0, 0.0)];
    };
    let even = |channel| material.even(channel).filter(|_| !has_maps).unwrap_or([1.0; 3]);
    let light = |channel| Vec3::from(even(channel).map(linear_of));
    let grey = |channel| even(channel)[0];
    [
        light(Channel::Color).extend(grey(Channel::Opacity)),
        (light(Channel::Emission) * material.emission_strength).extend(grey(Channel::Occlusion)),
        Vec4::new(grey(Channel::Roughness), grey(Channel::Metallic), 0.0, 0.0),
    ]
}

impl Drawing<'_> {
    pub(super) fn paint(&mut self, coat: &Coat) -> Result<Arc<Paint>, Failure> {
        if let Some(paint) = self.paints.get(&coat.paint_key) {
            return Ok(paint.clone());
        }
        let (pass, material) = (&coat.pass, coat.maps.as_ref());
        let wearer = match &coat.body {
            Body::Cluster(mesh, surface) => Some(Key::of((mesh.topology(), surface))),
            _ => None,
        };
        let mapped = material
            .filter(|it| Channel::ALL.into_iter().any(|channel| it.even(channel).is_none()));
        let mut maps = match mapped {
            Some(material) => Maps::of_material(self, material, wearer)?.views.clone(),
            None => Vec::new(),
        };
        // A landscape finds its own normals in its heights.
        let is_land = matches!(pass.finaliser, Finaliser::Landscape { .. });
        let height = coat.heights.as_ref();
        if let Some(material) = height {
            let sampling = Sampling {
                mip_maps: is_land.then_some(werkbank_scene::Filter::Linear),
                ..Sampling::default()
            };
            let (size, format) = (self.size_of(material), TextureFormat::Float);
            let height = Texture::of(material.map_or_default(Channel::Height));
            maps.resize(MAPS - 1, self.white()?);
            maps.push(self.texture(&Texture { size, format, sampling, ..height }, wearer)?);
        }
        let [color, emission, finish] = factors(material, mapped.is_some());
        let finish = finish.with_z(coat.tiling).with_w(pass.displacement);
        let rows = [color, emission, finish, pass.tint, Vec4::splat(pass.rim)];
        let mut slot = |it: &Texture| self.texture(it, wearer).map(|view| (view, it.sampling));
        let slots = (0..SLOTS).map(|at| pass.texture(at).map(&mut slot).transpose());
        let slots = slots.collect::<Result<Vec<_>, _>>()?;
        let is_picture = |slot: &usize| pass.textures[*slot].is_some() && pass.program().is_none();
        let constants = Code::Written(format!(
            "const HAS_MAPS = {}; const HAS_BUMPS = {}; const IS_DISPLACED = {}; \
             const IS_CLAY = {}; const HAS_RIM = {}; const HAS_GLOW = {}; const PICTURES = {}u;",
            mapped.is_some(),
            mapped.is_some_and(|it| it.even(Channel::Normal).is_none())
                && !(is_land && height.is_some()),
            height.is_some(),
            material.is_none(),
            pass.rim != 0.0,
            coat.glows(),
            (0..SLOTS).filter(is_picture).map(|slot| 1 << slot).sum::<u32>(),
        ));
        let bindings = self.paint_bindings((rows, pass.any_program()), &maps, &slots)?;
        let paint = Arc::new(Paint { bindings, constants });
        self.paints.insert(coat.paint_key, paint.clone());
        Ok(paint)
    }

    pub(super) fn slot(
        &mut self,
        texture: &Texture,
    ) -> Result<(wgpu::TextureView, Sampling), Failure> {
        Ok((self.texture(texture, None)?, texture.sampling))
    }

    /// Maps and slots that are missing are white, and rows are zeros.
    pub(super) fn paint_bindings<const ROWS: usize>(
        &mut self,
        (rows, program): ([Vec4; ROWS], Option<&Program>),
        maps: &[wgpu::TextureView],
        slots: &[Slot],
    ) -> Result<wgpu::BindGroup, Failure> {
        let rows: [Vec4; 5] = std::array::from_fn(|at| rows.get(at).copied().unwrap_or_default());
        let mut values = program.map(|it| it.values.clone()).unwrap_or_default();
        values.resize(values.len().max(1).next_multiple_of(4), 0);
        let (uniforms, white) = ([self.values(&rows)?, self.values(&values)?], self.white()?);
        let usual = self.sampler(Sampling::default())?;
        let mut pairs = Vec::new();
        for slot in (0..SLOTS).map(|at| slots.get(at).cloned().flatten()) {
            pairs.push(match slot {
                Some((view, sampling)) => (view, self.sampler(sampling)?),
                None => (white.clone(), usual.clone()),
            });
        }
        let maps = (0..MAPS).map(|at| BindingResource::TextureView(maps.get(at).unwrap_or(&white)));
        let pairs = pairs.iter().flat_map(|(view, sampler)| {
            [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]
        });
        let resources = uniforms.iter().map(|it| it.binding()).chain(maps);
        Ok(self
            .bind(Group::Paint, resources.chain([BindingResource::Sampler(&usual)]).chain(pairs)))
    }
}
