//! Calls machine code. This and its pages are all the unsafe code of the crate.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::mem::transmute;
use std::slice;

use super::emit::emit;
use super::frame::{Layout, Row};
use super::pages::Pages;
use crate::kernel::Run;
use crate::program::{Node, Signature};
use crate::{Convention, angle};

type SystemVEntry = unsafe extern "sysv64" fn(*mut Row, *const *const f32, usize);
type WindowsEntry = unsafe extern "win64" fn(*mut Row, *const *const f32, usize);

pub(crate) struct MachineCode {
    pages: Pages,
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
        i32::try_from(layout.rows() * size_of::<Row>()).ok()?;
        let image = emit(&allocation.steps, layout, convention).ok()?;
        let pages = Pages::holding(&image.bytes)?;
        Some(MachineCode { pages, entry: image.entry, layout, convention })
    }

    pub fn run(&self, pool: &[u32], run: Run<'_, '_>) {
        thread_local! {
            /// Aligned memory is slow to allocate, and a run may take only microseconds.
            static FRAME: RefCell<Vec<Row>> = const { RefCell::new(Vec::new()) };
        }
        FRAME.with_borrow_mut(|frame| self.run_in(frame, pool, run));
    }

    fn run_in(&self, frame: &mut Vec<Row>, pool: &[u32], run: Run<'_, '_>) {
        let Run { length, inputs, buffers, outputs } = run;
        self.layout.prepare(frame, pool, buffers);
        let mut addresses = Vec::with_capacity(buffers.len() + inputs.len() + outputs.len());
        let readable = |buffer: &&[f32]| if buffer.is_empty() { &[0.0] } else { *buffer }.as_ptr();
        addresses.extend(buffers.iter().map(readable));

        let stride = self.layout.stride();
        if length >= stride {
            addresses.extend(inputs.iter().map(|input| input.as_ptr()));
            addresses.extend(outputs.iter_mut().map(|output| output.as_mut_ptr().cast_const()));
            // SAFETY: A `Run` has the slices of the signature, each input and output with `length`
            // elements.
            return unsafe { self.call(frame, &addresses, length) };
        }

        // Elements that do not fill one turn of the loop take it in padded copies.
        let mut padded = vec![0.0; (inputs.len() + outputs.len()) * stride];
        for (copy, input) in padded.chunks_mut(stride).zip(inputs) {
            copy[..length].copy_from_slice(input);
        }
        addresses.extend(padded.chunks_mut(stride).map(|copy| copy.as_mut_ptr().cast_const()));
        // SAFETY: There is a writable copy of `stride` elements for each input and output.
        unsafe { self.call(frame, &addresses, stride) };
        for (copy, output) in padded.chunks(stride).skip(inputs.len()).zip(outputs) {
            output.copy_from_slice(&copy[..length]);
        }
    }

    /// # Safety
    ///
    /// `frame` was prepared by the layout for the buffers in `addresses`, of which none is empty. The
    /// inputs and outputs there hold `length` elements, no fewer than the stride.
    unsafe fn call(&self, frame: &mut [Row], addresses: &[*const f32], length: usize) {
        let (frame, addresses) = (frame.as_mut_ptr(), addresses.as_ptr());
        let entry = self.pages.address(self.entry);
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
/// `rows` points at `count` rows of the frame, which nothing else uses during the call.
pub(super) unsafe extern "win64" fn wrap_angles(rows: *mut Row, count: usize) {
    // SAFETY: The caller promises just this.
    let rows = unsafe { slice::from_raw_parts_mut(rows, count) };
    for lane in rows.iter_mut().flat_map(|row| &mut row.0) {
        *lane = angle::wrap(f32::from_bits(*lane)).to_bits();
    }
}

#[cfg(test)]
mod tests {
    use std::arch::asm;

    use super::*;
    use crate::Builder;
    use crate::passes::{plan, simplify};

    /// Rust would hide a fault here whenever it happens to keep nothing in these registers.
    #[test]
    fn the_windows_convention_preserves_its_registers() {
        let builder = Builder::new();
        let x = builder.input();
        let program = builder.finish(&[x.sin() + x.pow(0.01)]);
        let plan = plan(&simplify(&program.nodes));
        let Some(code) = MachineCode::new(&plan.body, program.signature, Convention::Windows)
        else {
            return eprintln!("skipped: this processor has no AVX2");
        };
        let mut frame = Vec::new();
        code.layout.prepare(&mut frame, &plan.setup.pool(&[], &[]), &[]);
        let stride = code.layout.stride();
        let (input, mut output) = (vec![1e9f32; stride], vec![0f32; stride]);
        let addresses = [input.as_ptr(), output.as_mut_ptr().cast_const()];
        let marks: [u64; 12] = std::array::from_fn(|at| 0x0123_4567_89ab_cd00 + at as u64);
        let mut held = marks;
        // SAFETY: The arguments are as `call` wants them, and the callee gets its shadow space.
        unsafe {
            asm!(
                "sub rsp, 32", "call rax", "add rsp, 32",
                in("rax") code.pages.address(code.entry),
                in("rcx") frame.as_mut_ptr(), in("rdx") addresses.as_ptr(), in("r8") stride,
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
