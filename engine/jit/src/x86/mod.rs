//! The back end for x86-64 with AVX2.
//!
//! Each of a register's eight lanes runs the whole program for one element. Three groups of
//! eight go through it side by side, each with its share of the registers, so that the processor
//! has other work while a result is under way.

mod call;
mod emit;
mod frame;
mod writer;

use iced_x86::Code;

pub(crate) use call::MachineCode;

use crate::passes::allocate::{self, Allocation, Registers};
use crate::program::{Node, Signature};
use frame::{GROUPS, Layout, REGISTERS};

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

/// The shared registers that a node overwrites.
fn scratch_registers(node: &Node) -> usize {
    match node {
        Node::Gather { .. } => 2,
        Node::Apply(op, _) if matches!(op.encoding(), Encoding::AngleCall) => 1,
        _ => 0,
    }
}

/// Divides the registers between the groups and what they share, and allocates them.
fn arrange(body: &[Node], signature: Signature) -> (Layout, Allocation) {
    let shared_by = |node: &Node| {
        let pooled = node.operands().iter().filter(|value| body[value.position()].is_uniform());
        pooled.count() + scratch_registers(node)
    };
    let own = (REGISTERS - body.iter().map(shared_by).max().unwrap_or(0)) / GROUPS;
    let registers = Registers { own, shared: REGISTERS - own * GROUPS };
    let allocation = allocate::allocate(body, registers, scratch_registers);
    let pool_entries = body.iter().filter(|node| node.is_uniform()).count();
    (Layout { signature, pool_entries, spill_slots: allocation.spill_slots }, allocation)
}
