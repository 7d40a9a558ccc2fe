//! A honeycomb.

use werkbank_graph::{Context, Failure, Handle, Operator, operator};

use super::{
    generate::counts,
    pattern::{Grid, length},
    paving::{Corner, Joints, Slab},
};
use crate::{Bitmap, pixel::Site};

/// How far a hexagon's tip lies from its middle, in rows.
const TIP: f32 = 2.0 / 3.0;

operator! {
    /// A honeycomb of six-sided tiles, with their tips up.
    ///
    /// `shape` is 0 in the joints and 1 on the faces. `id` is one random grey per tile. `uv` runs
    /// from 0 to 1 over each tile, rightwards in red and downwards in green.
    Hexagons = "texture.hexagons", () -> (shape: Bitmap, id: Bitmap, uv: Bitmap) {
        /// How many tiles fit across, and how many rows down, rounded up to an even number. Seven
        /// to eight makes them regular in a square picture.
        count: [i32; 2] = [7, 8], limit 1..=1024, slider 1..=32, handle |_| Handle::Count;
        /// The width of the joints.
        mortar: f32 = 0.01, limit 0.0..=0.5, slider 0.0..=0.05, unit Width;
        /// The width of the slope from the joint up to the face.
        bevel: f32 = 0.008, limit 0.0..=0.5, slider 0.0..=0.1, unit Width;
        /// The radius of the corners.
        corner: f32 = 0.008, limit 0.0..=0.5, slider 0.0..=0.1, unit Width;
        /// Picks other ids.
        seed: i32 = 0, slider 0..=100;
    }
}

fn hexagon<'b>(site: &Site<'b>, count: [usize; 2]) -> Slab<'b> {
    let grid = Grid::new(site, count);
    let ([across, down], [width, height]) = (grid.place, grid.cell);
    // The pixel lies between the middles of two rows, on the nearest tile of one of them.
    let [upper, lower] = [0.0, 1.0].map(|step| {
        let row = down.floor() + step;
        let place = across - (row * 0.5).fract();
        [place.round(), row, place - place.round(), down - row]
    });
    let is_upper = (upper[2].abs() * TIP + upper[3]).lt(TIP);
    let [column, row, x, y] = [0, 1, 2, 3].map(|part| is_upper.select(upper[part], lower[part]));

    let slope = [TIP / width, 1.0 / height];
    let scale = 1.0 / length(slope);
    let [sideways, upwards] = slope.map(|part| part * scale);
    let [near, far] = [x.abs(), -x.abs()].map(|x| (TIP - x * TIP - y.abs()) * scale);
    let corners = vec![
        Corner { depths: [(0.5 - x.abs()) * width, near], cosine: sideways },
        Corner { depths: [near, far], cosine: upwards * upwards - sideways * sideways },
    ];
    let joints = (height * TIP + length([width, height * TIP])) / (width * height);
    let (uv, room) = ([x + 0.5, y * (0.5 / TIP) + 0.5], (width * 0.5).min(scale * TIP));
    Slab { grid, home: [column, row], uv, corners, room, joints }
}

impl Operator for Hexagons {
    fn evaluate(&self, (): (), _: &Context) -> Result<Self::Outputs, Failure> {
        let Self { count, mortar, bevel, corner, seed } = *self;
        let [columns, rows] = counts(count);
        let count = [columns, rows.next_multiple_of(2)];
        Ok(Joints { mortar, bevel, corner }.pave(seed, move |site| hexagon(site, count)))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}
