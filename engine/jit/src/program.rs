//! Programs in single-assignment form: a flat list in which each node refers to earlier ones.

use crate::op::Op;

/// The result of the node at this position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Value(u32);

impl Value {
    pub fn at(position: usize) -> Value {
        Value(position as u32)
    }

    pub fn position(self) -> usize {
        self.0 as usize
    }

    /// Appends a node and returns its result.
    pub fn push(nodes: &mut Vec<Node>, node: Node) -> Value {
        nodes.push(node);
        Value::at(nodes.len() - 1)
    }
}

/// One step of a program. Values are 32 bits without a type; the builder's handles have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Constant(u32),
    Uniform(u32),
    Input(u32),
    /// The element's position within the run.
    Index,
    Column,
    Row,
    /// The number of elements in a buffer; see [`count`].
    Count(u32),
    /// Reads a buffer; see [`gather`].
    Gather {
        buffer: u32,
        index: Value,
    },
    /// Operands past the operation's arity are the default value.
    Apply(Op, [Value; 3]),
    Output {
        output: u32,
        value: Value,
    },
    /// The nodes up to the matching `EndIf` may be skipped if no lane takes them.
    If(Taken),
    EndIf,
}

/// The lanes that take one side of a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Taken {
    pub mask: Value,
    /// Whether it is those in which the mask has its sign bit set, or the others.
    pub where_set: bool,
}

impl Node {
    pub fn operands(&self) -> &[Value] {
        match self {
            Node::Apply(op, operands) => &operands[..op.arity()],
            Node::Gather { index: value, .. }
            | Node::Output { value, .. }
            | Node::If(Taken { mask: value, .. }) => std::slice::from_ref(value),
            _ => &[],
        }
    }

    /// The same node, reading other values.
    #[inline]
    pub fn map_operands(self, mut map: impl FnMut(Value) -> Value) -> Node {
        match self {
            Node::Apply(op, [a, b, c]) => match op.arity() {
                1 => Node::Apply(op, [map(a), b, c]),
                2 => Node::Apply(op, [map(a), map(b), c]),
                _ => Node::Apply(op, [map(a), map(b), map(c)]),
            },
            Node::Gather { buffer, index } => Node::Gather { buffer, index: map(index) },
            Node::Output { output, value } => Node::Output { output, value: map(value) },
            Node::If(taken) => Node::If(Taken { mask: map(taken.mask), ..taken }),
            _ => self,
        }
    }

    pub fn is(&self, wanted: Op) -> bool {
        matches!(self, Node::Apply(op, _) if *op == wanted)
    }

    pub fn constant(&self) -> Option<u32> {
        if let Node::Constant(word) = *self { Some(word) } else { None }
    }

    /// About how many additions take as long.
    pub fn cost(&self) -> u32 {
        match self {
            Node::Gather { .. } => 16,
            Node::Apply(Op::Div | Op::Sqrt, _) => 8,
            Node::Apply(..) => 1,
            _ => 0,
        }
    }

    pub fn is_uniform(&self) -> bool {
        matches!(self, Node::Uniform(_))
    }

    pub fn is_slow(&self) -> bool {
        self.cost() > 1
    }

    /// Whether the node matters even though nothing reads it.
    pub fn has_effect(&self) -> bool {
        matches!(self, Node::Output { .. } | Node::If(_) | Node::EndIf)
    }
}

/// The elements of a buffer that an index can reach.
pub(crate) fn count(buffer: &[f32]) -> u32 {
    buffer.len().min(i32::MAX as usize) as u32
}

/// The highest index that a gather uses. As a signed number it is never negative.
pub(crate) fn last_index(buffer: &[f32]) -> u32 {
    count(buffer).saturating_sub(1)
}

/// An index past the end reads the last element, and an empty buffer reads as zero.
pub(crate) fn gather(buffer: &[f32], index: u32) -> u32 {
    buffer.get(index.min(last_index(buffer)) as usize).map_or(0, |element| element.to_bits())
}

/// Computes the value of every node, where none differs from element to element.
pub(crate) fn evaluate_once(nodes: &[Node], uniforms: &[u32], buffers: &[&[f32]]) -> Vec<u32> {
    let mut words = vec![0; nodes.len()];
    for (position, node) in nodes.iter().enumerate() {
        words[position] = match *node {
            Node::Constant(word) => word,
            Node::Uniform(slot) => uniforms[slot as usize],
            Node::Apply(op, operands) => op.apply(operands.map(|value| words[value.position()])),
            Node::Gather { buffer, index } => {
                gather(buffers[buffer as usize], words[index.position()])
            }
            Node::Count(buffer) => count(buffers[buffer as usize]),
            _ => unreachable!("{node:?} differs between elements"),
        };
    }
    words
}

/// How many of each thing a run must be given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    pub uniforms: usize,
    pub inputs: usize,
    pub buffers: usize,
    pub outputs: usize,
}

/// What happens to one element. Programs that were built by the same calls are equal, whatever
/// values their uniforms were given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    pub(crate) nodes: Vec<Node>,
    pub(crate) signature: Signature,
}

impl Program {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }
}
