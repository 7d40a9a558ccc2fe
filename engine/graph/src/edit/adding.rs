//! Edits that make a new operator from its declaration.

use werkbank_document::{Guid, Patch, Table};

use super::draft::{Draft, Newcomer, Plug, Socket};
use super::{Added, Placement, Refusal};
use crate::fresh_id::unused;
use crate::typeless::LAST_ORDER;
use crate::{
    Declaration, Graph, INPUT, INTERFACE_LIMIT, LIBRARY, LINK, MARK, NodeId, ParameterType, Port,
    Setting, Wire,
};

impl Newcomer {
    /// An operator with every parameter written out.
    fn declared(graph: &Graph, id: String, declaration: &Declaration) -> Result<Self, Refusal> {
        let title = declaration.title.clone();
        if declaration.needs_data() {
            return Err(Refusal::Value(format!("{title} comes from importing a file")));
        }
        let mut table = Table::default().with("kind", declaration.kind);
        let parameters = declaration.parameters.iter();
        for parameter in parameters.filter(|it| it.value_type != ParameterType::Overrides) {
            table = table.with(parameter.name, &parameter.default);
        }
        // An exposed input has the document's own type until it says otherwise.
        let own = (declaration.kind == INPUT).then_some(&*graph.document().header().object);
        let plug =
            |port: &Port| -> Plug { (port.name.into(), Some(own.unwrap_or(port.object).into())) };
        let [inputs, outputs] =
            [&declaration.inputs, &declaration.outputs].map(|it| it.iter().map(plug).collect());
        Ok(Self { id, title, table, inputs, outputs })
    }
}

impl Graph {
    /// Adds an operator with every parameter written out. `random` gives the bits of its id.
    pub fn add_operator(
        &self,
        declaration: &Declaration,
        placement: &Placement,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let newcomer = Newcomer::declared(self, self.fresh_id(random)?, declaration)?;
        if [MARK, LIBRARY].contains(&declaration.kind) {
            return self.add_holder(newcomer, placement);
        }
        if declaration.kind == INPUT {
            return self.add_input(newcomer, placement);
        }
        self.add(newcomer, Patch::default(), placement)
    }

    /// Adds an operator whose input `input` takes `output`, beside what it takes from its place.
    pub fn add_combining_operator(
        &self,
        declaration: &Declaration,
        [input, output]: [&str; 2],
        placement: &Placement,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let mut draft = Draft::of(self);
        let node = draft.add(Newcomer::declared(self, self.fresh_id(random)?, declaration)?);
        let missing = || Refusal::NotFound(format!("{} has no input `{input}`", declaration.title));
        let input = declaration.inputs.iter().position(|port| port.name == input);
        let fed = Socket::Input(node, input.ok_or_else(missing)?);
        draft.set(fed, Some(self.output(output)?));
        let others = draft.inputs(node).filter(|&socket| socket != fed);
        draft.place(Wire { node, output: 0 }, others, placement)?;
        draft.finish_with(node)
    }

    /// Adds an operator that works with the object of another document of the snapshot.
    pub fn add_linking_operator(
        &self,
        declaration: &Declaration,
        document: Guid,
        placement: &Placement,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let (linking, alias) = self.with_link(Patch::default(), document)?;
        let newcomer = Newcomer::declared(self, self.fresh_id(random)?, declaration)?;
        self.add(
            Newcomer { table: newcomer.table.with("to", alias), ..newcomer },
            linking,
            placement,
        )
    }

    /// Adds a link to another document of the snapshot, and its entry in the header.
    pub fn add_link(
        &self,
        document: Guid,
        placement: &Placement,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let (linking, alias) = self.with_link(Patch::default(), document)?;
        let header = self.snapshot.get(document).map(|it| it.document.header());
        let exposed = self.interface_of(document).inputs.into_iter();
        let newcomer = Newcomer {
            id: self.fresh_id(random)?,
            title: header.map(|header| header.name.clone()).unwrap_or_default(),
            table: Table::default().with("kind", LINK).with("to", alias),
            inputs: exposed.map(|input| (input.id, Some(input.object.into()))).collect(),
            outputs: vec![("out".into(), header.map(|header| header.object.as_str().into()))],
        };
        self.add(newcomer, linking, placement)
    }

    fn add(&self, new: Newcomer, entries: Patch, placement: &Placement) -> Result<Added, Refusal> {
        let mut draft = Draft { entries, ..Draft::of(self) };
        let node = draft.add(new);
        draft.place(Wire { node, output: 0 }, draft.inputs(node), placement)?;
        draft.finish_with(node)
    }

    /// Its id is the key that links feed, and so is a word. It comes last among the inputs, and
    /// below a result it has that type.
    fn add_input(&self, mut new: Newcomer, placement: &Placement) -> Result<Added, Refusal> {
        new.id = unused("source", &mut self.ids());
        new.table = new.table.with("order", self.order_for_inputs(1)?);
        if let Placement::Below(output) = placement
            && let Some(object) = self.object_type(self.output(output)?)
            && object != self.document().header().object
            && self.registry.object_named(object).is_some()
        {
            new.table = new.table.with("object", object);
            (new.inputs[0].1, new.outputs[0].1) = (Some(object.into()), Some(object.into()));
        }
        self.add(new, Patch::default(), placement)
    }

    /// The `order` that puts new inputs last, if there is room for `count` of them.
    pub(super) fn order_for_inputs(&self, count: usize) -> Result<i32, Refusal> {
        let inputs = &self.interface.inputs;
        if inputs.len() + count > INTERFACE_LIMIT {
            return Err(Refusal::Value(format!("a document has at most {INTERFACE_LIMIT} inputs")));
        }
        let Some(last) = inputs.last() else { return Ok(0) };
        let order = self.document().root().at(&["op", &last.id, "order"]);
        let next = order.and_then(|it| it.as_number()).unwrap_or_default() + 1.0;
        Ok((next as i32).clamp(0, LAST_ORDER))
    }

    /// A mark or library gives no result. Outside a library it takes what is in its place, and
    /// leaves that to its users too.
    fn add_holder(&self, new: Newcomer, placement: &Placement) -> Result<Added, Refusal> {
        let mut draft = Draft::of(self);
        let end = Wire { node: draft.add(new), output: 0 };
        let held = match placement {
            Placement::Below(output) => Some(self.output(output)?),
            Placement::Root => self.root,
            Placement::Into { operator, input } => {
                let socket = draft.socket(operator, input)?;
                draft.feed(socket).filter(|_| !draft.fits(end, socket))
            }
            Placement::Spare(_) | Placement::Loose => None,
        };
        match held {
            Some(_) => _ = draft.set(Socket::Input(end.node, 0), held),
            None => draft.place(end, draft.inputs(end.node), placement)?,
        }
        draft.finish_with(end.node)
    }

    /// Puts another kind in an operator's place. Its id, name, comment and users stay, and so do
    /// the inputs and parameters that fit. Other inputs become its spares.
    pub fn replace(&self, operator: &str, declaration: &Declaration) -> Result<Patch, Refusal> {
        let old = self.operator(operator)?;
        if *self[old].kind == *declaration.kind {
            return Err(Refusal::Unchanged);
        }
        if declaration.linked_object().is_some() {
            return Err(Refusal::Value(format!("{} needs a document", declaration.title)));
        }
        let mut newcomer = Newcomer::declared(self, operator.into(), declaration)?;
        let written = |key| self.document().root().at(&["op", operator, key]);
        let fitting = declaration.parameters.iter().filter(|parameter| {
            written(parameter.name)
                .is_some_and(|value| Setting::read(parameter, value, &self.variables).is_ok())
        });
        for key in fitting.map(|parameter| parameter.name).chain(["name", "comment"]) {
            if let Some(value) = written(key) {
                newcomer.table = newcomer.table.with(key, value.clone());
            }
        }
        let mut draft = Draft::of(self);
        let new = draft.add(newcomer);
        draft.deleted.insert(old);
        draft.keepers.insert(new, self.keeper(old));
        let above = self.nodes().map(|(node, _)| node).filter(|&it| self.keeper(it) == Some(old));
        let above = above.chain(self[old].wires().map(|wire| wire.node));
        draft.keepers.extend(above.map(|node| (node, Some(new))));
        draft.inherit_inputs(old, new, declaration);
        draft.inherit_uses(old, new, declaration);
        draft.finish()
    }
}

impl Draft<'_> {
    /// Inputs keep their name where they can, and the rest fill the free ones in order.
    fn inherit_inputs(&mut self, old: NodeId, new: NodeId, declaration: &Declaration) {
        let mut wires: Vec<_> = self.graph[old].inputs.clone();
        for by_name in [true, false] {
            for (input, port) in declaration.inputs.iter().enumerate() {
                let socket = Socket::Input(new, input);
                let found = wires.iter_mut().find(|(name, wire)| {
                    wire.is_some_and(|it| self.fits(it, socket))
                        && (!by_name || **name == *port.name)
                });
                if let Some((_, wire)) = found.filter(|_| self.feed(socket).is_none()) {
                    self.set(socket, wire.take());
                }
            }
        }
    }

    /// Each use takes the output of the same name, or else the first that fits.
    fn inherit_uses(&mut self, old: NodeId, new: NodeId, declaration: &Declaration) {
        for (socket, wire) in self.former_uses(old) {
            let name = self.graph[old].declaration.as_ref().map(|it| it.outputs[wire.output].name);
            let name = name.or(self.graph.written_feed(socket).rsplit_once('.').map(|it| it.1));
            let outputs = (0..declaration.outputs.len()).map(|output| Wire { node: new, output });
            let best = outputs.min_by_key(|&it| {
                (!self.fits(it, socket), Some(declaration.outputs[it.output].name) != name)
            });
            self.set(socket, best);
        }
    }
}
