//! Maps machine code and calls it. This is all the unsafe code of the crate.

#![allow(unsafe_code)]

use std::mem::transmute;

use memmap2::{Mmap, MmapOptions};

use super::emit::emit;
use super::frame::{GROUPS, Layout, Row, STRIDE};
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
        let mut pages = MmapOptions::new().len(image.bytes.len()).populate().map_anon().ok()?;
        pages.copy_from_slice(&image.bytes);
        Some(MachineCode { pages: pages.make_exec().ok()?, entry: image.entry, layout, convention })
    }

    pub fn run(&self, run: Run<'_, '_>) {
        let Run { length, pool, inputs, buffers, outputs } = run;
        let mut frame = self.layout.frame(pool, buffers);
        let mut addresses = Vec::with_capacity(buffers.len() + inputs.len() + outputs.len());
        let readable = |buffer: &&[f32]| if buffer.is_empty() { &[0.0] } else { *buffer }.as_ptr();
        addresses.extend(buffers.iter().map(readable));

        let whole = length - length % STRIDE;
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
            let mut padded = vec![0.0; (inputs.len() + outputs.len()) * STRIDE];
            for (copy, input) in padded.chunks_mut(STRIDE).zip(inputs) {
                copy[..rest].copy_from_slice(&input[whole..]);
            }
            addresses.truncate(buffers.len());
            addresses.extend(padded.chunks_mut(STRIDE).map(|copy| copy.as_mut_ptr().cast_const()));
            self.layout.count_from(&mut frame, whole);
            // SAFETY: There is a writable copy of `STRIDE` elements for each input and output.
            unsafe { self.call(&mut frame, &addresses, STRIDE) };
            for (copy, output) in padded.chunks(STRIDE).skip(inputs.len()).zip(outputs) {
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
/// `rows` points into the frame, which nothing else uses during the call.
pub(super) unsafe extern "win64" fn wrap_angles(rows: *mut [Row; GROUPS]) {
    // SAFETY: The caller promises just this.
    let rows = unsafe { &mut *rows };
    for lane in rows.iter_mut().flat_map(|row| &mut row.0) {
        *lane = angle::wrap(f32::from_bits(*lane)).to_bits();
    }
}

#[cfg(test)]
mod tests {
    use std::arch::asm;

    use super::*;
    use crate::Builder;
    use crate::passes::optimise;

    /// Rust would hide a fault here whenever it happens to keep nothing in these registers.
    #[test]
    fn the_windows_convention_preserves_its_registers() {
        let builder = Builder::new();
        let x = builder.input();
        let program = builder.finish(&[x.sin() + x.pow(0.01)]);
        let plan = optimise(&program);
        let Some(code) = MachineCode::new(&plan.body, program.signature, Convention::Windows)
        else {
            return eprintln!("skipped: this processor has no AVX2");
        };
        let mut frame = code.layout.frame(&plan.setup.pool(&[], &[]), &[]);
        let (input, mut output) = ([1e9f32; STRIDE], [0f32; STRIDE]);
        let addresses = [input.as_ptr(), output.as_mut_ptr().cast_const()];
        let marks: [u64; 12] = std::array::from_fn(|at| 0x0123_4567_89ab_cd00 + at as u64);
        let mut held = marks;
        // SAFETY: The arguments are as `call` wants them, and the callee gets its shadow space.
        unsafe {
            asm!(
                "sub rsp, 32", "call rax", "add rsp, 32",
                in("rax") code.pages[code.entry..].as_ptr(),
                in("rcx") frame.as_mut_ptr(), in("rdx") addresses.as_ptr(), in("r8") STRIDE,
                inout("xmm6") held[0], inout("xmm7") held[1], inout("xmm8") held[2],
                inout("xmm9") held[3], inout("xmm10") held[4], inout("xmm11") held[5],
                inout("xmm12") held[6], inout("xmm13") held[7], inout("xmm14") held[8],
                inout("xmm15") held[9], inout("rsi") held[10], inout("rdi") held[11],
                clobber_abi("win64"),
            );
        }
        assert_eq!(held, marks);
        assert!(output.iter().all(|sum| (sum - 1e9f32.sin() - 1e9f32.powf(0.01)).abs() < 1e-5));
    }
}
