//! Union, difference and intersection of solids.
//!
//! The library sees only positions, and which patch of a face each triangle is from. All other
//! values are looked up afterwards, by where a vertex lies in its patch.

mod heritage;
mod patches;
mod running;
mod solid;
mod surface;

use manifold_rust::types::OpType;
use werkbank_graph::{Context, Failure, Operator, choice, operator};
use werkbank_mesh::Mesh;

use self::patches::Patches;
use self::running::{checked, watched};
use self::solid::solid;
use self::surface::surface;

choice! {
    /// What is kept of two solids.
    CsgMode {
        /// What is in either.
        Union = "union",
        /// What is in the source and not in the tool.
        Difference = "difference",
        /// What is in both.
        Intersection = "intersection",
    }
}

operator! {
    /// Cuts one solid out of another, unites them, or keeps what they share. Faces keep their UVs,
    /// colours, materials, marks and shading, and the seam is hard. Both meshes must be closed, and
    /// their pieces may overlap.
    ///
    /// A tool without a part or bones of its own joins the part, and follows the bones, of what it cuts.
    Csg = "mesh.csg" key 'O', (source: Mesh, tool: Mesh) -> Mesh {
        /// What is kept.
        mode: CsgMode = CsgMode::Difference;
    }
}

impl Operator for Csg {
    fn evaluate(&self, (source, tool): (Mesh, Mesh), context: &Context) -> Result<Mesh, Failure> {
        let first_of_tool = source.topology().face_count();
        let inputs = [source, tool];
        let both = Mesh::join(&inputs, context)?;
        let named = |name: &str, failure| match failure {
            Failure::Cancelled => failure,
            _ => Failure::new(format!("`{name}` is not a solid: {failure}")),
        };
        // The edges of both together are needed later anyway. A fault is told in its own mesh's numbers.
        if both.check_manifold(both.topology().edges(), true).is_err() {
            for (mesh, name) in inputs.iter().zip(["source", "tool"]) {
                mesh.check_manifold(mesh.topology().edges(), true).map_err(|it| named(name, it))?;
            }
        }
        let patches = Patches::new(&both, context)?;
        let (operation, first_reversed) = match self.mode {
            CsgMode::Union => (OpType::Add, usize::MAX),
            CsgMode::Difference => (OpType::Subtract, first_of_tool),
            CsgMode::Intersection => (OpType::Intersect, usize::MAX),
        };
        let result = watched(context, |token| {
            let solid = |name, faces| solid(&patches, faces, token).map_err(|it| named(name, it));
            let (source, tool) = rayon::join(
                || solid("source", 0..first_of_tool),
                || solid("tool", first_of_tool..both.topology().face_count()),
            );
            checked(source?.boolean_with_token(&tool?, operation, Some(token)))
        })?;
        let traced = surface(&patches, result.as_impl(), [first_of_tool, first_reversed], context)?;
        traced.inherited(&inputs, self.mode != CsgMode::Union, context)
    }

    fn summary(&self) -> String {
        self.mode.name().into()
    }
}
