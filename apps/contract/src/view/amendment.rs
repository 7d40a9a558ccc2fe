//! What a view knows of the graph behind its object, and how it can change that.

use werkbank_document::Name;
use werkbank_graph::{Argument, Graph, NodeId, Wire};
use werkbank_gui::widgets::Edit;

/// The graph that a view shows a part of.
#[derive(Clone, Copy)]
pub struct Editing<'a> {
    /// The graph.
    pub graph: &'a Graph,
    /// The output in the view.
    pub viewed: Wire,
    /// The operator whose parameters are shown.
    pub edited: Option<NodeId>,
    /// The names of those of its parameters that a drag can change.
    pub draggable: &'a [&'static str],
}

/// New values for some parameters of an operator, by name.
pub type Settings = Vec<(&'static str, Argument)>;

/// A change that a view makes to the graph. Each is one step, or a part of its gesture's.
#[derive(Clone, Debug)]
pub enum Amendment {
    /// Sets the numbers of a [draggable](Editing::draggable) parameter.
    Drag(&'static str, Edit<Vec<f64>>),
    /// Sets parameters of an operator.
    Set {
        /// What the history calls it.
        label: String,
        /// The operator.
        operator: Name,
        /// Its new values.
        settings: Settings,
    },
    /// Adds an operator below an output, and selects it.
    Insert {
        /// What the history calls it.
        label: String,
        /// The kind of operator.
        kind: &'static str,
        /// The output, as files write it.
        below: String,
        /// The values that are not its defaults.
        settings: Settings,
    },
}
