//! A bitmap looked up by UV, and where the UVs come from.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Object};
use werkbank_mesh::glam::{Vec2, Vec3, Vec4};
use werkbank_mesh::{Column, Mesh};
use werkbank_texture::{Bitmap, Page, Size};

/// The shortest side that a bitmap is computed at, unless it is smaller by nature.
const LEAST_SIDE: u32 = 256;

/// The longest side that a bitmap is computed at, unless it is larger by nature.
const MOST_SIDE: u32 = 4096;

/// The set of UVs that `parameter` names by its `number`, from 1.
pub(crate) fn uv_set<'a>(
    mesh: &'a Mesh,
    number: i32,
    parameter: &'static str,
) -> Result<&'a Column<Vec2>, Failure> {
    mesh.uvs[number as usize - 1].as_ref().ok_or_else(|| {
        let cause = format!("the mesh has no UVs in set {number}; project or unwrap it first");
        Failure::parameter(parameter, cause)
    })
}

/// The UV of a point as seen from the far end of an axis, or from behind. The picture is one unit
/// wide, lies around the origin, and is upright and not mirrored.
#[inline]
pub(crate) fn seen_along(axis: usize, is_behind: bool, Vec3 { x, y, z }: Vec3) -> Vec2 {
    let side = if is_behind { -1.0 } else { 1.0 };
    0.5 + match axis {
        0 => Vec2::new(-z * side, -y),
        1 => Vec2::new(x, z * side),
        _ => Vec2::new(x * side, -y),
    }
}

/// The pixels of a bitmap. It repeats every UV unit, and is blended between pixel centres.
pub(crate) struct Lookup {
    page: Arc<Page>,
    size: [u32; 2],
}

impl Lookup {
    /// Computes a bitmap for `count` places that are spread over it, or finds it in the cache.
    ///
    /// The size follows from nothing else, so moving the places computes no pixels.
    pub fn new(bitmap: &Bitmap, count: usize, context: &Context) -> Result<Self, Failure> {
        let natural = bitmap.natural_size();
        let longer = natural[0].max(natural[1]);
        let wanted = (count.isqrt() as u32).next_power_of_two();
        let side = wanted.clamp(LEAST_SIDE.min(longer), MOST_SIDE.max(longer));
        let size = natural.map(|it| (it * side).div_ceil(longer));
        Ok(Self { page: bitmap.sample(Size::new(size)?, context)?, size })
    }

    /// Its brightness.
    #[inline]
    pub fn grey(&self, uv: Vec2) -> f32 {
        let place = self.place(uv);
        match self.page.planes() {
            [red, green, blue, ..] => {
                let [red, green, blue] = [red, green, blue].map(|plane| place.read(plane));
                green + (red - green) * 0.2126 + (blue - green) * 0.0722
            }
            planes => place.read(&planes[0]),
        }
    }

    /// Red, green, blue and alpha, as the bitmap has them.
    #[inline]
    pub fn rgba(&self, uv: Vec2) -> Vec4 {
        let (place, planes) = (self.place(uv), self.page.planes());
        let color = |plane: usize| place.read(planes.get(plane).unwrap_or(&planes[0]));
        Vec4::new(color(0), color(1), color(2), planes.get(3).map_or(1.0, |it| place.read(it)))
    }

    #[inline]
    fn place(&self, uv: Vec2) -> Place {
        let around = |along: f32, side: u32| {
            // Counted from one pixel before the first, so that it is never negative. NaN is 0.
            let at = ((along - along.floor()) * side as f32 + 0.5).max(0.0);
            let after = (at as u32).min(side);
            let before = if after == 0 { side } else { after } - 1;
            ([before as usize, if after == side { 0 } else { after as usize }], at - after as f32)
        };
        let (columns, right) = around(uv.x, self.size[0]);
        let (rows, down) = around(uv.y, self.size[1]);
        Place { columns, rows: rows.map(|row| row * self.size[0] as usize), right, down }
    }
}

/// The four pixels around a point.
struct Place {
    columns: [usize; 2],
    rows: [usize; 2],
    right: f32,
    down: f32,
}

impl Place {
    #[inline]
    fn read(&self, plane: &[f32]) -> f32 {
        let mix = |[from, to]: [f32; 2], share: f32| from + (to - from) * share;
        let row = |row: usize| mix(self.columns.map(|column| plane[row + column]), self.right);
        mix(self.rows.map(row), self.down)
    }
}
