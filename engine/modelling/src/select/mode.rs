//! How what an operator finds goes together with what is selected already.

use werkbank_graph::{Marking, choice};
use werkbank_mesh::{Element, Structure};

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
    /// Changes a selection. `found` has an answer for each element of the kind.
    pub(super) fn apply(
        self,
        structure: &mut Structure,
        element: Element,
        found: impl IntoIterator<Item = bool>,
    ) {
        let before = structure.matching(element, Marking::SELECTED);
        let chosen = before.into_iter().zip(found).map(|(was, is_found)| match self {
            Self::Replace => is_found,
            Self::Add => was || is_found,
            Self::Subtract => was && !is_found,
            Self::Intersect => was && is_found,
        });
        structure.select(element, &Vec::from_iter(chosen));
    }

    /// The summary of an operator that finds `what`.
    pub(super) fn summary(self, what: &str) -> String {
        if self == Self::Replace { what.into() } else { format!("{} {what}", self.name()) }
    }
}
