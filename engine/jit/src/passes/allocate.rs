//! Gives values their registers. When those run out, the value that is needed last leaves.
//!
//! Every group of lanes has the same number of registers of its own. Entries of the pool are equal
//! in all lanes, so they go to registers that the groups share: loads are the scarcest resource,
//! and one then serves all groups.
//!
//! After a branch that may have been skipped, a value counts as in a register only if it is there
//! either way. So all that lives gets a slot before the branch.

use super::uses::{NEVER, NextUses, next_uses};
use crate::program::{Node, Value};

/// How many registers there are of each kind. A group needs three, and no kind has more than 16.
#[derive(Clone, Copy)]
pub(crate) struct Registers {
    pub own: usize,
    pub shared: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Place {
    Own(u32),
    Shared(u32),
    Spill(u32),
}

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Broadcast {
        to: u32,
        entry: u32,
    },
    Reload {
        to: u32,
        slot: u32,
    },
    Spill {
        slot: u32,
        from: u32,
    },
    /// Every operand is in a register, except perhaps the last one of an operation. The places
    /// replace the node's own operands, and its scratch registers follow them.
    Execute {
        node: Node,
        to: u32,
        places: [Place; 3],
    },
    /// Ends a stretch of steps. No branch is open here, and no register holds anything.
    Pause,
}

pub(crate) struct Allocation {
    pub steps: Vec<Step>,
    pub spill_slots: usize,
}

/// The registers of one kind.
#[derive(Clone)]
struct Bank {
    count: usize,
    tenants: [Value; 16],
    /// When each tenant is read next; never, if the register is free.
    needed_at: [u32; 16],
}

impl Bank {
    fn new(count: usize) -> Bank {
        Bank { count, tenants: [Value::default(); 16], needed_at: [NEVER; 16] }
    }

    /// The register that is needed last, and the value that has to leave it.
    fn claim(&mut self, tenant: Value, needed_at: u32) -> (u32, Option<Value>) {
        let mut best = 0;
        for register in 0..self.count {
            if self.needed_at[register] == NEVER {
                best = register;
                break;
            } else if self.needed_at[register] > self.needed_at[best] {
                best = register;
            }
        }
        let evicted = self.tenant(best);
        (self.tenants[best], self.needed_at[best]) = (tenant, needed_at);
        (best as u32, evicted)
    }

    fn tenant(&self, register: usize) -> Option<Value> {
        (self.needed_at[register] != NEVER).then_some(self.tenants[register])
    }
}

/// Where the copies of a value are.
#[derive(Clone, Copy, Default)]
struct Copies {
    register: Option<Place>,
    slot: Option<u32>,
}

/// How things stood where a branch began.
struct Fork {
    /// The values after this one are made inside.
    opening: Value,
    banks: [Bank; 2],
}

struct Allocator<'a> {
    body: &'a [Node],
    own: Bank,
    shared: Bank,
    copies: Vec<Copies>,
    free_slots: Vec<u32>,
    forks: Vec<Fork>,
    done: Allocation,
}

/// `scratch` says how many shared registers a node overwrites. There must be enough of them for
/// that, and for any node's operands from the pool. A pause comes about every `stretch` steps.
pub(crate) fn allocate(
    body: &[Node],
    registers: Registers,
    stretch: usize,
    scratch: impl Fn(&Node) -> usize,
) -> Allocation {
    let mut allocator = Allocator {
        body,
        own: Bank::new(registers.own),
        shared: Bank::new(registers.shared),
        copies: vec![Copies::default(); body.len()],
        free_slots: Vec::new(),
        forks: Vec::new(),
        done: Allocation { steps: Vec::with_capacity(2 * body.len()), spill_slots: 0 },
    };
    let mut next_pause = stretch;
    for (position, (node, uses)) in body.iter().zip(next_uses(body)).enumerate() {
        let steps = allocator.done.steps.len();
        if steps >= next_pause && allocator.forks.is_empty() && body.len() - position > stretch / 4
        {
            allocator.pause();
            next_pause = steps + stretch;
        }
        if !node.is_uniform() {
            allocator.execute(Value::at(position), *node, uses, scratch(node));
        }
    }
    allocator.done
}

impl Allocator<'_> {
    fn execute(&mut self, result: Value, mut node: Node, mut uses: NextUses, scratch: usize) {
        if let Node::Apply(op, [a, b, c]) = node
            && op.commutes()
            && self.copies[a.position()].register.is_none()
        {
            node = Node::Apply(op, [b, a, c]);
            uses.operands.swap(0, 1);
        }

        // Operands are needed sooner than any other value, so loading one never evicts another.
        let now = result.position() as u32;
        let values = node.operands();
        let mut places = [Place::Own(0); 3];
        for (at, &value) in values.iter().enumerate() {
            let may_stay = at + 1 == values.len() && matches!(node, Node::Apply(..));
            places[at] = match self.copies[value.position()] {
                Copies { register: Some(register), .. } => register,
                Copies { slot: Some(slot), .. } if may_stay => Place::Spill(slot),
                Copies { slot: Some(slot), .. } => self.reload(value, slot, now),
                _ => self.broadcast(value, now),
            };
        }
        for place in &mut places[values.len()..][..scratch] {
            *place = Place::Shared(self.claim_shared(result, now));
        }

        // The result may take the register of an operand, since that is read first. The operand's
        // slot is another matter: making room for the result would write to it too early.
        for (&place, needed_at) in places[..values.len() + scratch].iter().zip(uses.operands) {
            match place {
                Place::Own(register) => self.own.needed_at[register as usize] = needed_at,
                Place::Shared(register) => self.shared.needed_at[register as usize] = needed_at,
                Place::Spill(_) => {}
            }
        }
        let mut to = 0;
        match node {
            Node::If(_) => self.fork(result),
            Node::EndIf => self.join(),
            Node::Output { .. } => {}
            _ => to = self.claim_own(result, uses.result),
        }
        self.done.steps.push(Step::Execute { node, to, places });
        for (value, needed_at) in values.iter().zip(uses.operands) {
            if needed_at == NEVER {
                self.free_slots.extend(self.copies[value.position()].slot.take());
            }
        }
    }

    fn pause(&mut self) {
        self.save_all();
        for bank in [&mut self.own, &mut self.shared] {
            for value in (0..bank.count).filter_map(|register| bank.tenant(register)) {
                self.copies[value.position()].register = None;
            }
            *bank = Bank::new(bank.count);
        }
        self.done.steps.push(Step::Pause);
    }

    fn save_all(&mut self) {
        for register in 0..self.own.count {
            if let Some(value) = self.own.tenant(register) {
                self.save(value, register as u32);
            }
        }
    }

    fn fork(&mut self, opening: Value) {
        self.save_all();
        self.forks.push(Fork { opening, banks: [self.own.clone(), self.shared.clone()] });
    }

    fn join(&mut self) {
        let Fork { opening, banks } = self.forks.pop().expect("an `If` came before");
        for (bank, before) in [&mut self.own, &mut self.shared].into_iter().zip(banks) {
            for register in 0..bank.count {
                if let Some(value) = bank.tenant(register)
                    && before.tenant(register) != Some(value)
                    && (value < opening || self.body[value.position()].is_uniform())
                {
                    bank.needed_at[register] = NEVER;
                    self.copies[value.position()].register = None;
                }
            }
        }
    }

    fn reload(&mut self, value: Value, slot: u32, now: u32) -> Place {
        let to = self.claim_own(value, now);
        self.done.steps.push(Step::Reload { to, slot });
        Place::Own(to)
    }

    fn broadcast(&mut self, value: Value, now: u32) -> Place {
        let Node::Uniform(entry) = self.body[value.position()] else {
            unreachable!("every other value is in a register or spilled")
        };
        let to = self.claim_shared(value, now);
        self.copies[value.position()].register = Some(Place::Shared(to));
        self.done.steps.push(Step::Broadcast { to, entry });
        Place::Shared(to)
    }

    fn claim_shared(&mut self, value: Value, now: u32) -> u32 {
        let (register, evicted) = self.shared.claim(value, now);
        if let Some(evicted) = evicted {
            self.copies[evicted.position()].register = None;
        }
        register
    }

    fn claim_own(&mut self, value: Value, needed_at: u32) -> u32 {
        let (register, evicted) = self.own.claim(value, needed_at);
        if let Some(evicted) = evicted {
            self.save(evicted, register);
            self.copies[evicted.position()].register = None;
        }
        self.copies[value.position()].register = Some(Place::Own(register));
        register
    }

    fn save(&mut self, value: Value, from: u32) {
        let copies = &mut self.copies[value.position()];
        if copies.slot.is_none() {
            let slot = self.free_slots.pop().unwrap_or_else(|| {
                self.done.spill_slots += 1;
                self.done.spill_slots as u32 - 1
            });
            copies.slot = Some(slot);
            self.done.steps.push(Step::Spill { slot, from });
        }
    }
}
