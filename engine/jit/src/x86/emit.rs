//! Turns allocated steps into the loop of a kernel.
//!
//! Only general registers that both conventions let a function overwrite are used.

use iced_x86::Code::*;
use iced_x86::{Code, IcedError, Instruction, MemoryOperand, Register};

use super::Encoding;
use super::call::wrap_angles;
use super::frame::{LANES, Layout, REGISTERS, Row, Section};
use super::writer::Writer;
use crate::Convention;
use crate::passes::allocate::{Place, Step};
use crate::program::Node;

// The three arguments stay where the Windows convention delivers them.
const FRAME: Register = Register::RCX;
const ADDRESSES: Register = Register::RDX;
const LENGTH: Register = Register::R8;
/// The first element of this turn of the loop.
const POSITION: Register = Register::R9;
const POINTER: Register = Register::RAX;
const SCRATCH: [Register; 2] = [Register::YMM15, Register::YMM14];

const LOAD: Code = VEX_Vmovups_ymm_ymmm256;
const STORE: Code = VEX_Vmovups_ymmm256_ymm;
const ROW: usize = size_of::<Row>();

type Emitted = Result<(), IcedError>;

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
    let mut emitter = Emitter { code, layout };
    let calls = |step: &Step| {
        matches!(step, Step::Execute { node: Node::Apply(op, _), .. }
            if matches!(op.encoding(), Encoding::AngleCall))
    };
    if steps.iter().any(calls) {
        emitter.angle_subroutine()?;
    }
    let entry = emitter.code.position() as usize;
    emitter.enter(convention)?;
    emitter.repeat(steps)?;
    emitter.leave(convention)?;
    Ok(Image { bytes: emitter.code.finish(), entry })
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
}

impl Emitter {
    fn enter(&mut self, convention: Convention) -> Emitted {
        match convention {
            Convention::SystemV => {
                let arguments =
                    [(LENGTH, Register::RDX), (ADDRESSES, Register::RSI), (FRAME, Register::RDI)];
                arguments.into_iter().try_for_each(|(to, from)| {
                    self.code.put(Instruction::with2(Mov_r64_rm64, to, from))
                })
            }
            Convention::Windows => self.store_registers(Section::Preserved, 6),
        }
    }

    fn leave(&mut self, convention: Convention) -> Emitted {
        if convention == Convention::Windows {
            self.load_registers(Section::Preserved, 6)?;
        }
        self.code.put_plain(VEX_Vzeroupper)?;
        self.code.put_plain(Retnq)
    }

    fn repeat(&mut self, steps: &[Step]) -> Emitted {
        self.code.put(Instruction::with2(Xor_r64_rm64, POSITION, POSITION))?;
        let top = self.code.position();
        steps.iter().try_for_each(|&step| self.step(step))?;
        self.code.put(Instruction::with2(Add_rm64_imm32, POSITION, self.layout.stride() as i32))?;
        self.code.put(Instruction::with2(Cmp_r64_rm64, POSITION, LENGTH))?;
        self.code.put(Instruction::with_branch(Jb_rel32_64, top))
    }

    fn step(&mut self, step: Step) -> Emitted {
        match step {
            Step::Load { to, from } => self.each_group(|this, group| {
                either!(with2(LOAD, this.register(to, group); this.operand(from, group)))
            }),
            Step::Spill { slot, from } => self.each_group(|this, group| {
                Instruction::with2(STORE, this.spill(slot, group), this.register(from, group))
            }),
            Step::Execute { node, to, operands } => match node {
                Node::Apply(op, _) => self.apply(op.encoding(), to, operands),
                Node::Gather { buffer, .. } => self.gather(buffer as usize, to, operands[0]),
                Node::Index => self.index(to),
                Node::Input(input) => {
                    self.point_at(self.layout.input_address(input))?;
                    self.each_group(|this, group| {
                        Instruction::with2(LOAD, this.register(to, group), elements(group))
                    })
                }
                Node::Output { output, .. } => {
                    self.point_at(self.layout.output_address(output))?;
                    self.each_group(|this, group| {
                        Instruction::with2(STORE, elements(group), this.held(operands[0], group))
                    })
                }
                Node::Constant(_) | Node::Uniform(_) => unreachable!("these are in the pool"),
            },
        }
    }

    fn apply(&mut self, encoding: Encoding, to: u8, [a, b, c]: [Place; 3]) -> Emitted {
        self.each_group(|this, group| {
            let to = this.register(to, group);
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
            Encoding::AngleCall => self.wrap_if_large(to),
            _ => Ok(()),
        }
    }

    fn index(&mut self, to: u8) -> Emitted {
        for group in 0..self.layout.groups {
            let low_half = Register::XMM0 + (usize::from(to) * self.layout.groups + group) as u32;
            let to = self.register(to, group);
            let first_turn = self.row(Section::Indices, group);
            self.code.put(Instruction::with2(VEX_Vmovq_xmm_rm64, low_half, POSITION))?;
            self.code.put(Instruction::with2(VEX_Vpbroadcastd_ymm_xmmm32, to, low_half))?;
            self.code.put(Instruction::with3(VEX_Vpaddd_ymm_ymm_ymmm256, to, to, first_turn))?;
        }
        Ok(())
    }

    /// The unsigned minimum here is what keeps every index inside the buffer.
    fn gather(&mut self, buffer: usize, to: u8, index: Place) -> Emitted {
        let [bounded, all] = SCRATCH;
        let last = self.row(Section::LastIndices, buffer);
        let element = MemoryOperand::with_base_index_scale(POINTER, bounded, 4);
        self.point_at(buffer)?;
        for group in 0..self.layout.groups {
            let (to, index) = (self.register(to, group), self.held(index, group));
            self.code.put(Instruction::with3(VEX_Vpminud_ymm_ymm_ymmm256, bounded, index, last))?;
            self.code.put(Instruction::with3(VEX_Vpcmpeqd_ymm_ymm_ymmm256, all, all, all))?;
            // A gather merges into its target, and would wait for the value that was there.
            self.code.put(Instruction::with3(VEX_Vpxor_ymm_ymm_ymmm256, to, to, to))?;
            self.code.put(Instruction::with3(VEX_Vgatherdps_ymm_vm32y_ymm, to, element, all))?;
        }
        Ok(())
    }

    /// One test for all groups. Compared as integers, a NaN cannot hide a large angle.
    fn wrap_if_large(&mut self, angles: u8) -> Emitted {
        const JUMP_MOVE_AND_CALL: u64 = 2 + 5 + 5;
        let [test, _] = SCRATCH;
        let mut largest = self.register(angles, 0);
        for group in 1..self.layout.groups {
            let next = self.register(angles, group);
            self.code.put(Instruction::with3(VEX_Vpmaxsd_ymm_ymm_ymmm256, test, largest, next))?;
            largest = test;
        }
        let limit = self.row(Section::AngleLimit, 0);
        self.code.put(Instruction::with3(VEX_Vpcmpgtd_ymm_ymm_ymmm256, test, largest, limit))?;
        self.code.put(Instruction::with2(VEX_Vtestps_ymm_ymmm256, test, test))?;

        let after = self.code.position() + JUMP_MOVE_AND_CALL;
        let saved = self.layout.start(Section::Saved) + usize::from(angles) * self.layout.groups;
        self.code.put(Instruction::with_branch(Je_rel8_64, after))?;
        self.code.put(Instruction::with2(Mov_r32_imm32, Register::EAX, (saved * ROW) as u32))?;
        self.code.put(Instruction::with_branch(Call_rel32_64, 0))?;
        assert_eq!(self.code.position(), after);
        Ok(())
    }

    /// Stands at address 0. It saves every register to the frame, has the rows at the offset in
    /// `POINTER` wrapped there, and loads the registers again.
    fn angle_subroutine(&mut self) -> Emitted {
        // Two return addresses, these four and the callee's shadow space leave the stack aligned.
        const STATE: [Register; 4] = [FRAME, ADDRESSES, LENGTH, POSITION];
        const SHADOW_SPACE: i32 = 32;
        let (groups, callee) = (self.layout.groups as u64, wrap_angles as *const () as u64);

        self.store_registers(Section::Saved, 0)?;
        self.code.put_plain(VEX_Vzeroupper)?;
        STATE.iter().try_for_each(|&state| self.code.put(Instruction::with1(Push_r64, state)))?;
        self.code.put(Instruction::with2(Sub_rm64_imm8, Register::RSP, SHADOW_SPACE))?;
        self.code.put(Instruction::with2(Add_r64_rm64, FRAME, POINTER))?;
        self.code.put(Instruction::with2(Mov_r64_imm64, Register::RDX, groups))?;
        self.code.put(Instruction::with2(Mov_r64_imm64, POINTER, callee))?;
        self.code.put(Instruction::with1(Call_rm64, POINTER))?;
        self.code.put(Instruction::with2(Add_rm64_imm8, Register::RSP, SHADOW_SPACE))?;
        for state in STATE.into_iter().rev() {
            self.code.put(Instruction::with1(Pop_r64, state))?;
        }
        self.load_registers(Section::Saved, 0)?;
        self.code.put_plain(Retnq)
    }

    fn store_registers(&mut self, section: Section, first: usize) -> Emitted {
        (first..REGISTERS).try_for_each(|number| {
            self.code.put(Instruction::with2(STORE, self.row(section, number), ymm(number)))
        })
    }

    fn load_registers(&mut self, section: Section, first: usize) -> Emitted {
        (first..REGISTERS).try_for_each(|number| {
            self.code.put(Instruction::with2(LOAD, ymm(number), self.row(section, number)))
        })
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
    fn register(&self, register: u8, group: usize) -> Register {
        ymm(usize::from(register) * self.layout.groups + group)
    }

    fn held(&self, place: Place, group: usize) -> Register {
        match place {
            Place::Register(register) => self.register(register, group),
            _ => unreachable!("the allocator loads this operand"),
        }
    }

    fn operand(&self, place: Place, group: usize) -> Operand {
        match place {
            Place::Register(register) => Operand::Register(self.register(register, group)),
            Place::Pool(entry) => Operand::Memory(self.row(Section::Pool, entry as usize)),
            Place::Spill(slot) => Operand::Memory(self.spill(slot, group)),
        }
    }

    fn spill(&self, slot: u32, group: usize) -> MemoryOperand {
        self.row(Section::Spills, slot as usize * self.layout.groups + group)
    }

    fn row(&self, section: Section, row: usize) -> MemoryOperand {
        MemoryOperand::with_base_displ(FRAME, ((self.layout.start(section) + row) * ROW) as i64)
    }
}

fn ymm(number: usize) -> Register {
    Register::YMM0 + number as u32
}

/// A group's part of the input or output that `POINTER` points at.
fn elements(group: usize) -> MemoryOperand {
    let offset = (group * LANES * size_of::<f32>()) as i64;
    MemoryOperand::with_base_index_scale_displ_size(POINTER, POSITION, 4, offset, 1)
}
