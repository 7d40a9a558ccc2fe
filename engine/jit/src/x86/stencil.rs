//! The vector instructions that make up nearly all of a kernel.
//!
//! Encoding each of them anew would be a third of the time to compile. So iced encodes every
//! opcode once, and only the fields that name its operands are filled in here.

use std::sync::LazyLock;

use iced_x86::Code::*;
use iced_x86::{IcedError, Instruction, Register};

use super::Encoding;
use super::writer::Writer;
use crate::op::Op;

/// The last operand of an instruction, or the destination of a store.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Vector(Register),
    /// The base is neither `rsp` nor `r12`, which would need a further byte.
    Memory {
        base: Register,
        offset: i32,
    },
}

/// An instruction with a VEX prefix, less its operands.
#[derive(Clone, Copy)]
pub(super) struct Stencil {
    /// The table that the opcode is from.
    map: u8,
    /// The prefix's last byte: W, no second register, the vector length and the implied prefix.
    flags: u8,
    opcode: u8,
    immediate: Option<u8>,
}

pub(super) struct Stencils {
    pub load: Stencil,
    pub store: Stencil,
    pub broadcast: Stencil,
    operations: Vec<Stencil>,
}

pub(super) static STENCILS: LazyLock<Stencils> = LazyLock::new(|| {
    // A high register as base calls for the long prefix, which has all the fields.
    let (zero, far) = (Register::YMM0, iced_x86::MemoryOperand::with_base(Register::R8));
    let load = Stencil::of(Instruction::with2(VEX_Vmovups_ymm_ymmm256, zero, far));
    let operation = |op: &Op| match op.encoding() {
        Encoding::Unary(code) => Stencil::of(Instruction::with2(code, zero, far)),
        Encoding::Binary(code) => Stencil::of(Instruction::with3(code, zero, zero, far)),
        Encoding::Rounding(mode) => {
            Stencil::of(Instruction::with3(VEX_Vroundps_ymm_ymmm256_imm8, zero, far, mode))
        }
        Encoding::Compare(test) => {
            Stencil::of(Instruction::with4(VEX_Vcmpps_ymm_ymm_ymmm256_imm8, zero, zero, far, test))
        }
        Encoding::Blend => Stencil::of(Instruction::with4(
            VEX_Vblendvps_ymm_ymm_ymmm256_ymm,
            zero,
            zero,
            far,
            zero,
        )),
        Encoding::AngleCall => load,
    };
    Stencils {
        load,
        store: Stencil::of(Instruction::with2(VEX_Vmovups_ymmm256_ymm, far, zero)),
        broadcast: Stencil::of(Instruction::with2(VEX_Vbroadcastss_ymm_m32, zero, far)),
        operations: Op::ALL.iter().map(operation).collect(),
    }
});

impl Stencils {
    pub fn operation(&self, op: Op) -> Stencil {
        self.operations[op as usize]
    }
}

const LONG_PREFIX: u8 = 0xc4;
const SHORT_PREFIX: u8 = 0xc5;

impl Stencil {
    fn of(sample: Result<Instruction, IcedError>) -> Stencil {
        let mut writer = Writer::with_room_for(1);
        writer.put(sample).expect("the sample has the operands of its opcode");
        let [LONG_PREFIX, map, flags, opcode, _, ref immediate @ ..] = writer.bytes[..] else {
            unreachable!("the sample has a long prefix")
        };
        Stencil { map: map & 0x1f, flags, opcode, immediate: immediate.first().copied() }
    }

    /// A blend names its mask in the immediate.
    pub fn with_mask(self, mask: Register) -> Stencil {
        Stencil { immediate: Some(number(mask) << 4), ..self }
    }

    /// `second` is the first source of an instruction that has two.
    #[inline]
    pub fn stamp(
        self,
        code: &mut Writer,
        first: Register,
        second: Option<Register>,
        last: Operand,
    ) {
        let (mode, other, offset) = match last {
            Operand::Vector(register) => (0b11, number(register), None),
            Operand::Memory { base, offset } => (0b10, number(base), Some(offset)),
        };
        // The prefix holds the second register, and the highest bit of the others, inverted.
        let (first, bytes) = (number(first), &mut code.bytes);
        let flags = self.flags ^ second.map_or(0, number) << 3;
        let first_is_low = (!first & 8) << 4;
        let registers = mode << 6 | (first & 7) << 3 | other & 7;
        if self.map == 1 && flags < 0x80 && other < 8 {
            bytes.extend_from_slice(&[SHORT_PREFIX, first_is_low | flags, self.opcode, registers]);
        } else {
            let map = first_is_low | 0x40 | (!other & 8) << 2 | self.map;
            bytes.extend_from_slice(&[LONG_PREFIX, map, flags, self.opcode, registers]);
        }
        if let Some(offset) = offset {
            bytes.extend_from_slice(&offset.to_le_bytes());
        }
        if let Some(immediate) = self.immediate {
            bytes.push(immediate);
        }
    }
}

fn number(register: Register) -> u8 {
    let first = if register >= Register::YMM0 { Register::YMM0 } else { Register::RAX };
    register as u8 - first as u8
}

#[cfg(test)]
mod tests {
    use iced_x86::{Decoder, DecoderOptions};

    use super::*;

    /// The decoder reads every register of every operation back, and the encoder gives the same bytes.
    #[test]
    fn iced_agrees_with_every_stamp() {
        let vectors = || (0..16u32).map(|number| Register::YMM0 + number);
        let bases = [Register::RCX, Register::RDX, Register::R11];
        let memory = bases.map(|base| Operand::Memory { base, offset: 0x12345 });
        for &op in Op::ALL {
            let pairs = vectors().flat_map(|first| vectors().map(move |second| (first, second)));
            for (first, second) in pairs {
                for last in vectors().map(Operand::Vector).chain(memory) {
                    let second = (op.arity() > 1).then_some(second);
                    let (mut ours, mut theirs) =
                        (Writer::with_room_for(1), Writer::with_room_for(1));
                    STENCILS.operation(op).stamp(&mut ours, first, second, last);
                    let read = Decoder::new(64, &ours.bytes, DecoderOptions::NONE).decode();
                    assert_eq!(read.op0_register(), first);
                    assert!(second.is_none_or(|second| read.op1_register() == second));
                    assert!(match last {
                        Operand::Vector(it) =>
                            read.op_register(1 + u32::from(op.arity() > 1)) == it,
                        Operand::Memory { base, offset } => {
                            (read.memory_base(), read.memory_displacement32())
                                == (base, offset as u32)
                        }
                    });
                    theirs.put(Ok(read)).unwrap();
                    assert_eq!(ours.bytes, theirs.bytes, "{op:?}");
                }
            }
        }
    }
}
