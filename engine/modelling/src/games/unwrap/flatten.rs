//! Lays a chart flat, with each triangle as rigid as possible (Liu and others, 2008).

use std::f64::consts::{PI, TAU};

use werkbank_mesh::Groups;
use werkbank_mesh::glam::{DMat2, DVec2, DVec3};

use super::chart::{Chart, Glue, Step};
use super::checks::{Facet, is_even, overlaps_itself};
use super::cholesky::Factors;

/// A curved chart with more corners is split, which keeps the time linear.
const MOST_CORNERS: usize = 80_000;

/// How often the triangles are turned and fitted together at most.
const ROUNDS: usize = 16;

/// The UVs of a chart's corners in metres, with `v` up. None if lengths would change by more than
/// the factor `stretch`, or if anything would overlap.
pub(super) fn flat(chart: &Chart, stretch: f64) -> Option<Vec<DVec2>> {
    let plane = chart.surface.plane(chart.faces);
    let has_rim = chart.glue.contains(&None);
    if plane.is_none() && (chart.glue.len() > MOST_CORNERS || !has_rim) {
        return None;
    }
    let facets = Facet::all(chart);
    let is_good = |uvs: &[DVec2], glue: &Glue| {
        is_even(&facets, uvs, stretch) && !overlaps_itself(chart, glue, &facets, uvs)
    };
    if let Some(normal) = plane {
        let (across, origin) = (level_in(normal), chart.position(0));
        let spokes = (0..chart.glue.len()).map(|corner| chart.position(corner) - origin);
        let up = normal.cross(across);
        let uvs = Vec::from_iter(spokes.map(|it| DVec2::new(it.dot(across), it.dot(up))));
        if is_good(&uvs, &chart.glue) {
            return Some(uvs);
        }
    }
    if chart.glue.len() > MOST_CORNERS {
        return None;
    }
    let walk = chart.walk_from_middle();
    let turns = unrolled(chart, &walk, &facets);
    let attempt =
        |glue: &Glue| relaxed(chart, glue, &facets, turns.clone()).filter(|uvs| is_good(uvs, glue));
    attempt(&chart.glue).or_else(|| attempt(&chart.opened(&walk)?))
}

/// A single face as a regular polygon of its area, in which no triangles can overlap.
pub(super) fn rounded(chart: &Chart) -> Vec<DVec2> {
    let count = chart.glue.len() as f64;
    let radius = (2.0 * chart.area(0).length() / (count * libm::sin(TAU / count))).sqrt();
    let corner = |at| radius * DVec2::from_angle(TAU * at as f64 / count);
    (0..chart.glue.len()).map(corner).collect()
}

/// The direction to the right in a plane, which is level unless the plane is.
fn level_in(normal: DVec3) -> DVec3 {
    let up = if normal.y.abs() < 0.99 { DVec3::Y } else { DVec3::NEG_Z };
    up.cross(normal).normalize()
}

/// How each facet is turned in the plane if the faces are unfolded along `walk`.
fn unrolled(chart: &Chart, walk: &[Step], facets: &[Facet]) -> Vec<DVec2> {
    // The direction of `u` in each face, and its normal.
    let mut frames = vec![[DVec3::X, DVec3::Z]; chart.faces.len()];
    for &Step { face, from } in walk {
        let Some(corner) = from else {
            let normal = chart.area(face).normalize_or(DVec3::Z);
            frames[face] = [level_in(normal), normal];
            continue;
        };
        let [across, old] = frames[chart.face(corner)];
        let normal = chart.area(face).normalize_or(old);
        let edge = || (chart.position(chart.next(corner)) - chart.position(corner)).try_normalize();
        let hinge = old.cross(normal).try_normalize().or_else(edge).unwrap_or(across);
        let turned = hinge * across.dot(hinge) + normal.cross(hinge) * across.dot(old.cross(hinge));
        let turned = turned.reject_from_normalized(normal).try_normalize();
        frames[face] = [turned.unwrap_or_else(|| level_in(normal)), normal];
    }
    let turn = |facet: &Facet| {
        let [from, to, _] = facet.corners;
        let base = chart.position(to) - chart.position(from);
        let [across, normal] = frames[chart.face(from)];
        DVec2::new(base.dot(across), base.dot(normal.cross(across))).normalize_or(DVec2::X)
    };
    facets.iter().map(turn).collect()
}

/// Fits the turned facets together and turns them to fit better, in turns.
fn relaxed(
    chart: &Chart,
    glue: &Glue,
    facets: &[Facet],
    mut turns: Vec<DVec2>,
) -> Option<Vec<DVec2>> {
    let (point_of, count) = chart.points(glue);
    let points = |facet: &Facet| facet.corners.map(|corner| point_of[corner] as usize);
    let (mut entries, mut diagonal) = (Vec::new(), vec![0.0; count]);
    let (mut positions, mut angles) = (vec![DVec3::ZERO; count], vec![0.0; count]);
    for facet in facets {
        let (points, slopes) = (points(facet), facet.slopes);
        for at in 0..3 {
            let [next, last] = [1, 2].map(|step| (at + step) % 3);
            positions[points[at]] = chart.position(facet.corners[at]);
            angles[points[at]] += PI - slopes[next].angle_to(slopes[last]).abs();
            for other in 0..3 {
                let value = facet.area * slopes[at].dot(slopes[other]);
                match points[at] == points[other] {
                    true => diagonal[points[at]] += value,
                    false => entries.push((points[at], (points[other] as u32, value))),
                }
            }
        }
    }
    // More than a half sphere's worth of curvature is not worth trying.
    let rim = (0..glue.len()).filter(|&corner| glue[corner].is_none());
    rim.for_each(|corner| angles[point_of[corner] as usize] = TAU);
    if angles.iter().map(|angle| TAU - angle).sum::<f64>() > 1.25 * TAU {
        return None;
    }
    // A spring to the origin keeps the chart from drifting.
    diagonal[0] += 1.0;
    let rows = Groups::sorted(count, entries.into_iter());
    let (factors, mut uvs) =
        (Factors::new(&rows, &diagonal, &positions)?, vec![DVec2::ZERO; count]);
    let mut last_strain = f64::INFINITY;
    for _ in 0..ROUNDS {
        uvs.fill(DVec2::ZERO);
        for (facet, turn) in facets.iter().zip(&turns) {
            for (point, slope) in points(facet).into_iter().zip(facet.slopes) {
                uvs[point] += turn.rotate(slope) * facet.area;
            }
        }
        factors.solve(&mut uvs);
        let mut strain = 0.0;
        for (facet, turn) in facets.iter().zip(&mut turns) {
            let DMat2 { x_axis, y_axis } = facet.map(points(facet).map(|point| uvs[point]));
            *turn = (x_axis - y_axis.perp()).normalize_or(*turn);
            let off = x_axis.distance_squared(*turn) + y_axis.distance_squared(turn.perp());
            strain += facet.area * off;
        }
        if strain > 0.98 * std::mem::replace(&mut last_strain, strain) {
            break;
        }
    }
    Some(point_of.iter().map(|&point| uvs[point as usize]).collect())
}
