//! Edits of a graph. Each returns a patch for the document and changes nothing itself.
//!
//! Operators are named by id and outputs as files write them (`bricks` or `bricks.id`), since
//! those stay valid from one graph to the next.

use werkbank_document::{Guid, Name, Patch, Table, Value};

use crate::problem::suggestion;
use crate::{Declaration, Graph, LINK, Node, NodeId, ParameterType, Setting, Wire};

/// Where a new operator goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Placement {
    /// It takes this output as its input, and takes over the output's users and the root.
    Below(String),
    /// It feeds this input. What fed the input before feeds it, if it has an input that fits.
    Into {
        /// The id of the operator.
        operator: String,
        /// The name of the input.
        input: String,
    },
    /// It becomes the root. An earlier root feeds it, if it has an input that fits.
    Root,
    /// It is connected to nothing.
    Loose,
}

/// A new operator.
#[derive(Clone, Debug, PartialEq)]
pub struct Added {
    /// The id that it will have.
    pub id: String,
    /// The patch that adds it.
    pub patch: Patch,
}

/// Why an edit cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The edit names an operator, input, output, parameter or document that is not there.
    #[error("{0}")]
    NotFound(String),
    /// The value has the wrong type or lies outside the limit.
    #[error("{0}")]
    Value(String),
    /// The types of output and input differ, or there is no input to connect.
    #[error("{0}")]
    Misfit(String),
    /// An operator or document would depend on itself.
    #[error("that would make a cycle")]
    Cycle,
    /// The document has as many operators as it may.
    #[error("a document holds at most 100,000 operators")]
    Full,
}

impl Graph {
    /// Sets a parameter to an [`Argument`](crate::Argument) or to any value that a file could hold.
    pub fn set_parameter(
        &self,
        operator: &str,
        parameter: &str,
        value: impl Into<Value>,
    ) -> Result<Patch, Refusal> {
        let node = &self[self.operator(operator)?];
        let declared = || node.declaration.iter().flat_map(|declaration| &declaration.parameters);
        let found = declared().find(|declared| declared.name == parameter);
        let found = found.ok_or_else(|| {
            let hint = suggestion(parameter, declared().map(|declared| declared.name));
            Refusal::NotFound(format!("`{operator}` has no parameter `{parameter}`{hint}"))
        })?;
        let value = value.into();
        Setting::read(found, &value).map_err(Refusal::Value)?;
        Ok(Patch::default().set(&["op", operator, parameter], value))
    }

    /// Sets a knob of what an operator links to, or leaves it to the linked document again.
    pub fn set_override(
        &self,
        operator: &str,
        knob: &str,
        value: Option<Value>,
    ) -> Result<Patch, Refusal> {
        let Some(value) = value else {
            return Ok(self.without(Patch::default(), &["op", operator, "set"], &[knob]));
        };
        let declaration = self[self.operator(operator)?].declaration.as_ref();
        if !declaration.is_some_and(|declaration| declaration.takes_overrides()) {
            return Err(Refusal::NotFound(format!("`{operator}` takes no overrides")));
        }
        self.set_parameter(operator, "set", Table::default().with(knob, value.clone()))?;
        Ok(Patch::default().set(&["op", operator, "set", knob], value))
    }

    /// Gives an operator a name, which titles its stack. An empty name removes it.
    pub fn set_name(&self, operator: &str, name: &str) -> Result<Patch, Refusal> {
        self.operator(operator)?;
        let path = ["op", operator, "name"];
        Ok(match name.trim() {
            "" => Patch::default().remove(&path),
            name => Patch::default().set(&path, name),
        })
    }

    /// Makes an output the document's result.
    pub fn set_root(&self, output: &str) -> Result<Patch, Refusal> {
        let wire = self.wire(output).map_err(Refusal::NotFound)?;
        self.check_fit(wire, &self.document().header().object)?;
        Ok(Patch::default().set(&["graph", "root"], self.wire_text(wire)))
    }

    /// Feeds an input of `operator` from `output`.
    pub fn connect(&self, operator: &str, input: &str, output: &str) -> Result<Patch, Refusal> {
        let (node, index) = self.input(operator, input)?;
        let wire = self.wire(output).map_err(Refusal::NotFound)?;
        if self.depends_on(wire.node, node) {
            return Err(Refusal::Cycle);
        }
        if let Some(expected) = input_type(&self[node], index) {
            self.check_fit(wire, expected)?;
        }
        Ok(Patch::default().set(&["op", operator, "in", input], self.wire_text(wire)))
    }

    /// Leaves an input empty.
    pub fn disconnect(&self, operator: &str, input: &str) -> Result<Patch, Refusal> {
        self.input(operator, input)?;
        Ok(self.without_inputs(Patch::default(), operator, &[input]))
    }

    /// Adds an operator with every parameter written out. `random` gives the bits of its id.
    pub fn add_operator(
        &self,
        declaration: &Declaration,
        placement: &Placement,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        if declaration.needs_data() {
            return Err(Refusal::Value(format!(
                "{} comes from importing a file",
                declaration.title
            )));
        }
        let mut table = Table::default().with("kind", declaration.kind);
        let parameters = declaration.parameters.iter();
        for parameter in parameters.filter(|it| it.value_type != ParameterType::Overrides) {
            table = table.with(parameter.name, &parameter.default);
        }
        let id = self.fresh_id(random)?;
        let (patch, displaced) = self.place(&id, declaration.outputs[0].object, placement)?;
        let fits = |wire| declaration.inputs.iter().find(|p| self.misfit(wire, p.object).is_none());
        match (displaced, displaced.and_then(fits), placement) {
            (Some(wire), Some(input), _) => {
                table = table.with("in", Table::default().with(input.name, self.wire_text(wire)));
            }
            (_, _, Placement::Below(output)) => return Err(no_input(&declaration.title, output)),
            _ => {}
        }
        Ok(Added { patch: patch.set(&["op", &id], table), id })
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
        let Added { id, patch } = self.add_operator(declaration, placement, random)?;
        Ok(Added { patch: patch.then(linking).set(&["op", &id, "to"], alias), id })
    }

    /// Adds a link to another document of the snapshot, and its entry in the header.
    pub fn add_link(
        &self,
        document: Guid,
        placement: &Placement,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Added, Refusal> {
        let (linking, alias) = self.with_link(Patch::default(), document)?;
        if let Placement::Below(output) = placement {
            return Err(no_input("A link", output));
        }
        let id = self.fresh_id(random)?;
        let object = self.snapshot.get(document).map_or("", |it| &it.document.header().object);
        let (placing, _) = self.place(&id, object, placement)?;
        let table = Table::default().with("kind", LINK).with("to", alias);
        Ok(Added { patch: placing.then(linking).set(&["op", &id], table), id })
    }

    /// Enters a document into the header's links unless it is there, and returns its alias.
    pub(crate) fn with_link(
        &self,
        patch: Patch,
        document: Guid,
    ) -> Result<(Patch, String), Refusal> {
        let missing = || Refusal::NotFound("that document is not in the project".into());
        let linked = self.snapshot.get(document).ok_or_else(missing)?;
        let own = self.document().header();
        if self.snapshot.reaches(document, own.guid) {
            return Err(Refusal::Cycle);
        }
        if let Some((alias, _)) = own.links.iter().find(|(_, link)| link.guid == document) {
            return Ok((patch, alias.to_string()));
        }
        let alias = self.fresh_alias(&linked.document.header().name);
        let entry = Table::default().with("guid", document).with("file", &*linked.file);
        Ok((patch.set(&["links", &alias], entry), alias))
    }

    /// The alias of a link, if no other operator names it.
    pub(crate) fn own_alias(&self, node: &Node) -> Option<Name> {
        let alias = node.alias.clone()?;
        let users = self.nodes.iter().filter(|other| other.alias.as_ref() == Some(&alias));
        (users.count() == 1).then_some(alias)
    }

    /// Deletes an operator. Its users and the root get what fed its first connected input, where
    /// that fits. A link or data that nothing names any more leaves the header.
    pub fn delete(&self, operator: &str) -> Result<Patch, Refusal> {
        let deleted = self.operator(operator)?;
        let node = &self[deleted];
        let heir = node.wires().next().filter(|wire| !self.depends_on(wire.node, deleted));
        let heir_as = |expected: Option<&str>| {
            heir.filter(|&wire| expected.is_none_or(|object| self.misfit(wire, object).is_none()))
                .map(|wire| self.wire_text(wire))
        };
        let mut patch = Patch::default();
        for uses in node.users.chunk_by(|a, b| a.node == b.node) {
            let user = &self[uses[0].node];
            let mut emptied = Vec::new();
            for used in uses {
                let input = &*user.inputs[used.input].0;
                match heir_as(input_type(user, used.input)) {
                    Some(heir) => patch = patch.set(&["op", &user.id, "in", input], heir),
                    None => emptied.push(input),
                }
            }
            patch = self.without_inputs(patch, &user.id, &emptied);
        }
        if self.root.is_some_and(|root| root.node == deleted) {
            patch = match heir_as(Some(&self.document().header().object)) {
                Some(heir) => patch.set(&["graph", "root"], heir),
                None => self.without(patch, &["graph"], &["root"]),
            };
        }
        if let Some(alias) = self.own_alias(node) {
            patch = self.without(patch, &["links"], &[&alias]);
        }
        let others = || self.nodes.iter().filter(|other| other.id != node.id);
        let mut data = node.data_aliases();
        data.retain(|alias| !others().any(|other| other.data_aliases().contains(alias)));
        if !data.is_empty() {
            patch = self.without(patch, &["data"], &Vec::from_iter(data.iter().map(|it| &**it)));
        }
        Ok(self.without(patch, &["op"], &[operator]))
    }

    /// Points what `placement` names at the new operator `id`, and returns the wire that was there.
    fn place(
        &self,
        id: &str,
        object: &str,
        placement: &Placement,
    ) -> Result<(Patch, Option<Wire>), Refusal> {
        let check = |expected: Option<&str>| match expected {
            Some(expected) if expected != object => {
                Err(Refusal::Misfit(format!("it gives a {object}, but a {expected} is needed")))
            }
            _ => Ok(()),
        };
        let feed = |patch: Patch, user: NodeId, input: usize| {
            let user = &self[user];
            check(input_type(user, input))?;
            Ok(patch.set(&["op", &user.id, "in", &user.inputs[input].0], id))
        };
        let take_root = |patch: Patch| {
            check(Some(&self.document().header().object))?;
            Ok(patch.set(&["graph", "root"], id))
        };
        match placement {
            Placement::Below(output) => {
                let wire = self.wire(output).map_err(Refusal::NotFound)?;
                let mut uses = self[wire.node].users.iter().filter(|u| u.output == wire.output);
                let patch = uses.try_fold(Patch::default(), |p, u| feed(p, u.node, u.input))?;
                Ok((if self.root == Some(wire) { take_root(patch)? } else { patch }, Some(wire)))
            }
            Placement::Into { operator, input } => {
                let (user, input) = self.input(operator, input)?;
                Ok((feed(Patch::default(), user, input)?, self[user].inputs[input].1))
            }
            Placement::Root => Ok((take_root(Patch::default())?, self.root)),
            Placement::Loose => Ok((Patch::default(), None)),
        }
    }

    fn fresh_alias(&self, name: &str) -> String {
        let name = name.to_lowercase();
        let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        let stem = Some(words.collect::<Vec<_>>().join("-")).filter(|stem| !stem.is_empty());
        let stem = stem.unwrap_or_else(|| LINK.into());
        let mut alias = stem.clone();
        for number in 2.. {
            if !self.document().header().links.contains_key(&*alias) {
                break;
            }
            alias = format!("{stem}-{number}");
        }
        alias
    }

    pub(crate) fn without_inputs(&self, patch: Patch, operator: &str, inputs: &[&str]) -> Patch {
        self.without(patch, &["op", operator, "in"], inputs)
    }

    /// Removes keys from the table at `path`, and the table with its last key.
    pub(crate) fn without(&self, patch: Patch, path: &[&str], keys: &[&str]) -> Patch {
        match self.document().root().at(path).and_then(Value::as_table) {
            Some(table) if table.iter().all(|(key, _)| keys.contains(&&**key)) => {
                patch.remove(path)
            }
            _ => keys.iter().fold(patch, |patch, key| patch.remove(&[path, &[key]].concat())),
        }
    }

    pub(crate) fn operator(&self, id: &str) -> Result<NodeId, Refusal> {
        self.find(id).ok_or_else(|| {
            let hint = suggestion(id, self.nodes.iter().map(|node| &*node.id));
            Refusal::NotFound(format!("there is no operator `{id}`{hint}"))
        })
    }

    fn input(&self, operator: &str, input: &str) -> Result<(NodeId, usize), Refusal> {
        let node = self.operator(operator)?;
        let index = self[node].inputs.iter().position(|(name, _)| &**name == input);
        let missing = || Refusal::NotFound(format!("`{operator}` has no input `{input}`"));
        Ok((node, index.ok_or_else(missing)?))
    }

    fn check_fit(&self, wire: Wire, expected: &str) -> Result<(), Refusal> {
        self.misfit(wire, expected).map_or(Ok(()), |cause| Err(Refusal::Misfit(cause)))
    }
}

fn input_type(node: &Node, input: usize) -> Option<&str> {
    Some(node.declaration.as_ref()?.inputs.get(input)?.object)
}

fn no_input(title: &str, output: &str) -> Refusal {
    Refusal::Misfit(format!("{title} has no input that takes `{output}`"))
}
