//! The box.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{Column, Mesh, Polygons};

operator! {
    /// A box around the origin, with hard edges. Each side shows the whole texture.
    Cube = "mesh.cube" key 'C', () -> Mesh {
        /// Its width, height and depth.
        size: [f32; 3] = [1.0; 3], limit 0.0001..=10000.0, slider 0.01..=4.0, unit Metres;
    }
}

/// Each from its bottom left corner. The bits of a vertex's number are its X, Y and Z.
const SIDES: [[u32; 4]; 6] =
    [[4, 5, 7, 6], [5, 1, 3, 7], [1, 0, 2, 3], [0, 4, 6, 2], [6, 7, 3, 2], [0, 1, 5, 4]];

impl Operator for Cube {
    fn evaluate(&self, (): (), _: &Context) -> Result<Mesh, Failure> {
        let corner = |at: u32| Vec3::from([0, 1, 2].map(|axis| (at >> axis & 1) as f32 - 0.5));
        let positions = (0..8).map(|at| corner(at) * Vec3::from(self.size)).collect();
        let mut mesh = Mesh::new(Polygons::of(SIDES), positions)?;
        mesh.structure.hard_edges = Column::filled(true, 12);
        mesh.uvs[0] = Some([Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].repeat(6).into());
        Ok(mesh)
    }
}
