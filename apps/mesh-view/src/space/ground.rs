//! The grid that gives the scale: on the ground, or behind a view along an axis.

use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_render::{Camera, Pen, Strokes};
use werkbank_space::axis_of;
use werkbank_space::notes::{FEWEST_CELLS, magnitude};

use super::{AXIS_COLORS, rgba};

const GREY: Vec3 = Vec3::new(0.55, 0.59, 0.66);

/// For a view of `size`, with `scale` pixels to a unit.
pub(super) fn strokes(camera: &Camera, size: Vec2, scale: f32) -> Vec<Strokes> {
    let (cell, facing) = (10_f32.powi(magnitude(camera)), axis_of(camera));
    let normal = facing.unwrap_or(1);
    let axes = [(normal + 1) % 3, (normal + 2) % 3];
    let (reach, level) = match facing {
        Some(_) => {
            let behind = camera.point_at(size / 2.0, 50.0 * camera.distance, size);
            (size.length() * camera.unit_at(camera.distance, size), behind[normal])
        }
        None => (camera.distance * 0.95, 0.0),
    };
    let line = |along: usize, offset: f32| {
        [-reach, reach].map(|end| {
            let mut point = Vec3::ZERO;
            point[normal] = level;
            point[axes[along]] = camera.target[axes[along]] + end;
            point[axes[1 - along]] = offset;
            point
        })
    };
    let lines = |takes: &dyn Fn(i64) -> bool| {
        Vec::from_iter((0..2).flat_map(|along| {
            let middle = (camera.target[axes[1 - along]] / cell) as i64;
            let count = ((reach / cell) as i64 + 1).min(400);
            let numbers = (middle - count..=middle + count).filter(|&number| takes(number));
            numbers.flat_map(move |number| line(along, number as f32 * cell))
        }))
    };
    let strokes = |points: Vec<Vec3>, color| {
        // Behind faces that lie on the ground.
        let reach = facing.is_none().then_some(reach);
        let pen = Pen { lift: -0.012, reach, ..Pen::lines(color, scale) };
        Strokes { indices: (0..points.len() as u32).collect(), points: points.into(), pen }
    };
    // The fine lines fade as they crowd, and the coarse ones then take their place.
    let crowding = (camera.distance / cell / FEWEST_CELLS).log10();
    let mut all = vec![
        strokes(lines(&|it| it % 10 != 0), GREY.extend(0.24 - 0.2 * crowding).into()),
        strokes(lines(&|it| it % 10 == 0 && it != 0), GREY.extend(0.36 - 0.12 * crowding).into()),
    ];
    all.extend((0..2).map(|it| strokes(line(it, 0.0).into(), rgba(AXIS_COLORS[axes[it]], 0.7))));
    all
}
