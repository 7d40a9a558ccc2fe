//! The back end for x86-64 with AVX2.
//!
//! Each of a register's eight lanes runs the whole program for one element. Several groups of
//! eight go through it side by side, each with its share of the registers, so that the processor
//! has other work while a result is under way.

mod call;
mod emit;
mod frame;
mod writer;

use iced_x86::Code;

pub(crate) use call::MachineCode;

use crate::passes::allocate::{self, Allocation};
use crate::passes::uses::next_uses;
use crate::program::{Node, Signature};
use frame::{Layout, REGISTERS};

/// How an operation becomes instructions.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Unary(Code),
    Binary(Code),
    /// `vroundps` with this mode.
    Rounding(u32),
    /// `vcmpps` with this predicate.
    Compare(u32),
    Blend,
    /// A test, and a call for the rare angles that fail it.
    AngleCall,
}

/// The registers that the groups must leave alone for a node's sake. They are the highest ones.
fn scratch_registers(node: &Node) -> usize {
    match node {
        Node::Gather { .. } => 2,
        Node::Apply(op, _) if matches!(op.encoding(), Encoding::AngleCall) => 1,
        _ => 0,
    }
}

/// Chooses the number of groups, and allocates one group's registers.
fn arrange(body: &[Node], signature: Signature) -> (Layout, Allocation) {
    let registers = REGISTERS - body.iter().map(scratch_registers).max().unwrap_or(0);
    let groups = 3;
    let allocation = allocate::allocate(body, &next_uses(body), registers / groups);
    let pool_entries = body.iter().filter(|node| matches!(node, Node::Uniform(_))).count();
    (Layout { signature, groups, pool_entries, spill_slots: allocation.spill_slots }, allocation)
}
