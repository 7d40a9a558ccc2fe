//! A wire through points.

use werkbank_graph::{Context, Failure, Operator, Text, operator};
use werkbank_mesh::glam::{DVec3, Vec3};
use werkbank_mesh::{Mesh, check_size, memo};

use super::blank::Blank;
use super::point_list::parse_points;
use super::smoothing::smoothed;

pub(super) fn wire(
    positions: Vec<Vec3>,
    is_closed: bool,
    context: &Context,
) -> Result<Mesh, Failure> {
    let count = positions.len();
    memo(("wire", count, is_closed), context, || Blank::wire(count, is_closed))?.at(positions)
}

operator! {
    /// A wire through points, for a tube or a lathe.
    Wire = "mesh.curve", () -> Mesh {
        /// X, Y and Z of each in metres, with a new line or `;` between points. Z may be left out.
        points: Text = "-0.5 -0.4 0.2\n-0.25 0.3 0\n0.15 -0.2 -0.1\n0.5 0.4 0.1".into();
        /// Whether it bends through the points, or runs straight from one to the next.
        smooth: bool = true;
        /// Whether it leads from the last point back to the first.
        closed: bool = false;
        /// How many edges a smooth wire has from one point to the next.
        segments: i32 = 12, limit 1..=10000, slider 1..=32;
    }
}

impl Operator for Wire {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let mut points =
            parse_points(&self.points).map_err(|it| Failure::parameter("points", it))?;
        points.dedup();
        if self.closed && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let is_closed = self.closed && points.len() > 2;
        if self.smooth && points.len() > 1 {
            check_size(0, points.len() as u64 * self.segments as u64)?;
            if points.len() == 2 {
                let steps = (0..=self.segments).map(|it| f64::from(it) / f64::from(self.segments));
                points = steps.map(|t| points[0].lerp(points[1], t)).collect();
            } else {
                points = smoothed(&points, is_closed, self.segments as u32);
            }
        }
        wire(points.into_iter().map(DVec3::as_vec3).collect(), is_closed, context)
    }

    fn summary(&self) -> String {
        parse_points(&self.points).map_or(String::new(), |it| format!("{} points", it.len()))
    }
}
