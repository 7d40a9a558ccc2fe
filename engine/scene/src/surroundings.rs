//! What a scene has at most one of: its fog, and how its light becomes colours.

use glam::{Affine3A, Vec3};
use werkbank_graph::choice;

/// What fills the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Linear.
    pub color: Vec3,
    /// How much the environment's horizon stands in for that colour.
    pub from_sky: f32,
    /// At its level, it lets `exp(-density * metres)` of the light through.
    pub density: f32,
    /// So many metres above its level, its density is multiplied by `exp(-thinning * metres)`.
    pub thinning: f32,
    /// A height along `up`.
    pub level: f32,
    /// The direction in which it thins, of length 1.
    pub up: Vec3,
    /// Whether it lies over the backdrop too, and stands in for one that is missing.
    pub covers_backdrop: bool,
}

impl Fog {
    /// Moved, turned and scaled along with what it surrounds.
    #[must_use]
    pub fn under(self, matrix: &Affine3A) -> Self {
        // How many of its own metres one in the world rises, in each direction.
        let rise = matrix.matrix3.inverse().transpose() * self.up;
        let scale = matrix.matrix3.determinant().abs().cbrt();
        // A matrix that flattens everything only moves it.
        let (rise, scale) = if rise.length().is_normal() { (rise, scale) } else { (self.up, 1.0) };
        let up = rise.normalize();
        Self {
            density: self.density / scale,
            thinning: self.thinning * rise.length(),
            level: matrix.transform_point3(self.level * self.up).dot(up),
            up,
            ..self
        }
    }
}

choice! {
    /// How light that is too bright for a screen is squeezed.
    ToneCurve {
        /// Keeps colours as they are, and rounds off only the brightest.
        Neutral = "neutral",
        /// More contrast, and highlights that burn to white as on film.
        Filmic = "filmic",
        /// Cuts off whatever is too bright.
        Clip = "clip",
    }
}

/// How light becomes colours on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// What all light is multiplied by first.
    pub gain: f32,
    /// What is done then.
    pub curve: ToneCurve,
}

impl Default for Tone {
    fn default() -> Self {
        Self { gain: 1.0, curve: ToneCurve::Neutral }
    }
}
