//! Well shaped triangles for a face that is neither a grid nor a fan.

use werkbank_mesh::glam::{DVec2, Vec3};
use werkbank_mesh::triangulate;

use crate::delaunay::{flip_diagonals, laid_flat, twice_area};

/// Into about how many triangles inner points split a face at most.
const MOST_TRIANGLES: f64 = 1024.0;

/// What the shares of an inner point add up to. Whole numbers outlast the rounding of positions.
pub(super) const WHOLE: u32 = 1 << 12;

/// Triangles between the corners of a face and points within it, which are numbered after those.
#[derive(Hash)]
pub(super) struct Web {
    pub triangles: Vec<[u32; 3]>,
    /// Each as shares of three corners.
    pub inner: Vec<[(u32, u32); 3]>,
}

impl Web {
    /// With `has_inner`, the triangles are about as wide as the sides of the polygon are long.
    pub fn of(polygon: &[Vec3], has_inner: bool) -> Self {
        let (mut points, mut triangles) = (laid_flat(polygon), Vec::new());
        triangulate(polygon, |it| triangles.push(it.map(|at| at as u32)));
        flip_diagonals(&points, &mut triangles);
        let plain = triangles.clone();
        if has_inner {
            add_points(&mut points, &mut triangles);
        }
        let inner = points[polygon.len()..].iter().map(|&it| shares(it, &points, &plain));
        Self { triangles, inner: inner.collect() }
    }
}

/// Splits large triangles at their centres, round after round.
fn add_points(points: &mut Vec<DVec2>, triangles: &mut Vec<[u32; 3]>) {
    let corners = |points: &[DVec2], triangle: [u32; 3]| triangle.map(|it| points[it as usize]);
    let sides = points.iter().zip(points.iter().cycle().skip(1));
    let side = sides.map(|(a, b)| a.distance(*b)).sum::<f64>() / points.len() as f64;
    let whole: f64 = triangles.iter().map(|&it| twice_area(corners(points, it)).abs()).sum();
    let largest = (1.7 * side * side).max(2.0 * whole / MOST_TRIANGLES);
    for _ in 0..16 {
        let before = triangles.len();
        for at in 0..before {
            let ([a, b, c], places) = (triangles[at], corners(points, triangles[at]));
            if twice_area(places) > largest {
                let center = points.len() as u32;
                points.push(places.iter().sum::<DVec2>() / 3.0);
                triangles[at] = [a, b, center];
                triangles.extend([[b, c, center], [c, a, center]]);
            }
        }
        if triangles.len() == before {
            break;
        }
        flip_diagonals(points, triangles);
    }
}

/// A point as shares of the corners of the triangle that it lies deepest in.
fn shares(point: DVec2, points: &[DVec2], triangles: &[[u32; 3]]) -> [(u32, u32); 3] {
    let (mut least, mut best) = (f64::NEG_INFINITY, (triangles[0], [1.0, 0.0, 0.0]));
    for &triangle in triangles {
        let [a, b, c] = triangle.map(|it| points[it as usize]);
        let whole = twice_area([a, b, c]);
        let parts = [[point, b, c], [a, point, c], [a, b, point]].map(|it| twice_area(it) / whole);
        let depth = parts[0].min(parts[1]).min(parts[2]);
        if whole > 0.0 && depth > least {
            (least, best) = (depth, (triangle, parts));
        }
    }
    let ([a, b, c], [first, second, _]) = best;
    let [first, both] = [first, first + second.max(0.0)]
        .map(|it| ((it * f64::from(WHOLE)).round() as u32).min(WHOLE));
    [(a, first), (b, both - first), (c, WHOLE - both)]
}
