//! Surfaces as model files have them: factors for what is even, and textures for the rest.

use rustc_hash::FxHashMap;
use werkbank_graph::{Failure, Key, Object};
use werkbank_mesh::glam::{Vec3, Vec4};
use werkbank_mesh::{Handle, Mesh, Surface, SurfaceId};
use werkbank_texture::{Bitmap, Channel, Material, Preset, Size, linear_of};

use super::names::Words;
use super::textures::Texture;
use super::{ModelFormat, ModelOptions};

const CLAY_ROUGHNESS: f32 = 0.6;

/// What a texture is used as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Map {
    Color,
    Normal,
    Emission,
    Roughness,
    Metallic,
    Occlusion,
}

/// Factors are linear, and 1 where there is a map.
pub(super) struct Look {
    /// A word that no other has.
    pub word: String,
    pub has_material: bool,
    pub color: Vec4,
    pub roughness: f32,
    pub metallic: f32,
    pub emission: Vec3,
    pub emission_strength: f32,
    /// What the UVs are multiplied by for its maps.
    pub tiling: f32,
    /// Unless it is even. It is the alpha of the colour's map.
    pub opacity: Option<Bitmap>,
    /// Each with its position in [`Looks::textures`].
    pub maps: Vec<(Map, usize)>,
}

#[derive(Default)]
pub(super) struct Looks {
    /// Those of the surfaces that some face has, sorted.
    pub used: Vec<(SurfaceId, Look)>,
    /// No two are the same.
    pub textures: Vec<Texture>,
    words: Words,
    /// The position of each texture.
    known: FxHashMap<Key, usize>,
}

impl Look {
    /// That of faces without a material. It leaves the colours of vertices as they are.
    pub fn clay(word: String, has_colors: bool) -> Self {
        let color = if has_colors { Vec3::ONE } else { linear(Surface::CLAY) };
        Self {
            word,
            has_material: false,
            color: color.extend(1.0),
            roughness: CLAY_ROUGHNESS,
            metallic: 0.0,
            emission: Vec3::ZERO,
            emission_strength: 1.0,
            tiling: 1.0,
            opacity: None,
            maps: Vec::new(),
        }
    }

    /// It lacks its maps, which come beside it with their names.
    fn of(word: String, material: &Material, packs: bool) -> (Self, Vec<(Map, &str, Bitmap)>) {
        let uneven = |channel| material.map(channel).filter(|_| material.even(channel).is_none());
        let factor = |channel| material.even(channel).map_or(1.0, |it| it[0].clamp(0.0, 1.0));
        let tint = |channel| material.even(channel).map_or(Vec3::ONE, linear);
        let preset = Preset::Gltf.maps(material);
        let named = |name| preset.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let mut look = Self {
            word,
            has_material: true,
            color: tint(Channel::Color).extend(factor(Channel::Opacity)),
            roughness: factor(Channel::Roughness),
            metallic: factor(Channel::Metallic),
            emission: tint(Channel::Emission),
            emission_strength: material.emission_strength,
            tiling: 1.0,
            opacity: uneven(Channel::Opacity),
            maps: Vec::new(),
        };
        let mut color = uneven(Channel::Color);
        if look.opacity.is_some() {
            (look.color, color) = (Vec4::ONE, named("color"));
        }
        let mut maps = vec![
            (Map::Color, "color", color),
            (Map::Normal, Preset::NORMAL, material.map(Channel::Normal)),
            (Map::Emission, "emission", uneven(Channel::Emission)),
        ];
        let [roughness, metallic] = [Channel::Roughness, Channel::Metallic].map(uneven);
        if packs {
            if roughness.or(metallic).is_some() {
                (look.roughness, look.metallic) = (1.0, 1.0);
                maps.push((Map::Roughness, "orm", named("orm")));
            }
            maps.push((Map::Occlusion, "orm", material.map(Channel::Occlusion).and(named("orm"))));
        } else {
            maps.push((Map::Roughness, "roughness", roughness));
            maps.push((Map::Metallic, "metallic", metallic));
        }
        (look, maps.into_iter().filter_map(|(map, name, it)| Some((map, name, it?))).collect())
    }
}

fn linear(srgb: [f32; 3]) -> Vec3 {
    srgb.map(|it| linear_of(it.clamp(0.0, 1.0))).into()
}

impl Looks {
    pub fn of(mesh: &Mesh, options: &ModelOptions) -> Result<Self, Failure> {
        let (mut looks, mut is_used) = (Self::default(), vec![false; mesh.surfaces.len()]);
        if options.format.has_textures() {
            mesh.structure.face_surfaces.iter().for_each(|&surface| is_used[surface] = true);
        }
        for id in SurfaceId::first(is_used.len()).filter(|&it| is_used[it]) {
            looks.add((id, &mesh.surfaces[id]), mesh.colors[0].is_some(), options)?;
        }
        Ok(looks)
    }

    /// Its `id` must be greater than all before.
    pub fn add(
        &mut self,
        (id, Surface { name, material, tiling }): (SurfaceId, &Surface),
        has_colors: bool,
        options: &ModelOptions,
    ) -> Result<(), Failure> {
        let unnamed = if material.is_some() { "material" } else { "clay" };
        let word = self.words.add(if name.is_empty() { unnamed } else { name });
        let Some(material) = material else {
            self.used.push((id, Look::clay(word, has_colors)));
            return Ok(());
        };
        let (look, maps) = Look::of(word, material, options.format != ModelFormat::Obj);
        self.used.push((id, Look { tiling: *tiling, ..look }));
        maps.into_iter().try_for_each(|map| self.add_map(map, material.natural_size(), options))
    }

    /// Makes a picture the colour of the last look, unless that has maps of its own.
    pub fn add_picture(
        &mut self,
        picture: &Bitmap,
        size: [u32; 2],
        options: &ModelOptions,
    ) -> Result<(), Failure> {
        let Some((_, look)) = self.used.last_mut().filter(|it| it.1.maps.is_empty()) else {
            return Ok(());
        };
        look.tiling = 1.0;
        self.add_map((Map::Color, "color", picture.clone()), size, options)
    }

    /// To the last look.
    fn add_map(
        &mut self,
        (map, name, bitmap): (Map, &str, Bitmap),
        natural: [u32; 2],
        options: &ModelOptions,
    ) -> Result<(), Failure> {
        let (size, look) =
            (options.size.map_or(natural, |it| it.resolve(natural)), self.used.len() - 1);
        Size::new(size)?;
        let (name, depth) = (format!("{}_{name}", self.used[look].1.word), options.depth);
        let texture = Texture { name, bitmap, size, depth, look };
        let at = *self.known.entry(texture.key()).or_insert(self.textures.len());
        self.textures.extend((at == self.textures.len()).then_some(texture));
        self.used[look].1.maps.push((map, at));
        Ok(())
    }

    pub fn all(&self) -> impl Iterator<Item = &Look> {
        self.used.iter().map(|(_, look)| look)
    }

    pub fn has_materials(&self) -> bool {
        self.all().any(|look| look.has_material)
    }

    /// The position and the look of a surface that some face has.
    pub fn find(&self, surface: SurfaceId) -> (usize, &Look) {
        let at = self.used.partition_point(|it| it.0 < surface);
        (at, &self.used[at].1)
    }
}
