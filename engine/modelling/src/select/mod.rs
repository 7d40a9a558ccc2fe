//! Operators that select and mark, and change nothing else.

mod by_shape;
mod by_structure;
mod loops;
mod mark;
mod measures;
mod mode;
mod pick;
mod picked;

use std::hash::Hash;

pub use by_shape::{SelectAngle, SelectBox, SelectFormula, SelectSphere};
pub use by_structure::{SelectAll, SelectBorder, SelectGrow, SelectInvert, SelectRandom};
pub use loops::{LoopForm, SelectLoop};
pub use mark::{Crease, PutMark};
pub use mode::SelectMode;
pub use pick::Pick;
pub use picked::{Picked, fingerprint};
use werkbank_graph::{Context, Failure};
use werkbank_mesh::{Mesh, Structure};

/// The mesh with a change to its marks that positions have no part in, and that is therefore
/// recorded. `settings` must name the operator and all that `change` reads.
fn remarked(
    mut mesh: Mesh,
    settings: impl Hash,
    context: &Context,
    change: impl FnOnce(&mut Structure) -> Result<(), Failure>,
) -> Result<Mesh, Failure> {
    let changed = mesh.record(settings, context, |structure| {
        let mut structure = structure.clone();
        change(&mut structure).map(|()| structure)
    })?;
    mesh.structure = Structure::clone(&changed);
    Ok(mesh)
}
