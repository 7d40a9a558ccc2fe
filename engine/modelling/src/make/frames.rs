//! Where the rings of a tube lie along a run of points, so that it twists as little as it can.

use werkbank_mesh::glam::{DQuat, DVec3};

use super::hose::is_sharp;

/// The most by which a ring is widened to keep a tube's thickness round a corner.
const LONGEST_MITRE: f64 = 3.0;

/// The ring at one point.
pub(super) struct Frame {
    /// The direction of the tube, halfway between those of its two edges.
    pub along: DVec3,
    /// At right angles to that.
    up: DVec3,
    /// Into the bend, and 1 long unless there is none.
    inward: DVec3,
    mitre: f64,
    /// How much of the length lies before it, from 0 to 1.
    pub share: f64,
    pub is_corner: bool,
}

impl Frame {
    /// What the X and Z of a ring become, turned by so many radians.
    pub fn axes(&self, twist: f64) -> [DVec3; 2] {
        let (sine, cosine) = libm::sincos(twist);
        let z = self.up * cosine + self.along.cross(self.up) * sine;
        [z.cross(self.along), z]
            .map(|it| it + self.inward * it.dot(self.inward) * (self.mitre - 1.0))
    }
}

/// The frame at each point, and the whole length.
pub(super) fn frames(points: &[DVec3], is_closed: bool) -> (Vec<Frame>, f64) {
    let (count, edges) = (points.len(), points.len() - usize::from(!is_closed));
    let steps = Vec::from_iter((0..edges).map(|at| points[(at + 1) % count] - points[at]));
    let length: f64 = steps.iter().map(|step| step.length()).sum();
    // An edge without a length goes on as the one before it does.
    let mut last = steps.iter().find_map(|step| step.try_normalize()).unwrap_or(DVec3::X);
    let directions = Vec::from_iter(steps.iter().map(|step| {
        last = step.normalize_or(last);
        last
    }));
    let mut arriving = directions[if is_closed { edges - 1 } else { 0 }];
    let upward = if arriving.y.abs() < 0.999 { DVec3::Y } else { DVec3::Z };
    let first_up = upward.reject_from_normalized(arriving).normalize();
    let (mut up, mut walked, mut frames) = (first_up, 0.0, Vec::with_capacity(count));
    for at in 0..count {
        let leaving = directions[at.min(edges - 1)];
        // Where it turns right back, it does so about `up`.
        let sum = arriving + leaving;
        let along = if sum.length() > 1e-6 { sum.normalize() } else { up.cross(arriving) };
        up = turned(up, arriving, along);
        frames.push(Frame {
            along,
            up,
            inward: (leaving - arriving).normalize_or_zero(),
            mitre: 1.0 / along.dot(arriving).max(1.0 / LONGEST_MITRE),
            share: if length > 0.0 { walked / length } else { at as f64 / edges as f64 },
            is_corner: is_sharp(arriving, leaving),
        });
        (up, arriving) = (turned(up, along, leaving), leaving);
        walked += steps.get(at).map_or(0.0, |step| step.length());
    }
    if is_closed {
        // A ring that is not flat comes back turned. Each frame makes up for its share of that.
        let lacking = libm::atan2(up.cross(first_up).dot(arriving), up.dot(first_up));
        for frame in &mut frames {
            frame.up = DQuat::from_axis_angle(frame.along, lacking * frame.share) * frame.up;
        }
    }
    (frames, length)
}

/// What the shortest turn from one direction to another makes of a third, at right angles to the first.
fn turned(up: DVec3, from: DVec3, to: DVec3) -> DVec3 {
    (up - (from + to) * up.dot(to) / (1.0 + from.dot(to))).normalize()
}
