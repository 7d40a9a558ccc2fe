//! The parameters of a run.

/// Names one uniform, so that it can be changed between runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub(crate) u32);

/// The values of a program's uniforms, from [`Builder::uniforms`](crate::Builder::uniforms).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Uniforms {
    pub(crate) words: Vec<u32>,
}

impl Uniforms {
    /// Changes a float uniform.
    pub fn set(&mut self, slot: Slot, value: f32) {
        self.words[slot.0 as usize] = value.to_bits();
    }

    /// Changes an integer uniform.
    pub fn set_int(&mut self, slot: Slot, value: i32) {
        self.words[slot.0 as usize] = value as u32;
    }

    pub(crate) fn push(&mut self, word: u32) -> Slot {
        self.words.push(word);
        Slot(self.words.len() as u32 - 1)
    }
}
