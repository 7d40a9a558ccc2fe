//! Why the user's wish cannot be met.

use werkbank_graph::Problem;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0}")]
    Broken(Problem),
    /// The document would not take a change, for this cause.
    #[error("{0}")]
    Rejected(String),
    #[error("The painting is gone.")]
    Gone,
    #[error("The painting is still being read.")]
    Busy,
    #[error("{0} was not done, since the painting changed meanwhile.")]
    Overtaken(String),
    #[error("The work broke off, and nothing was changed.")]
    BrokeOff,
    #[error("The painting has no layer. Add one first.")]
    NoLayer,
    #[error("The layer “{0}” is hidden. Show it first.")]
    Hidden(String),
    #[error("The selection is empty. Select something, or choose Select none.")]
    EmptySelection,
    #[error("The layer “{0}” has nothing there to copy.")]
    NothingToCopy(String),
    #[error("The clipboard holds no pixels of a painting.")]
    NothingToPaste,
    #[error("There is no layer below to merge with.")]
    NothingBelow,
    #[error(
        "Merging would change the picture, since the mode of “{0}” mixes it with the layers \
         further down. Merge those first."
    )]
    MergeChangesLook(String),
    #[error("The underlay has to be a material, or another document that makes a bitmap.")]
    UnfitUnderlay,
}
