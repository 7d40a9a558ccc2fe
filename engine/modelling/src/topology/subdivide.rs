//! Catmull-Clark subdivision.

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::{Mesh, Subdivision};

operator! {
    /// Rounds a mesh off by Catmull-Clark subdivision. Creases stay sharp, rims are smoothed as
    /// curves, and UV seams stay seams.
    Subdivide = "mesh.subdivide" key 'S', (source: Mesh) -> Mesh {
        /// How often. Each level makes a face of every corner.
        levels: i32 = 1, limit 0..=16, slider 0..=5;
        /// 0 keeps the shape, 1 is Catmull-Clark, and more overshoots into ridges and spikes.
        smoothness: f32 = 1.0, limit -8.0..=8.0, slider 0.0..=3.0;
        /// Whether the corners of an open sheet stay where they are.
        keep_corners: bool = true;
        /// The faces that are split. Their border with the others stays in place.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Subdivide {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Self { levels, smoothness, keep_corners: keeps_corners, on } = *self;
        Subdivision { levels: levels as u32, on, smoothness, keeps_corners }.apply(&source, context)
    }

    fn summary(&self) -> String {
        format!("{} level{}", self.levels, if self.levels == 1 { "" } else { "s" })
    }
}
