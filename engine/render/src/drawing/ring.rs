//! One buffer that takes whatever changes from frame to frame, and starts over when it is full.

use std::collections::HashMap;

use werkbank_graph::{Failure, Key};
use wgpu::BufferUsages;

use super::Slice;
use crate::Device;

/// Every kind of binding may start at a multiple of this.
pub(super) const ALIGNMENT: u64 = 256;
const FIRST_BYTES: u64 = 1 << 20;

/// What it holds stays valid until it starts over, so a picture that stands still sends nothing.
#[derive(Default)]
pub(super) struct Ring {
    buffer: Option<wgpu::Buffer>,
    end: u64,
    places: HashMap<Key, Slice>,
    /// The bytes that this frame has written, and the one before it.
    written: [u64; 2],
}

impl Ring {
    /// Starts over if frames keep writing and the next would not fit. Within a frame it cannot.
    pub fn begin(&mut self) {
        let [last, before] = self.written;
        let room = self.buffer.as_ref().map_or(0, wgpu::Buffer::size) - self.end;
        if before > 0 && last > room {
            self.end = 0;
            self.places.clear();
        }
        self.written = [0, last];
    }

    pub fn get(&self, key: Key) -> Option<Slice> {
        self.places.get(&key).cloned()
    }

    pub fn push(&mut self, device: &Device, key: Key, bytes: &[u8]) -> Result<Slice, Failure> {
        let length = (bytes.len() as u64).max(1).next_multiple_of(ALIGNMENT);
        self.written[0] += length;
        let buffer = match self.buffer.take() {
            Some(buffer) if self.end + length <= buffer.size() => buffer,
            old => {
                // What this frame has written stays in the old one, and what is older may go.
                let generation = |it: &Slice| Some(&it.buffer) == old.as_ref();
                self.places.retain(|_, slice| generation(slice) || self.written[1] == 0);
                let wanted = (2 * self.written[0]).max(FIRST_BYTES).min(device.buffer_limit);
                let usage = BufferUsages::VERTEX | BufferUsages::INDEX | BufferUsages::UNIFORM;
                self.end = 0;
                device.empty_buffer(wanted.max(length), usage | BufferUsages::STORAGE)?
            }
        };
        device.queue.write_buffer(&buffer, self.end, bytes);
        let slice = Slice { buffer: buffer.clone(), start: self.end, bytes: bytes.len() as u64 };
        (self.buffer, self.end) = (Some(buffer), self.end + length);
        self.places.insert(key, slice.clone());
        Ok(slice)
    }
}
