//! Puts meshes together.

use werkbank_graph::{Context, Failure, Operator, operator};
use werkbank_mesh::Mesh;

operator! {
    /// Puts up to four meshes into one, each with its own materials and marks. They may overlap,
    /// and are not joined: weld and CSG do that.
    Add = "mesh.add" key 'A',
        (source: Mesh, second: Option<Mesh>, third: Option<Mesh>, fourth: Option<Mesh>) -> Mesh {}
}

impl Operator for Add {
    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Mesh, Failure> {
        let (source, second, third, fourth) = inputs;
        let others = [second, third, fourth].into_iter().flatten();
        Mesh::join(&Vec::from_iter([source].into_iter().chain(others)), context)
    }
}
