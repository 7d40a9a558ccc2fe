//! Which operators a stack window shows.

use std::collections::BTreeSet;

use werkbank_document::Name;
use werkbank_graph::{Graph, Node, NodeId};

use crate::change::InputName;

/// What the stacks are built on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Root {
    #[default]
    Document,
    Operator(Name),
    /// All results of one type of object.
    Type(String),
    /// The operators that have all of these words.
    Search(String),
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Outlook {
    pub root: Root,
    /// Of these types, only the lowest operator is shown.
    pub folded_types: BTreeSet<String>,
    /// The operators that the user has folded, or unfolded where they would be folded.
    pub turned: BTreeSet<Name>,
    /// The chips on which their source is shown.
    pub unfolded_chips: Vec<InputName>,
}

pub(super) fn type_of(graph: &Graph, node: NodeId) -> &str {
    graph.object_type(graph.main_output(node)).unwrap_or_default()
}

fn has_words(node: &Node, words: &str) -> bool {
    let texts =
        [Some(node.title()), Some(&node.kind), node.name.as_deref(), node.comment.as_deref()];
    let text = texts.into_iter().flatten().collect::<Vec<_>>().join(" ").to_lowercase();
    words.split_whitespace().all(|word| text.contains(word) || *node.id == *word)
}

impl Outlook {
    /// The operators that the stacks end in. For the document these come first, and all that they
    /// do not lead to follows.
    pub(super) fn starts(&self, graph: &Graph) -> Vec<NodeId> {
        let root = graph.root().map(|root| root.node);
        let those = |fits: &dyn Fn(NodeId, &Node) -> bool| {
            graph.nodes().filter(|&(id, node)| fits(id, node)).map(|(id, _)| id).collect::<Vec<_>>()
        };
        match &self.root {
            Root::Document => {
                let is_spare = |node: &Node| node.spare_of.as_ref().and_then(|it| graph.find(it));
                let loose = those(&|_, node| node.users.is_empty() && is_spare(node).is_none());
                root.into_iter().chain(loose).collect()
            }
            Root::Operator(id) => graph.find(id).into_iter().collect(),
            Root::Type(object) => those(&|id, node| {
                let passes_on = node.users.iter().any(|used| type_of(graph, used.node) == object);
                type_of(graph, id) == object && !passes_on
            }),
            Root::Search(words) => {
                let words = words.to_lowercase();
                those(&|_, node| has_words(node, &words))
            }
        }
    }

    /// Whether what stands on an operator is hidden.
    pub(super) fn is_folded(&self, graph: &Graph, node: NodeId, is_start: bool) -> bool {
        let by_default = match &self.root {
            Root::Search(_) if is_start => true,
            _ => self.folded_types.contains(type_of(graph, node)),
        };
        by_default != self.turned.contains(&graph[node].id) && graph[node].wires().next().is_some()
    }
}
