//! A material as a model file describes it.

use werkbank_graph::Text;
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_texture::Channel;

/// Each factor is linear, and multiplies its map if there is one.
#[derive(Clone)]
pub struct Finish {
    /// That of the surface that gets it.
    pub name: Text,
    pub color: Vec3,
    pub opacity: f32,
    /// If there is one, an opacity below it is a hole, and any other is solid.
    pub cutoff: Option<f32>,
    pub roughness: f32,
    pub metallic: f32,
    /// It may be past 1.
    pub emission: Vec3,
    pub normal_strength: f32,
    pub occlusion_strength: f32,
    /// What UVs are multiplied by, and what is then added.
    pub placement: [Vec2; 2],
    /// In the order of [`Channel::ALL`].
    pub maps: [Option<Map>; 8],
}

impl Finish {
    /// White, solid and matte.
    pub fn new(name: Text) -> Self {
        Self {
            name,
            color: Vec3::ONE,
            opacity: 1.0,
            cutoff: None,
            roughness: 1.0,
            metallic: 0.0,
            emission: Vec3::ZERO,
            normal_strength: 1.0,
            occlusion_strength: 1.0,
            placement: [Vec2::ONE, Vec2::ZERO],
            maps: [None; 8],
        }
    }

    pub fn map(&self, channel: Channel) -> Option<Map> {
        self.maps[channel as usize]
    }
}

/// One use of a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Map {
    /// Its position among the pictures of the import.
    pub picture: usize,
    /// `r`, `g`, `b` or `a`, unless the whole picture is meant.
    pub lane: Option<char>,
    /// Whether it ends at its edges.
    pub is_clamped: bool,
}
