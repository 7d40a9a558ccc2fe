//! What every program that was accepted has to pass.

use werkbank_jit::{Backend, Kernel, Program, Uniforms};

const LANES: usize = 41;

/// How many slices of each kind a program takes.
pub struct Slices {
    pub inputs: usize,
    pub buffers: usize,
    pub outputs: usize,
}

/// Machine code and the interpreter give the same bits, and the program can be listed.
pub fn check(program: &Program, slices: Slices) {
    // Small bit patterns suit all four types. The first lanes are alike, so branches get skipped.
    let plane = |number: usize| -> Vec<f32> {
        (0..LANES)
            .map(|lane| f32::from_bits((lane.saturating_sub(30) * 5 + number % 3) as u32))
            .collect()
    };
    let planes: Vec<_> = (0..slices.inputs.max(slices.buffers)).map(plane).collect();
    let planes: Vec<_> = planes.iter().map(Vec::as_slice).collect();
    let [native, interpreted] = [Backend::Native, Backend::Interpreter].map(|backend| {
        let mut results = vec![0.0; slices.outputs * LANES];
        Kernel::new(program, backend).run(
            &Uniforms::default(),
            &planes[..slices.inputs],
            &planes[..slices.buffers],
            &mut results.chunks_mut(LANES).collect::<Vec<_>>(),
        );
        results
    });
    for (a, b) in native.into_iter().zip(interpreted) {
        assert!(a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan());
    }
    if slices.outputs == 2 {
        assert!(program.listings(&[], &[]).iter().all(|listing| !listing.lines.is_empty()));
    }
}
