//! The shapes that a bevel can have across its edge.

use werkbank_graph::choice;
use werkbank_mesh::glam::Vec3;

choice! {
    /// The shape of a bevel, seen along its edge.
    BevelProfile {
        /// An arc of a circle that runs smoothly into both faces.
        Round = "round",
        /// A flat cut.
        Chamfer = "chamfer",
        /// A hollow arc.
        Concave = "concave",
        /// Stairs. One step is a rebate.
        Steps = "steps",
    }
}

/// The line across one end of a strip.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    pub profile: BevelProfile,
    pub segments: usize,
    pub ends: [Vec3; 2],
    /// The point of the old edge that it cuts off.
    pub corner: Vec3,
    /// The angle between the normals of the two faces, in radians.
    pub turn: f32,
}

impl Curve {
    /// The point a share of the way along it.
    pub fn at(&self, share: f32) -> Vec3 {
        let half = self.turn.max(1e-3) / 2.0;
        let whole = libm::sinf(half);
        // On an arc, the distance from the tangent at one end grows as the square of this sine.
        let arc = |share: f32| {
            let ratio = libm::sinf(share * half) / whole;
            ratio * ratio
        };
        let [from, to] = match self.profile {
            BevelProfile::Round => [arc(1.0 - share), arc(share)],
            BevelProfile::Chamfer => [1.0 - share, share],
            BevelProfile::Concave => [1.0 - arc(share), 1.0 - arc(1.0 - share)],
            BevelProfile::Steps => {
                let steps = (self.segments / 2) as f32;
                let (done, part) = ((share * steps).floor(), 2.0 * (share * steps).fract());
                [1.0 - (done + (part - 1.0).max(0.0)) / steps, (done + part.min(1.0)) / steps]
            }
        };
        self.corner + (self.ends[0] - self.corner) * from + (self.ends[1] - self.corner) * to
    }

    /// How far that point is from where it would be on a straight line.
    pub fn bulge(&self, share: f32) -> Vec3 {
        self.at(share) - self.ends[0].lerp(self.ends[1], share)
    }
}
