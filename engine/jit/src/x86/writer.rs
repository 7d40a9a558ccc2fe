//! Collects encoded instructions.

use std::ops::Range;

use iced_x86::{Code, Encoder, IcedError, Instruction};

/// Code that starts at address 0. All its jumps are relative, so it runs anywhere.
pub(super) struct Writer {
    encoder: Encoder,
    position: u64,
}

impl Writer {
    pub fn with_room_for(instructions: usize) -> Result<Writer, IcedError> {
        Ok(Writer { encoder: Encoder::try_with_capacity(64, 8 * instructions)?, position: 0 })
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// Takes the result of one of `Instruction`'s constructors.
    #[inline]
    pub fn put(&mut self, instruction: Result<Instruction, IcedError>) -> Result<(), IcedError> {
        self.position += self.encoder.encode(&instruction?, self.position)? as u64;
        Ok(())
    }

    pub fn put_plain(&mut self, code: Code) -> Result<(), IcedError> {
        self.put(Ok(Instruction::with(code)))
    }

    /// Appends a copy of earlier code, which must not contain a jump.
    pub fn copy(&mut self, earlier: Range<u64>) {
        let mut bytes = self.encoder.take_buffer();
        bytes.extend_from_within(earlier.start as usize..earlier.end as usize);
        self.position = bytes.len() as u64;
        self.encoder.set_buffer(bytes);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.encoder.take_buffer()
    }
}
