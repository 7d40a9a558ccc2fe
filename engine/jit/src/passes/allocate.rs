//! Gives values their registers. When those run out, the value that is needed last leaves.

use super::uses::{NEVER, NextUses};
use crate::program::{Node, Value};

/// The registers that one node may need at once.
pub(crate) const FEWEST_REGISTERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Register(u8),
    Pool(u32),
    Spill(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Load {
        to: u8,
        from: Place,
    },
    Spill {
        slot: u32,
        from: u8,
    },
    /// Every operand is in a register, except perhaps the last one of an operation.
    Execute {
        node: Node,
        to: u8,
        operands: [Place; 3],
    },
}

pub(crate) struct Allocation {
    pub steps: Vec<Step>,
    pub spill_slots: usize,
}

/// Where the copies of a value are.
#[derive(Clone, Copy, Default)]
struct Copies {
    register: Option<u8>,
    memory: Option<Place>,
}

#[derive(Clone, Copy)]
struct Tenant {
    value: Value,
    next_use: u32,
}

struct Allocator {
    registers: Vec<Option<Tenant>>,
    copies: Vec<Copies>,
    free_slots: Vec<u32>,
    done: Allocation,
}

pub(crate) fn allocate(body: &[Node], uses: &[NextUses], registers: usize) -> Allocation {
    assert!(registers >= FEWEST_REGISTERS);
    let mut allocator = Allocator {
        registers: vec![None; registers],
        copies: vec![Copies::default(); body.len()],
        free_slots: Vec::new(),
        done: Allocation { steps: Vec::with_capacity(2 * body.len()), spill_slots: 0 },
    };
    for (position, (&node, &uses)) in body.iter().zip(uses).enumerate() {
        match node {
            Node::Uniform(entry) => allocator.copies[position].memory = Some(Place::Pool(entry)),
            _ => allocator.execute(position, node, uses),
        }
    }
    allocator.done
}

impl Allocator {
    fn execute(&mut self, position: usize, mut node: Node, mut uses: NextUses) {
        if let Node::Apply(op, operands) = &mut node
            && op.commutes()
            && self.copies[operands[0].position()].register.is_none()
        {
            operands.swap(0, 1);
            uses.operands.swap(0, 1);
        }

        // Operands are needed sooner than any other value, so loading one never evicts another.
        let values = node.operands();
        let in_registers = values.len() - usize::from(matches!(node, Node::Apply(..)));
        for &value in &values[..in_registers] {
            if let Copies { register: None, memory: Some(from) } = self.copies[value.position()] {
                let to = self.claim(Tenant { value, next_use: position as u32 });
                self.done.steps.push(Step::Load { to, from });
            }
        }
        let mut operands = [Place::Register(0); 3];
        for (place, value) in operands.iter_mut().zip(values) {
            let copies = self.copies[value.position()];
            *place = copies.register.map(Place::Register).or(copies.memory).expect("it is alive");
        }

        // The result may take the register of an operand, since that is read first. The operand's
        // slot is another matter: making room for the result would write to it too early.
        for (&value, next_use) in values.iter().zip(uses.operands) {
            self.renew_register(value, next_use);
        }
        let result = Tenant { value: Value::at(position), next_use: uses.result };
        let to = if node.has_effect() { 0 } else { self.claim(result) };
        self.done.steps.push(Step::Execute { node, to, operands });
        for (&value, next_use) in values.iter().zip(uses.operands) {
            if next_use == NEVER
                && let Some(Place::Spill(slot)) = self.copies[value.position()].memory.take()
            {
                self.free_slots.push(slot);
            }
        }
    }

    /// Notes when a value that was just read is needed again. One from the pool gives up its
    /// register at once, as it can be read from there again.
    fn renew_register(&mut self, value: Value, next_use: u32) {
        let copies = &mut self.copies[value.position()];
        if let Some(register) = copies.register {
            let stays = next_use != NEVER && !matches!(copies.memory, Some(Place::Pool(_)));
            self.registers[usize::from(register)] = stays.then_some(Tenant { value, next_use });
            copies.register = stays.then_some(register);
        }
    }

    fn claim(&mut self, tenant: Tenant) -> u8 {
        let needed_at = |held: &Option<Tenant>| held.map_or(NEVER, |tenant| tenant.next_use);
        let (register, _) = (0..)
            .zip(&self.registers)
            .max_by_key(|(_, held)| needed_at(held))
            .expect("there are registers");
        if let Some(evicted) = self.registers[usize::from(register)].replace(tenant) {
            self.evict(evicted.value, register);
        }
        self.copies[tenant.value.position()].register = Some(register);
        register
    }

    fn evict(&mut self, value: Value, from: u8) {
        let copies = &mut self.copies[value.position()];
        copies.register = None;
        if copies.memory.is_none() {
            let slot = self.free_slots.pop().unwrap_or_else(|| {
                self.done.spill_slots += 1;
                self.done.spill_slots as u32 - 1
            });
            copies.memory = Some(Place::Spill(slot));
            self.done.steps.push(Step::Spill { slot, from });
        }
    }
}
