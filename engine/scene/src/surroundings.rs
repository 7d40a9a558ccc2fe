//! What a scene has at most one of: its fog, and how its light becomes colours.

use glam::Vec3;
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
    /// A height in the world.
    pub level: f32,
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
