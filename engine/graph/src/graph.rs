//! The operators of one document, and how they are wired.

use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::Arc;

use werkbank_document::{Document, Guid, Name};

use crate::link::{ANY, MARKED};
use crate::problem::suggestion;
use crate::typeless::BRANCH;
use crate::{
    Argument, Compiler, Declaration, Interface, LIBRARY, LINK, MARK, Parameter, Problem, Registry,
    Setting, Snapshot, Source, Variables,
};

/// The most operators that a document may have.
pub const OPERATOR_LIMIT: usize = 100_000;

/// An operator of one [`Graph`]. After an edit, find it again by its [`Node::id`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) usize);

impl NodeId {
    /// Its position in [`Graph::nodes`].
    pub fn index(self) -> usize {
        self.0
    }
}

/// One output of one operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wire {
    /// The operator.
    pub node: NodeId,
    /// The index of the output in its declaration.
    pub output: usize,
}

/// One input that an operator feeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    /// The operator that has the input.
    pub node: NodeId,
    /// The index of the input in its [`Node::inputs`].
    pub input: usize,
    /// The index of the output that it takes.
    pub output: usize,
}

/// One operator as the document has it.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The key of its `[op.<id>]` table.
    pub id: Name,
    /// Its kind as written, known or not.
    pub kind: Name,
    /// The title of its stack, if the user gave it one.
    pub name: Option<Name>,
    /// What the user has noted about it.
    pub comment: Option<Name>,
    /// Whether it passes its first input on, and does nothing itself.
    pub is_bypassed: bool,
    /// The id of the operator above which it is kept while nothing uses it.
    pub spare_of: Option<Name>,
    /// `None` if the kind is unknown. A link, library or exposed input has one of its own, with a
    /// port for each of its inputs.
    pub declaration: Option<Arc<Declaration>>,
    /// Each declared input with what feeds it, in order, and then any others that are written.
    pub inputs: Vec<(Name, Option<Wire>)>,
    /// The inputs that it feeds, sorted by their operators' ids.
    pub users: Vec<Use>,
    /// One for each declared parameter. One that is missing or wrong has its default.
    pub settings: Vec<Setting>,
    /// For an operator with a `to`, the document that its alias stands for.
    pub link: Option<Guid>,
    /// For a link, the output that it takes there as files write it, unless it takes the result.
    pub linked_output: Option<Name>,
    /// For a link, what its document offers.
    pub interface: Option<Arc<Interface>>,
    /// For a link, the variant whose values it starts from.
    pub variant: Option<Name>,
    /// For a link, its alias.
    pub(crate) alias: Option<Name>,
    /// The type of object on `linked_output`, if an operator there declares it.
    pub(crate) linked_object: Option<&'static str>,
    /// The name of the document that it links or runs, if that can be followed.
    pub(crate) linked_name: Option<Name>,
    /// What is wrong with this operator itself. With any, it is not evaluated.
    pub problems: Vec<Problem>,
}

impl Node {
    /// The name of the document that it runs, or the declaration's title, or the kind as written.
    pub fn title(&self) -> &str {
        let declared = self.declaration.as_ref().map(|declaration| &*declaration.title);
        self.linked_name.as_deref().or(declared).unwrap_or(&self.kind)
    }

    /// Whether it links or runs another document that can be followed.
    pub fn is_titled_by_link(&self) -> bool {
        self.linked_name.is_some()
    }

    /// The value of each declared parameter at `time`.
    pub fn arguments(&self, time: f32) -> Vec<Argument> {
        self.parameters().map(|(parameter, setting)| setting.at(parameter, time)).collect()
    }

    /// As [`Self::arguments`], with other values for the parameters of the document.
    pub(crate) fn arguments_with(&self, time: f32, variables: &Variables) -> Vec<Argument> {
        self.parameters().map(|(parameter, set)| set.with(parameter, time, variables)).collect()
    }

    /// Each declared parameter with its setting.
    pub fn parameters(&self) -> impl Iterator<Item = (&Parameter, &Setting)> {
        self.declaration.iter().flat_map(|declaration| &declaration.parameters).zip(&self.settings)
    }

    /// What an input is called on screen.
    pub fn input_title(&self, input: usize) -> &str {
        match self.interface.as_ref().and_then(|interface| interface.inputs.get(input)) {
            Some(exposed) => &exposed.title,
            None if &*self.kind == LIBRARY => "branch",
            None => &self.inputs[input].0,
        }
    }

    /// The entries of the header's `[data]` that its parameters name.
    pub fn data_aliases(&self) -> Vec<Name> {
        let alias = |it| if let Argument::Data(data) = it { Some(data.alias) } else { None };
        let needs_data = self.declaration.as_ref().is_some_and(|it| it.needs_data());
        if needs_data {
            self.arguments(0.0).into_iter().filter_map(alias).collect()
        } else {
            vec![]
        }
    }

    /// The wires into it.
    pub fn wires(&self) -> impl Iterator<Item = Wire> {
        self.inputs.iter().filter_map(|(_, wire)| *wire)
    }
}

/// A document seen as a graph. Its wires may form cycles, whose operators then have a problem.
#[derive(Clone, Debug)]
pub struct Graph {
    pub(crate) registry: Registry,
    pub(crate) snapshot: Snapshot,
    pub(crate) source: Source,
    /// For a document that is no graph, and so has no operators.
    pub(crate) compiler: Option<Compiler>,
    pub(crate) interface: Arc<Interface>,
    /// The values that its parameters have in the document itself.
    pub(crate) variables: Variables,
    /// Sorted by id. A graph that is read again shares those that are unchanged.
    pub(crate) nodes: Vec<Arc<Node>>,
    pub(crate) root: Option<Wire>,
    /// Why the root cannot be evaluated.
    pub(crate) root_problem: Option<Problem>,
    /// The other problems that belong to no operator.
    pub(crate) problems: Vec<Problem>,
}

impl Graph {
    /// The document it was read from.
    pub fn document(&self) -> &Document {
        &self.source.document
    }

    /// The documents among which it was read.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Its parameters, variants, exposed inputs and marks.
    pub fn interface(&self) -> &Interface {
        &self.interface
    }

    /// What another document of the snapshot offers to a link.
    pub fn interface_of(&self, document: Guid) -> Interface {
        self.snapshot
            .get(document)
            .map(|it| Interface::read(&self.registry, it))
            .unwrap_or_default()
    }

    /// What its expressions can read beside `time`.
    pub fn variables(&self) -> &Variables {
        &self.variables
    }

    /// Every operator, sorted by id.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, &Node)> {
        self.nodes.iter().enumerate().map(|(index, node)| (NodeId(index), &**node))
    }

    /// The operator with an id.
    pub fn find(&self, id: &str) -> Option<NodeId> {
        self.nodes.binary_search_by(|node| (*node.id).cmp(id)).ok().map(NodeId)
    }

    /// The output that is the document's result.
    pub fn root(&self) -> Option<Wire> {
        self.root
    }

    /// The problems of the document as a whole, and then those of each operator.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let of_nodes = self.nodes.iter().flat_map(|node| &node.problems);
        self.root_problem.iter().chain(&self.problems).chain(of_nodes)
    }

    /// The type of object on a wire, unless its operator is unknown or a broken link.
    pub fn object_type(&self, wire: Wire) -> Option<&str> {
        let node = &self[wire.node];
        if &*node.kind == LINK {
            if node.linked_output.is_some() {
                return node.linked_object;
            }
            return Some(&self.snapshot.get(node.link?)?.document.header().object);
        }
        Some(node.declaration.as_ref()?.outputs.get(wire.output)?.object)
    }

    /// A few words for an operator's box. For a link, what sets this use apart.
    pub fn summary(&self, node: NodeId, time: f32) -> String {
        let node = &self[node];
        let link = node.link.filter(|_| &*node.kind == LINK);
        if let Some(summary) = node.summary_of_use() {
            return summary;
        }
        if let Some(linked) = link.and_then(|guid| self.snapshot.get(guid)) {
            let output = node.linked_output.iter().map(|output| format!(": {output}"));
            return linked.document.header().name.clone() + &output.collect::<String>();
        }
        let declared = node.declaration.as_ref().and_then(|d| d.summary(&node.arguments(time)));
        declared.or(node.alias.as_ref().map(|alias| alias.to_string())).unwrap_or_default()
    }

    /// A wire as files write it: `bricks` for a first output, and else `bricks.id`.
    pub fn wire_text(&self, wire: Wire) -> String {
        let node = &self[wire.node];
        match &node.declaration {
            Some(declaration) if wire.output > 0 => {
                format!("{}.{}", node.id, declaration.outputs[wire.output].name)
            }
            _ => node.id.to_string(),
        }
    }

    /// Reads what [`Graph::wire_text`] writes. The error says what is not there.
    pub fn wire(&self, text: &str) -> Result<Wire, String> {
        self.resolve(text, usize::MAX)
    }

    /// As [`Graph::wire`], looking for a likely slip among at most `candidates` operators.
    pub(crate) fn resolve(&self, text: &str, candidates: usize) -> Result<Wire, String> {
        if let Some(node) = self.find(text) {
            return Ok(Wire { node, output: 0 });
        }
        if let Some(label) = text.strip_prefix(MARKED) {
            return self.resolve(self.interface.mark(label)?, 0);
        }
        let (id, output) = text.rsplit_once('.').unwrap_or((text, ""));
        let Some(node) = self.find(id) else {
            let ids = self.nodes.iter().take(candidates).map(|node| &*node.id);
            return Err(format!("there is no operator `{id}`{}", suggestion(id, ids)));
        };
        let Some(declaration) = &self[node].declaration else {
            return Ok(Wire { node, output: 0 });
        };
        let names = || declaration.outputs.iter().map(|port| port.name);
        match names().position(|name| name == output) {
            Some(output) => Ok(Wire { node, output }),
            None => Err(format!("`{id}` has no output `{output}`{}", suggestion(output, names()))),
        }
    }

    /// Whether `user` is `used` or takes it as an input, by any number of steps.
    pub fn depends_on(&self, user: NodeId, used: NodeId) -> bool {
        let (mut seen, mut pending) = (vec![false; self.nodes.len()], vec![user]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut seen[node.0], true) {
                pending.extend(self[node].wires().map(|wire| wire.node));
            }
        }
        seen[used.0]
    }

    /// `starts` and what they depend on, as far as the operators that `admit` lets in.
    pub(crate) fn closure(
        &self,
        starts: impl IntoIterator<Item = NodeId>,
        admit: impl Fn(NodeId) -> bool,
    ) -> BTreeSet<NodeId> {
        let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(starts));
        while let Some(node) = pending.pop() {
            if admit(node) && found.insert(node) {
                pending.extend(self[node].wires().map(|wire| wire.node));
            }
        }
        found
    }

    /// What is wrong with putting `wire` where an `expected` object belongs, if anything is.
    pub(crate) fn misfit(&self, wire: Wire, expected: &str) -> Option<String> {
        let found = self.object_type(wire).filter(|&found| !fits(found, expected))?;
        let expected = if expected == ANY { "result" } else { expected };
        Some(format!("`{}` gives a {found}, but a {expected} is needed", self.wire_text(wire)))
    }
}

/// Whether operators of this kind end a document, which has one of them at most.
pub fn finishes(kind: &str) -> bool {
    kind.ends_with(".done")
}

/// Whether an object may go where another type is declared. Only a library holds libraries and marks.
pub(crate) fn fits(found: &str, expected: &str) -> bool {
    found == expected
        || expected == BRANCH
        || (expected == ANY && ![LIBRARY, MARK].contains(&found))
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, node: NodeId) -> &Node {
        &self.nodes[node.0]
    }
}
