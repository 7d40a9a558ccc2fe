//! What the pointer, the fingers and the keys ask of a camera.

use werkbank_gui::{Drag, Modifiers, MouseButton, Reply, Steering};
use werkbank_mesh::glam::{Vec2, Vec3};

use crate::{flat, size_of};

/// A drag of this length with Ctrl doubles the size.
const DOUBLING: f32 = 120.0;

/// A small move of a camera. Distances and places on screen are for a view of the given size.
#[derive(Clone, Copy)]
pub enum Motion {
    /// Circles the target.
    Turn(Vec2),
    /// Moves across the line of sight.
    Pan {
        /// How far the target goes on screen.
        by: Vec2,
        /// That of the view.
        size: Vec2,
    },
    /// Comes nearer.
    Zoom {
        /// How much larger things get.
        factor: f32,
        /// The place that stays.
        about: Vec2,
        /// That of the view.
        size: Vec2,
    },
    /// Turns about the eye, as a head does.
    Look(Vec2),
    /// Moves by so many metres to the eye's right, straight up, and backwards.
    Fly(Vec3),
    /// Keeps the camera where it is, whatever becomes of what it shows.
    Stay,
}

impl Motion {
    /// The wheel and a pinch zoom. Two fingers orbit, and with Shift they pan.
    pub fn steered<C>(steering: Steering, reply: &Reply<C>) -> Self {
        let size = size_of(reply.size().to_rect());
        match steering {
            Steering::Zoom(factor) => {
                let about = reply.pointer().map_or(size / 2.0, flat);
                Self::Zoom { factor: factor as f32, about, size }
            }
            Steering::Push(by, keys) if keys.contains(Modifiers::SHIFT) => {
                Self::Pan { by: flat(by.to_point()), size }
            }
            Steering::Push(by, _) => Self::Turn(flat(by.to_point())),
        }
    }
}

/// How a drag moves a camera.
#[derive(Clone, Copy, PartialEq)]
pub enum Drift {
    /// See [`Motion::Turn`].
    Turn,
    /// See [`Motion::Pan`].
    Pan,
    /// See [`Motion::Zoom`].
    Zoom,
    /// See [`Motion::Look`].
    Look,
}

impl Drift {
    /// The usual one for the button and the keys of a press.
    pub fn of(press: &Drag) -> Self {
        match press.modifiers {
            keys if press.button != MouseButton::Primary || keys.contains(Modifiers::SHIFT) => {
                Self::Pan
            }
            keys if keys.contains(Modifiers::CTRL) => Self::Zoom,
            _ => Self::Turn,
        }
    }

    /// What one move of the drag comes to.
    pub fn motion<C>(self, drag: &Drag, reply: &Reply<C>) -> Motion {
        let (by, size) = (flat(drag.delta.to_point()), size_of(reply.size().to_rect()));
        match self {
            Self::Turn => Motion::Turn(by),
            Self::Pan => Motion::Pan { by, size },
            Self::Zoom => {
                Motion::Zoom { factor: ((by.x - by.y) / DOUBLING).exp2(), about: size / 2.0, size }
            }
            Self::Look => Motion::Look(by),
        }
    }
}
