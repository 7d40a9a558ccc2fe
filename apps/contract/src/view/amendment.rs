//! What a view knows of the graph behind its object, and how it can change that.

use werkbank_document::{Guid, Name};
use werkbank_graph::{Argument, Graph, NodeId, Wire};
use werkbank_gui::Gesture;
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
        /// The drag that goes on to change it.
        gesture: Option<Gesture>,
    },
    /// Sets parameters of an operator without selecting it, unless one of them is animated.
    Move {
        /// The operator.
        operator: Name,
        /// Its new values.
        settings: Settings,
        /// Moves of one gesture make one step.
        gesture: Option<Gesture>,
    },
    /// Brings another document into a scene.
    Link {
        /// The document.
        document: Guid,
        /// The operator of the thing that it was dropped on.
        onto: Option<Name>,
        /// Where in the world it is to stand.
        at: Option<[f32; 3]>,
    },
    /// Selects an operator, and shows it in the stacks. That is no step.
    Select(Name),
}
