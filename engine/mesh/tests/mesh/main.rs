//! Checks the mesh against formulas, brute force and OpenSubdiv.

mod geometry;
mod programs;
mod structure;
mod subdivision;
mod triangles;

use werkbank_graph::{Cache, Context, Job};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{Mesh, Polygons};

fn with_context<R>(work: impl FnOnce(&Context) -> R) -> R {
    work(&Context::new(&Cache::default(), &Job::default()))
}

/// From -1 to 1, with a square of UVs of its own for each side.
fn cube() -> Mesh {
    let sides =
        [[4, 5, 7, 6], [5, 1, 3, 7], [1, 0, 2, 3], [0, 4, 6, 2], [6, 7, 3, 2], [0, 1, 5, 4]];
    let corner = |at: u32| Vec3::from([0, 1, 2].map(|axis| (at >> axis & 1) as f32 * 2.0 - 1.0));
    let mut mesh = Mesh::new(Polygons::of(sides), (0..8).map(corner).collect()).unwrap();
    let square = |side| [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].map(|it| it + 2.0 * side as f32);
    mesh.uvs[0] = Some((0..6).flat_map(square).collect());
    mesh
}

/// Unit squares in the plane of X and Y.
fn grid(side: u32) -> Mesh {
    let at = |x, y| y * (side + 1) + x;
    let face = |(x, y)| [at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)];
    let cells = |side: u32| (0..side * side).map(move |it| (it % side, it / side));
    let positions = cells(side + 1).map(|(x, y)| Vec3::new(x as f32, y as f32, 0.0));
    Mesh::new(Polygons::of(cells(side).map(face)), positions.collect()).unwrap()
}
