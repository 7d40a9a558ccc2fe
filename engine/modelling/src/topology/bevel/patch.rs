//! The surface that closes a corner at which strips meet.

use werkbank_mesh::glam::{DMat3, DVec3, Vec3};

use super::profile::{BevelProfile, Curve};

/// Quadrilaterals in a ring of rows. Each anchor has a quarter of them, counted out from it. With
/// an odd number of segments, one polygon is left in the middle.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub sides: usize,
    pub segments: usize,
}

/// A vertex of a grid, by its place in the ring or among the inner ones.
pub(super) enum Node {
    Ring(usize),
    Inner(usize),
}

impl Grid {
    /// The quarter of each inner vertex, and its steps toward the next anchor and the one before.
    pub fn inner(self) -> impl Iterator<Item = [usize; 3]> {
        let (half, rows) = (self.segments / 2, (self.segments - 1) / 2);
        let of = move |it| (1..=rows).flat_map(move |y| (1..=half).map(move |x| [it, x, y]));
        (0..self.sides).flat_map(of).chain((half > rows).then_some([0, half, half]))
    }

    /// Each with its quarter.
    pub fn quads(self) -> impl Iterator<Item = (usize, [Node; 4])> {
        let (half, wide) = (self.segments / 2, self.segments.div_ceil(2));
        let of = move |it| (0..half).flat_map(move |y| (0..wide).map(move |x| [it, x, y]));
        (0..self.sides).flat_map(of).map(move |[quarter, x, y]| {
            let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
            (quarter, corners.map(|[x, y]| self.node(quarter, x, y)))
        })
    }

    pub fn middle(self) -> Option<impl Iterator<Item = Node>> {
        let half = self.segments / 2;
        (self.segments % 2 == 1).then(|| (0..self.sides).map(move |it| self.node(it, half, half)))
    }

    fn node(self, quarter: usize, x: usize, y: usize) -> Node {
        let Self { sides, segments } = self;
        let (half, rows) = (segments / 2, (segments - 1) / 2);
        match (x, y) {
            (_, 0) => Node::Ring(quarter * segments + x),
            (0, _) => Node::Ring(((quarter + sides) * segments - y) % (sides * segments)),
            _ if x > half => self.node((quarter + 1) % sides, y, segments - x),
            _ if y <= rows => Node::Inner((quarter * rows + y - 1) * half + x - 1),
            _ if x == half => Node::Inner(sides * rows * half),
            _ => self.node((quarter + sides - 1) % sides, half, x),
        }
    }
}

/// A surface spanned by a ring of curves: the flat blend of their ends, and a share of each bulge.
pub(super) struct Dome<'a> {
    curves: &'a [Curve],
    mean: Vec3,
    bulges: Vec3,
    ball: Option<Ball>,
}

impl<'a> Dome<'a> {
    /// Each curve starts where the one before ends.
    pub fn new(curves: &'a [Curve]) -> Self {
        let is_arc = |it: &Curve| matches!(it.profile, BevelProfile::Round | BevelProfile::Concave);
        Self {
            curves,
            mean: curves.iter().map(|it| it.ends[0]).sum::<Vec3>() / curves.len() as f32,
            bulges: curves.iter().map(|it| it.bulge(0.5)).sum(),
            ball: if curves.iter().all(is_arc) { Ball::through(curves) } else { None },
        }
    }

    /// The point in a quarter, with shares of the way to the middles of its two curves.
    pub fn at(&self, quarter: usize, x: f32, y: f32) -> Vec3 {
        let count = self.curves.len();
        let curve = |on: usize| &self.curves[(quarter + on) % count];
        // Every anchor has an even share, and the three nearest have more.
        let (even, next, before) = (x * y / count as f32, x * (1.0 - y) / 2.0, y * (1.0 - x) / 2.0);
        let near = [(0, 1.0 - x * y - next - before), (1, next), (count - 1, before)];
        let share = |on| even + near.iter().find(|it| it.0 == on % count).map_or(0.0, |it| it.1);
        let flat: Vec3 = near.iter().map(|&(on, share)| curve(on).ends[0] * share).sum();
        // These make the middle of a cube's corner lie on its sphere, or in the corner of its step.
        let fade = |it: f32| match curve(0).profile {
            BevelProfile::Steps => it * it * (0.25 + 0.75 * it),
            _ => it * (0.65 + 0.35 * it),
        };
        let mut point = flat + self.mean * (x * y) + self.bulges * fade(2.0 * even);
        for on in [count - 1, 0, 1, count - 2].into_iter().take(count) {
            let both = share(on) + share(on + 1);
            point += curve(on).bulge(share(on + 1) / both) * fade(both)
                - curve(on).bulge(0.5) * fade(2.0 * even);
        }
        self.ball.as_ref().map_or(point, |ball| ball.attract(point))
    }
}

/// The sphere that a ring of arcs lies on, or nearly.
struct Ball {
    center: DVec3,
    radius: f64,
    /// 1 if it lies on it, falling to 0 as it fits worse.
    fit: f64,
}

impl Ball {
    fn through(curves: &[Curve]) -> Option<Self> {
        let points = curves.iter().flat_map(|it| [0.0, 0.25, 0.5, 0.75].map(|at| it.at(at)));
        let points = Vec::from_iter(points.map(|it| it.as_dvec3()));
        let count = points.len() as f64;
        let mean = points.iter().sum::<DVec3>() / count;
        let (mut spread, mut skew, mut size) = (DMat3::ZERO, DVec3::ZERO, 0.0);
        for it in points.iter().map(|&it| it - mean) {
            spread += DMat3::from_cols(it * it.x, it * it.y, it * it.z);
            (skew, size) = (skew + it * it.length_squared(), size + it.length_squared());
        }
        // Any number of spheres go through a flat ring.
        if spread.determinant() <= 1e-7 * size * size * size {
            return None;
        }
        let center = mean + spread.inverse() * skew / 2.0;
        let radius = points.iter().map(|it| it.distance(center)).sum::<f64>() / count;
        let miss = points.iter().map(|it| (it.distance(center) - radius).abs()).fold(0.0, f64::max);
        let fit = 1.0 - miss / (0.03 * (size / count).sqrt());
        (fit > 0.0).then_some(Self { center, radius, fit })
    }

    fn attract(&self, point: Vec3) -> Vec3 {
        let point = point.as_dvec3();
        let on_sphere = self.center + (point - self.center).normalize_or_zero() * self.radius;
        point.lerp(on_sphere, self.fit).as_vec3()
    }
}
