//! The box and the flat grid.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_mesh::glam::{UVec3, Vec3};
use werkbank_mesh::{Mesh, check_size, memo};

use super::blank::{Draft, Pattern};

operator! {
    /// A box around the origin, with hard edges. Each side shows the whole texture.
    Cube = "mesh.cube" key 'C', () -> Mesh {
        /// Its width, height and depth.
        size: [f32; 3] = [1.0; 3], limit 0.0001..=10000.0, slider 0.01..=4.0, unit Metres;
        /// How many faces there are along each axis.
        divisions: [i32; 3] = [1; 3], limit 1..=10000, slider 1..=16;
    }
}

/// The bottom left, bottom right and top left corner of each. Their bits are X, Y and Z.
const SIDES: [[u32; 3]; 6] = [[4, 5, 6], [5, 1, 7], [1, 0, 3], [0, 4, 2], [6, 7, 2], [0, 1, 4]];

/// The number of a point on the skin of a lattice, counted along X, then Y, then Z.
fn skin_number(at: UVec3, cells: UVec3) -> u32 {
    let (row, rim) = (cells.x + 1, 2 * (cells.x + cells.y));
    let layer = if at.z == 0 { 0 } else { row * (cells.y + 1) + (at.z - 1) * rim };
    if at.z == 0 || at.z == cells.z || at.y == 0 {
        layer + at.y * row + at.x
    } else {
        layer + row + 2 * (at.y - 1) + if at.y == cells.y { at.x } else { at.x.min(1) }
    }
}

/// A cube of size 1 with so many faces along each axis.
pub(super) fn lattice(cells: UVec3, is_hard: bool, context: &Context) -> Result<Pattern, Failure> {
    let [x, y, z] = cells.as_u64vec3().to_array();
    let quads = 2 * (x * y + y * z + z * x);
    check_size(quads, 4 * quads)?;
    let (mut draft, mut points) = (Draft::default(), vec![Vec3::ZERO; quads as usize + 2]);
    for side in SIDES {
        context.check()?;
        let corner =
            |bits: u32| (UVec3::new(bits & 1, bits >> 1 & 1, bits >> 2) * cells).as_ivec3();
        let [origin, right, top] = side.map(corner);
        let (across, up) = (right - origin, top - origin);
        let [columns, rows] = [across, up].map(|it| it.abs().max_element() as u32);
        let point = |x: u32, y: u32| {
            (origin + across.signum() * x as i32 + up.signum() * y as i32).as_uvec3()
        };
        let vertex = |x, y| skin_number(point(x, y), cells);
        for (x, y) in (0..=rows).flat_map(|y| (0..=columns).map(move |x| (x, y))) {
            let from_middle = point(x, y).as_vec3() - cells.as_vec3() / 2.0;
            points[vertex(x, y) as usize] = from_middle / cells.as_vec3();
        }
        draft.sheet([columns, rows], vertex);
        for end in [0, 1].into_iter().filter(|_| is_hard) {
            (0..columns).for_each(|x| draft.harden([x, x + 1].map(|x| vertex(x, end * rows))));
            (0..rows).for_each(|y| draft.harden([y, y + 1].map(|y| vertex(end * columns, y))));
        }
    }
    Pattern::of(draft, points)
}

impl Operator for Cube {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let cells = UVec3::from(self.divisions.map(|it| it as u32));
        memo(("cube", cells), context, || lattice(cells, true, context))?.scaled(self.size.into())
    }

    fn summary(&self) -> String {
        let [x, y, z] = self.size;
        format!("{x} × {y} × {z} m")
    }
}

operator! {
    /// A flat sheet of quads that looks up, for ground, water and cloth. It shows the whole texture.
    Grid = "mesh.grid" key 'G', () -> Mesh {
        /// Its width and depth.
        size: [f32; 2] = [1.0; 2], limit 0.0001..=100_000.0, slider 0.01..=10.0, unit Metres;
        /// How many faces there are along X and Z.
        divisions: [i32; 2] = [10; 2], limit 1..=100_000, slider 1..=256;
    }
}

impl Operator for Grid {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let cells @ [columns, rows] = self.divisions.map(|it| it as u32);
        let pattern = memo(("grid", cells), context, || {
            let quads = u64::from(columns) * u64::from(rows);
            check_size(quads, 4 * quads)?;
            let mut draft = Draft::default();
            draft.sheet(cells, |x, y| y * (columns + 1) + x);
            context.check()?;
            let share = |at: u32, count: u32| (at as f32 - count as f32 / 2.0) / count as f32;
            let point = move |x, y| Vec3::new(share(x, columns), 0.0, share(rows - y, rows));
            let points = (0..=rows).flat_map(|y| (0..=columns).map(move |x| point(x, y)));
            Pattern::of(draft, points.collect())
        })?;
        pattern.scaled(Vec3::new(self.size[0], 1.0, self.size[1]))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.divisions[0], self.divisions[1])
    }
}
