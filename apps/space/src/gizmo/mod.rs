//! The handles that move, turn and scale, for any operator that has parameters of those names.

mod grab;
mod handles;

use werkbank_app::Editing;
use werkbank_graph::Argument;
use werkbank_mesh::glam::{Affine3A, Mat3, Vec3};

pub use self::grab::Grab;
pub use self::handles::{Grip, Handles};

/// A parameter and its value.
#[derive(Clone, Copy)]
pub struct Dial {
    /// Its name.
    pub name: &'static str,
    /// Its value.
    pub value: Vec3,
    /// Whether it is one number, which stands for all three.
    pub is_single: bool,
    /// Whether it has a number that is not animated.
    pub can_be_dragged: bool,
}

/// The parameters of the edited operator at one moment.
pub struct Dials<'a> {
    arguments: Vec<(&'static str, Argument)>,
    draggable: &'a [&'static str],
}

impl<'a> Dials<'a> {
    /// There are none while no operator is edited.
    pub fn of(editing: &Editing<'a>, time: f32) -> Option<Self> {
        let node = &editing.graph[editing.edited?];
        let names = node.parameters().map(|(parameter, _)| parameter.name);
        Some(Self {
            arguments: names.zip(node.arguments(time)).collect(),
            draggable: editing.draggable,
        })
    }

    /// The value of any parameter.
    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|it| it.0 == name).map(|it| &it.1)
    }

    /// A parameter of three numbers, or a length.
    pub fn dial(&self, name: &'static str) -> Option<Dial> {
        let (value, is_single) = match self.argument(name)? {
            Argument::Floats(numbers) => (Vec3::from_array(numbers[..].try_into().ok()?), false),
            Argument::Float(number) if ["radius", "distance"].contains(&name) => {
                (Vec3::splat(*number), true)
            }
            _ => return None,
        };
        Some(Dial { name, value, is_single, can_be_dragged: self.draggable.contains(&name) })
    }
}

/// What a region that an operator works in looks like.
#[derive(Clone, Copy)]
pub enum Outline {
    /// Its edges.
    Box,
    /// Three circles.
    Ball,
}

/// The parameters that have handles, and where those stand.
#[derive(Clone, Default)]
pub struct Gizmo {
    /// What arrows change.
    pub position: Option<Dial>,
    /// What rings change.
    pub turn: Option<Dial>,
    /// What squares change.
    pub scale: Option<Dial>,
    /// How far each step of an extrusion goes, and how many there are.
    pub distance: Option<(Dial, f32)>,
    /// The direction of that, unless the faces look all ways.
    pub outward: Option<Vec3>,
    /// Where it stands.
    pub center: Vec3,
    /// With half of its width, height and depth.
    pub outline: Option<(Outline, Vec3)>,
    /// From the space of its parameters to the world.
    pub frame: Affine3A,
}

impl Gizmo {
    /// Where it stands in the world.
    pub fn stand(&self) -> Vec3 {
        self.frame.transform_point3(self.center)
    }

    /// Where one of its own directions points in the world.
    fn heading(&self, direction: Vec3) -> Vec3 {
        self.frame.transform_vector3(direction).normalize_or_zero()
    }

    /// The turns about the axes from `first` on. The turn about X is made first.
    fn turned(&self, first: usize) -> Mat3 {
        let angles = self.turn.map_or(Vec3::ZERO, |it| it.value);
        let about =
            |axis: usize| Mat3::from_axis_angle(Vec3::AXES[axis], angles[axis].to_radians());
        (first..3).rev().map(about).product()
    }
}
