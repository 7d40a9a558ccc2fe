//! A gizmo on screen, where it has the same size at any distance.

use std::f32::consts::TAU;

use werkbank_gui::kurbo::BezPath;
use werkbank_gui::{Color, Painter, Rect};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_render::Camera;

use super::{Dial, Gizmo, Grab, Outline};
use crate::space::{AXIS_COLORS, point};

// How far each kind of handle is from the middle.
pub(super) const SCALING: f32 = 44.0;
pub(super) const RING: f32 = 66.0;
const ARROW: [f32; 2] = [76.0, 104.0];
const PULL: [f32; 2] = [94.0, 128.0];
const RING_STEPS: usize = 64;
/// How near the pointer has to be.
const REACH: f32 = 7.0;
const SHADE: Color = Color::hex(0x111317);

/// One handle, with its axis unless it is for all.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::space) enum Grip {
    Move(Option<usize>),
    Turn(usize),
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

#[derive(Clone)]
pub(in crate::space) struct Handles {
    pub(super) gizmo: Gizmo,
    pub(super) camera: Camera,
    pub(super) size: Vec2,
    /// From the undermost.
    tracks: Vec<Track>,
}

/// The pieces of a circle about the origin, anticlockwise about an axis.
fn circle(axis: usize) -> impl Iterator<Item = [Vec3; 2]> {
    let at = move |step: usize| {
        let (sine, cosine) = (step as f32 * TAU / RING_STEPS as f32).sin_cos();
        Vec3::AXES[(axis + 1) % 3] * cosine + Vec3::AXES[(axis + 2) % 3] * sine
    };
    (0..RING_STEPS).map(move |step| [at(step), at(step + 1)])
}

pub(in crate::space) fn distance_to([from, to]: [Vec2; 2], place: Vec2) -> f32 {
    let share = (place - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0)).distance(place)
}

impl Gizmo {
    /// Its handles in a view of `size`, unless it is behind the eye.
    pub(in crate::space) fn handles(self, camera: Camera, size: Vec2) -> Option<Handles> {
        let project = camera.projector(size);
        let (middle, unit) =
            (project(self.center)?, camera.unit_at(camera.depth(self.center), size));
        let at = |offset: Vec3| project(self.center + offset * unit).unwrap_or(middle);
        let to_eye = -sight(&camera, middle, size).1;
        // An axis that points at the eye has no direction on screen.
        let is_across = |direction: Vec3| direction.dot(to_eye).abs() < 0.97;
        let free = |dial: Option<Dial>| dial.filter(|it| it.can_be_dragged);
        let mut tracks = Vec::new();
        for (dial, axis) in
            free(self.turn).into_iter().flat_map(|it| (0..3).map(move |axis| (it, axis)))
        {
            let ring = circle(axis).map(|piece| piece.map(|it| self.turned(axis + 1) * it));
            let near = ring.filter(|piece| piece[0].dot(to_eye) > -0.26);
            let pieces = Vec::from_iter(near.map(|piece| piece.map(|it| at(it * RING))));
            let knob = pieces.get(pieces.len() / 3).map_or(middle, |piece| piece[0]);
            tracks.push(Track { grip: Grip::Turn(axis), dial, pieces, knob });
        }
        let mut arms = |dial, grip: fn(Option<usize>) -> Grip, axes: [Vec3; 3], reach: [f32; 2]| {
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
        Some(Handles { gizmo: self, camera, size, tracks })
    }
}

/// A point on the line of sight through a place, and its direction.
pub(super) fn sight(camera: &Camera, place: Vec2, size: Vec2) -> (Vec3, Vec3) {
    let [near, far] = [1.0, 2.0].map(|it| camera.point_at(place, it * camera.distance, size));
    (near, (far - near).normalize_or_zero())
}

impl Handles {
    /// The name and the place of each.
    pub fn knobs(&self) -> Vec<(String, Vec2)> {
        let name = |track: &Track| match track.grip {
            Grip::Move(None) => "Move handle".into(),
            Grip::Scale(None) => "Scale handle".into(),
            Grip::Pull => "Distance handle".into(),
            Grip::Move(Some(axis)) => format!("Move handle {}", ["x", "y", "z"][axis]),
            Grip::Turn(axis) => format!("Turn handle {}", ["x", "y", "z"][axis]),
            Grip::Scale(Some(axis)) => format!("Scale handle {}", ["x", "y", "z"][axis]),
        };
        self.tracks.iter().map(|track| (name(track), track.knob)).collect()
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
            Outline::Box => Vec::from_iter((0..12).map(|edge| {
                let [along, first, second] = [0, 1, 2].map(|it| Vec3::AXES[(edge / 4 + it) % 3]);
                let sign = |bit: usize| if edge & bit == 0 { -1.0 } else { 1.0 };
                [-along, along].map(|end| end + first * sign(1) + second * sign(2))
            })),
        };
        let (turn, project) = (self.gizmo.turned(0), self.camera.projector(self.size));
        let place = |it: Vec3| project(self.gizmo.center + turn * (it * half));
        let pieces = pieces.into_iter().filter_map(|[from, to]| Some([place(from)?, place(to)?]));
        stroke(painter, pieces, 1.25, painter.theme.accent.with_alpha(0.85));
    }
}

fn stroke(
    painter: &mut Painter,
    pieces: impl Iterator<Item = [Vec2; 2]>,
    width: f64,
    color: Color,
) {
    let (mut path, mut end) = (BezPath::new(), None);
    for [from, to] in pieces {
        if end.replace(to) != Some(from) {
            path.move_to(point(from));
        }
        path.line_to(point(to));
    }
    painter.stroke_path(&path, werkbank_gui::draw::Stroke { width, dash: None }, color);
}
