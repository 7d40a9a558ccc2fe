//! Being called, in either convention, and calling back for large angles.

use iced_x86::Code::*;
use iced_x86::{Instruction, Register};

use super::{
    ADDRESSES, BATCH, Emitted, Emitter, FRAME, LENGTH, LOAD, POINTER, POSITION, ROW, SPILLS, STORE,
    ymm,
};
use crate::Convention;
use crate::x86::call::wrap_angles;
use crate::x86::frame::{REGISTERS, Section};

/// Windows wants this vector register and all above it preserved.
const FIRST_PRESERVED: usize = 6;

impl Emitter {
    pub(super) fn enter(&mut self, convention: Convention) -> Emitted {
        match convention {
            Convention::SystemV => {
                let arguments =
                    [(LENGTH, Register::RDX), (ADDRESSES, Register::RSI), (FRAME, Register::RDI)];
                arguments.into_iter().try_for_each(|(to, from)| {
                    self.code.put(Instruction::with2(Mov_r64_rm64, to, from))
                })
            }
            Convention::Windows => {
                self.code.put(Instruction::with2(Mov_r64_rm64, ADDRESSES, Register::RDX))?;
                self.store_registers(Section::Preserved, FIRST_PRESERVED)
            }
        }
    }

    pub(super) fn leave(&mut self, convention: Convention) -> Emitted {
        if convention == Convention::Windows {
            self.load_registers(Section::Preserved, FIRST_PRESERVED)?;
        }
        self.code.put_plain(VEX_Vzeroupper)?;
        self.code.put_plain(Retnq)
    }

    /// One test for all groups. Compared as integers, a NaN cannot hide a large angle.
    pub(super) fn wrap_if_large(&mut self, angles: u32, test: Register) -> Emitted {
        const JUMP_MOVE_AND_CALL: u64 = 2 + 5 + 5;
        let mut largest = self.own(angles, 0);
        for group in 1..self.layout.groups {
            let next = self.own(angles, group);
            self.code.put(Instruction::with3(VEX_Vpmaxsd_ymm_ymm_ymmm256, test, largest, next))?;
            largest = test;
        }
        let limit = self.row(Section::AngleLimit, 0);
        self.code.put(Instruction::with3(VEX_Vpcmpgtd_ymm_ymm_ymmm256, test, largest, limit))?;
        self.code.put(Instruction::with2(VEX_Vtestps_ymm_ymmm256, test, test))?;

        let after = self.code.position() + JUMP_MOVE_AND_CALL;
        let saved = self.layout.start(Section::Saved) + angles as usize * self.layout.groups;
        self.code.put(Instruction::with_branch(Je_rel8_64, after))?;
        self.code.put(Instruction::with2(Mov_r32_imm32, Register::EAX, (saved * ROW) as u32))?;
        self.code.put(Instruction::with_branch(Call_rel32_64, 0))?;
        assert_eq!(self.code.position(), after);
        Ok(())
    }

    /// Stands at address 0. It saves every register to the frame, has the rows at the offset in
    /// `POINTER` wrapped there, and loads the registers again.
    pub(super) fn angle_subroutine(&mut self) -> Emitted {
        // Two return addresses, these six and the callee's shadow space leave the stack aligned.
        const STATE: [Register; 6] = [FRAME, SPILLS, ADDRESSES, LENGTH, POSITION, BATCH];
        const SHADOW_SPACE: i32 = 32;
        let callee = wrap_angles as *const () as u64;

        self.store_registers(Section::Saved, 0)?;
        self.code.put_plain(VEX_Vzeroupper)?;
        STATE.iter().try_for_each(|&state| self.code.put(Instruction::with1(Push_r64, state)))?;
        self.code.put(Instruction::with2(Sub_rm64_imm8, Register::RSP, SHADOW_SPACE))?;
        self.code.put(Instruction::with2(Add_r64_rm64, FRAME, POINTER))?;
        self.code.put(Instruction::with2(
            Mov_r32_imm32,
            Register::EDX,
            self.layout.groups as u32,
        ))?;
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
}
