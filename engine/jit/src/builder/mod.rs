//! Writes programs through typed handles and Rust's operators.

mod float;
mod int;
mod mask;

use std::cell::RefCell;
use std::fmt;

pub use float::{Float, IntoFloat};
pub use int::{Int, IntoInt};
pub use mask::Mask;

use crate::op::Op;
use crate::program::{self, Node, Program, Signature, Value};
use crate::uniforms::{Slot, Uniforms};

/// Records what is done with its handles, and makes a [`Program`] of it.
///
/// Write plainly: what no output needs is dropped, what is computed twice is computed once, and
/// what depends on uniforms alone is computed once per run. What only one side of a selection
/// needs is skipped where no lane takes that side. Combining the handles of two builders panics.
#[derive(Debug, Default)]
pub struct Builder {
    draft: RefCell<Draft>,
}

#[derive(Debug, Default)]
struct Draft {
    nodes: Vec<Node>,
    /// Which of the first nodes follow from literals alone. It grows when someone asks.
    known: Vec<Option<u32>>,
    uniforms: Uniforms,
    inputs: u32,
    buffers: u32,
}

impl Builder {
    /// Starts an empty program.
    pub fn new() -> Builder {
        Builder::default()
    }

    /// Declares the next input slice, and returns its element.
    pub fn input(&self) -> Float<'_> {
        let input = next(&mut self.draft.borrow_mut().inputs);
        Float(self.push(Node::Input(input)))
    }

    /// Declares the next read-only buffer.
    pub fn buffer(&self) -> Buffer<'_> {
        Buffer { builder: self, number: next(&mut self.draft.borrow_mut().buffers) }
    }

    /// The element's position within the run, from 0.
    pub fn index(&self) -> Int<'_> {
        Int(self.push(Node::Index))
    }

    /// The element's position within its [row](crate::Kernel::run_rows), from 0. What depends on
    /// nothing else that varies is computed for one row only.
    pub fn column(&self) -> Int<'_> {
        Int(self.push(Node::Column))
    }

    /// The number of the element's row, from 0. What depends on nothing else that varies is
    /// computed once for each row.
    pub fn row(&self) -> Int<'_> {
        Int(self.push(Node::Row))
    }

    /// A literal. It is part of the program: for a parameter, use [`Builder::uniform`].
    pub fn float(&self, value: f32) -> Float<'_> {
        Float(self.push(Node::Constant(value.to_bits())))
    }

    /// An integer literal.
    pub fn int(&self, value: i32) -> Int<'_> {
        Int(self.push(Node::Constant(value as u32)))
    }

    /// A parameter. Its value goes to [`Builder::uniforms`], not into the program.
    pub fn uniform(&self, value: f32) -> Float<'_> {
        let (uniform, slot) = self.uniform_slot();
        self.draft.borrow_mut().uniforms.set(slot, value);
        uniform
    }

    /// An integer parameter.
    pub fn uniform_int(&self, value: i32) -> Int<'_> {
        let (uniform, slot) = self.uniform_int_slot();
        self.draft.borrow_mut().uniforms.set_int(slot, value);
        uniform
    }

    /// A parameter that is zero until it is [set](Uniforms::set).
    pub fn uniform_slot(&self) -> (Float<'_>, Slot) {
        let (uniform, slot) = self.uniform_int_slot();
        (uniform.to_float_bits(), slot)
    }

    /// An integer parameter that is zero until it is [set](Uniforms::set_int).
    pub fn uniform_int_slot(&self) -> (Int<'_>, Slot) {
        let slot = self.draft.borrow_mut().uniforms.push(0);
        (Int(self.push(Node::Uniform(slot.0))), slot)
    }

    /// The values of the uniforms declared so far.
    pub fn uniforms(&self) -> Uniforms {
        self.draft.borrow().uniforms.clone()
    }

    /// The program that writes each of these values to an output slice.
    pub fn finish(&self, outputs: &[Float<'_>]) -> Program {
        let draft = self.draft.borrow();
        let writes = (0..)
            .zip(outputs)
            .map(|(output, value)| Node::Output { output, value: self.own(value.0) });
        Program {
            nodes: draft.nodes.iter().copied().chain(writes).collect(),
            signature: Signature {
                uniforms: draft.uniforms.words.len(),
                inputs: draft.inputs as usize,
                buffers: draft.buffers as usize,
                outputs: outputs.len(),
            },
        }
    }

    /// Computes values on the spot, in a builder without inputs, index or buffers.
    pub(crate) fn evaluate(&self, values: &[Float<'_>]) -> Vec<f32> {
        let draft = self.draft.borrow();
        let words = program::evaluate_once(&draft.nodes, &draft.uniforms.words, &[]);
        values.iter().map(|value| f32::from_bits(words[self.own(value.0).position()])).collect()
    }

    /// The operations so far, literals included. Time and memory to compile follow it.
    pub fn size(&self) -> usize {
        self.draft.borrow().nodes.len()
    }

    /// Repeats a program without uniforms on these inputs and buffers, and returns its outputs.
    pub(crate) fn inline<'b>(
        &'b self,
        program: &Program,
        inputs: &[Int<'b>],
        buffers: &[Buffer<'b>],
    ) -> Vec<Int<'b>> {
        assert_eq!(buffers.len(), program.signature.buffers, "the buffers do not fit");
        let number = |buffer: u32| buffers[buffer as usize].number;
        let (mut renamed, mut outputs) = (Vec::<Value>::new(), Vec::new());
        for node in &program.nodes {
            renamed.push(match node.map_operands(|value| renamed[value.position()]) {
                Node::Input(input) => self.own(inputs[input as usize].0),
                Node::Count(buffer) => self.push(Node::Count(number(buffer))).value,
                Node::Gather { buffer, index } => {
                    self.push(Node::Gather { buffer: number(buffer), index }).value
                }
                Node::Output { value, .. } => {
                    outputs.push(Int(Handle { builder: self, value }));
                    value
                }
                node => self.push(node).value,
            });
        }
        outputs
    }

    fn constant(&self, value: Value) -> Option<u32> {
        let Draft { nodes, known, .. } = &mut *self.draft.borrow_mut();
        for node in &nodes[known.len()..] {
            let all_known = node.operands().iter().all(|value| known[value.position()].is_some());
            known.push(match *node {
                Node::Apply(op, operands) if all_known => {
                    Some(op.apply(operands.map(|value| known[value.position()].unwrap_or(0))))
                }
                _ => node.constant(),
            });
        }
        known[value.position()]
    }

    fn push(&self, node: Node) -> Handle<'_> {
        Handle { builder: self, value: Value::push(&mut self.draft.borrow_mut().nodes, node) }
    }

    fn own(&self, handle: Handle<'_>) -> Value {
        assert!(std::ptr::eq(self, handle.builder), "this value belongs to another builder");
        handle.value
    }
}

fn next(counter: &mut u32) -> u32 {
    std::mem::replace(counter, *counter + 1)
}

/// A value together with its builder: what the typed handles have in common.
#[derive(Clone, Copy)]
struct Handle<'b> {
    builder: &'b Builder,
    value: Value,
}

impl<'b> Handle<'b> {
    /// Applies an operation to this value, followed by the other operands.
    fn apply<const N: usize>(self, op: Op, others: [Handle<'b>; N]) -> Handle<'b> {
        debug_assert_eq!(op.arity(), 1 + N);
        let mut operands = [self.value, Value::default(), Value::default()];
        for (operand, other) in operands[1..].iter_mut().zip(others) {
            *operand = self.builder.own(other);
        }
        self.builder.push(Node::Apply(op, operands))
    }
}

impl fmt::Debug for Handle<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(formatter)
    }
}

/// A slice of floats that every element may read anywhere: a page, a table.
#[derive(Clone, Copy, Debug)]
pub struct Buffer<'b> {
    builder: &'b Builder,
    number: u32,
}

impl<'b> Buffer<'b> {
    /// The number of its elements.
    pub fn count(self) -> Int<'b> {
        Int(self.builder.push(Node::Count(self.number)))
    }

    /// Reads at an index, which is clamped to the buffer's ends. An empty buffer reads as 0.
    pub fn get(self, index: impl IntoInt<'b>) -> Float<'b> {
        let index = self.builder.own(index.into_int(self.builder).max(0).0);
        Float(self.builder.push(Node::Gather { buffer: self.number, index }))
    }
}
