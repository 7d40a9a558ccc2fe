//! Moving the outline of a face inward: which way, and how far that can go.

use werkbank_mesh::glam::{DVec3, Vec3};
use werkbank_mesh::{CornerId, FaceId, Handle, Mesh};

use super::blocks::for_each_of;

/// The longest that a mitre gets, in widths.
pub(super) const LONGEST_MITRE: f32 = 8.0;

/// In a face with more corners only neighbours are held apart, so that the time stays linear.
const MOST_COMPARED: usize = 128;

/// The share of the room that is used, so that what is left of a face has an area.
pub(super) const USED: f32 = 0.99;

/// A mesh with the normals of its faces.
pub(super) struct Survey<'a> {
    pub mesh: &'a Mesh,
    /// One long, or nothing for a face without an area.
    pub normals: Vec<Vec3>,
}

impl<'a> Survey<'a> {
    pub fn of(mesh: &'a Mesh) -> Self {
        let normal = |at| mesh.face_area(FaceId::at(at)).as_dvec3().normalize_or_zero().as_vec3();
        Self { mesh, normals: for_each_of(mesh.topology().face_count(), normal) }
    }

    pub fn position(&self, corner: CornerId) -> Vec3 {
        self.mesh.positions()[self.mesh.topology().vertex(corner)]
    }

    pub fn normal(&self, corner: CornerId) -> Vec3 {
        self.normals[self.mesh.topology().face(corner)]
    }

    /// The direction of the side that leads to the next corner.
    pub fn along(&self, side: CornerId) -> Vec3 {
        (self.position(self.mesh.topology().next(side)) - self.position(side)).normalize_or_zero()
    }

    /// The direction from that side straight into its face.
    pub fn inward(&self, side: CornerId) -> Vec3 {
        self.normal(side).cross(self.along(side)).normalize_or_zero()
    }

    /// The step from where two sides meet to one metre inside both.
    pub fn mitre(&self, sides: [CornerId; 2]) -> Vec3 {
        let [a, b] = sides.map(|side| self.inward(side));
        ((a + b) / (1.0 + a.dot(b)).max(1e-4)).clamp_length_max(LONGEST_MITRE)
    }
}

/// The angle between two directions, in radians.
pub(super) fn angle_between(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b))
}

/// How many of its steps each corner of a polygon can take before a side is used up or a corner
/// runs into one. Each corner is given as its position and its step.
pub(super) fn room(corners: &[[Vec3; 2]], normal: Vec3) -> f32 {
    let (count, normal) = (corners.len(), normal.as_dvec3());
    let between = |from: usize, to: usize| {
        [0, 1].map(|it| corners[to % count][it].as_dvec3() - corners[from][it].as_dvec3())
    };
    let mut room = f64::INFINITY;
    for start in 0..count {
        let side @ [span, growth] = between(start, start + 1);
        if span.dot(growth) < 0.0 {
            room = room.min(-span.length_squared() / span.dot(growth));
        }
        if count <= MOST_COMPARED {
            let crossings = (2..count).map(|on| crossing(side, between(start, start + on), normal));
            room = crossings.fold(room, f64::min);
        }
    }
    room as f32 * USED
}

/// When a point leaves a face across a side. Both move, and are seen from the side's start.
pub(super) fn crossing(
    [span, growth]: [DVec3; 2],
    [point, step]: [DVec3; 2],
    normal: DVec3,
) -> f64 {
    // The area between the two is a quadratic in time, and this is the root at which it falls.
    let area = |a: DVec3, b| a.cross(b).dot(normal);
    let (a, b, c) = (area(growth, step), area(span, step) + area(growth, point), area(span, point));
    let root = (b * b - 4.0 * a * c).sqrt();
    let time = if b < 0.0 { 2.0 * c / (root - b) } else { -(b + root) / (2.0 * a) };
    let (side, point) = (span + growth * time, point + step * time);
    // Corners in a straight row cross each other's lines by rounding alone.
    let is_clear = root > 1e-4 * (span.length() + point.length()) && time > 1e-5 * span.length();
    let is_on_side = (-1e-3..=1.001).contains(&(side.dot(point) / side.length_squared()));
    if is_clear && is_on_side && time.is_finite() { time } else { f64::INFINITY }
}
