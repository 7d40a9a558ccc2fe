//! Replaces short sequences by cheaper ones that give the same bits.

use super::fold::simplify;
use super::{Pass, rewrite};
use crate::op::Op;
use crate::program::{Node, Value};

pub(super) const PASS: Pass =
    Pass { title: "Peepholes", help: "Short sequences give way to cheaper ones.", run };

const SIGN: u32 = 1 << 31;

/// Operations with a constant that the rules look through.
const NEGATION: (Op, u32) = (Op::Xor, SIGN);
const MAGNITUDE: (Op, u32) = (Op::And, !SIGN);
const COMPLEMENT: (Op, u32) = (Op::Xor, u32::MAX);

fn run(nodes: &mut Vec<Node>) {
    rewrite(nodes, |done, node| {
        let better = match node {
            Node::Apply(op, operands) => improve(done, op, operands),
            _ => None,
        };
        better.unwrap_or_else(|| Value::push(done, node))
    });
}

/// Folding has put the constant of a commutative operation second.
fn improve(nodes: &mut Vec<Node>, op: Op, [a, b, c]: [Value; 3]) -> Option<Value> {
    let inside = |value: Value, (outer, word): (Op, u32)| {
        with_constant(nodes, value, outer).filter(|found| found.1 == word).map(|found| found.0)
    };
    let (op, operands) = match op {
        Op::Add => match inside(b, NEGATION) {
            Some(b) => (Op::Sub, [a, b, c]),
            None => (Op::Sub, [b, inside(a, NEGATION)?, c]),
        },
        Op::Sub => (Op::Add, [a, inside(b, NEGATION)?, c]),
        Op::Mul if a == b => {
            let signed = inside(a, MAGNITUDE).or(inside(a, NEGATION))?;
            (Op::Mul, [signed, signed, c])
        }
        Op::Select => (Op::Select, [inside(a, COMPLEMENT)?, c, b]),
        Op::And if constant(nodes, b).is_none() => match inside(a, COMPLEMENT) {
            Some(a) => (Op::AndNot, [a, b, c]),
            None => (Op::AndNot, [inside(b, COMPLEMENT)?, a, c]),
        },
        Op::And | Op::Or | Op::Xor | Op::IntAdd | Op::IntMul => {
            let word = constant(nodes, b)?;
            let (op, a, word) = match with_constant(nodes, a, op) {
                Some((a, earlier)) => (op, a, op.apply([earlier, word, 0])),
                None if (op, word) == MAGNITUDE => (op, inside(a, NEGATION)?, word),
                None if op == Op::IntMul && word.is_power_of_two() => {
                    (Op::ShiftLeft, a, word.ilog2())
                }
                None => return None,
            };
            (op, [a, Value::push(nodes, Node::Constant(word)), c])
        }
        _ => return None,
    };
    Some(simplify(nodes, op, operands))
}

fn constant(nodes: &[Node], value: Value) -> Option<u32> {
    nodes[value.position()].constant()
}

/// The operands, if the value is this operation of something and a constant.
fn with_constant(nodes: &[Node], value: Value, wanted: Op) -> Option<(Value, u32)> {
    match nodes[value.position()] {
        Node::Apply(op, [a, b, _]) if op == wanted => Some((a, constant(nodes, b)?)),
        _ => None,
    }
}
