//! Turns allocated steps into the loop of a kernel.
//!
//! Only general registers that both conventions let a function overwrite are used.

mod linkage;
mod turns;

use iced_x86::Code::*;
use iced_x86::{Code, IcedError, Instruction, MemoryOperand, Register};

use super::frame::{LANES, Layout, REGISTERS, Row, Section};
use super::stencil::{Operand, STENCILS, Stencil, Stencils};
use super::writer::Writer;
use crate::Convention;
use crate::op::Op;
use crate::passes::allocate::{Place, Step};
use crate::program::Node;

// The frame and the length stay where the Windows convention delivers them.
const FRAME: Register = Register::RCX;
/// The frame, moved on by the spills of the earlier turns of this batch.
const SPILLS: Register = Register::RDX;
const ADDRESSES: Register = Register::R11;
const LENGTH: Register = Register::R8;
/// Within the loop, the first element of its last turn takes the place of the length.
const LAST_TURN: Register = LENGTH;
/// The first element of this turn of the loop.
const POSITION: Register = Register::R9;
/// The first element of this batch of turns.
const BATCH: Register = Register::R10;
const POINTER: Register = Register::RAX;

const LOAD: Code = VEX_Vmovups_ymm_ymmm256;
const STORE: Code = VEX_Vmovups_ymmm256_ymm;
const WORD: usize = size_of::<u32>();
const ROW: usize = size_of::<Row>();

type Emitted<T = ()> = Result<T, IcedError>;

pub(super) struct Image {
    pub bytes: Vec<u8>,
    pub entry: usize,
}

pub(super) fn emit(
    steps: &[Step],
    layout: Layout,
    convention: Convention,
) -> Result<Image, IcedError> {
    let code = Writer::with_room_for(steps.len() * layout.groups + 100);
    let mut emitter = Emitter { code, layout, stencils: &STENCILS, jumps: Vec::new() };
    if steps.iter().any(calls_out) {
        emitter.angle_subroutine()?;
    }
    let entry = emitter.code.position() as usize;
    emitter.enter(convention)?;
    emitter.repeat(steps)?;
    emitter.leave(convention)?;
    Ok(Image { bytes: emitter.code.bytes, entry })
}

fn calls_out(step: &Step) -> bool {
    matches!(step, Step::Execute { node, .. } if node.is(Op::WrapAngle))
}

struct Emitter {
    code: Writer,
    layout: Layout,
    stencils: &'static Stencils,
    /// For each open branch, where the jump over it ends.
    jumps: Vec<u64>,
}

impl Emitter {
    fn step(&mut self, step: Step) -> Emitted {
        let Stencils { load, store, broadcast, .. } = *self.stencils;
        match step {
            Step::Broadcast { to, entry } => {
                let offset = self.layout.start(Section::Pool) * ROW + entry as usize * WORD;
                let entry = Operand::Memory { base: FRAME, offset: offset as i32 };
                broadcast.stamp(&mut self.code, shared(to), None, entry);
            }
            Step::Reload { to, slot } => self.stamp_each(load, to, None, Place::Spill(slot)),
            Step::Spill { slot, from } => self.stamp_each(store, from, None, Place::Spill(slot)),
            Step::Execute { node, to, places } => self.execute(node, to, places)?,
            Step::Pause => unreachable!("it stands between stretches"),
        }
        Ok(())
    }

    fn execute(&mut self, node: Node, to: u32, places @ [a, b, c]: [Place; 3]) -> Emitted {
        match node {
            Node::Apply(op @ Op::Select, _) => {
                for group in 0..self.layout.groups {
                    let blend = self.stencils.operation(op).with_mask(self.held(a, group));
                    self.stamp(blend, group, to, Some(b), c);
                }
            }
            Node::Apply(op, _) => {
                let (second, last) = if op.arity() == 1 { (None, a) } else { (Some(a), b) };
                self.stamp_each(self.stencils.operation(op), to, second, last);
                if op == Op::WrapAngle {
                    self.wrap_if_large(to, self.held(b, 0))?;
                }
            }
            Node::Gather { buffer, .. } => self.gather(buffer as usize, to, places)?,
            Node::Index => self.index(to)?,
            Node::Input(input) => {
                self.point_at(self.layout.input_address(input))?;
                self.each_group(|this, group| {
                    Instruction::with2(LOAD, this.own(to, group), elements(group))
                })?;
            }
            Node::Output { output, .. } => {
                self.point_at(self.layout.output_address(output))?;
                self.each_group(|this, group| {
                    Instruction::with2(STORE, elements(group), this.held(a, group))
                })?;
            }
            Node::If(taken) => self.skip_unless(taken.where_set, places)?,
            Node::EndIf => self.code.land(self.jumps.pop().expect("an `If` came before")),
            other => unreachable!("{other:?} is not left in a body"),
        }
        Ok(())
    }

    /// Jumps over a branch unless the sign of the mask is as wanted in some lane of some group.
    fn skip_unless(&mut self, set: bool, [mask, scratch, _]: [Place; 3]) -> Emitted {
        let (combine, untaken) =
            if set { (VEX_Vpor_ymm_ymm_ymmm256, 0u32) } else { (VEX_Vpand_ymm_ymm_ymmm256, 0xff) };
        let (mut signs, scratch) = (self.held(mask, 0), self.held(scratch, 0));
        for group in 1..self.layout.groups {
            self.code.put(Instruction::with3(combine, scratch, signs, self.held(mask, group)))?;
            signs = scratch;
        }
        self.code.put(Instruction::with2(VEX_Vmovmskps_r32_ymm, Register::EAX, signs))?;
        self.code.put(Instruction::with2(Cmp_AL_imm8, Register::AL, untaken))?;
        self.code.put(Instruction::with_branch(Je_rel32_64, self.code.position()))?;
        self.jumps.push(self.code.position());
        Ok(())
    }

    fn stamp_each(&mut self, stencil: Stencil, own: u32, second: Option<Place>, last: Place) {
        (0..self.layout.groups).for_each(|group| self.stamp(stencil, group, own, second, last));
    }

    #[inline]
    fn stamp(
        &mut self,
        stencil: Stencil,
        group: usize,
        own: u32,
        second: Option<Place>,
        last: Place,
    ) {
        let (own, second) = (self.own(own, group), second.map(|place| self.held(place, group)));
        let last = match last {
            Place::Spill(slot) => {
                let row = self.layout.start(Section::Spills) + slot as usize * self.layout.groups;
                Operand::Memory { base: SPILLS, offset: ((row + group) * ROW) as i32 }
            }
            _ => Operand::Vector(self.held(last, group)),
        };
        stencil.stamp(&mut self.code, own, second, last);
    }

    fn index(&mut self, to: u32) -> Emitted {
        for group in 0..self.layout.groups {
            let low_half = Register::XMM0 + (to as usize * self.layout.groups + group) as u32;
            let to = self.own(to, group);
            let first_turn = self.row(Section::Indices, group);
            self.code.put(Instruction::with2(VEX_Vmovq_xmm_rm64, low_half, POSITION))?;
            self.code.put(Instruction::with2(VEX_Vpbroadcastd_ymm_xmmm32, to, low_half))?;
            self.code.put(Instruction::with3(VEX_Vpaddd_ymm_ymm_ymmm256, to, to, first_turn))?;
        }
        Ok(())
    }

    /// The unsigned minimum here is what keeps every index inside the buffer.
    fn gather(&mut self, buffer: usize, to: u32, [index, scratch @ ..]: [Place; 3]) -> Emitted {
        let [bounded, all] = scratch.map(|place| self.held(place, 0));
        let last = self.row(Section::LastIndices, buffer);
        let element = MemoryOperand::with_base_index_scale(POINTER, bounded, 4);
        self.point_at(buffer)?;
        for group in 0..self.layout.groups {
            let (to, index) = (self.own(to, group), self.held(index, group));
            self.code.put(Instruction::with3(VEX_Vpminud_ymm_ymm_ymmm256, bounded, index, last))?;
            self.code.put(Instruction::with3(VEX_Vpcmpeqd_ymm_ymm_ymmm256, all, all, all))?;
            // A gather merges into its target, and would wait for the value that was there.
            self.code.put(Instruction::with3(VEX_Vpxor_ymm_ymm_ymmm256, to, to, to))?;
            self.code.put(Instruction::with3(VEX_Vgatherdps_ymm_vm32y_ymm, to, element, all))?;
        }
        Ok(())
    }

    fn point_at(&mut self, address: usize) -> Emitted {
        let entry =
            MemoryOperand::with_base_displ(ADDRESSES, (address * size_of::<usize>()) as i64);
        self.code.put(Instruction::with2(Mov_r64_rm64, POINTER, entry))
    }

    fn each_group(
        &mut self,
        instruction: impl Fn(&Self, usize) -> Result<Instruction, IcedError>,
    ) -> Emitted {
        (0..self.layout.groups).try_for_each(|group| self.code.put(instruction(self, group)))
    }

    /// The groups' copies of one allocated register are neighbours.
    fn own(&self, register: u32, group: usize) -> Register {
        ymm(register as usize * self.layout.groups + group)
    }

    fn held(&self, place: Place, group: usize) -> Register {
        match place {
            Place::Own(register) => self.own(register, group),
            Place::Shared(register) => shared(register),
            Place::Spill(_) => unreachable!("the allocator loads this operand"),
        }
    }

    fn row(&self, section: Section, row: usize) -> MemoryOperand {
        MemoryOperand::with_base_displ(FRAME, ((self.layout.start(section) + row) * ROW) as i64)
    }
}

fn ymm(number: usize) -> Register {
    Register::YMM0 + number as u32
}

/// The shared registers count down from the highest.
fn shared(register: u32) -> Register {
    ymm(REGISTERS - 1 - register as usize)
}

/// A group's part of the input or output that `POINTER` points at.
fn elements(group: usize) -> MemoryOperand {
    let offset = (group * LANES * WORD) as i64;
    MemoryOperand::with_base_index_scale_displ_size(POINTER, POSITION, 4, offset, 1)
}
