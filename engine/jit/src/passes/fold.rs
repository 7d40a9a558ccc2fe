//! Computes operations on constants, and drops those that a constant makes idle.
//!
//! Only what holds for every bit pattern is used: `x + 0` stays for the sake of `-0`, and `x * 0`
//! for that of infinity.

use super::{Pass, rewrite};
use crate::op::Op;
use crate::program::{Node, Value};

pub(super) const PASS: Pass = Pass {
    title: "Constants",
    help: "Operations on constants are computed, and branches on them decided.",
    run,
};

const ONE: u32 = 1f32.to_bits();
const MINUS_ZERO: u32 = (-0f32).to_bits();

fn run(nodes: &mut Vec<Node>) {
    rewrite(nodes, |folded, node| match node {
        Node::Apply(op, operands) => simplify(folded, op, operands),
        _ => Value::push(folded, node),
    })
}

pub(super) fn simplify(nodes: &mut Vec<Node>, op: Op, mut operands: [Value; 3]) -> Value {
    let mut known = operands.map(|value| nodes[value.position()].constant());
    if known[..op.arity()].iter().all(Option::is_some) {
        return Value::push(nodes, Node::Constant(op.apply(known.map(Option::unwrap_or_default))));
    }
    // With the constant second, each rule below is needed only once.
    if op.commutes() && known[0].is_some() {
        operands.swap(0, 1);
        known.swap(0, 1);
    }

    let [a, b, c] = operands;
    match (op, known[0], known[1]) {
        (Op::Mul | Op::Div, _, Some(ONE))
        | (Op::Add, _, Some(MINUS_ZERO))
        | (Op::Sub | Op::IntAdd | Op::IntSub | Op::Or | Op::Xor, _, Some(0))
        | (Op::ShiftLeft | Op::ShiftRight | Op::ShiftRightSigned, _, Some(0))
        | (Op::IntMul, _, Some(1))
        | (Op::And, _, Some(u32::MAX)) => a,
        (Op::And | Op::IntMul, _, Some(0)) | (Op::Or, _, Some(u32::MAX)) => b,
        (Op::Select, Some(mask), _) if (mask as i32) < 0 => c,
        (Op::Select, Some(_), _) => b,
        (Op::Select, ..) if b == c => b,
        (Op::Div, _, Some(divisor)) if has_exact_reciprocal(f32::from_bits(divisor)) => {
            let reciprocal = Node::Constant(f32::from_bits(divisor).recip().to_bits());
            let factor = Value::push(nodes, reciprocal);
            Value::push(nodes, Node::Apply(Op::Mul, [a, factor, c]))
        }
        _ => Value::push(nodes, Node::Apply(op, operands)),
    }
}

fn has_exact_reciprocal(x: f32) -> bool {
    x.to_bits() & 0x7f_ffff == 0 && x.is_normal() && x.recip().is_normal()
}
