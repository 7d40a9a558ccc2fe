//! Spheres of three kinds.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_mesh::glam::{UVec3, Vec2, Vec3};
use werkbank_mesh::{Mesh, check_size, memo};

use super::blank::{Draft, Pattern};
use super::cube::lattice;
use super::hose::{Ends, Hose, blank_of, spoke};

choice! {
    /// How a sphere is divided.
    SphereForm {
        /// As a globe is. The texture is wrapped around it once.
        Rings = "rings",
        /// Into even quads, with no poles. Each of six sides shows the whole texture.
        Cube = "cube",
        /// Into even triangles. The texture is wrapped around it once.
        Icosahedron = "icosahedron",
    }
}

operator! {
    /// A ball around the origin.
    Sphere = "mesh.sphere" key 'P', () -> Mesh {
        /// From the middle to each vertex.
        radius: f32 = 0.5, limit 0.0001..=10000.0, slider 0.01..=2.0, unit Metres;
        /// Rings like a globe's, even quads from a cube, or even triangles from an icosahedron.
        form: SphereForm = SphereForm::Rings;
        /// How many edges lead around it. A cube rounds this to fours, an icosahedron to fives.
        sides: i32 = 32, limit 3..=20000, slider 3..=128;
        /// How many edges lead from pole to pole, if it is made of rings.
        rings: i32 = 16, limit 2..=20000, slider 2..=64;
    }
}

fn globe(sides: u32, rings: usize, context: &Context) -> Result<Pattern, Failure> {
    let (mut hose, mut points) = (Hose::even(sides, rings, Ends::Open)?, Vec::new());
    [0, rings].into_iter().for_each(|end| hose.stations[end].is_pole = true);
    hose.turn(&mut points, |ring| spoke(ring as f64 / rings as f64 / 2.0));
    Ok(Pattern { blank: blank_of(&[hose], context)?, points })
}

fn rounded_cube(cells: u32, context: &Context) -> Result<Pattern, Failure> {
    let mut pattern = lattice(UVec3::splat(cells), false, context)?;
    for point in &mut pattern.points {
        // Equal angles, where equal steps would crowd at the corners.
        *point = point.map(|it| libm::tanf(it * FRAC_PI_2)).normalize();
    }
    Ok(pattern)
}

/// The corners of an icosahedron that stands on one, and its faces.
fn icosahedron() -> (Vec<Vec3>, Vec<[usize; 3]>) {
    let belt = (0..10).map(|at| {
        let (around, height) = (spoke(f64::from(at) / 10.0 - 0.5), [0.5, -0.5][at as usize % 2]);
        Vec3::new(around.x, height, around.y).normalize()
    });
    let faces = (0..10).step_by(2).flat_map(|upper| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|step| (upper + step) % 10);
        [[10, a, c], [a, b, c], [c, b, d], [11, d, b]]
    });
    (belt.chain([Vec3::Y, Vec3::NEG_Y]).collect(), faces.collect())
}

/// Longitude and latitude, with no jump within the triangle.
fn wrapped_uvs(corners: [Vec3; 3]) -> [Vec2; 3] {
    let longitude = |it: Vec3| libm::atan2f(it.x, it.z) / TAU + 0.5;
    let middle = longitude(corners.iter().sum());
    corners.map(|it| {
        let u = if it.x == 0.0 && it.z == 0.0 { middle } else { longitude(it) };
        Vec2::new(u - (u - middle).round(), libm::acosf(it.y.clamp(-1.0, 1.0)) / PI)
    })
}

fn geodesic(steps: usize, context: &Context) -> Result<Pattern, Failure> {
    let triangles = 20 * (steps as u64).pow(2);
    check_size(triangles, 3 * triangles)?;
    let (corners, faces) = icosahedron();
    // These weights divide each edge into equal arcs.
    let arc = libm::atanf(2.0) / steps as f32;
    let weights = Vec::from_iter((0..=steps).map(|step| libm::sinf(arc * step as f32)));
    let (mut draft, mut points, mut shared) = (Draft::default(), Vec::new(), FxHashMap::default());
    for face in faces {
        let mut vertex = |row: usize, column: usize| {
            let blend = [(steps - row, face[0]), (row - column, face[1]), (column, face[2])];
            let mut make = || {
                let sum: Vec3 = blend.iter().map(|it| corners[it.1] * weights[it.0]).sum();
                points.push(sum.normalize());
                points.len() as u32 - 1
            };
            let mut name = blend.map(|it| (it.0 > 0).then_some(it));
            name.sort_unstable();
            if name[0].is_none() { *shared.entry(name).or_insert_with(make) } else { make() }
        };
        let row = |row| Vec::from_iter((0..=row).map(|column| vertex(row, column)));
        for pair in Vec::from_iter((0..=steps).map(row)).windows(2) {
            context.check()?;
            let (upper, lower) = (&pair[0], &pair[1]);
            let standing = (0..upper.len()).map(|at| [upper[at], lower[at], lower[at + 1]]);
            let hanging = (1..upper.len()).map(|at| [upper[at - 1], lower[at], upper[at]]);
            for triangle in standing.chain(hanging) {
                let uvs = wrapped_uvs(triangle.map(|it| points[it as usize]));
                draft.face(&[0, 1, 2].map(|at| (triangle[at], uvs[at])));
            }
        }
    }
    Pattern::of(draft, points)
}

impl Operator for Sphere {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let Self { radius, form, sides, rings } = *self;
        let pattern = memo(("sphere", form, sides, rings), context, || match form {
            SphereForm::Rings => globe(sides as u32, rings as usize, context),
            SphereForm::Cube => rounded_cube((sides as u32 + 2) / 4, context),
            SphereForm::Icosahedron => geodesic((sides as usize + 2) / 5, context),
        })?;
        pattern.scaled(Vec3::splat(radius))
    }

    fn summary(&self) -> String {
        match self.form {
            SphereForm::Rings => format!("{} × {}", self.sides, self.rings),
            form => format!("{} {}", form.name(), self.sides),
        }
    }
}
