//! A program as text, after each step of the compiler.

use crate::op::Op;
use crate::passes::rows::{self, Varies};
use crate::passes::uses::{NEVER, next_uses};
use crate::passes::{ORDERING, SIMPLIFYING, Setup, hoist};
use crate::program::{Node, Program, Taken, Value};

/// The program at one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The name of the step.
    pub title: &'static str,
    /// What the step does, in a sentence.
    pub help: &'static str,
    /// A line for each operation. Literals stand where they are read, and `;` begins a comment.
    pub lines: Vec<String>,
}

impl Program {
    /// The program as it was built and after each pass. On x86-64 the last two show its registers
    /// and its machine code. Inputs and outputs that have no name here get their number.
    pub fn listings(&self, inputs: &[String], outputs: &[String]) -> Vec<Listing> {
        let mut listings = Vec::new();
        let mut add = |title, help, lines| listings.push(Listing { title, help, lines });
        let mut names = Names { inputs: inputs.to_vec(), outputs, pool: None };
        let (mut nodes, mut signature) = (self.nodes.clone(), self.signature);
        let help = "Each value is set once, and a branch is a selection between its two sides.";
        add("Translated", help, names.lines(&nodes));
        for pass in SIMPLIFYING {
            (pass.run)(&mut nodes);
            add(pass.title, pass.help, names.lines(&nodes));
        }

        if let Some(split) = rows::split(&nodes, signature) {
            names.inputs = (0..signature.inputs as u32).map(|at| named(inputs, at)).collect();
            names.inputs.extend((0..split.sources.len()).map(|at| format!("kept{at}")));
            let mut lines = Vec::new();
            for (wanted, heading, part) in [
                (Varies::ByColumn, "; once for each column", &split.columns),
                (Varies::ByRow, "; once for each row", &split.rows),
            ] {
                let kept = names.inputs[signature.inputs..].iter().zip(&split.sources);
                let kept = kept.filter(|(_, source)| **source == wanted).map(|it| it.0.clone());
                let outputs = &kept.collect::<Vec<_>>();
                lines.extend(section(heading, Names { outputs, ..Names::default() }.lines(part)));
            }
            lines.extend(section(EACH_ELEMENT, names.lines(&split.rest)));
            add("Rows and columns", "What a whole row or column shares is done once.", lines);
            signature.inputs += split.sources.len();
            nodes = split.rest;
        }

        let (setup, mut body) = hoist::hoist_uniform(&nodes);
        let mut once = names.lines(&setup.nodes);
        let operand = |value| names.operand(&setup.nodes, value);
        once.extend(setup.computed.iter().map(|&(at, it)| format!("p{at} = {}", operand(it))));
        names.pool = Some(&setup);
        let lines = [section("; once", once), section(EACH_ELEMENT, names.lines(&body))].concat();
        add("Same in every lane", "What all elements share is done once, into a pool.", lines);
        for pass in ORDERING {
            (pass.run)(&mut body);
            add(pass.title, pass.help, names.lines(&body));
        }
        add("Last uses", "A value marked `†` frees its register there.", names.last_uses(&body));

        #[cfg(target_arch = "x86_64")]
        listings.extend(crate::x86::listings(&body, signature, &names));
        listings
    }
}

const EACH_ELEMENT: &str = "; for each element";

fn section(heading: &str, mut lines: Vec<String>) -> Vec<String> {
    lines.splice(0..0, (!lines.is_empty()).then(|| heading.into()));
    lines
}

fn named(names: &[String], number: u32) -> String {
    names.get(number as usize).cloned().unwrap_or_else(|| number.to_string())
}

/// What the nodes of a listing refer to.
#[derive(Default)]
pub(crate) struct Names<'a> {
    inputs: Vec<String>,
    outputs: &'a [String],
    /// Once it is there, uniforms are its entries.
    pool: Option<&'a Setup>,
}

impl Names<'_> {
    fn lines(&self, nodes: &[Node]) -> Vec<String> {
        self.marked(nodes, |_, _| "")
    }

    fn last_uses(&self, nodes: &[Node]) -> Vec<String> {
        let uses = next_uses(nodes);
        self.marked(nodes, |position, at| {
            let is_value = !nodes[nodes[position].operands()[at].position()].is_uniform();
            if is_value && uses[position].operands[at] == NEVER { "†" } else { "" }
        })
    }

    /// `mark` gets the position of a node and of one of its operands.
    fn marked(&self, nodes: &[Node], mark: impl Fn(usize, usize) -> &'static str) -> Vec<String> {
        let mut depth = 0;
        let shown = nodes.iter().enumerate().filter(|(_, node)| self.in_place(node).is_none());
        up_to_the_limit(shown.map(|(position, node)| {
            let operands = node.operands().iter().enumerate();
            let operands = operands.map(|(at, &it)| self.operand(nodes, it) + mark(position, at));
            let text = self.statement(node, &format!("v{position}"), operands.collect());
            indented(node, text, &mut depth)
        }))
    }

    fn operand(&self, nodes: &[Node], value: Value) -> String {
        self.in_place(&nodes[value.position()]).unwrap_or_else(|| format!("v{}", value.position()))
    }

    /// The text of a node that has no line of its own.
    fn in_place(&self, node: &Node) -> Option<String> {
        match (*node, self.pool) {
            (Node::Constant(word), _) => Some(literal(word)),
            (Node::Uniform(entry), Some(_)) => Some(self.entry(entry)),
            _ => None,
        }
    }

    /// An entry of the pool.
    pub fn entry(&self, entry: u32) -> String {
        self.pool.and_then(|pool| pool.constant(entry)).map_or_else(|| format!("p{entry}"), literal)
    }

    pub fn statement(&self, node: &Node, result: &str, mut operands: Vec<String>) -> String {
        // As in the assembler, the side that a set mask picks comes first.
        if node.is(Op::Select) {
            operands.swap(1, 2);
        }
        let operands = operands.join(", ");
        let value = match *node {
            Node::Output { output, .. } => {
                return format!("out {} = {operands}", named(self.outputs, output));
            }
            Node::If(Taken { where_set: true, .. }) => return format!("if any {operands}"),
            Node::If(_) => return format!("if any not {operands}"),
            Node::EndIf => return "endif".into(),
            Node::Apply(op, _) => format!("{} {operands}", op.name()),
            Node::Gather { buffer, .. } => format!("load buffer{buffer}[{operands}]"),
            Node::Count(buffer) => format!("count buffer{buffer}"),
            Node::Input(input) => format!("in {}", named(&self.inputs, input)),
            Node::Uniform(slot) => format!("parameter {slot}"),
            Node::Constant(word) => literal(word),
            Node::Index => "index".into(),
            Node::Column => "column".into(),
            Node::Row => "row".into(),
        };
        format!("{result} = {value}")
    }
}

/// The text of a program takes far more memory than the program.
pub(crate) fn up_to_the_limit(mut lines: impl Iterator<Item = String>) -> Vec<String> {
    const LIMIT: usize = 100_000;
    let mut kept: Vec<_> = lines.by_ref().take(LIMIT).collect();
    kept.extend(lines.next().map(|_| format!("; a listing ends at the limit of {LIMIT} lines")));
    kept
}

/// Indents a line by the branches that are open around it.
pub(crate) fn indented(node: &Node, text: String, depth: &mut usize) -> String {
    *depth -= usize::from(*node == Node::EndIf);
    let line = "  ".repeat(*depth) + &text;
    *depth += usize::from(matches!(node, Node::If(_)));
    line
}

/// Values have no type, but small integers and ordinary floats have no bit pattern in common.
fn literal(word: u32) -> String {
    let float = f32::from_bits(word);
    if (word as i32).unsigned_abs() < 1 << 23 {
        (word as i32).to_string()
    } else if (1e-20..1e20).contains(&float.abs()) {
        format!("{float:?}")
    } else {
        format!("{word:#010x}")
    }
}
