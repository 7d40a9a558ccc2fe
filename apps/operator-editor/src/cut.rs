//! The last cut, which a paste straight after it takes back whole.
//!
//! A cut closes its gaps, hands titles on and makes spares. The clipboard's text cannot say how
//! to reverse all that for every selection.

use werkbank_app::Edit;
use werkbank_document::{Document, Name, Patch};
use werkbank_graph::Graph;

use crate::action::Spot;
use crate::change::InputName;

pub(crate) struct Cut {
    /// What went to the clipboard.
    text: String,
    /// The document without the operators.
    left: Document,
    back: Patch,
    /// Where the cut left the cursor.
    cursor: Option<Spot>,
    /// The operator that was edited before.
    pub edited: Option<Name>,
}

/// The input that the operators feed, if there is just one outside them. Its chip or slot takes
/// their place.
pub(crate) fn gap(graph: &Graph, operators: &[Name]) -> Option<Spot> {
    let mut nodes: Vec<_> = operators.iter().filter_map(|id| graph.find(id)).collect();
    nodes.sort_unstable();
    let uses = nodes.iter().flat_map(|&node| &graph[node].users);
    let mut outside = uses.filter(|used| nodes.binary_search(&used.node).is_err());
    let only = outside.next().filter(|_| outside.next().is_none())?;
    let user = &graph[only.node];
    // The input of a library goes with its branch.
    user.gives_result().then(|| Spot::Input(InputName::of(graph, only.node, only.input)))
}

impl Cut {
    pub fn new(
        text: String,
        (before, patch): (&Document, &Patch),
        cursor: Option<Spot>,
        edited: Option<Name>,
    ) -> Option<Self> {
        let mut left = before.clone();
        let back = left.apply(patch).ok()?;
        Some(Self { text, left, back, cursor, edited })
    }

    /// The edit that pastes `text`, if clipboard, document and cursor are as the cut left them.
    pub fn pasted(&self, text: &str, document: &Document, cursor: Option<&Spot>) -> Option<Edit> {
        (cursor == self.cursor.as_ref() && text == self.text && document.root() == self.left.root())
            .then(|| Edit {
                label: "Paste operators".into(),
                patch: self.back.clone(),
                gesture: None,
            })
    }
}
