//! What a scene has at most one of: its environment, its fog, and how its light becomes colours.

use glam::Vec3;
use werkbank_graph::choice;

/// The light that comes from all around.
#[derive(Clone, Debug)]
pub struct Environment {
    /// What a white matte face shows in it.
    pub light: Vec3,
}

/// What fills the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Linear.
    pub color: Vec3,
    /// The share of the light that one metre of it takes.
    pub density: f32,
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
