//! Geometry by handle. Whoever draws is always ready to fill a buffer, and is asked only if the
//! device lacks it: at first, after an eviction, when the ring starts over, or after a loss.

use std::hash::Hash;
use std::num::NonZeroU64;
use std::ops::Range;

use bytemuck::NoUninit;
use werkbank_graph::{Failure, Key};
use wgpu::BufferUsages;

use super::Drawing;
use crate::device::Bytes;

/// How many quads the shared index buffer has. More are drawn in several runs.
const QUADS: u32 = 1 << 16;

/// One call: some indices, and what is added to each.
pub(crate) type Run = (Range<u32>, i32);

/// How long geometry is expected to stay as it is.
#[derive(Clone, Copy)]
pub(crate) enum Life {
    /// For many frames. It gets a buffer of its own, within the budget.
    Static,
    /// The same, but it is one of a family that follow each other when something moves.
    Among(Key),
    /// For one frame. It goes into the ring.
    Dynamic,
}

/// Where geometry lies on the device.
#[derive(Clone)]
pub(crate) struct Slice {
    pub buffer: wgpu::Buffer,
    pub start: u64,
    pub bytes: u64,
}

impl Slice {
    pub fn view(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(self.start..self.start + self.bytes)
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        let (buffer, offset, size) = (&self.buffer, self.start, NonZeroU64::new(self.bytes));
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset, size })
    }
}

impl Drawing<'_> {
    /// The geometry of a handle, which must name all that `fill` reads. It must not be empty.
    pub fn geometry<T: NoUninit, Values: AsRef<[T]>>(
        &mut self,
        (handle, life): (impl Hash, Life),
        fill: impl FnOnce() -> Result<Values, Failure>,
    ) -> Result<Slice, Failure> {
        let (key, device) = (Key::of(("geometry", handle)), self.device);
        let family = match life {
            Life::Static => key,
            Life::Among(family) => family,
            Life::Dynamic => {
                if let Some(slice) = self.ring.get(key) {
                    return Ok(slice);
                }
                let values = fill()?;
                self.counts.uploaded += size_of_val(values.as_ref());
                return self.ring.push(device, key, bytemuck::cast_slice(values.as_ref()));
            }
        };
        let buffer = self.keep((key, family), || {
            let values = fill()?;
            let usage = BufferUsages::VERTEX | BufferUsages::INDEX | BufferUsages::STORAGE;
            Ok((device.buffer(values.as_ref(), usage)?, Bytes::sent(size_of_val(values.as_ref()))))
        })?;
        Ok(Slice { buffer: wgpu::Buffer::clone(&buffer), start: 0, bytes: buffer.size() })
    }

    /// Values that are their own handle, such as uniforms.
    pub fn values<T: NoUninit>(&mut self, values: &[T]) -> Result<Slice, Failure> {
        self.geometry((bytemuck::cast_slice::<T, u8>(values), Life::Dynamic), || Ok(values))
    }

    /// See [`Device::keep`](crate::Device::keep). It counts for this frame.
    pub fn keep<T: Send + Sync + 'static>(
        &mut self,
        keys: (Key, Key),
        make: impl FnOnce() -> Result<(T, Bytes), Failure>,
    ) -> Result<std::sync::Arc<T>, Failure> {
        self.device.keep(keys, || make().inspect(|(_, it)| self.counts.uploaded += it.sent))
    }

    /// The shared indices of quads whose vertices are numbered 0 1 2 3 in the shape of a Z, and the
    /// runs that draw `count` of them, each with its first vertex.
    pub fn quads(&mut self, count: usize) -> Result<(Slice, Vec<Run>), Failure> {
        let quad = |at: u32| [0, 2, 1, 1, 2, 3].map(|corner| 4 * at + corner);
        let indices =
            self.geometry(("quads", Life::Static), || Ok(Vec::from_iter((0..QUADS).map(quad))))?;
        let run = |first: u32| (0..6 * (count as u32 - first).min(QUADS), 4 * first as i32);
        Ok((indices, (0..count as u32).step_by(QUADS as usize).map(run).collect()))
    }
}
