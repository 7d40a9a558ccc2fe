//! The light that comes from all around.

use glam::{Affine3A, Mat3, Vec3};
use werkbank_graph::{Key, Object, choice};
use werkbank_texture::Bitmap;

use crate::{Eye, Sky, key_of};

choice! {
    /// The surroundings that are built in.
    Look {
        /// Soft boxes in a grey room.
        Studio = "studio",
        /// A blue sky with a high sun and a few clouds.
        Day = "day",
        /// A low, warm sun.
        Sunset = "sunset",
        /// The moon and the stars.
        Night = "night",
        /// The same light from everywhere.
        Plain = "plain",
    }
}

/// What is seen in each direction.
#[derive(Clone)]
pub enum Panorama {
    /// 1 everywhere.
    Plain,
    /// Soft boxes in a grey room.
    Studio,
    /// A sky, and whether its sun shines. It does not where a light with shadows stands in for it.
    Sky(Sky, bool),
    /// An equirectangular picture, whose middle lies towards -Z.
    Picture(Bitmap),
}

impl Panorama {
    /// One that is built in.
    pub fn of(look: Look) -> Self {
        let cloudscape = Default::default();
        let sky =
            |elevation, haze, clouds| Self::Sky(Sky { elevation, haze, clouds, cloudscape }, true);
        match look {
            Look::Studio => Self::Studio,
            Look::Day => sky(48.0, 0.2, 0.4),
            Look::Sunset => sky(5.0, 0.35, 0.4),
            Look::Night => sky(-35.0, 0.1, 0.15),
            Look::Plain => Self::Plain,
        }
    }

    /// Equal for equal panoramas.
    pub fn key(&self) -> Key {
        match self {
            Self::Plain => Key::of("plain panorama"),
            Self::Studio => Key::of("studio panorama"),
            Self::Sky(sky, shines) => key_of((sky, shines)),
            Self::Picture(bitmap) => bitmap.key().with((bitmap.meaning(), bitmap.natural_size())),
        }
    }
}

/// What lies behind everything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backdrop {
    /// The panorama.
    Sharp,
    /// The panorama, out of focus.
    Blurred,
    /// A linear colour.
    Color(Vec3),
    /// The picture stays clear.
    Clear,
}

/// A panorama that lights a scene. Only a change of the panorama itself costs anything.
#[derive(Clone)]
pub struct Environment {
    /// What is seen in each direction.
    pub panorama: Panorama,
    /// The linear colour that multiplies it.
    pub power: Vec3,
    /// From its directions to the world's.
    pub turn: Mat3,
    /// What lies behind everything.
    pub backdrop: Backdrop,
}

impl Environment {
    /// A panorama as it is, which only lights.
    pub fn of(panorama: Panorama) -> Self {
        Self { panorama, power: Vec3::ONE, turn: Mat3::IDENTITY, backdrop: Backdrop::Clear }
    }

    /// Turned as a camera under this matrix would be.
    #[must_use]
    pub fn under(&self, matrix: &Affine3A) -> Self {
        let turn = Mat3::from(Eye::new(Default::default(), matrix).place.matrix3);
        Self { turn: turn * self.turn, ..self.clone() }
    }

    /// Equal for equal environments.
    pub fn key(&self) -> Key {
        key_of((self.power, self.turn, self.backdrop)).with(self.panorama.key())
    }
}
