//! Maps machine code and calls it. This is all the unsafe code of the crate.

#![allow(unsafe_code)]

use std::mem::transmute;

use memmap2::{Mmap, MmapMut};

use super::emit::emit;
use super::frame::{Layout, Row};
use crate::kernel::Run;
use crate::program::{Node, Signature};
use crate::{Convention, angle};

type SystemVEntry = unsafe extern "sysv64" fn(*mut Row, *const *const f32, usize);
type WindowsEntry = unsafe extern "win64" fn(*mut Row, *const *const f32, usize);

pub(crate) struct MachineCode {
    pages: Mmap,
    entry: usize,
    layout: Layout,
    convention: Convention,
}

impl MachineCode {
    /// Gives nothing without AVX2, where the system grants no executable memory, and for a program
    /// so large that 32-bit offsets do not span it.
    pub fn new(body: &[Node], signature: Signature, convention: Convention) -> Option<MachineCode> {
        if !is_x86_feature_detected!("avx2") {
            return None;
        }
        let (layout, allocation) = super::arrange(body, signature);
        let image = emit(&allocation.steps, layout, convention).ok()?;
        // The pages are writable first and executable afterwards, never both.
        let mut pages = MmapMut::map_anon(image.bytes.len()).ok()?;
        pages.copy_from_slice(&image.bytes);
        Some(MachineCode { pages: pages.make_exec().ok()?, entry: image.entry, layout, convention })
    }

    pub fn run(&self, run: Run<'_, '_>) {
        let Run { length, pool, inputs, buffers, outputs } = run;
        let mut frame = self.layout.frame(pool, buffers);
        let mut addresses = Vec::with_capacity(buffers.len() + inputs.len() + outputs.len());
        let readable = |buffer: &&[f32]| if buffer.is_empty() { &[0.0] } else { *buffer }.as_ptr();
        addresses.extend(buffers.iter().map(readable));

        let stride = self.layout.stride();
        let whole = length - length % stride;
        if whole > 0 {
            addresses.extend(inputs.iter().map(|input| input.as_ptr()));
            addresses.extend(outputs.iter_mut().map(|output| output.as_mut_ptr().cast_const()));
            self.layout.count_from(&mut frame, 0);
            // SAFETY: A `Run` has the slices of the signature, each input and output with `length`
            // elements, which is no less than `whole`.
            unsafe { self.call(&mut frame, &addresses, whole) };
        }

        // The elements that do not fill a turn of the loop take one in padded copies.
        let rest = length - whole;
        if rest > 0 {
            let mut padded = vec![0.0; (inputs.len() + outputs.len()) * stride];
            for (copy, input) in padded.chunks_mut(stride).zip(inputs) {
                copy[..rest].copy_from_slice(&input[whole..]);
            }
            addresses.truncate(buffers.len());
            addresses.extend(padded.chunks_mut(stride).map(|copy| copy.as_mut_ptr().cast_const()));
            self.layout.count_from(&mut frame, whole);
            // SAFETY: There is a writable copy of `stride` elements for each input and output.
            unsafe { self.call(&mut frame, &addresses, stride) };
            for (copy, output) in padded.chunks(stride).skip(inputs.len()).zip(outputs) {
                output[whole..].copy_from_slice(&copy[..rest]);
            }
        }
    }

    /// # Safety
    ///
    /// `frame` is the layout's, made for the buffers in `addresses`, of which none is empty. The
    /// inputs and outputs there hold `length` elements, a positive multiple of the stride.
    unsafe fn call(&self, frame: &mut [Row], addresses: &[*const f32], length: usize) {
        let (frame, addresses) = (frame.as_mut_ptr(), addresses.as_ptr());
        let entry = self.pages[self.entry..].as_ptr();
        // SAFETY: `emit` put a function of this convention there, and the processor has AVX2. It
        // touches the frame, `length` elements of each input and output, and each buffer up to the
        // last index that the frame gives for it.
        unsafe {
            match self.convention {
                Convention::SystemV => {
                    transmute::<*const u8, SystemVEntry>(entry)(frame, addresses, length);
                }
                Convention::Windows => {
                    transmute::<*const u8, WindowsEntry>(entry)(frame, addresses, length);
                }
            }
        }
    }
}

/// Machine code calls this for large angles. It follows the Windows convention everywhere, since
/// that preserves all that either kind of kernel has to.
///
/// # Safety
///
/// `rows` points at `count` rows that nothing else uses during the call.
pub(super) unsafe extern "win64" fn wrap_angles(rows: *mut Row, count: usize) {
    // SAFETY: The caller promises just this.
    let rows = unsafe { std::slice::from_raw_parts_mut(rows, count) };
    for lane in rows.iter_mut().flat_map(|row| &mut row.0) {
        *lane = angle::wrap(f32::from_bits(*lane)).to_bits();
    }
}
