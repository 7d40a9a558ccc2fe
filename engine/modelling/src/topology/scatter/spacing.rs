//! Keeps points apart.

use rustc_hash::FxHashMap;
use werkbank_mesh::glam::{I64Vec3, Vec3};

/// Smaller cells could not be numbered throughout a mesh's reach.
const LEAST_CELL: f64 = 1e-9;

/// The points so far, in cells that are as wide as the least distance between them.
pub(super) struct Spacing {
    distance: f64,
    cells: FxHashMap<I64Vec3, Vec<Vec3>>,
}

impl Spacing {
    pub fn new(distance: f32) -> Self {
        Self { distance: distance.into(), cells: FxHashMap::default() }
    }

    /// Takes a point in, unless it is too near to another.
    pub fn admits(&mut self, point: Vec3) -> bool {
        let cell = (point.as_dvec3() / self.distance.max(LEAST_CELL)).floor().as_i64vec3();
        let around = (0..27).map(|at| cell + I64Vec3::new(at % 3, at / 3 % 3, at / 9) - 1);
        let mut near = around.filter_map(|it| self.cells.get(&it)).flatten();
        let is_free = near.all(|it| it.as_dvec3().distance(point.as_dvec3()) >= self.distance);
        if is_free {
            self.cells.entry(cell).or_default().push(point);
        }
        is_free
    }
}
