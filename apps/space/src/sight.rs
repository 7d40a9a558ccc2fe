//! Between space and the screen, and the lines that are painted over a picture.

use std::f32::consts::TAU;

use werkbank_gui::kurbo::BezPath;
use werkbank_gui::{Color, Painter};
use werkbank_mesh::glam::{Mat3, Vec2, Vec3};
use werkbank_render::Camera;
use werkbank_scene::{Eye, Projection};

use crate::point;

const RING_STEPS: usize = 64;

/// How a camera of any kind sees space in a part of a view.
#[derive(Clone, Copy, PartialEq)]
pub struct Sight {
    /// The top left and the bottom right of that part.
    pub corners: [Vec2; 2],
    /// A point in the middle of the picture, with its depth.
    anchor: (Vec3, f32),
    axes: Mat3,
    /// The depth at which it begins.
    nearest: f32,
    /// The metres of one unit of the view: at a depth of one metre, or everywhere.
    unit: f32,
    has_perspective: bool,
}

impl Sight {
    /// That of a camera which fills a view of `size`.
    pub fn of(camera: &Camera, size: Vec2) -> Self {
        Self {
            corners: [Vec2::ZERO, size],
            anchor: (camera.target, camera.distance),
            axes: camera.axes(),
            nearest: camera.nearest(),
            unit: camera.unit_at(1.0, size),
            has_perspective: camera.has_perspective,
        }
    }

    /// That of an eye in its viewport of the picture between two corners.
    pub fn of_eye(eye: &Eye, [low, high]: [Vec2; 2]) -> Self {
        let [left, top, width, height] = eye.camera.viewport;
        let corners = [Vec2::new(left, top), Vec2::new(left + width, top + height)]
            .map(|share| low + (high - low) * share.clamp(Vec2::ZERO, Vec2::ONE));
        let (height, has_perspective) = match eye.camera.projection {
            Projection::Perspective { angle } => (2.0 * (angle / 2.0).to_radians().tan(), true),
            Projection::Orthographic { height } => (height, false),
        };
        Self {
            corners,
            anchor: (eye.position(), 0.0),
            axes: eye.place.matrix3.into(),
            nearest: eye.camera.near,
            unit: height / (corners[1].y - corners[0].y).max(1.0),
            has_perspective,
        }
    }

    /// Whether a place lies in its part of the view.
    pub fn covers(&self, place: Vec2) -> bool {
        (place.cmpge(self.corners[0]) & place.cmple(self.corners[1])).all()
    }

    fn middle(&self) -> Vec2 {
        self.corners[0].midpoint(self.corners[1])
    }

    /// How far a point is in front of the eye.
    pub fn depth(&self, point: Vec3) -> f32 {
        self.anchor.1 - self.axes.z_axis.dot(point - self.anchor.0)
    }

    /// How many metres one unit of the view is, at a depth.
    pub fn unit_at(&self, depth: f32) -> f32 {
        if self.has_perspective { self.unit * depth } else { self.unit }
    }

    /// The place of a point, unless it is behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let (seen, depth) = (self.axes.transpose() * (point - self.anchor.0), self.depth(point));
        (!self.has_perspective || depth > self.nearest)
            .then(|| self.middle() + Vec2::new(seen.x, -seen.y) / self.unit_at(depth))
    }

    /// The ends of as much of a line as is before the eye.
    pub fn project_line(&self, ends: [Vec3; 2]) -> Option<[Vec2; 2]> {
        let [from, to] = ends.map(|it| self.depth(it) - 1.01 * self.nearest);
        let cut =
            || self.project(ends[0].lerp(ends[1], from / (from - to))).filter(|_| from * to < 0.0);
        let [from, to] = ends.map(|end| self.project(end).or_else(cut));
        Some([from?, to?])
    }

    /// The point at a depth that shows at a place.
    pub fn point_at(&self, place: Vec2, depth: f32) -> Vec3 {
        let aside = (place - self.middle()) * self.unit_at(depth);
        self.anchor.0 + self.axes * Vec3::new(aside.x, -aside.y, self.anchor.1 - depth)
    }

    /// Where the line of sight through a place begins, and its direction.
    pub fn ray(&self, place: Vec2) -> (Vec3, Vec3) {
        let aside = (place - self.middle()) * self.unit * f32::from(self.has_perspective);
        let direction = self.axes * Vec3::new(aside.x, -aside.y, -1.0);
        (self.point_at(place, self.nearest), direction.normalize())
    }
}

/// The edges of the box from -1 to 1.
pub fn edges_of_box() -> impl Iterator<Item = [Vec3; 2]> {
    (0..12).map(|edge| {
        let [along, first, second] = [0, 1, 2].map(|it| Vec3::AXES[(edge / 4 + it) % 3]);
        let sign = |bit: usize| if edge & bit == 0 { -1.0 } else { 1.0 };
        [-along, along].map(|end| end + first * sign(1) + second * sign(2))
    })
}

/// The pieces of a circle about the origin, anticlockwise about an axis.
pub fn circle(axis: usize) -> impl Iterator<Item = [Vec3; 2]> {
    let at = move |step: usize| {
        let (sine, cosine) = (step as f32 * TAU / RING_STEPS as f32).sin_cos();
        Vec3::AXES[(axis + 1) % 3] * cosine + Vec3::AXES[(axis + 2) % 3] * sine
    };
    (0..RING_STEPS).map(move |step| [at(step), at(step + 1)])
}

/// From a place to the nearest one on a line.
pub fn distance_to([from, to]: [Vec2; 2], place: Vec2) -> f32 {
    let share = (place - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0)).distance(place)
}

/// Paints lines. Those that follow one another are joined.
pub fn stroke(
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
