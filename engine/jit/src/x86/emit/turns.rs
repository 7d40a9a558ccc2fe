//! The loop around the steps.
//!
//! Its last turn steps back to end with the last element. It computes some again, to the same bits,
//! since no output is also read.

use iced_x86::Code::*;
use iced_x86::{Instruction, MemoryOperand};

use super::{BATCH, Emitted, Emitter, FRAME, LAST_TURN, POINTER, POSITION, ROW, SPILLS};
use crate::passes::allocate::Step;

impl Emitter {
    pub(super) fn repeat(&mut self, steps: &[Step]) -> Emitted {
        self.code.put(Instruction::with2(
            Sub_rm64_imm32,
            LAST_TURN,
            self.layout.stride() as i32,
        ))?;
        self.code.put(Instruction::with2(Xor_r64_rm64, POSITION, POSITION))?;
        if steps.iter().any(|step| matches!(step, Step::Pause)) {
            return self.batches(steps);
        }
        let top = self.first_turn(steps)?;
        self.code.put(Instruction::with_branch(Jb_rel32_64, top))
    }

    /// Each stretch takes the turns of one batch, and then the next stretch takes the same.
    fn batches(&mut self, steps: &[Step]) -> Emitted {
        let per_turn = self.layout.spill_slots.max(1) * self.layout.groups * ROW;
        let end = MemoryOperand::with_base_displ(FRAME, (per_turn * self.layout.batch) as i64);
        let next_batch = self.code.position();
        self.code.put(Instruction::with2(Mov_r64_rm64, BATCH, POSITION))?;
        let mut stretches = steps.split(|step| matches!(step, Step::Pause)).peekable();
        while let Some(stretch) = stretches.next() {
            self.code.put(Instruction::with2(Mov_r64_rm64, POSITION, BATCH))?;
            let top = self.first_turn(stretch)?;
            self.code.put(Instruction::with_branch(Jae_rel32_64, self.code.position()))?;
            let all_done = self.code.position();
            self.code.put(Instruction::with2(Add_rm64_imm32, SPILLS, per_turn as i32))?;
            self.code.put(Instruction::with2(Lea_r64_m, POINTER, end))?;
            self.code.put(Instruction::with2(Cmp_r64_rm64, SPILLS, POINTER))?;
            self.code.put(Instruction::with_branch(Jb_rel32_64, top))?;
            if stretches.peek().is_none() {
                self.code.put(Instruction::with_branch(Jmp_rel32_64, next_batch))?;
            }
            self.code.land(all_done);
        }
        Ok(())
    }

    /// Returns where later turns begin. The flags say "below" if there are elements left.
    fn first_turn(&mut self, steps: &[Step]) -> Emitted<u64> {
        self.code.put(Instruction::with2(Mov_r64_rm64, SPILLS, FRAME))?;
        let top = self.code.position();
        steps.iter().try_for_each(|&step| self.step(step))?;
        self.code.put(Instruction::with2(Mov_r64_rm64, POINTER, POSITION))?;
        self.code.put(Instruction::with2(Add_rm64_imm32, POSITION, self.layout.stride() as i32))?;
        self.code.put(Instruction::with2(Cmp_r64_rm64, POSITION, LAST_TURN))?;
        self.code.put(Instruction::with2(Cmova_r64_rm64, POSITION, LAST_TURN))?;
        self.code.put(Instruction::with2(Cmp_r64_rm64, POINTER, LAST_TURN))?;
        Ok(top)
    }
}
