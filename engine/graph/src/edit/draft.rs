//! A graph in the middle of an edit, which becomes a patch if it ends up sound.

use std::collections::{BTreeMap, BTreeSet};

use werkbank_document::{Name, Patch, Table, Value};

use super::{Added, Placement, Refusal};
use crate::graph::fits;
use crate::link::ANY;
use crate::{Graph, Node, NodeId, OPERATOR_LIMIT, Wire, cycles};

/// What an output can feed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Socket {
    Root,
    Input(NodeId, usize),
}

/// The name of an input or output, and the type of its object where that is known.
pub(super) type Plug = (Name, Option<Name>);

/// An operator that the document does not have yet.
pub(super) struct Newcomer {
    pub id: String,
    /// What it is called in a refusal.
    pub title: String,
    /// Its keys, without `in` and `spare`.
    pub table: Table,
    pub inputs: Vec<Plug>,
    pub outputs: Vec<Plug>,
}

pub(super) struct Draft<'a> {
    pub graph: &'a Graph,
    /// Their numbers follow those of the graph's operators.
    pub newcomers: Vec<Newcomer>,
    /// The sockets that have been given another output, or none.
    pub feeds: BTreeMap<Socket, Option<Wire>>,
    /// How the wires in some of those end, such as `.height`. Only that tells the outputs of an
    /// unknown operator apart.
    pub endings: BTreeMap<Socket, String>,
    pub deleted: BTreeSet<NodeId>,
    /// Where operators are to be kept if they end up unused, in place of their former user.
    pub keepers: BTreeMap<NodeId, Option<NodeId>>,
    /// The operators that have been given another name, or none.
    pub names: BTreeMap<NodeId, Option<Name>>,
    /// The keys of inputs that libraries get beyond those that they have.
    pub branches: BTreeMap<NodeId, Vec<Name>>,
    /// New entries outside `[op]` and `[graph]`.
    pub entries: Patch,
}

/// The type of object that an input takes, where that is known.
pub(super) fn input_type(node: &Node, input: usize) -> Option<&str> {
    Some(node.declaration.as_ref()?.inputs.get(input)?.object)
}

impl<'a> Draft<'a> {
    pub fn of(graph: &'a Graph) -> Self {
        let (newcomers, feeds, endings, deleted, keepers, entries) = Default::default();
        let (names, branches) = Default::default();
        Self { graph, newcomers, feeds, endings, deleted, keepers, names, branches, entries }
    }

    /// How many operators it has, counting the deleted ones.
    pub fn count(&self) -> usize {
        self.graph.nodes.len() + self.newcomers.len()
    }

    pub fn add(&mut self, newcomer: Newcomer) -> NodeId {
        self.newcomers.push(newcomer);
        NodeId(self.count() - 1)
    }

    pub fn newcomer(&self, node: NodeId) -> Option<&Newcomer> {
        self.newcomers.get(node.0.checked_sub(self.graph.nodes.len())?)
    }

    pub fn id(&self, node: NodeId) -> &str {
        self.newcomer(node).map_or_else(|| &*self.graph[node].id, |new| &new.id)
    }

    pub fn socket(&self, operator: &str, input: &str) -> Result<Socket, Refusal> {
        let node = self.graph.operator(operator)?;
        let index = self.graph[node].inputs.iter().position(|(name, _)| &**name == input);
        let missing = || Refusal::NotFound(format!("`{operator}` has no input `{input}`"));
        Ok(Socket::Input(node, index.ok_or_else(missing)?))
    }

    pub fn inputs(&self, node: NodeId) -> impl Iterator<Item = Socket> + use<> {
        let count =
            self.newcomer(node).map_or_else(|| self.graph[node].inputs.len(), |it| it.inputs.len());
        let count = count + self.branches.get(&node).map_or(0, Vec::len);
        (0..count).map(move |input| Socket::Input(node, input))
    }

    /// Gives a library one more input, under a key that it lacks.
    pub fn add_branch(&mut self, library: NodeId, key: &str) -> Socket {
        let keys = self.branches.entry(library).or_default();
        keys.push(key.into());
        Socket::Input(library, self.graph[library].inputs.len() + keys.len() - 1)
    }

    /// What fed a socket before the edit.
    pub fn former_feed(&self, socket: Socket) -> Option<Wire> {
        match socket {
            Socket::Root => self.graph.root,
            Socket::Input(node, input) => self.graph.nodes.get(node.0)?.inputs.get(input)?.1,
        }
    }

    pub fn feed(&self, socket: Socket) -> Option<Wire> {
        self.feeds.get(&socket).copied().unwrap_or_else(|| self.former_feed(socket))
    }

    /// Returns what fed the socket until now.
    pub fn set(&mut self, socket: Socket, wire: Option<Wire>) -> Option<Wire> {
        self.endings.remove(&socket);
        self.feeds.insert(socket, wire).unwrap_or_else(|| self.former_feed(socket))
    }

    /// Feeds a socket from the output that `text` names, where the operator was called `id`.
    pub fn set_as_written(&mut self, socket: Socket, wire: Wire, id: &str, text: &str) {
        self.set(socket, Some(wire));
        self.endings.extend(text.strip_prefix(id).map(|ending| (socket, ending.into())));
    }

    /// The operators that feed one. A deleted operator has none.
    pub fn sources(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let inputs = self.inputs(node).take(if self.deleted.contains(&node) { 0 } else { !0 });
        inputs.filter_map(|socket| Some(self.feed(socket)?.node))
    }

    /// For each operator, the numbers of those that feed it.
    pub fn all_sources(&self) -> Vec<Vec<usize>> {
        let sources = |node| self.sources(NodeId(node)).map(NodeId::index).collect();
        (0..self.count()).map(sources).collect()
    }

    /// The sockets that an operator of the graph fed before the edit.
    pub fn former_uses(&self, node: NodeId) -> impl Iterator<Item = (Socket, Wire)> + use<'a> {
        let root = self.graph.root.filter(|root| root.node == node);
        let users = self.graph[node].users.iter();
        let users = users.map(move |it| (Socket::Input(it.node, it.input), it.output));
        let users = users.map(move |(socket, output)| (socket, Wire { node, output }));
        users.chain(root.map(|root| (Socket::Root, root)))
    }

    /// The sockets that an output of the graph feeds now.
    pub fn uses(&self, wire: Wire) -> BTreeSet<Socket> {
        let former = self.former_uses(wire.node).map(|(socket, _)| socket);
        let sockets = former.chain(self.feeds.keys().copied());
        sockets.filter(|&socket| self.feed(socket) == Some(wire)).collect()
    }

    /// Feeds from `new` all that `old` feeds.
    pub fn redirect(&mut self, old: Wire, new: Option<Wire>) {
        self.feeds.extend(self.uses(old).into_iter().map(|socket| (socket, new)));
    }

    fn given(&self, wire: Wire) -> Option<&str> {
        match self.newcomer(wire.node) {
            Some(new) => new.outputs[wire.output].1.as_deref(),
            None => self.graph.object_type(wire),
        }
    }

    pub fn needed(&self, socket: Socket) -> Option<&str> {
        let Socket::Input(node, input) = socket else {
            return Some(&self.graph.document().header().object);
        };
        match self.newcomer(node) {
            Some(new) => new.inputs[input].1.as_deref(),
            None => input_type(&self.graph[node], input),
        }
    }

    pub fn fits(&self, wire: Wire, socket: Socket) -> bool {
        self.given(wire).zip(self.needed(socket)).is_none_or(|(given, needed)| fits(given, needed))
    }

    fn title(&self, node: NodeId) -> &str {
        self.newcomer(node).map_or_else(|| self.graph[node].title(), |new| &new.title)
    }

    /// What is in a place now.
    pub fn occupant(&self, placement: &Placement) -> Result<Option<Wire>, Refusal> {
        Ok(match placement {
            Placement::Root => self.feed(Socket::Root),
            Placement::Into { operator, input } => self.feed(self.socket(operator, input)?),
            Placement::Below(output) => Some(self.graph.output(output)?),
            Placement::Spare(_) | Placement::Loose => None,
        })
    }

    /// Puts what ends in `end` in its place. What was there goes to the first of `open` that fits.
    pub fn place(
        &mut self,
        end: Wire,
        open: impl IntoIterator<Item = Socket>,
        placement: &Placement,
    ) -> Result<(), Refusal> {
        let displaced = match placement {
            Placement::Root => self.set(Socket::Root, Some(end)),
            Placement::Into { operator, input } => {
                self.set(self.socket(operator, input)?, Some(end))
            }
            Placement::Below(output) => {
                let wire = self.graph.output(output)?;
                self.take_over(wire, end);
                Some(wire)
            }
            Placement::Spare(keeper) => {
                self.keepers.insert(end.node, Some(self.graph.operator(keeper)?));
                None
            }
            Placement::Loose => None,
        };
        let Some(displaced) = displaced else { return Ok(()) };
        match open.into_iter().find(|&socket| self.fits(displaced, socket)) {
            Some(socket) => _ = self.set(socket, Some(displaced)),
            None if matches!(placement, Placement::Below(_)) => {
                let [new, old] = [end, displaced].map(|wire| self.title(wire.node));
                return Err(Refusal::Misfit(format!("{new} has no input that takes {old}")));
            }
            None => {}
        }
        Ok(())
    }

    /// Gives `end` the uses of `wire`, or its place as a spare, and the title of its stack.
    fn take_over(&mut self, wire: Wire, end: Wire) {
        let count = self.graph.nodes.len();
        // What is being placed keeps its own wires.
        let is_own =
            |socket| matches!(socket, Socket::Input(it, _) if it == end.node || it.0 >= count);
        for socket in self.uses(wire).into_iter().filter(|&socket| !is_own(socket)) {
            self.set(socket, Some(end));
        }
        // Below an output without uses, it is kept where the source stands.
        self.keepers.insert(end.node, self.graph.base(wire.node));
        self.pass_title_down(wire, end.node);
    }

    /// The sockets of operators that stay, where they are fed by something else than before.
    pub fn changes(&self) -> impl Iterator<Item = (Socket, Option<Wire>)> {
        let is_gone = |it| matches!(it, Socket::Input(node, _) if self.deleted.contains(&node));
        let feeds = self.feeds.iter().map(|(&socket, &wire)| (socket, wire));
        feeds.filter(move |&(socket, wire)| {
            !is_gone(socket) && (wire.is_none() || wire != self.former_feed(socket))
        })
    }

    /// Only new wires are judged, so that a graph which a file has wrong can still be mended.
    fn check(&self) -> Result<(), Refusal> {
        if !self.newcomers.is_empty() && self.count() - self.deleted.len() > OPERATOR_LIMIT {
            return Err(Refusal::Full);
        }
        let new = || self.changes().filter_map(|(socket, wire)| Some((socket, wire?)));
        if let Some((socket, wire)) = new().find(|&(socket, wire)| !self.fits(wire, socket)) {
            let [given, needed] = [self.given(wire), self.needed(socket)]
                .map(|it| it.filter(|&it| it != ANY).unwrap_or("result"));
            let title = self.title(wire.node);
            return Err(Refusal::Misfit(format!(
                "{title} gives a {given}, but a {needed} is needed"
            )));
        }
        let components = cycles::components(&self.all_sources());
        let is_circular = |(socket, wire): (Socket, Wire)| match socket {
            Socket::Input(node, _) => components[node.0] == components[wire.node.0],
            Socket::Root => false,
        };
        if new().any(is_circular) { Err(Refusal::Cycle) } else { Ok(()) }
    }

    /// The patch, unless it would make a cycle or a wire of the wrong type, or change nothing.
    pub fn finish(&self) -> Result<Patch, Refusal> {
        self.check()?;
        let mut patch = self.graph.without_operators(&self.deleted).then(self.entries.clone());
        for new in &self.newcomers {
            patch = patch.set(&["op", &new.id], Value::Table(new.table.clone()));
        }
        patch = self.write_wires(patch)?;
        if patch.is_empty() {
            return Err(Refusal::Unchanged);
        }
        Ok(self.write_titles(self.write_spares(patch)))
    }

    pub fn finish_with(&self, new: NodeId) -> Result<Added, Refusal> {
        Ok(Added { id: self.id(new).into(), patch: self.finish()? })
    }
}
