//! The document and the selection, as the panes see them.

use std::rc::Rc;

use werkbank_document::{Guid, Name};
use werkbank_graph::{Graph, Knob, Node, NodeId, Target, Wire};

use crate::change::InputName;
use crate::drafts::Drafts;

/// One input of one operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Inlet {
    pub node: NodeId,
    pub input: usize,
}

impl Inlet {
    pub fn wire(self, graph: &Graph) -> Option<Wire> {
        graph[self.node].inputs[self.input].1
    }
}

#[derive(Clone)]
pub(crate) struct Model {
    pub graph: Rc<Graph>,
    /// The operator that is edited. For a chip it is the source, and for a slot its owner.
    pub selected: Option<NodeId>,
    /// The chip or slot that the cursor is on.
    pub inlet: Option<Inlet>,
    /// All selected operators, in order. The edited one is among them.
    pub chosen: Vec<NodeId>,
    /// The output in the view, unless that is the root.
    pub shown: Option<Wire>,
    /// The variant whose values the views show.
    pub variant: Option<Name>,
    /// The moment that the views show, in seconds.
    pub time: f32,
    /// The documents that link to this one.
    pub users: Vec<Guid>,
    /// Those of the document that the selected operator runs.
    pub knobs: Option<Vec<Knob>>,
    pub drafts: Drafts,
}

impl Model {
    pub fn target(&self, node: NodeId) -> Target {
        self.target_of(self.graph.main_output(node))
    }

    pub fn target_of(&self, wire: Wire) -> Target {
        Target::output(self.graph.document().header().guid, &self.graph.wire_text(wire))
    }

    pub fn is_chosen(&self, node: NodeId) -> bool {
        self.chosen.binary_search(&node).is_ok()
    }

    pub fn chosen_ids(&self) -> Vec<Name> {
        self.chosen.iter().map(|&node| self.graph[node].id.clone()).collect()
    }

    pub fn input_name(&self) -> Option<InputName> {
        self.inlet.map(|inlet| InputName::of(&self.graph, inlet.node, inlet.input))
    }

    /// The output under the cursor. An empty slot has none.
    pub fn wire(&self) -> Option<Wire> {
        match self.inlet {
            Some(inlet) => inlet.wire(&self.graph),
            None => self.selected.map(|node| self.graph.main_output(node)),
        }
    }
}

pub(crate) fn is_required(node: &Node, input: usize) -> bool {
    let port = node.declaration.as_ref().and_then(|declaration| declaration.inputs.get(input));
    port.is_some_and(|port| !port.optional)
}

/// How many of its inputs are offered: of the optional ones after the last in use, only the first.
/// Those that a new type of object is put together from are not alike, so all of them are.
pub(crate) fn offered_inputs(node: &Node) -> usize {
    let assembles = node.declaration.as_ref().is_some_and(|it| {
        !it.is_typeless() && it.inputs.iter().all(|input| input.object != it.outputs[0].object)
    });
    if node.interface.is_some() || assembles {
        return node.inputs.len();
    }
    let in_use =
        (0..node.inputs.len()).rfind(|&at| node.inputs[at].1.is_some() || is_required(node, at));
    in_use.map_or(1, |last| last + 2).min(node.inputs.len())
}
