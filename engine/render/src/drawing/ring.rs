//! One buffer that takes whatever changes from frame to frame, and starts over when it is full.

use std::collections::HashMap;

use werkbank_graph::{Failure, Key};
use wgpu::BufferUsages;

use super::Slice;
use crate::Device;

/// Every kind of binding may start at a multiple of this.
pub(super) const ALIGNMENT: u64 = 256;
const FIRST_BYTES: u64 = 1 << 20;

/// What was not used for this many frames is forgotten. A few views may take turns.
const PATIENCE: u64 = 4;

/// What it holds stays valid until it starts over, so a picture that stands still sends nothing.
#[derive(Default)]
pub(super) struct Ring {
    buffer: Option<wgpu::Buffer>,
    end: u64,
    /// Each with the frame that last used it. Some lie in buffers that the ring has outgrown.
    places: HashMap<Key, (Slice, u64)>,
    frame: u64,
    /// The bytes that this frame has written, and the one before it.
    written: [u64; 2],
}

impl Ring {
    /// Starts over if frames keep writing and the next would not fit. Within a frame it cannot.
    pub fn begin(&mut self) {
        self.frame += 1;
        self.places.retain(|_, it| it.1 + PATIENCE >= self.frame);
        let ([last, before], size) =
            (self.written, self.buffer.as_ref().map_or(0, wgpu::Buffer::size));
        let is_oversized =
            size > 8 * self.places.values().map(|it| it.0.bytes).sum::<u64>().max(FIRST_BYTES);
        if is_oversized || before > 0 && last > size - self.end {
            self.places.clear();
            self.buffer.take_if(|_| is_oversized);
            self.end = 0;
        }
        self.written = [0, last];
    }

    pub fn get(&mut self, key: Key) -> Option<Slice> {
        let (slice, last_use) = self.places.get_mut(&key)?;
        *last_use = self.frame;
        Some(slice.clone())
    }

    pub fn push(&mut self, device: &Device, key: Key, bytes: &[u8]) -> Result<Slice, Failure> {
        let length = (bytes.len() as u64).max(1).next_multiple_of(ALIGNMENT);
        self.written[0] += length;
        let buffer = match self.buffer.take() {
            Some(buffer) if self.end + length <= buffer.size() => buffer,
            _ => {
                let wanted = (self.written[0] * 5 / 4)
                    .next_multiple_of(FIRST_BYTES)
                    .min(device.buffer_limit);
                let usage = BufferUsages::VERTEX | BufferUsages::INDEX | BufferUsages::UNIFORM;
                self.end = 0;
                device.empty_buffer(wanted.max(length), usage | BufferUsages::STORAGE)?
            }
        };
        device.queue.write_buffer(&buffer, self.end, bytes);
        let slice = Slice { buffer: buffer.clone(), start: self.end, bytes: bytes.len() as u64 };
        (self.buffer, self.end) = (Some(buffer), self.end + length);
        self.places.insert(key, (slice.clone(), self.frame));
        Ok(slice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_frame_uses_is_never_overwritten_and_memory_follows_the_need() {
        let (device, mut ring) = (Device::start(0).unwrap(), Ring::default());
        let (mut random, mut buffers) = (fastrand::Rng::with_seed(9), Vec::new());
        for frame in 0..300_u32 {
            ring.begin();
            let most = if (100..110).contains(&frame) { 8 << 20 } else { 60_000 };
            let mut used: Vec<Slice> = Vec::new();
            for number in 0..6_u32 {
                let key = Key::of((number, if number % 2 == 0 { frame } else { 0 }));
                let bytes = vec![0; 4 * random.usize(1..most / 4)];
                let slice =
                    ring.get(key).unwrap_or_else(|| ring.push(&device, key, &bytes).unwrap());
                let is_apart = |it: &Slice| {
                    it.start >= slice.start + slice.bytes || slice.start >= it.start + it.bytes
                };
                assert!(used.iter().all(|it| it.buffer != slice.buffer || is_apart(it)), "{frame}");
                buffers.extend((!buffers.contains(&slice.buffer)).then(|| slice.buffer.clone()));
                used.push(slice);
            }
            device.queue.submit([]);
        }
        // It is a ring, and no list of ever new buffers.
        assert!(buffers.len() < 30, "{}", buffers.len());
        assert!(ring.places.values().all(|it| it.0.buffer.size() <= 64 << 20));
        (0..=PATIENCE).for_each(|_| ring.begin());
        assert!(ring.buffer.is_none_or(|it| it.size() <= 8 * FIRST_BYTES));
    }
}
