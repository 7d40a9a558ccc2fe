//! The back end for x86-64 with AVX2.
//!
//! Each of a register's eight lanes runs the whole program for one element. Three to five groups of
//! eight go through it side by side, each with its share of the registers, so that the processor
//! has other work while a result is under way.

mod call;
mod emit;
mod frame;
mod listing;
mod pages;
mod stencil;
mod writer;

use iced_x86::Code;

pub(crate) use call::MachineCode;
pub(crate) use listing::listings;

use crate::op::Op;
use crate::passes::allocate::{self, Allocation, Registers, Step};
use crate::program::{Node, Signature};
use frame::{Layout, REGISTERS, Row};

/// With fewer groups the processor waits for results.
const FEWEST_GROUPS: usize = 3;
/// The registers that a group needs for the operands of one node.
const FEWEST_OWN: usize = 3;
/// About as many instructions as processors keep decoded. A longer loop would be decoded on every
/// turn, so it is cut into stretches, of which each takes a batch of turns at a time.
const STRETCH: usize = 1500;
const LONGEST_BATCH: usize = 32;
/// The bytes of spills that a batch may keep, well within the first-level cache.
const SPILL_BUDGET: usize = 20 << 10;
/// Up to one spill or reload in so many nodes, further groups gain more than they cost.
const NODES_PER_MOVE: usize = 4;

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
        Node::If(_) => 1,
        Node::Apply(Op::WrapAngle, _) => 1,
        _ => 0,
    }
}

/// Divides the registers between the groups and what they share, and allocates them.
fn arrange(body: &[Node], signature: Signature) -> (Layout, Allocation) {
    let shared_by = |node: &Node| {
        let pooled = node.operands().iter().filter(|value| body[value.position()].is_uniform());
        pooled.count() + scratch_registers(node)
    };
    let divisible = REGISTERS - body.iter().map(shared_by).max().unwrap_or(0);
    let pool_entries = body.iter().filter(|node| node.is_uniform()).count();
    let among = |groups: usize| {
        let own = divisible / groups;
        let registers = Registers { own, shared: REGISTERS - own * groups };
        let stretch = STRETCH / groups;
        let allocation = allocate::allocate(body, registers, stretch, scratch_registers);
        let spill_slots = allocation.spill_slots;
        let batch = SPILL_BUDGET / (spill_slots.max(1) * groups * size_of::<Row>());
        let batch = batch.clamp(1, LONGEST_BATCH);
        (Layout { signature, groups, pool_entries, spill_slots, batch }, allocation)
    };

    // More groups hide more latency. They gain nothing where the divider sets the pace, and lose
    // where much is spilled.
    let cost = |nodes: &mut dyn Iterator<Item = &Node>| nodes.map(Node::cost).sum::<u32>();
    if cost(&mut body.iter().filter(|node| node.is_slow())) * 4 < cost(&mut body.iter()) {
        let (layout, allocation) = among(divisible / FEWEST_OWN);
        let moves = |step: &&Step| matches!(step, Step::Spill { .. } | Step::Reload { .. });
        let moves = allocation.steps.iter().filter(moves).count();
        if moves * NODES_PER_MOVE <= body.len() - pool_entries {
            return (layout, allocation);
        }
    }
    among(FEWEST_GROUPS)
}
