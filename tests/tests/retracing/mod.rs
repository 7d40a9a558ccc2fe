//! The steps by which a user would build a graph from its result upwards, or walk through it.

use std::collections::BTreeSet;

use werkbank_graph::{Argument, Gradient, Graph, Node, NodeId, Wire};

/// How a key or a choice is labelled.
fn label(key: &str) -> String {
    key[..1].to_uppercase() + &key[1..].replace('_', " ")
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn hex(color: [f32; 4]) -> String {
    color.map(|channel| format!("{:02x}", (channel * 255.0).round() as u8)).concat()
}

pub fn stack_name(node: &Node) -> &str {
    node.name.as_deref().unwrap_or(node.title())
}

/// What a chip or the search calls an output of the operator with this name.
pub fn result_name(graph: &Graph, wire: Wire, name: &str) -> String {
    match &graph[wire.node].declaration.as_ref().unwrap().outputs[..] {
        outputs if outputs.len() == 1 || outputs[wire.output].name == "out" => name.into(),
        outputs => format!("{name} · {}", outputs[wire.output].name),
    }
}

pub struct Retracer<'a> {
    graph: &'a Graph,
    steps: Vec<String>,
    reached: BTreeSet<NodeId>,
}

impl<'a> Retracer<'a> {
    fn new(graph: &'a Graph) -> Self {
        Self { graph, steps: Vec::new(), reached: BTreeSet::new() }
    }

    /// Steps that build `graph` in an empty document, with its root's resolution left at `side`.
    pub fn building(graph: &'a Graph, side: i32) -> String {
        let mut retracer = Self::new(graph);
        retracer.build(graph.root().unwrap().node, side);
        retracer.steps.join("\n")
    }

    /// Steps that walk from the root into every stack and do `visit` there, and the stacks in turn.
    pub fn touring(graph: &'a Graph, visit: &str) -> (String, Vec<NodeId>) {
        let (mut retracer, mut stacks) = (Self::new(graph), Vec::new());
        retracer.tour(graph.root().unwrap().node, visit, &mut stacks);
        (retracer.steps.join("\n"), stacks)
    }

    fn keys(&mut self, keys: &str) {
        self.steps.extend(keys.split(' ').map(|key| format!("key {key}")));
    }

    fn enter(&mut self, text: &str) {
        self.steps.push(format!("type {}", quoted(text)));
        self.keys("Enter");
    }

    fn click(&mut self, label: &str, role: &str) {
        self.steps.push(format!("click {} role={role}", quoted(label)));
    }

    fn fill(&mut self, label: &str, role: &str, text: impl ToString) {
        self.click(label, role);
        self.keys("Ctrl+A");
        self.enter(&text.to_string());
    }

    fn fill_all(&mut self, label: &str, numbers: &[impl ToString]) {
        for (axis, number) in "xyzw".chars().zip(numbers) {
            self.fill(&format!("{label} {axis}"), "slider", number.to_string());
        }
    }

    fn choose(&mut self, label: &str, choice: &str) {
        self.steps.push(format!("click {}", quoted(label)));
        self.click(&self::label(choice), "option");
    }

    /// Leaves one stop, and adds each further one at the right end of the ramp.
    fn set_gradient(&mut self, label: &str, gradient: &Gradient, present: usize) {
        (1..present).for_each(|_| self.click("Remove stop", "button"));
        for (at, stop) in gradient.stops().iter().enumerate() {
            self.steps.extend((at > 0).then(|| format!("stroke {label} 230,0 role=slider")));
            self.fill("Stop position", "slider", stop.position);
            self.fill("Stop colour code", "field", hex(stop.color));
        }
    }

    fn set_parameters(&mut self, node: &Node, side: i32) {
        for ((parameter, _), value) in node.parameters().zip(node.arguments(0.0)) {
            let label = label(parameter.name);
            match (&value, &parameter.default) {
                _ if parameter.name == "resolution" => self.fill_all(&label, &[side; 2]),
                (value, default) if value == default => {}
                (Argument::Float(number), _) => self.fill(&label, "slider", number),
                (Argument::Int(number), _) => self.fill(&label, "slider", number),
                (Argument::Floats(numbers), _) => self.fill_all(&label, numbers),
                (Argument::Ints(numbers), _) => self.fill_all(&label, numbers),
                (Argument::Bool(_), _) => self.steps.push(format!("click {}", quoted(&label))),
                (Argument::Choice(choice), _) => self.choose(&label, choice),
                (Argument::Color(color), _) => self.fill(&(label + " code"), "field", hex(color.0)),
                (Argument::Gradient(gradient), Argument::Gradient(default)) => {
                    self.set_gradient(&label, gradient, default.stops().len())
                }
                _ => panic!("no steps set {label} of {}", node.id),
            }
        }
    }

    /// Does `visit` on each input that is in use, and returns to the operator's box.
    fn for_inputs(&mut self, node: &Node, mut visit: impl FnMut(&mut Self, Wire)) {
        let Some(last) = node.inputs.iter().rposition(|(_, wire)| wire.is_some()) else { return };
        for (at, (_, wire)) in node.inputs[..=last].iter().enumerate() {
            self.keys(if at == 0 { "Up" } else { "Right" });
            wire.iter().for_each(|&wire| visit(self, wire));
        }
        self.keys("Down");
    }

    /// A result that is used again needs a name to be found by.
    fn name_of(&self, id: NodeId) -> Option<&'a str> {
        let node = &self.graph[id];
        node.name.as_deref().or((node.users.len() > 1).then_some(&node.id))
    }

    /// Adds an operator where the cursor is, with all that stands on it.
    fn build(&mut self, id: NodeId, side: i32) {
        let node = &self.graph[id];
        self.keys("Tab");
        self.enter(node.title());
        self.set_parameters(node, side);
        self.for_inputs(node, |retracer, wire| retracer.feed(wire, side));
        if let Some(name) = self.name_of(id) {
            self.keys("F2");
            self.enter(name);
        }
    }

    /// Fills the slot under the cursor, and leaves the cursor on what then stands there.
    fn feed(&mut self, wire: Wire, side: i32) {
        let (is_new, name) = (self.reached.insert(wire.node), self.name_of(wire.node));
        if is_new {
            self.build(wire.node, side);
        }
        let Some(name) = name else {
            let outputs = &self.graph[wire.node].declaration.as_ref().unwrap().outputs;
            if wire.output > 0 {
                self.choose("Output", outputs[wire.output].name);
            }
            return;
        };
        match (is_new, wire.output) {
            (true, 0) => return self.keys("Down"),
            (true, _) => self.keys("Down Ctrl+R"),
            (false, _) => self.keys("Tab"),
        }
        self.enter(&result_name(self.graph, wire, name));
    }

    fn tour(&mut self, id: NodeId, visit: &str, stacks: &mut Vec<NodeId>) {
        let graph = self.graph;
        if stacks.is_empty() || graph.ends_stack(id) {
            stacks.push(id);
            self.steps.push(visit.into());
        }
        self.for_inputs(&graph[id], |retracer, wire| {
            if !graph.ends_stack(wire.node) {
                retracer.tour(wire.node, visit, stacks);
            } else if retracer.reached.insert(wire.node) {
                retracer.keys("Enter");
                retracer.tour(wire.node, visit, stacks);
                retracer.keys("Down");
            }
        });
    }
}
