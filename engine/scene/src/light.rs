//! Lamps and suns.

use glam::Vec3;

use crate::Bounds;

/// The most lights in a scene.
pub const LIGHT_LIMIT: usize = u128::BITS as usize;

/// Where a light shines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    /// From a point, all around.
    Point,
    /// From a point, into a cone.
    Spot {
        /// From its axis to where it begins to fade, in degrees.
        inner: f32,
        /// From its axis to its edge.
        outer: f32,
    },
    /// From one direction, everywhere.
    Directional,
}

werkbank_graph::choice! {
    /// How a light casts shadows.
    Shadow {
        /// It shines through everything.
        None = "none",
        /// Soft shadows, from a picture of the scene as the light sees it.
        Map = "map",
        /// Shadows that are sharp to the pixel, from volumes in the stencil buffer.
        Volume = "volume",
    }
}

/// A light, wherever it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it shines.
    pub kind: LightKind,
    /// Its linear colour times its intensity, which a lamp has at one metre.
    pub power: Vec3,
    /// A lamp is divided by its distance to this power. 2 is as in nature.
    pub falloff: f32,
    /// A lamp fades to nothing at this distance.
    pub range: Option<f32>,
    /// How it casts shadows.
    pub shadow: Shadow,
    /// How wide the edges of its shadow map's shadows are, from 0 to 1.
    pub softness: f32,
    /// How far the shadows of a sun's map go on behind the nearest thing in view.
    pub reach: f32,
    /// It lights the models and passes that share a bit of this.
    pub mask: u8,
}

impl Default for Light {
    fn default() -> Self {
        let (kind, shadow) = (LightKind::Point, Shadow::None);
        Self {
            kind,
            power: Vec3::ONE,
            falloff: 2.0,
            range: None,
            shadow,
            softness: 0.3,
            reach: 150.0,
            mask: 1,
        }
    }
}

/// A light in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLight {
    /// The light.
    pub light: Light,
    /// Where it is.
    pub position: Vec3,
    /// Where it shines, at the length 1.
    pub direction: Vec3,
    /// The node that it came from, in [`Stage::visits`](crate::Stage::visits).
    pub visit: Option<usize>,
}

impl PlacedLight {
    /// Whether any of it may fall into a box.
    pub fn reaches(&self, bounds: Bounds) -> bool {
        self.light.kind == LightKind::Directional
            || self.light.range.is_none_or(|range| bounds.distance_to(self.position) < range)
    }
}

/// Some of a stage's lights, as one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LightSet(pub u128);

impl LightSet {
    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Their numbers, rising.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.checked_sub(1)?));
        rests.filter(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
    }
}

impl FromIterator<usize> for LightSet {
    fn from_iter<Numbers: IntoIterator<Item = usize>>(numbers: Numbers) -> Self {
        Self(numbers.into_iter().fold(0, |bits, number| bits | 1 << number))
    }
}
