//! The shapes that a material is shown on. They are closed, so that displacing them opens no crack.

use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};
use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, Object, Operator};
use werkbank_mesh::Mesh;
use werkbank_modelling::{Cube, Grid, Normals, Shading, Sphere};
use werkbank_scene::glam::{Vec2, Vec3};

/// How many tiles lie around a round shape.
const TILES_AROUND: f32 = 3.0;
/// The radius of a cylinder that is one tile high, and half its height.
const CYLINDER: Vec2 = Vec2::new(0.38, 0.38 * TAU / TILES_AROUND / 2.0);
const CUBE_SIDE: f32 = 0.7;
/// The radius of rounded edges.
const ROUNDING: f32 = 0.03;
/// The sine of the latitude at which the sphere's caps begin, 60°.
const CAP: f32 = 0.866;

/// A built-in shape, about one metre across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A ball whose poles have caps, so that nothing is pinched.
    #[default]
    Sphere,
    /// A tile on each side.
    Cube,
    /// Three tiles around, and one from end to end.
    Cylinder,
    /// One tile that lies level.
    Plane,
}

impl Shape {
    /// In the order in which they are offered.
    pub const ALL: [Self; 4] = [Self::Sphere, Self::Cube, Self::Cylinder, Self::Plane];

    /// With about so many edges along a tile, which is a multiple of 4.
    pub(super) fn mesh(self, edges: i32, context: &Context) -> Result<Mesh, Failure> {
        let key = Key::of(("showroom", self, edges));
        if let Some(kept) = context.cache().get::<Mesh>(key) {
            return Ok(Mesh::clone(&kept));
        }
        let globe = |rings| Sphere { sides: 3 * edges, rings, ..Sphere::default() };
        let mesh = match self {
            Self::Sphere => sphere(globe(3 * edges / 2).evaluate((), context)?),
            Self::Cylinder => cylinder(&globe(2 * edges).evaluate((), context)?)?,
            Self::Cube => cube(edges * 3 / 4, context)?,
            Self::Plane => {
                Grid { size: [1.0; 2], divisions: [2 * edges; 2] }.evaluate((), context)?
            }
        };
        context.cache().insert_sharing(key, Arc::new(mesh.clone()), mesh.bytes(), mesh.shared());
        Ok(mesh)
    }
}

/// Mercator's projection keeps the proportions of a material, and halves its size up to the caps.
fn sphere(globe: Mesh) -> Mesh {
    let radians_up = |point: Vec3| libm::atanhf(point.normalize().y);
    wrapped(globe, (CAP, 3.0), radians_up)
}

/// The outer quarters of a globe's rings become its ends.
fn cylinder(globe: &Mesh) -> Result<Mesh, Failure> {
    let place = |point: &Vec3| {
        let level = Vec2::new(point.x, point.z);
        let up = Vec2::new(level.length(), point.y).to_angle() / PI * 4.0;
        let square = Vec2::new((2.0 - up.abs()).clamp(0.0, 1.0), up.clamp(-1.0, 1.0));
        let profile = rounded((square * CYLINDER).extend(0.0), CYLINDER.extend(1.0));
        let level = level.normalize_or_zero() * profile.x;
        Vec3::new(level.x, profile.y, level.y)
    };
    let mesh = globe.with_positions(globe.positions().iter().map(place).collect())?;
    Ok(wrapped(mesh, (FRAC_1_SQRT_2, 1.0 / CYLINDER.x), |point| point.y / CYLINDER.x))
}

fn cube(edges: i32, context: &Context) -> Result<Mesh, Failure> {
    let cube = Cube { size: [CUBE_SIDE; 3], divisions: [edges; 3] }.evaluate((), context)?;
    // Few faces cannot hold a rounded edge.
    if CUBE_SIDE / edges as f32 > ROUNDING {
        return Ok(cube);
    }
    let places = cube.positions().iter().map(|&it| rounded(it, Vec3::splat(CUBE_SIDE / 2.0)));
    let smooth = Normals { shading: Shading::Smooth, ..Normals::default() };
    smooth.evaluate(cube.with_positions(places.collect())?, context)
}

/// Where a point on a box gets to when the edges are rounded.
fn rounded(point: Vec3, half: Vec3) -> Vec3 {
    let core = point.clamp(ROUNDING - half, half - ROUNDING);
    core + (point - core).normalize_or_zero() * ROUNDING
}

/// Lays whole tiles around a mesh. Faces whose normals are steeper than a sine get them from above
/// or below, where a metre counts as so many radians.
fn wrapped(mut mesh: Mesh, (sine, radians): (f32, f32), radians_up: fn(Vec3) -> f32) -> Mesh {
    let mut uvs = Vec::new();
    for face in mesh.topology().faces() {
        let (middle, rise) = (mesh.face_center(face), mesh.face_area(face).normalize_or_zero().y);
        let facing = Vec2::new(middle.z, middle.x);
        uvs.extend(mesh.topology().face_vertices(face).iter().map(|&vertex| {
            let point = mesh.positions()[vertex];
            let angles = if rise.abs() > sine {
                Vec2::new(point.x, point.z * rise.signum()) * radians
            } else {
                let east = facing.to_angle() + facing.angle_to(Vec2::new(point.z, point.x));
                Vec2::new(east, -radians_up(point))
            };
            angles * (TILES_AROUND / TAU) + 0.5
        }));
    }
    mesh.uvs[0] = Some(uvs.into());
    mesh
}
