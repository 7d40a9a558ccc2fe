//! Runs a body on any processor: one node at a time over a block of elements, so that choosing
//! the operation costs little and the loop around it vectorises.

use std::array;

use crate::kernel::Run;
use crate::op::Visitor;
use crate::passes::uses::{NEVER, next_uses};
use crate::program::{self, Node};

/// The elements that are computed in one piece.
const CHUNK: usize = 32;
/// The chunks in a block: few enough for the live values to stay in the first-level cache.
const BLOCK: usize = 8;

type Chunk = [u32; CHUNK];

/// Where a value's chunks are in the memory of a run. A pool entry has one for the whole block.
#[derive(Clone, Copy, Default)]
struct Strip {
    start: usize,
    stride: usize,
}

impl Strip {
    fn chunk(self, number: usize) -> usize {
        self.start + number * self.stride
    }
}

struct Step {
    node: Node,
    result: Strip,
    operands: [Strip; 3],
    /// For an `If`, the step of its `EndIf`.
    end: usize,
}

pub(crate) struct Interpreter {
    steps: Vec<Step>,
    /// The chunks that follow the pool.
    working_chunks: usize,
}

impl Interpreter {
    pub fn new(body: &[Node]) -> Interpreter {
        let pool = body.iter().filter(|node| node.is_uniform()).count();
        let mut interpreter = Interpreter { steps: Vec::new(), working_chunks: 0 };
        let mut strips: Vec<Strip> = Vec::with_capacity(body.len());
        let (mut free, mut open) = (Vec::new(), Vec::new());
        for (&node, uses) in body.iter().zip(next_uses(body)) {
            if let Node::Uniform(entry) = node {
                strips.push(Strip { start: entry as usize, stride: 0 });
                continue;
            }
            let mut operands = [Strip::default(); 3];
            for (operand, value) in node.operands().iter().enumerate() {
                operands[operand] = strips[value.position()];
                let repeated = node.operands()[..operand].contains(value);
                if uses.operands[operand] == NEVER && operands[operand].stride != 0 && !repeated {
                    free.push(operands[operand]);
                }
            }
            let result = if node.has_effect() { Some(Strip::default()) } else { free.pop() };
            let result = result.unwrap_or_else(|| {
                interpreter.working_chunks += BLOCK;
                Strip { start: pool + interpreter.working_chunks - BLOCK, stride: 1 }
            });
            strips.push(result);
            let here = interpreter.steps.len();
            if let Node::If(_) = node {
                open.push(here);
            } else if let Some(opening) = open.pop_if(|_| node == Node::EndIf) {
                interpreter.steps[opening].end = here;
            }
            interpreter.steps.push(Step { node, result, operands, end: here });
        }
        interpreter
    }

    pub fn run(&self, pool: &[u32], run: Run<'_, '_>) {
        let mut memory = Vec::with_capacity(pool.len() + self.working_chunks);
        memory.extend(pool.iter().map(|&word| [word; CHUNK]));
        memory.resize(pool.len() + self.working_chunks, [0; CHUNK]);

        for start in (0..run.length).step_by(BLOCK * CHUNK) {
            let elements = start..run.length.min(start + BLOCK * CHUNK);
            let chunks = elements.len().div_ceil(CHUNK);
            let mut next = 0;
            while let Some(step) = self.steps.get(next) {
                next += 1;
                let block = Block { memory: &mut memory, step, chunks };
                match step.node {
                    Node::Apply(op, _) => op.accept(block),
                    Node::Gather { buffer, .. } => {
                        let buffer = run.buffers[buffer as usize];
                        block.visit(|[index]| program::gather(buffer, index));
                    }
                    Node::Input(input) => {
                        let input = &run.inputs[input as usize][elements.clone()];
                        block.fill(input.iter().map(|element| element.to_bits()));
                    }
                    Node::Index => block.fill(elements.clone().map(|index| index as u32)),
                    Node::Output { output, .. } => {
                        block.write(&mut run.outputs[output as usize][elements.clone()]);
                    }
                    Node::If(taken) if !block.any(elements.len(), taken.where_set) => {
                        next = step.end
                    }
                    Node::If(_) | Node::EndIf => {}
                    other => unreachable!("{other:?} is not left in a body"),
                }
            }
        }
    }
}

/// One step, about to be taken for one block.
struct Block<'a> {
    memory: &'a mut [Chunk],
    step: &'a Step,
    chunks: usize,
}

impl Block<'_> {
    fn fill(self, words: impl Iterator<Item = u32>) {
        let lanes = self.memory[self.step.result.start..].as_flattened_mut();
        lanes.iter_mut().zip(words).for_each(|(lane, word)| *lane = word);
    }

    /// Whether the sign of the operand is as wanted in any of the first so many lanes.
    fn any(&self, lanes: usize, set: bool) -> bool {
        let flip = if set { 0 } else { u32::MAX };
        (0..self.chunks).any(|number| {
            let chunk = &self.memory[self.step.operands[0].chunk(number)];
            let used = chunk.iter().take(lanes - number * CHUNK);
            used.fold(0, |signs, word| signs | (word ^ flip)) >> 31 == 1
        })
    }

    fn write(self, output: &mut [f32]) {
        for (number, part) in output.chunks_mut(CHUNK).enumerate() {
            let chunk = &self.memory[self.step.operands[0].chunk(number)];
            part.iter_mut().zip(chunk).for_each(|(element, &word)| *element = f32::from_bits(word));
        }
    }
}

impl Visitor for Block<'_> {
    fn visit<const N: usize>(self, meaning: impl Fn([u32; N]) -> u32) {
        for number in 0..self.chunks {
            let operands: [&Chunk; N] =
                array::from_fn(|operand| &self.memory[self.step.operands[operand].chunk(number)]);
            let mut result = [0; CHUNK];
            for (lane, word) in result.iter_mut().enumerate() {
                *word = meaning(array::from_fn(|operand| operands[operand][lane]));
            }
            self.memory[self.step.result.chunk(number)] = result;
        }
    }
}
