//! Collects encoded instructions.

use std::mem::take;

use iced_x86::{Code, Encoder, IcedError, Instruction};

/// Code that starts at address 0. All its jumps are relative, so it runs anywhere.
pub(super) struct Writer {
    pub bytes: Vec<u8>,
    encoder: Encoder,
}

impl Writer {
    pub fn with_room_for(instructions: usize) -> Writer {
        Writer { bytes: Vec::with_capacity(8 * instructions), encoder: Encoder::new(64) }
    }

    pub fn position(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Takes the result of one of `Instruction`'s constructors.
    pub fn put(&mut self, instruction: Result<Instruction, IcedError>) -> Result<(), IcedError> {
        let position = self.position();
        self.encoder.set_buffer(take(&mut self.bytes));
        self.encoder.encode(&instruction?, position)?;
        self.bytes = self.encoder.take_buffer();
        Ok(())
    }

    pub fn put_plain(&mut self, code: Code) -> Result<(), IcedError> {
        self.put(Ok(Instruction::with(code)))
    }

    /// Makes the jump that ends at `after` lead here. Its distance has 32 bits.
    pub fn land(&mut self, after: u64) {
        let distance = (self.position() - after) as i32;
        let field = self.bytes[..after as usize].last_chunk_mut().expect("the jump was written");
        *field = distance.to_le_bytes();
    }
}
