//! Lays UVs on faces from a plane, a box, a cylinder or a sphere.

use std::f32::consts::{PI, TAU};

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{FaceId, Mesh, VertexId};

use super::corners::rewritten;
use crate::lanes::{Lane, Lanes, compute};
use crate::placement::rotation;
use crate::sampling::seen_along;

/// A face that meets the rays of a round projection at a flatter cosine would smear.
const LEAST_FACING: f32 = 0.3;

/// A face that spans more of a turn holds the axis, and cannot be unrolled.
const WIDEST_TURN: f32 = 0.49;

/// How near the axis a vertex has no angle of its own, as a share of its face's furthest.
const POLE_RADIUS: f32 = 1e-3;

choice! {
    /// The shape that a texture is projected from.
    Projection {
        /// A plane that is seen from the front, along Z.
        Planar = "planar",
        /// For each face, the side of a box that it looks at most.
        Box = "box",
        /// A cylinder around Y. Its caps are flat.
        Cylinder = "cylinder",
        /// A sphere with its poles on Y.
        Sphere = "sphere",
    }
}

operator! {
    /// Gives faces UVs by projecting from a plane, a box, a cylinder or a sphere.
    ///
    /// Textures stand upright and read the right way round from outside. The seam of a round
    /// projection is at the back, and faces that it would smear, such as caps, are projected flat.
    UvProject = "mesh.uv_project", (source: Mesh) -> Mesh {
        /// The shape that is projected from.
        projection: Projection = Projection::Box;
        /// How wide and high one tile is.
        size: [f32; 2] = [1.0; 2], limit 0.0001..=100000.0, slider 0.1..=4.0, unit Metres;
        /// How many tiles go around a cylinder or sphere; half as many, and at least one, go from
        /// pole to pole. 0 fits a whole number of about the size.
        around: i32 = 0, limit 0..=10000, slider 0..=16;
        /// Where the middle of the shape, and of a tile, is.
        center: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -2.0..=2.0, unit Metres;
        /// Turns the shape about X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -36000.0..=36000.0, slider -180.0..=180.0, unit Degrees;
        /// Which set of UVs it writes, from 1 to 4. Materials lie on the first.
        uv_set: i32 = 1, limit 1..=4;
        /// The faces that get UVs.
        on: Marking = Marking::ALL;
    }
}

/// A mesh in the space of the shape that is projected from.
struct Projector<'a> {
    mesh: &'a Mesh,
    settings: &'a UvProject,
    /// For each vertex.
    places: Vec<Vec3>,
}

impl Projector<'_> {
    fn vertices(&self, face: FaceId) -> &[VertexId] {
        self.mesh.topology().face_vertices(face)
    }

    /// The direction that a face looks in, one long unless it has no area.
    fn normal(&self, face: FaceId) -> Vec3 {
        let vertices = self.vertices(face);
        let spoke = |at: usize| self.places[vertices[at]] - self.places[vertices[0]];
        let areas = (2..vertices.len()).map(|at| spoke(at - 1).cross(spoke(at)));
        areas.sum::<Vec3>().normalize_or_zero()
    }

    fn flat(&self, face: FaceId, axis: usize, is_behind: bool, uvs: &mut [Vec2]) {
        for (uv, &vertex) in uvs.iter_mut().zip(self.vertices(face)) {
            let metres = seen_along(axis, is_behind, self.places[vertex]) - 0.5;
            *uv = metres / Vec2::from(self.settings.size) + 0.5;
        }
    }

    fn boxed(&self, face: FaceId, uvs: &mut [Vec2]) {
        let normal = self.normal(face);
        // The faces of a chamfer at 45 degrees must not be parted by their rounding errors.
        let axis = (normal.abs() * Vec3::new(1.001, 1.0, 1.002)).max_position();
        self.flat(face, axis, normal[axis] < 0.0, uvs);
    }

    /// From the axis or the centre to a place.
    fn ray(&self, place: Vec3) -> Vec3 {
        if self.settings.projection == Projection::Sphere { place } else { place.with_y(0.0) }
    }

    /// How many tiles go around, and how many go down for each unit of a vertex's [`Self::angles`].
    fn tiles(&self) -> Vec2 {
        let UvProject { projection, size, around, on, .. } = *self.settings;
        let marks = &self.mesh.structure.face_marks;
        let faces = self.mesh.topology().faces().filter(|&face| marks[face].matches(on));
        let rays = faces.flat_map(|face| self.vertices(face)).map(|&it| self.ray(self.places[it]));
        let radius = rays.map(Vec3::length_squared).fold(0.0, f32::max).sqrt();
        let fitted = (TAU * radius / size[0]).round().max(1.0);
        let across = if around == 0 { fitted } else { around as f32 };
        Vec2::new(
            across,
            match (projection, around) {
                (Projection::Sphere, 0) => across / 2.0 * size[0] / size[1],
                (Projection::Sphere, _) => (across / 2.0).max(1.0),
                _ => 1.0 / size[1],
            },
        )
    }

    /// For each vertex: the turns from the back, how far it is below the middle in metres or half
    /// turns, and its distance from the axis.
    fn angles(&self, context: &Context) -> Result<Vec<Vec3>, Failure> {
        compute(
            self.places.len(),
            &[Lanes::of(&self.places)],
            context,
            |Lane { values, .. }| {
                let [x, y, z] = [0, 1, 2].map(|axis| values[0][axis]);
                let radius = (x * x + z * z).sqrt();
                let is_sphere = self.settings.projection == Projection::Sphere;
                Ok([
                    x.atan2(z) / TAU + 0.5,
                    -if is_sphere { y.atan2(radius) / PI } else { y },
                    radius,
                ])
            },
        )
    }

    fn round(&self, face: FaceId, angles: &[Vec3], tiles: Vec2, uvs: &mut [Vec2]) {
        let corners = self.vertices(face).iter().map(|&vertex| angles[vertex]);
        let furthest = corners.clone().fold(Vec3::ZERO, |a, b| if b.z > a.z { b } else { a });
        // Each corner goes to the side of the seam that the furthest is on.
        let turn = |it: Vec3| {
            let wraps = f32::from(furthest.x - it.x > 0.5) - f32::from(it.x - furthest.x > 0.5);
            (it.z > furthest.z * POLE_RADIUS).then_some((it.x, wraps))
        };
        let turns = corners.clone().filter_map(turn).map(|(turn, wraps)| turn + wraps);
        let [low, high] =
            turns.fold([furthest.x; 2], |[low, high], it| [low.min(it), high.max(it)]);
        let middle = self.vertices(face).iter().map(|&vertex| self.places[vertex]).sum();
        let facing = self.ray(middle).normalize_or_zero().dot(self.normal(face)).abs();
        if high - low > WIDEST_TURN || facing < LEAST_FACING {
            return self.boxed(face, uvs);
        }
        let (mean, shift) = (low.midpoint(high), low.midpoint(high).floor());
        for (uv, corner) in uvs.iter_mut().zip(corners) {
            let (turn, wraps) = turn(corner).unwrap_or((mean, 0.0));
            *uv = Vec2::new(turn + (wraps - shift), corner.y) * tiles + Vec2::new(0.0, 0.5);
        }
    }
}

impl Operator for UvProject {
    const TITLE: Option<&'static str> = Some("UV project");

    fn evaluate(&self, mut source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (back, center) = (rotation(self.rotate).inverse(), Vec3::from(self.center));
        let places = source.positions().iter().map(|&it| back * (it - center)).collect();
        let projector = Projector { mesh: &source, settings: self, places };
        let (angles, tiles) = match self.projection {
            Projection::Planar | Projection::Box => Default::default(),
            _ => (projector.angles(context)?, projector.tiles()),
        };
        let set = self.uv_set as usize - 1;
        let old = (&source.uvs[set], Vec2::ZERO);
        let uvs = rewritten(&source, self.on, old, |face, _, uvs| match self.projection {
            Projection::Planar => projector.flat(face, 2, false, uvs),
            Projection::Box => projector.boxed(face, uvs),
            _ => projector.round(face, &angles, tiles, uvs),
        });
        source.uvs[set] = Some(uvs);
        Ok(source)
    }

    fn summary(&self) -> String {
        self.projection.name().into()
    }
}
