//! The handles that move, turn and scale, for any operator that has parameters of those names.

mod grab;
mod handles;

use werkbank_app::Editing;
use werkbank_graph::{Argument, Marking, Wire};
use werkbank_mesh::glam::{Mat3, Vec3};

pub(super) use self::grab::Grab;
pub(super) use self::handles::{Handles, distance_to};
use crate::study::Study;

/// A parameter and its value. One number stands for all three.
#[derive(Clone, Copy)]
struct Dial {
    name: &'static str,
    value: Vec3,
    is_single: bool,
    can_be_dragged: bool,
}

/// What a region that an operator selects looks like.
#[derive(Clone, Copy)]
enum Outline {
    Box,
    Ball,
}

#[derive(Clone)]
pub(super) struct Gizmo {
    position: Option<Dial>,
    turn: Option<Dial>,
    scale: Option<Dial>,
    /// How far each step of an extrusion goes, and how many there are.
    distance: Option<(Dial, f32)>,
    /// The direction of that, unless the faces look all ways.
    outward: Option<Vec3>,
    /// Where it stands.
    center: Vec3,
    /// With half of its width, height and depth.
    outline: Option<(Outline, Vec3)>,
    /// The mesh and the vertices from whose middle the position counts, if not from the origin.
    pub anchored_at: Option<(Wire, Marking)>,
}

impl Gizmo {
    /// That of the edited operator, if it has a place in space.
    pub fn of(editing: &Editing, time: f32) -> Option<Self> {
        let node = &editing.graph[editing.edited?];
        let names = node.parameters().map(|(parameter, _)| parameter.name);
        let arguments = Vec::from_iter(names.zip(node.arguments(time)));
        let argument = |name| arguments.iter().find(|it| it.0 == name).map(|it| &it.1);
        let dial = |name: &'static str| {
            let (value, is_single) = match argument(name)? {
                Argument::Floats(numbers) => {
                    (Vec3::from_array(numbers[..].try_into().ok()?), false)
                }
                Argument::Float(number) if ["radius", "distance"].contains(&name) => {
                    (Vec3::splat(*number), true)
                }
                _ => return None,
            };
            Some(Dial { name, value, is_single, can_be_dragged: editing.draggable.contains(&name) })
        };
        let (translate, center, turn) = (dial("translate"), dial("center"), dial("rotate"));
        let extent = center.and(dial("size").or(dial("radius")));
        let (position, scale) = (translate.or(center), dial("scale").or(extent));
        position.or(turn).or(scale)?;
        let outline = extent.map(|it| match it.name {
            "radius" => (Outline::Ball, it.value),
            _ => (Outline::Box, it.value / 2.0),
        });
        // What only moves has no pivot, so it may as well stand on what it moves.
        let is_anchored = argument("pivot") == Some(&Argument::Choice("center"))
            || center.or(turn).or(scale).is_none();
        let marking =
            if let Some(&Argument::Marking(on)) = argument("on") { on } else { Marking::ALL };
        let source = node.inputs.first().and_then(|input| input.1).filter(|_| is_anchored);
        let pivot = dial("point").filter(|_| argument("pivot") == Some(&Argument::Choice("point")));
        let center = [translate, center, pivot].into_iter().flatten().map(|it| it.value).sum();
        let steps = if let Some(&Argument::Int(steps)) = argument("steps") { steps } else { 1 };
        let distance = argument("mark_caps").and(dial("distance")).map(|it| (it, steps as f32));
        let (center, anchored_at) = match distance {
            // The caps are selected in the result, and have made the whole move there.
            Some(_) => {
                (Vec3::ZERO, Some((editing.graph.main_output(editing.edited?), Marking::SELECTED)))
            }
            None => (center, source.map(|it| (it, marking))),
        };
        Some(Self { position, turn, scale, distance, outward: None, center, outline, anchored_at })
    }

    /// With its position counted from the marked vertices of `anchor`, if it has any.
    pub fn at(self, anchor: &Study) -> Option<Self> {
        Some(Self { center: self.center + anchor.marked?.center, outward: anchor.facing, ..self })
    }

    /// The turns about the axes from `first` on. The turn about X is made first.
    fn turned(&self, first: usize) -> Mat3 {
        let angles = self.turn.map_or(Vec3::ZERO, |it| it.value);
        let about =
            |axis: usize| Mat3::from_axis_angle(Vec3::AXES[axis], angles[axis].to_radians());
        (first..3).rev().map(about).product()
    }
}
