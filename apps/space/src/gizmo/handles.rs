//! A gizmo on screen, where it has the same size at any distance.

use werkbank_app::chrome::AXIS_COLORS;
use werkbank_gui::kurbo::BezPath;
use werkbank_gui::{Color, Layout, Painter, Rect, Role};
use werkbank_mesh::glam::{Vec2, Vec3};

use super::{Dial, Gizmo, Grab, Outline};
use crate::{Sight, circle, distance_to, edges_of_box, point, stroke};

// How far each kind of handle is from the middle.
pub(super) const SCALING: f32 = 44.0;
pub(super) const RING: f32 = 66.0;
const ARROW: [f32; 2] = [76.0, 104.0];
const PULL: [f32; 2] = [94.0, 128.0];
/// How near the pointer has to be.
const REACH: f32 = 7.0;
const SHADE: Color = Color::hex(0x111317);

/// One handle, with its axis unless it is for all.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    /// An arrow, or the dot.
    Move(Option<usize>),
    /// A ring.
    Turn(usize),
    /// A square.
    Scale(Option<usize>),
    /// Along the normal of the faces.
    Pull,
}

#[derive(Clone)]
pub(super) struct Track {
    pub grip: Grip,
    pub dial: Dial,
    /// What can be grabbed beside the knob. Each piece leads towards greater values.
    pub pieces: Vec<[Vec2; 2]>,
    pub knob: Vec2,
}

/// A gizmo as a view shows it.
#[derive(Clone)]
pub struct Handles {
    pub(super) gizmo: Gizmo,
    pub(super) sight: Sight,
    /// From the undermost.
    tracks: Vec<Track>,
}

impl Gizmo {
    /// Its handles in a view, unless it is behind the eye.
    pub fn handles(self, sight: Sight) -> Option<Handles> {
        let center = Some(self.stand()).filter(|_| self.frame.inverse().is_finite())?;
        let (middle, unit) = (sight.project(center)?, sight.unit_at(sight.depth(center)));
        let at = |offset: Vec3| sight.project(center + offset * unit).unwrap_or(middle);
        let to_eye = -sight.ray(middle).1;
        // An axis that points at the eye has no direction on screen.
        let is_across = |direction: Vec3| direction.dot(to_eye).abs() < 0.97;
        let free = |dial: Option<Dial>| dial.filter(|it| it.can_be_dragged);
        let mut tracks = Vec::new();
        for (dial, axis) in
            free(self.turn).into_iter().flat_map(|it| (0..3).map(move |axis| (it, axis)))
        {
            let ring =
                circle(axis).map(|piece| piece.map(|it| self.heading(self.turned(axis + 1) * it)));
            let near = ring.filter(|piece| piece[0].dot(to_eye) > -0.26);
            let pieces = Vec::from_iter(near.map(|piece| piece.map(|it| at(it * RING))));
            let knob = pieces.get(pieces.len() / 3).map_or(middle, |piece| piece[0]);
            tracks.push(Track { grip: Grip::Turn(axis), dial, pieces, knob });
        }
        let mut arms = |dial, grip: fn(Option<usize>) -> Grip, axes: [Vec3; 3], reach: [f32; 2]| {
            let axes = axes.map(|it| self.heading(it));
            for (axis, direction) in axes.into_iter().enumerate().filter(|it| is_across(it.1)) {
                let piece = reach.map(|length| at(direction * length));
                tracks.push(Track {
                    grip: grip(Some(axis)),
                    dial,
                    pieces: vec![piece],
                    knob: piece[1],
                });
            }
        };
        if let Some(dial) = free(self.scale).filter(|it| !it.is_single) {
            arms(dial, Grip::Scale, Vec3::AXES.map(|it| self.turned(0) * it), [12.0, SCALING]);
        }
        if let Some(dial) = free(self.position) {
            let is_alone = self.turn.is_none() && self.scale.is_none_or(|it| it.is_single);
            arms(dial, Grip::Move, Vec3::AXES, if is_alone { [12.0, ARROW[0]] } else { ARROW });
            tracks.push(Track { grip: Grip::Move(None), dial, pieces: Vec::new(), knob: middle });
        }
        let pull = free(self.distance.map(|it| it.0)).zip(self.outward.filter(|&it| is_across(it)));
        tracks.extend(pull.map(|(dial, outward)| {
            let piece = PULL.map(|length| at(outward * length));
            Track { grip: Grip::Pull, dial, pieces: vec![piece], knob: piece[1] }
        }));
        tracks.extend(free(self.scale).map(|dial| {
            let knob = middle + Vec2::new(0.92, -0.92) * RING;
            Track { grip: Grip::Scale(None), dial, pieces: Vec::new(), knob }
        }));
        Some(Handles { gizmo: self, sight, tracks })
    }
}

impl Handles {
    /// Names each for screen readers, in the view that fills `pane`.
    pub fn label<C: 'static>(&self, layout: &mut Layout<C>, pane: Rect) {
        let verb =
            if self.gizmo.position.is_some_and(|it| it.name == "target") { "Aim" } else { "Move" };
        let name = |track: &Track| match track.grip {
            Grip::Move(None) => format!("{verb} handle"),
            Grip::Scale(None) => "Scale handle".into(),
            Grip::Pull => "Distance handle".into(),
            Grip::Move(Some(axis)) => format!("{verb} handle {}", ["x", "y", "z"][axis]),
            Grip::Turn(axis) => format!("Turn handle {}", ["x", "y", "z"][axis]),
            Grip::Scale(Some(axis)) => format!("Scale handle {}", ["x", "y", "z"][axis]),
        };
        for track in &self.tracks {
            let (label, at) = (name(track), pane.origin() + point(track.knob).to_vec2());
            let knob = Rect::from_center_size(at, (12.0, 12.0));
            if pane.contains_rect(knob) {
                layout.add(&label, knob).label(Role::Slider, &label);
            }
        }
    }

    /// Whether one of them changes this parameter.
    pub fn changes(&self, parameter: &str) -> bool {
        self.tracks.iter().any(|track| track.dial.name == parameter)
    }

    /// What a press at a place would take hold of. Knobs come before lines.
    pub fn grab(&self, place: Vec2) -> Option<Grab> {
        let reached = self.tracks.iter().flat_map(|track| {
            let pieces =
                track.pieces.iter().map(move |&it| (distance_to(it, place), track, Some(it)));
            let has_knob = !matches!(track.grip, Grip::Turn(_));
            let knob = (track.knob.distance(place) - 4.0, track, track.pieces.first().copied());
            pieces.chain(has_knob.then_some(knob))
        });
        let (_, track, piece) =
            reached.filter(|it| it.0 <= REACH).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let heading = piece.map_or(Vec2::new(1.0, -1.0), |[from, to]| to - from);
        Some(Grab::new(self.clone(), track, place, heading.normalize_or_zero()))
    }

    /// Paints them, one perhaps brighter.
    pub fn paint(&self, painter: &mut Painter, lit: Option<Grip>) {
        self.paint_outline(painter);
        for track in &self.tracks {
            let color = match track.grip {
                Grip::Move(Some(axis)) | Grip::Turn(axis) | Grip::Scale(Some(axis)) => {
                    AXIS_COLORS[axis]
                }
                Grip::Move(None) | Grip::Scale(None) | Grip::Pull => Color::hex(0xdfe3ea),
            };
            let is_lit = lit == Some(track.grip);
            let color = if is_lit { color.mix(Color::WHITE, 0.55) } else { color };
            let width = if is_lit { 3.0 } else { 2.0 };
            // A dark rim keeps them apart from a mesh of their own colour.
            stroke(painter, track.pieces.iter().copied(), width + 2.0, SHADE.with_alpha(0.35));
            stroke(painter, track.pieces.iter().copied(), width, color);
            let knob = Rect::from_center_size(point(track.knob), (11.0, 11.0));
            match (track.grip, track.pieces.first()) {
                (Grip::Move(_) | Grip::Pull, Some(&[from, tip])) => {
                    let ahead = (tip - from).normalize_or_zero();
                    let head = [
                        ahead * 8.0,
                        ahead.perp() * 6.0 - ahead * 7.0,
                        ahead.perp() * -6.0 - ahead * 7.0,
                    ];
                    let mut path = BezPath::new();
                    path.move_to(point(tip + head[0]));
                    head[1..].iter().for_each(|&corner| path.line_to(point(tip + corner)));
                    painter.fill_path(&path, color);
                }
                (Grip::Move(_) | Grip::Pull, None) => {
                    painter.bordered(knob.inflate(1.0, 1.0), 6.5, color, 1.5, SHADE)
                }
                (Grip::Scale(_), _) => painter.bordered(knob, 2.5, color, 1.0, SHADE),
                (Grip::Turn(_), _) => {}
            }
        }
    }

    fn paint_outline(&self, painter: &mut Painter) {
        let Some((outline, half)) = self.gizmo.outline else { return };
        let pieces: Vec<[Vec3; 2]> = match outline {
            Outline::Ball => (0..3).flat_map(circle).collect(),
            Outline::Box => edges_of_box().collect(),
        };
        let (gizmo, turn) = (&self.gizmo, self.gizmo.turned(0));
        let place = |it: Vec3| {
            self.sight.project(gizmo.frame.transform_point3(gizmo.center + turn * (it * half)))
        };
        let pieces = pieces.into_iter().filter_map(|[from, to]| Some([place(from)?, place(to)?]));
        stroke(painter, pieces, 1.25, painter.theme.accent.with_alpha(0.85));
    }
}
