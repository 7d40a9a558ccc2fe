//! The memory that machine code works in, and where things are in it.

use std::array;

use crate::angle;
use crate::program::{self, Signature};

/// The elements in one register.
pub(super) const LANES: usize = 8;
pub(super) const REGISTERS: usize = 16;

/// The contents of one register.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Row(pub [u32; LANES]);

/// A part of the frame. Each is a run of rows.
#[derive(Clone, Copy)]
pub(super) enum Section {
    /// The registers that the Windows convention preserves.
    Preserved,
    /// Every register, while angles are being wrapped.
    Saved,
    /// The largest angle that needs no wrapping.
    AngleLimit,
    /// For each group, the indices of its elements in the first turn of the loop.
    Indices,
    /// For each buffer, the highest index.
    LastIndices,
    /// One word for each entry.
    Pool,
    /// For each turn of a batch and each slot, a row per group.
    Spills,
}

/// The shape of a kernel's frame and of its table of addresses.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub signature: Signature,
    /// The registers of elements that go through the program side by side.
    pub groups: usize,
    pub pool_entries: usize,
    pub spill_slots: usize,
    /// The turns that one stretch of a long program takes before the next stretch begins.
    pub batch: usize,
}

impl Layout {
    /// The elements in one turn of the loop.
    pub fn stride(&self) -> usize {
        self.groups * LANES
    }

    /// The first row of a section.
    pub fn start(&self, section: Section) -> usize {
        let earlier = [
            REGISTERS,
            REGISTERS,
            1,
            self.groups,
            self.signature.buffers,
            self.pool_entries.div_ceil(LANES),
        ];
        earlier[..section as usize].iter().sum()
    }

    pub fn rows(&self) -> usize {
        self.start(Section::Spills) + self.spill_slots * self.groups * self.batch
    }

    /// The table of addresses lists the buffers, then the inputs, then the outputs.
    pub fn input_address(&self, input: u32) -> usize {
        self.signature.buffers + input as usize
    }

    pub fn output_address(&self, output: u32) -> usize {
        self.signature.buffers + self.signature.inputs + output as usize
    }

    /// Makes a frame of any rows. The code writes the other sections before it reads them.
    pub fn prepare(&self, frame: &mut Vec<Row>, pool: &[u32], buffers: &[&[f32]]) {
        frame.resize(frame.len().max(self.rows()), Row::default());
        frame[self.start(Section::AngleLimit)] = Row([angle::LIMIT.to_bits(); LANES]);
        for (row, buffer) in frame[self.start(Section::LastIndices)..].iter_mut().zip(buffers) {
            *row = Row([program::last_index(buffer); LANES]);
        }
        for (row, words) in frame[self.start(Section::Pool)..].iter_mut().zip(pool.chunks(LANES)) {
            row.0[..words.len()].copy_from_slice(words);
        }
        let indices = &mut frame[self.start(Section::Indices)..][..self.groups];
        for (first, row) in (0..).step_by(LANES).zip(indices) {
            *row = Row(array::from_fn(|lane| first + lane as u32));
        }
    }
}
