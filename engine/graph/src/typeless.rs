//! The built-in operators that take objects of any type and compute nothing.

use werkbank_document::{Document, Name, Table};

use crate::fresh_id::unused;
use crate::link::ANY;
use crate::{
    Declaration, Fault, Graph, LINK, Node, NodeId, Overrides, Parameter, Port, Problem, Registry,
};

/// The kind of operator that keeps branches in a document without exporting them.
pub const LIBRARY: &str = "library";
/// The kind of operator that gives a result a label, by which links and exports reach it.
pub const MARK: &str = "mark";
/// The kind of operator that stands for what each link to its document feeds in.
pub const INPUT: &str = "input";

/// The type of a library's inputs, which take even libraries and marks.
pub(crate) const BRANCH: &str = "branch";

/// The highest `order` of an exposed input.
pub(crate) const LAST_ORDER: i32 = 1000;

/// The key of the empty input that a library ends with.
const VACANT: &str = "add";

impl Declaration {
    /// Whether it takes and gives objects of any type. A link's type is that of its document.
    pub fn is_typeless(&self) -> bool {
        [LINK, LIBRARY, MARK, INPUT].contains(&self.kind)
    }

    pub(crate) fn typeless() -> [Self; 4] {
        let mut link = Self::link();
        link.help = "Uses another document, with inputs and values of its own.".into();
        let help = "Values for its parameters, in place of those that it has itself.";
        link.parameters.push(Parameter::new("set", help, Overrides::default()));
        let declare = |kind, title: &str, (name, optional), object, help: &str| {
            let mut declaration = Self::link();
            (declaration.kind, declaration.title) = (kind, title.into());
            (declaration.help, declaration.parameters) = (help.into(), Vec::new());
            declaration.inputs = vec![Port { name, object: ANY, optional }];
            declaration.outputs[0].object = object;
            declaration
        };
        let help = "Keeps any number of branches of any type, which are not exported.";
        let mut library = declare(LIBRARY, "Library", (VACANT, true), LIBRARY, help);
        library.inputs[0].object = BRANCH;
        let help = "Labels a result with its own name, so that links and exports can take it.";
        let mark = declare(MARK, "Mark", ("source", false), MARK, help);
        let help =
            "Stands for what a link to this document feeds in, and otherwise for its stand-in.";
        let mut input = declare(INPUT, "Input", ("stand_in", true), ANY, help);
        let order = Parameter::new("order", "Links list their inputs by this, lowest first.", 0);
        input.parameters.push(order.with_limit(0..=LAST_ORDER).with_slider(0..=8));
        [link, library, mark, input]
    }

    /// The declaration of one `input` operator, which has a type.
    pub(crate) fn for_object(&self, object: &'static str) -> Self {
        let mut declaration = self.clone();
        (declaration.inputs[0].object, declaration.outputs[0].object) = (object, object);
        declaration
    }
}

impl Node {
    /// Whether other operators can work with its output. A library or mark only holds what it gets.
    pub fn gives_result(&self) -> bool {
        ![LIBRARY, MARK].contains(&&*self.kind)
    }
}

impl Registry {
    /// The type of an `input` operator. If its `object` is none that is known, the error is that
    /// of the document.
    pub(crate) fn object_of_input(
        &self,
        document: &Document,
        operator: &Table,
    ) -> Result<&'static str, &'static str> {
        let own = self.object_of_app(&document.header().app).unwrap_or(ANY);
        let Some(written) = operator.get("object") else { return Ok(own) };
        written.as_text().and_then(|name| self.object_named(name)).ok_or(own)
    }
}

/// The keys of a library's inputs: those that are written, and one more.
pub(crate) fn branch_keys(written: &Table) -> Vec<Name> {
    let mut keys: Vec<_> = written.iter().map(|(key, _)| key.clone()).collect();
    let vacant = unused(VACANT, &mut keys.iter().map(|key| key.to_string()).collect());
    keys.push(vacant.into());
    keys
}

impl Graph {
    /// The key for `output` if it goes to the empty input of a library: its own id. Two copies of
    /// a file that each gain a branch then never write the same key.
    pub(crate) fn branch_key(&self, library: &str, input: &str, output: &str) -> Option<String> {
        let keys: Vec<_> = match self.find(library).map(|node| &self[node]) {
            Some(node) if &*node.kind == LIBRARY => node.inputs.iter().map(|it| &*it.0).collect(),
            _ => vec![VACANT],
        };
        let mut taken = keys.iter().map(|&key| key.to_owned()).collect();
        (keys.last() == Some(&input)).then(|| unused(&output.replace('.', "-"), &mut taken))
    }

    /// For each operator, whether only spares and libraries hold it, so that it is never exported.
    pub fn set_aside(&self) -> Vec<bool> {
        let upstream = |mut pending: Vec<NodeId>| {
            let mut reached = vec![false; self.nodes.len()];
            while let Some(node) = pending.pop() {
                if !std::mem::replace(&mut reached[node.0], true) {
                    pending.extend(self[node].wires().map(|wire| wire.node));
                }
            }
            reached
        };
        let holders = self.nodes().filter(|(_, it)| it.spare_of.is_some() || &*it.kind == LIBRARY);
        let held = upstream(holders.map(|(node, _)| node).collect());
        let others = self.nodes().filter(|(node, it)| !held[node.0] || &*it.kind == MARK);
        let needed = upstream(others.map(|it| it.0).chain(self.root.map(|it| it.node)).collect());
        needed.into_iter().map(|is_needed| !is_needed).collect()
    }

    /// What this build does not know, apart from what is [set aside](Self::set_aside). It may mean
    /// something to another build, and so fails an export.
    pub fn unknowns(&self) -> Vec<&Problem> {
        let mut unknowns: Vec<_> =
            self.problems().filter(|it| it.fault == Fault::Unknown).collect();
        if !unknowns.is_empty() {
            let aside = self.set_aside();
            let node = |problem: &Problem| self.find(problem.operator.as_ref()?);
            unknowns.retain(|problem| node(problem).is_none_or(|node| !aside[node.0]));
        }
        unknowns
    }
}
