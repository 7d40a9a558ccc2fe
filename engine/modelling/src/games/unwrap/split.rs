//! Splits a chart that does not lie flat.

use werkbank_mesh::glam::{DMat3, DVec3};
use werkbank_mesh::{FaceId, Unions};

use super::chart::Chart;

/// Two or more charts, of one with two or more faces.
pub(super) fn parts(chart: &Chart) -> Vec<Vec<FaceId>> {
    let sides = around_planes(chart).unwrap_or_else(|| halved(chart));
    let (mut piece_of, mut count) = pieces(chart, |a, b| sides[a] == sides[b]);
    if count == 1 {
        let walk = chart.walk([0].into_iter());
        walk[walk.len() / 2..].iter().for_each(|step| piece_of[step.face] = 1);
        (piece_of, count) = pieces(chart, |a, b| piece_of[a] == piece_of[b]);
    }
    let mut parts = vec![Vec::new(); count];
    chart.faces.iter().zip(piece_of).for_each(|(&face, piece)| parts[piece as usize].push(face));
    parts
}

/// The piece of each face, if only some neighbours hold together, and how many there are.
fn pieces(chart: &Chart, holds: impl Fn(usize, usize) -> bool) -> (Vec<u32>, usize) {
    let mut pieces = Unions::new(chart.faces.len());
    let neighbours = Chart::joints(&chart.glue).map(|joint| joint.map(|it| chart.face(it)));
    neighbours.filter(|&[a, b]| holds(a, b)).for_each(|[a, b]| pieces.join(a, b));
    pieces.numbered()
}

/// For each piece, its area and the sum of its faces' directed areas.
fn areas(chart: &Chart, (piece_of, count): &(Vec<u32>, usize)) -> Vec<(f64, DVec3)> {
    let mut areas = vec![(0.0, DVec3::ZERO); *count];
    for (face, &piece) in piece_of.iter().enumerate() {
        let (area, facing) = &mut areas[piece as usize];
        (*area, *facing) = (*area + chart.area(face).length(), *facing + chart.area(face));
    }
    areas
}

/// If a chart is mostly a few planes, as a bevelled box is: the plane that each face is nearest to.
/// The seams then run along the bevels.
fn around_planes(chart: &Chart) -> Option<Vec<u32>> {
    let normal = |face| chart.area(face).normalize_or_zero();
    let planes = pieces(chart, |a, b| normal(a).dot(normal(b)) > 1.0 - 1e-7);
    let areas = areas(chart, &planes);
    let whole: f64 = areas.iter().map(|it| it.0).sum();
    let is_large = |it: &(f64, DVec3)| it.0 > 0.055 * whole && it.1.length() > 0.99 * it.0;
    let large = Vec::from_iter(areas.iter().filter(|it| is_large(it)).map(|it| it.0));
    if large.len() < 2 || large.iter().sum::<f64>() < 0.4 * whole {
        return None;
    }
    let (mut sides, _) = planes;
    let starts = (0..sides.len()).filter(|&face| is_large(&areas[sides[face] as usize]));
    for step in chart.walk_by(starts, |from, to| normal(from).distance(normal(to)) + 1e-3) {
        if let Some(corner) = step.from {
            sides[step.face] = sides[chart.face(corner)];
        }
    }
    Some(sides)
}

/// The side of each face of the plane through the middle that leaves the flattest, roundest halves.
fn halved(chart: &Chart) -> Vec<u32> {
    let faces = (0..chart.faces.len()).map(|face| (chart.area(face), chart.center(face)));
    let whole: f64 = faces.clone().map(|it| it.0.length()).sum();
    let middle = faces.clone().map(|(area, at)| at * area.length()).sum::<DVec3>() / whole;
    let outer = |it: DVec3| DMat3::from_cols(it * it.x, it * it.y, it * it.z);
    let spread: DMat3 = faces.clone().map(|(area, at)| outer(at - middle) * area.length()).sum();
    let main_axis = |matrix: DMat3| {
        (0..24).fold(DVec3::new(0.6, 0.64, 0.48), |it, _| (matrix * it).normalize_or(it))
    };
    let width = |axis: DVec3| axis.dot(spread * axis).sqrt();
    let (longest, thinnest) = (main_axis(spread), main_axis(spread.inverse()));
    let merit = |axis: DVec3| {
        let mut facings = [DVec3::ZERO; 2];
        for (area, at) in faces.clone() {
            facings[usize::from((at - middle).dot(axis) > 0.0)] += area;
        }
        (facings[0].length() + facings[1].length()) / whole + 0.4 * width(axis) / width(longest)
    };
    // The world's axes are favoured, because edges tend to follow them.
    let axes =
        [(DVec3::Y, 0.04), (DVec3::X, 0.03), (DVec3::Z, 0.02), (longest, 0.0), (thinnest, 0.0)];
    let merits = axes.into_iter().map(|(axis, favour)| (axis, merit(axis) + favour));
    let (axis, _) = merits.fold((DVec3::Y, 0.0), |best, it| if it.1 > best.1 { it } else { best });
    // Faces that the plane halves must all fall to one side.
    let level = 1e-4 * width(axis) / whole.sqrt();
    let mut sides = Vec::from_iter(faces.map(|(_, at)| u32::from((at - middle).dot(axis) > level)));
    for side in 0..2 {
        // Crumbs stay with what is around them.
        let pieces = pieces(chart, |a, b| sides[a] == sides[b]);
        let areas = areas(chart, &pieces);
        let area = |face: usize| areas[pieces.0[face] as usize].0;
        let own = Vec::from_iter((0..sides.len()).filter(|&face| sides[face] == side));
        let largest = own.iter().map(|&face| area(face)).fold(0.0, f64::max);
        own.into_iter().filter(|&it| area(it) < 0.2 * largest).for_each(|it| sides[it] = 1 - side);
    }
    sides
}
