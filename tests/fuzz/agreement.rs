//! Runs a program that was accepted, on values at which arithmetic tends to go wrong.

use werkbank_jit::{Backend, Kernel, Program, Uniforms};

pub const LANES: usize = 64;

/// The values of one input or buffer. The first lanes are alike, so that branches get skipped.
pub fn plane(number: usize) -> Vec<f32> {
    let ints = [0, 4, 16, -1, i32::MIN, i32::MAX].map(|int| f32::from_bits(int as u32));
    let floats = [0.3, -2.5, 1.0, 5000.0, 1e20, f32::INFINITY, f32::NAN];
    let awkward = [&ints[..], &floats].concat();
    let pick = |lane: usize| (lane.saturating_sub(40) * (number + 1) + number) % awkward.len();
    (0..LANES).map(|lane| awkward[pick(lane)]).collect()
}

/// The outputs of machine code and of the interpreter, each plane after plane.
pub fn run(program: &Program, [inputs, buffers, outputs]: [usize; 3]) -> [Vec<f32>; 2] {
    let planes: Vec<_> = (0..inputs.max(buffers)).map(plane).collect();
    let planes: Vec<_> = planes.iter().map(Vec::as_slice).collect();
    // Listings take far longer than the rest, so only small programs get them.
    if program.bytes() < 1000 {
        assert!(!program.listings(&[], &[]).is_empty());
    }
    [Backend::Native, Backend::Interpreter].map(|backend| {
        let mut results = vec![0.0; outputs * LANES];
        let slices = &mut results.chunks_mut(LANES).collect::<Vec<_>>();
        let kernel = Kernel::new(program, backend);
        kernel.run(&Uniforms::default(), &planes[..inputs], &planes[..buffers], slices);
        results
    })
}

pub fn same(a: f32, b: f32) -> bool {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
}
