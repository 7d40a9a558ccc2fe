//! Collects encoded instructions.

use std::ops::Range;

use iced_x86::{Code, Encoder, IcedError, Instruction};

/// Code that starts at address 0. All its jumps are relative, so it runs anywhere.
pub(super) struct Writer {
    encoder: Encoder,
    position: u64,
    /// Where the encoder has put displacements of 32 bits.
    displacements: Vec<usize>,
}

/// How much had been written at some time.
pub(super) struct Mark {
    byte: usize,
    displacement: usize,
}

impl Writer {
    pub fn with_room_for(instructions: usize) -> Result<Writer, IcedError> {
        let encoder = Encoder::try_with_capacity(64, 8 * instructions)?;
        Ok(Writer { encoder, position: 0, displacements: Vec::with_capacity(128) })
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn mark(&self) -> Mark {
        Mark { byte: self.position as usize, displacement: self.displacements.len() }
    }

    /// Takes the result of one of `Instruction`'s constructors.
    #[inline]
    pub fn put(&mut self, instruction: Result<Instruction, IcedError>) -> Result<(), IcedError> {
        let length = self.encoder.encode(&instruction?, self.position)?;
        let offsets = self.encoder.get_constant_offsets();
        if offsets.displacement_size() == size_of::<i32>() {
            self.displacements.push(self.position as usize + offsets.displacement_offset());
        }
        self.position += length as u64;
        Ok(())
    }

    pub fn put_plain(&mut self, code: Code) -> Result<(), IcedError> {
        self.put(Ok(Instruction::with(code)))
    }

    /// Appends a copy of earlier code, which must not contain a jump. Its 32-bit displacements
    /// reach `further` by so many bytes.
    pub fn copy(&mut self, earlier: &Range<Mark>, further: i32) {
        let mut bytes = self.encoder.take_buffer();
        let moved = bytes.len() - earlier.start.byte;
        bytes.extend_from_within(earlier.start.byte..earlier.end.byte);
        for at in &self.displacements[earlier.start.displacement..earlier.end.displacement] {
            let field = bytes[at + moved..].first_chunk_mut().expect("it was just copied");
            *field = (i32::from_le_bytes(*field) + further).to_le_bytes();
        }
        self.position = bytes.len() as u64;
        self.encoder.set_buffer(bytes);
    }

    /// Makes the jump that ends at `after` lead here. Its distance has 32 bits.
    pub fn land(&mut self, after: u64) {
        let mut bytes = self.encoder.take_buffer();
        let field = bytes[..after as usize].last_chunk_mut().expect("the jump was written");
        *field = ((self.position - after) as i32).to_le_bytes();
        self.encoder.set_buffer(bytes);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.encoder.take_buffer()
    }
}
