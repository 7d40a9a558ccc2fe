//! How what an operator finds goes together with what is selected already.

use werkbank_graph::{Marking, choice};
use werkbank_mesh::{Element, Mesh};

choice! {
    /// What becomes of the selection so far.
    SelectMode {
        /// Only what is found is selected.
        Replace = "replace",
        /// What is found is selected too.
        Add = "add",
        /// What is found is no longer selected.
        Subtract = "subtract",
        /// Only what is found stays selected.
        Intersect = "intersect",
    }
}

impl SelectMode {
    /// The mesh with its new selection. `found` has an answer for each element of the kind.
    pub(crate) fn apply(
        self,
        mut mesh: Mesh,
        element: Element,
        found: impl IntoIterator<Item = bool>,
    ) -> Mesh {
        let before = mesh.structure.matching(element, Marking::SELECTED);
        let chosen = before.into_iter().zip(found).map(|(was, is_found)| match self {
            Self::Replace => is_found,
            Self::Add => was || is_found,
            Self::Subtract => was && !is_found,
            Self::Intersect => was && is_found,
        });
        mesh.structure.select(element, &Vec::from_iter(chosen));
        mesh
    }

    /// The summary of an operator that finds `what`.
    pub(crate) fn summary(self, what: &str) -> String {
        if self == Self::Replace { what.into() } else { format!("{} {what}", self.name()) }
    }
}
