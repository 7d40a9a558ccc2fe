//! Where the gizmo of a mesh operator stands.

use werkbank_app::Editing;
use werkbank_graph::{Argument, Marking, Wire};
use werkbank_mesh::glam::Vec3;
use werkbank_space::{Dials, Gizmo, Outline};

use crate::study::Study;

pub(super) struct MeshGizmo {
    pub gizmo: Gizmo,
    /// The mesh and the vertices from whose middle the position counts, if not from the origin.
    pub anchored_at: Option<(Wire, Marking)>,
}

impl MeshGizmo {
    /// That of the edited operator, if it has a place in space.
    pub fn of(editing: &Editing, time: f32) -> Option<Self> {
        let (node, dials) = (&editing.graph[editing.edited?], Dials::of(editing, time)?);
        let (argument, dial) = (|name| dials.argument(name), |name| dials.dial(name));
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
        let gizmo = Gizmo { position, turn, scale, distance, center, outline, ..Gizmo::default() };
        Some(Self { gizmo, anchored_at })
    }

    /// With its position counted from the marked vertices of `anchor`, if it has any.
    pub fn at(self, anchor: &Study) -> Option<Self> {
        let center = self.gizmo.center + anchor.marked?.center;
        Some(Self { gizmo: Gizmo { center, outward: anchor.facing, ..self.gizmo }, ..self })
    }
}
