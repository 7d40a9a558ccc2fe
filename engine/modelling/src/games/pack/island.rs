//! The shape of an island.

use werkbank_mesh::box_around;
use werkbank_mesh::glam::{DAffine2, DMat2, DVec2};

/// How many of the longest sides of its hull an island is tried on.
const TRIED_SIDES: usize = 48;

/// An island in its smallest box, which starts at the origin.
pub(super) struct Island {
    /// What took it there.
    pub upright: DAffine2,
    /// The sides of its rim, in any order.
    pub outline: Vec<[DVec2; 2]>,
    pub size: DVec2,
    pub area: f64,
}

impl Island {
    /// One that may turn comes to lie on its long side.
    pub fn new(
        mut outline: Vec<[DVec2; 2]>,
        points: impl Iterator<Item = DVec2>,
        area: f64,
        may_turn: bool,
    ) -> Self {
        let mut turn = DVec2::X;
        if may_turn {
            let hull = hull(outline.iter().map(|side| side[0]).collect());
            let size = |turn: DVec2| {
                let [low, high] = box_around(hull.iter().map(|&point| turn.rotate(point)));
                high - low
            };
            let mut sides = Vec::from_iter(hull.windows(2).map(|ends| ends[1] - ends[0]));
            sides.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
            let mut least = 0.995 * size(turn).element_product();
            for side in sides.into_iter().take(TRIED_SIDES) {
                let other = DVec2::new(side.x, -side.y).normalize_or(DVec2::X);
                let area = size(other).element_product();
                if area < least {
                    (turn, least) = (other, area * (1.0 - 1e-6));
                }
            }
            if size(turn).y > 1.001 * size(turn).x {
                turn = turn.perp();
            }
        }
        let (upright, size) = turned(points, turn);
        outline.as_flattened_mut().iter_mut().for_each(|it| *it = upright.transform_point2(*it));
        Self { upright, outline, size, area }
    }
}

/// What turns and scales points by a complex factor and moves their box to the origin, and the
/// size of that box.
pub(super) fn turned(points: impl Iterator<Item = DVec2>, factor: DVec2) -> (DAffine2, DVec2) {
    let [low, high] = box_around(points.map(|point| factor.rotate(point)));
    (DAffine2::from_mat2_translation(DMat2::from_cols(factor, factor.perp()), -low), high - low)
}

/// The lower and then the upper chain of the convex hull.
fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<DVec2> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &point in &points {
            while matches!(hull[start..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        points.reverse();
    }
    hull
}
