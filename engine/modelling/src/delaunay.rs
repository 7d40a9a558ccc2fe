//! Makes the triangles of a flat area as little pointed as they can be.

use rustc_hash::FxHashMap;
use werkbank_mesh::glam::{DVec2, DVec3, Vec3};

/// How often a triangle is flipped at most, on average, so that the time stays linear.
const MOST_FLIPS: usize = 64;

/// The corners of a polygon in its own plane, where they run anticlockwise.
pub(crate) fn laid_flat(polygon: &[Vec3]) -> Vec<DVec2> {
    let spokes = Vec::from_iter(polygon.iter().map(|it| it.as_dvec3() - polygon[0].as_dvec3()));
    let area: DVec3 = spokes.windows(2).map(|it| it[0].cross(it[1])).sum();
    let (right, up) = area.normalize_or(DVec3::Z).any_orthonormal_pair();
    spokes.iter().map(|it| DVec2::new(it.dot(right), it.dot(up))).collect()
}

/// Twice the area of a triangle, and negative if it runs clockwise.
pub(crate) fn twice_area([a, b, c]: [DVec2; 3]) -> f64 {
    (b - a).perp_dot(c - a)
}

/// Turns diagonals until no triangle's circle holds the tip of a neighbour. The outline stays.
pub(crate) fn flip_diagonals(points: &[DVec2], triangles: &mut [[u32; 3]]) {
    let sides = |(at, [a, b, c]): (usize, [u32; 3])| {
        [([a, b], (at, c)), ([b, c], (at, a)), ([c, a], (at, b))]
    };
    let all = triangles.iter().copied().enumerate().flat_map(sides);
    let mut waiting = Vec::from_iter(all.clone().map(|it| it.0).filter(|[a, b]| a < b));
    let mut tips = FxHashMap::from_iter(all);
    // Where a side is used twice, the triangles lie in no one area.
    let mut flips =
        if tips.len() == 3 * triangles.len() { MOST_FLIPS * triangles.len() } else { 0 };
    while let Some([from, to]) = waiting.pop().filter(|_| flips > 0) {
        let (Some(&(first, left)), Some(&(second, right))) =
            (tips.get(&[from, to]), tips.get(&[to, from]))
        else {
            continue;
        };
        let is_new = !tips.contains_key(&[left, right]) && !tips.contains_key(&[right, left]);
        if is_new && is_better_turned([from, right, to, left].map(|it| points[it as usize])) {
            tips.remove(&[from, to]);
            tips.remove(&[to, from]);
            for turned @ (at, triangle) in
                [(first, [left, from, right]), (second, [right, to, left])]
            {
                triangles[at] = triangle;
                tips.extend(sides(turned));
            }
            waiting.extend([[from, right], [right, to], [to, left], [left, from]]);
            flips -= 1;
        }
    }
}

/// Whether a quadrilateral is better cut from its second corner than from its first.
fn is_better_turned([a, b, c, d]: [DVec2; 4]) -> bool {
    // The angles at the two tips as complex numbers, whose product adds them.
    let angle = |from: DVec2, to: DVec2| DVec2::new(from.dot(to), from.perp_dot(to));
    let sum = angle(c - b, a - b).rotate(angle(a - d, c - d));
    // Corners on one circle are left alone, however they were rounded.
    sum.y < -1e-4 * sum.length() && twice_area([d, a, b]) > 0.0 && twice_area([b, c, d]) > 0.0
}
