//! The signs for what has no faces: lights with their cones, and cameras with their frusta.

use werkbank_gui::{Color, Layout, Painter, Rect, Role};
use werkbank_scene::glam::{Vec2, Vec3};
use werkbank_scene::{Eye, LightKind, PlacedLight, Projection};
use werkbank_space::{Sight, circle, edges_of_box, point, stroke};

use crate::outline::needs_box;
use crate::picture::{Looker, Motif};

/// A sun has no place, and stands this far on screen from the point that it shines on.
pub(crate) const SUN_DISTANCE: f32 = 150.0;
/// The length of a cone or a frustum on screen.
const LENGTH: f32 = 64.0;
const RADIUS: f32 = 11.0;
/// More boxes than this around selected things would hide them.
const MOST_BOXES: usize = 64;
const SHADE: Color = Color::hex(0x111317);

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Lamp,
    Sun,
    Camera,
}

pub(crate) struct Icon {
    pub visit: usize,
    sign: Sign,
    label: String,
    place: Vec2,
    lines: Vec<[Vec2; 2]>,
    is_selected: bool,
}

/// The sign of a light, where it stands, and its lines. A selected lamp shows how far it reaches.
fn of_light(
    placed: &PlacedLight,
    is_selected: bool,
    sight: &Sight,
) -> (Sign, Vec3, Vec<[Vec3; 2]>) {
    let (PlacedLight { light, position, direction, .. }, unit) =
        (placed, sight.unit_at(sight.depth(placed.position)).abs());
    let (range, matrix) =
        (light.range.filter(|_| is_selected), Eye::aim(*position, *direction, Vec3::Y));
    let lines: Vec<[Vec3; 2]> = match light.kind {
        LightKind::Directional => {
            let at = position - direction * SUN_DISTANCE * unit;
            return (
                Sign::Sun,
                at,
                vec![[at, at.lerp(*position, if is_selected { 1.0 } else { 0.25 })]],
            );
        }
        LightKind::Point => range
            .iter()
            .flat_map(|&range| (0..3).flat_map(circle).map(move |it| it.map(|it| it * range)))
            .collect(),
        LightKind::Spot { outer, .. } => {
            let length = range.unwrap_or(unit * LENGTH * if is_selected { 3.0 } else { 1.0 });
            let (sine, cosine) = outer.to_radians().sin_cos();
            let rim = Vec::from_iter(
                circle(2).map(|it| it.map(|it| (it * sine - Vec3::Z * cosine) * length)),
            );
            let sides = rim.iter().step_by(rim.len() / 4).map(|it| [Vec3::ZERO, it[0]]);
            rim.iter().copied().chain(sides).collect()
        }
    };
    (
        Sign::Lamp,
        *position,
        lines.into_iter().map(|it| it.map(|it| matrix.transform_point3(it))).collect(),
    )
}

/// The frustum of a camera for a picture of this width by its height, with a roof that is up.
fn of_camera(eye: &Eye, aspect: f32, sight: &Sight) -> (Sign, Vec3, Vec<[Vec3; 2]>) {
    let (length, [_, _, width, height]) =
        (sight.unit_at(sight.depth(eye.position())).abs() * LENGTH, eye.camera.viewport);
    let (half, spread) = match eye.camera.projection {
        Projection::Perspective { angle } => {
            (length * (angle / 2.0).to_radians().tan().min(2.0), 0.0)
        }
        Projection::Orthographic { height } => (height / 2.0, 1.0),
    };
    let far =
        |x: f32, y: f32| Vec3::new(x * half * aspect * width / height.max(1e-3), y * half, -length);
    let corners = [far(-1.0, -1.0), far(1.0, -1.0), far(1.0, 1.0), far(-1.0, 1.0)];
    let rim = (0..4).map(|at| [corners[at], corners[(at + 1) % 4]]);
    let sides = corners.map(|it| [it.with_z(0.0) * spread, it]);
    let roof = [
        [far(-0.5, 1.15), far(0.0, 1.7)],
        [far(0.0, 1.7), far(0.5, 1.15)],
        [far(0.5, 1.15), far(-0.5, 1.15)],
    ];
    let lines = rim.chain(sides).chain(roof).map(|it| it.map(|it| eye.place.transform_point3(it)));
    (Sign::Camera, eye.position(), lines.collect())
}

/// Those of a picture, from the undermost.
pub(crate) fn of(motif: &Motif) -> Vec<Icon> {
    let (survey, sight) = (&motif.survey, motif.sight());
    let aspect = survey.scene.size[0] as f32 / survey.scene.size[1] as f32;
    let lights =
        survey.stage.lights.iter().filter_map(|it| {
            Some((it.visit?, of_light(it, survey.selection.has(it.visit?), &sight)))
        });
    let eyes =
        survey.stage.eyes.iter().map(|(eye, visit)| (*visit, of_camera(eye, aspect, &sight)));
    // In a camera's picture, a sun or a camera would only be in the way.
    let is_free = matches!(motif.framing.looker, Looker::Free(_));
    let all = lights.chain(eyes).filter(|&(visit, (sign, ..))| {
        is_free || sign == Sign::Lamp || sign == Sign::Sun && survey.selection.has(visit)
    });
    Vec::from_iter(all.filter_map(|(visit, (sign, at, lines))| {
        let owner = &survey.graph[survey.owners[visit]];
        Some(Icon {
            visit,
            sign,
            label: format!("{} icon", owner.name.as_deref().unwrap_or(owner.title())),
            place: sight.project(at)?,
            lines: lines.into_iter().filter_map(|it| sight.project_line(it)).collect(),
            is_selected: survey.selection.has(visit),
        })
    }))
}

/// The nearest one that a click at a place would take.
pub(crate) fn at(icons: &[Icon], place: Vec2) -> Option<&Icon> {
    let near =
        icons.iter().map(|it| (it.place.distance(place), it)).filter(|it| it.0 <= RADIUS + 2.0);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

/// Paints the boxes around the selected things that have no outline.
pub(crate) fn paint_boxes(painter: &mut Painter, motif: &Motif) {
    let (survey, sight) = (&motif.survey, motif.sight());
    let boxed = survey
        .stage
        .placed
        .iter()
        .filter(|it| survey.selection.has(it.visit) && it.bounds.is_finite() && needs_box(it));
    let edges = boxed.take(MOST_BOXES).flat_map(|placed| {
        let (middle, half) =
            (placed.bounds.center(), (placed.bounds.high - placed.bounds.low) / 2.0);
        edges_of_box().filter_map(move |it| sight.project_line(it.map(|it| middle + it * half)))
    });
    stroke(painter, edges, 1.0, painter.theme.accent.with_alpha(0.45));
}

impl Icon {
    /// Names it for screen readers, in the view that fills `pane`.
    pub fn label<C: 'static>(&self, layout: &mut Layout<C>, pane: Rect) {
        let bounds =
            Rect::from_center_size(pane.origin() + point(self.place).to_vec2(), (16.0, 16.0));
        if pane.contains_rect(bounds) {
            layout.add(&self.label, bounds).label(Role::Image, &self.label);
        }
    }

    pub fn paint(&self, painter: &mut Painter, is_hovered: bool) {
        let ink = match (self.is_selected, is_hovered) {
            (true, _) => Color::hex(0xffb454),
            (_, true) => Color::WHITE,
            _ => Color::hex(0xc9ced8),
        };
        stroke(painter, self.lines.iter().copied(), 2.75, SHADE.with_alpha(0.25));
        stroke(painter, self.lines.iter().copied(), 1.25, ink.with_alpha(0.85));
        let around = |x: f32, size: (f64, f64)| {
            Rect::from_center_size(point(self.place + Vec2::X * x), size)
        };
        let side = f64::from(2.0 * RADIUS);
        painter.rounded(around(0.0, (side, side)), side / 2.0, SHADE.with_alpha(0.72));
        if self.sign == Sign::Camera {
            painter.rounded(around(-2.0, (9.0, 8.0)), 2.0, ink);
            let lens = [(3.0, 0.0), (6.0, -2.5), (6.0, 2.5), (3.0, 0.0)]
                .map(|it| self.place + Vec2::from(it));
            return stroke(painter, lens.windows(2).map(|it| [it[0], it[1]]), 1.5, ink);
        }
        let (count, core) = if self.sign == Sign::Sun { (8, 7.0) } else { (4, 5.0) };
        painter.rounded(around(0.0, (core, core)), core / 2.0, ink);
        let ray = |at: u8| {
            Vec2::from_angle(std::f32::consts::TAU * (f32::from(at) / f32::from(count) + 0.125))
        };
        stroke(
            painter,
            (0..count).map(|at| [5.0, 8.0].map(|it| self.place + ray(at) * it)),
            1.25,
            ink,
        );
    }
}
