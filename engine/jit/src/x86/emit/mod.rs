//! Turns allocated steps into the loop of a kernel.
//!
//! Only general registers that both conventions let a function overwrite are used.

mod linkage;
mod turns;

use std::collections::hash_map::Entry;
use std::mem::take;
use std::ops::Range;

use iced_x86::Code::*;
use iced_x86::{Code, IcedError, Instruction, MemoryOperand, Register};
use rustc_hash::FxHashMap;

use super::Encoding;
use super::frame::{LANES, Layout, REGISTERS, Row, Section};
use super::writer::{Mark, Writer};
use crate::Convention;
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

/// Where each form of step was first written, and on which slot or entry.
type Encoded = FxHashMap<Step, (Range<Mark>, i32)>;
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
    let code = Writer::with_room_for(steps.len() * layout.groups + 100)?;
    let mut emitter = Emitter { code, layout, jumps: Vec::new() };
    if steps.iter().any(calls_out) {
        emitter.angle_subroutine()?;
    }
    let entry = emitter.code.position() as usize;
    emitter.enter(convention)?;
    emitter.repeat(steps)?;
    emitter.leave(convention)?;
    Ok(Image { bytes: emitter.code.finish(), entry })
}

fn calls_out(step: &Step) -> bool {
    matches!(step, Step::Execute { node: Node::Apply(op, _), .. }
        if matches!(op.encoding(), Encoding::AngleCall))
}

/// Builds an instruction in which the operand after the `;` is a register or in memory.
macro_rules! either {
    ($with:ident($($before:expr),+; $operand:expr $(, $after:expr)?)) => {
        match $operand {
            Operand::Register(register) => Instruction::$with($($before,)+ register $(, $after)?),
            Operand::Memory(memory) => Instruction::$with($($before,)+ memory $(, $after)?),
        }
    };
}

enum Operand {
    Register(Register),
    Memory(MemoryOperand),
}

struct Emitter {
    code: Writer,
    layout: Layout,
    /// For each open branch, where the jump over it ends.
    jumps: Vec<u64>,
}

impl Emitter {
    /// With so few registers most steps recur, if on another slot or entry, and copying their bytes
    /// is far quicker than encoding.
    fn steps(&mut self, steps: &[Step], encoded: &mut Encoded) -> Emitted {
        for &step in steps {
            let jumps = matches!(step, Step::Execute { node: Node::If(_) | Node::EndIf, .. });
            if jumps || calls_out(&step) {
                self.step(step)?;
                continue;
            }
            let (form, offset) = self.split(step);
            match encoded.entry(form) {
                Entry::Occupied(earlier) => {
                    let (code, its_offset) = earlier.get();
                    self.code.copy(code, offset - its_offset);
                }
                Entry::Vacant(entry) => {
                    let start = self.code.mark();
                    self.step(step)?;
                    entry.insert((start..self.code.mark(), offset));
                }
            }
        }
        Ok(())
    }

    /// The same step on the first slot or entry, and how many bytes past that its own lies. These
    /// are so far into the frame that their displacements always have 32 bits.
    fn split(&self, mut step: Step) -> (Step, i32) {
        let slot_size = self.layout.groups * ROW;
        let (number, size) = match &mut step {
            Step::Broadcast { entry, .. } => (take(entry), WORD),
            Step::Reload { slot, .. }
            | Step::Spill { slot, .. }
            | Step::Execute {
                places:
                    [Place::Spill(slot), ..] | [_, Place::Spill(slot), _] | [.., Place::Spill(slot)],
                ..
            } => (take(slot), slot_size),
            Step::Execute { .. } | Step::Pause => (0, 0),
        };
        (step, (number as usize * size) as i32)
    }

    fn step(&mut self, step: Step) -> Emitted {
        match step {
            Step::Broadcast { to, entry } => {
                let offset = self.layout.start(Section::Pool) * ROW + entry as usize * WORD;
                let entry = MemoryOperand::with_base_displ(FRAME, offset as i64);
                self.code.put(Instruction::with2(VEX_Vbroadcastss_ymm_m32, shared(to), entry))
            }
            Step::Reload { to, slot } => self.each_group(|this, group| {
                Instruction::with2(LOAD, this.own(to, group), this.spill(slot, group))
            }),
            Step::Spill { slot, from } => self.each_group(|this, group| {
                Instruction::with2(STORE, this.spill(slot, group), this.own(from, group))
            }),
            Step::Pause => unreachable!("it stands between stretches"),
            Step::Execute { node, to, places } => match node {
                Node::Apply(op, _) => self.apply(op.encoding(), to, places),
                Node::Gather { buffer, .. } => self.gather(buffer as usize, to, places),
                Node::Index => self.index(to),
                Node::Input(input) => {
                    self.point_at(self.layout.input_address(input))?;
                    self.each_group(|this, group| {
                        Instruction::with2(LOAD, this.own(to, group), elements(group))
                    })
                }
                Node::Output { output, .. } => {
                    self.point_at(self.layout.output_address(output))?;
                    self.each_group(|this, group| {
                        Instruction::with2(STORE, elements(group), this.held(places[0], group))
                    })
                }
                Node::If(taken) => self.skip_unless(taken.where_set, places),
                Node::EndIf => {
                    self.code.land(self.jumps.pop().expect("an `If` came before"));
                    Ok(())
                }
                other => unreachable!("{other:?} is not left in a body"),
            },
        }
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

    fn apply(&mut self, encoding: Encoding, to: u32, [a, b, c]: [Place; 3]) -> Emitted {
        self.each_group(|this, group| {
            let to = this.own(to, group);
            let (held, any) = (|place| this.held(place, group), |place| this.operand(place, group));
            match encoding {
                Encoding::Unary(code) => either!(with2(code, to; any(a))),
                Encoding::Binary(code) => either!(with3(code, to, held(a); any(b))),
                Encoding::Rounding(mode) => {
                    either!(with3(VEX_Vroundps_ymm_ymmm256_imm8, to; any(a), mode))
                }
                Encoding::Compare(test) => {
                    either!(with4(VEX_Vcmpps_ymm_ymm_ymmm256_imm8, to, held(a); any(b), test))
                }
                Encoding::Blend => {
                    either!(with4(VEX_Vblendvps_ymm_ymm_ymmm256_ymm, to, held(b); any(c), held(a)))
                }
                Encoding::AngleCall => either!(with2(LOAD, to; any(a))),
            }
        })?;
        match encoding {
            Encoding::AngleCall => self.wrap_if_large(to, self.held(b, 0)),
            _ => Ok(()),
        }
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

    fn operand(&self, place: Place, group: usize) -> Operand {
        match place {
            Place::Spill(slot) => Operand::Memory(self.spill(slot, group)),
            _ => Operand::Register(self.held(place, group)),
        }
    }

    fn spill(&self, slot: u32, group: usize) -> MemoryOperand {
        let row = self.row(Section::Spills, slot as usize * self.layout.groups + group);
        MemoryOperand { base: SPILLS, ..row }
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
