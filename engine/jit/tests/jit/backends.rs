//! Runs a program on every back end, and demands the same bits of all.

use werkbank_jit::{Backend, Builder, Convention, Float, Kernel};

pub const BACKENDS: [Backend; 3] = [
    Backend::Interpreter,
    Backend::Calling(Convention::SystemV),
    Backend::Calling(Convention::Windows),
];

pub fn same(a: f32, b: f32) -> bool {
    a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
}

/// One for each random program: `WERKBANK_PROGRAMS` of them, or a share that takes seconds.
pub fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("WERKBANK_PROGRAMS").map_or(3000, |count| count.parse().unwrap())
}

/// The outputs on which all back ends agree. They are as long as the first input.
pub fn run_everywhere(
    builder: &Builder,
    outputs: &[Float<'_>],
    inputs: &[&[f32]],
    buffers: &[&[f32]],
) -> Vec<Vec<f32>> {
    run_rows_everywhere(inputs[0].len(), builder, outputs, inputs, buffers)
}

pub fn run_rows_everywhere(
    width: usize,
    builder: &Builder,
    outputs: &[Float<'_>],
    inputs: &[&[f32]],
    buffers: &[&[f32]],
) -> Vec<Vec<f32>> {
    const FENCE: f32 = -12345.0;
    let (program, length) = (builder.finish(outputs), inputs[0].len());
    let [interpreted, compiled @ ..] = BACKENDS.map(|backend| {
        let mut planes = vec![vec![FENCE; length + 2]; outputs.len()];
        let mut slices: Vec<_> = planes.iter_mut().map(|plane| &mut plane[1..=length]).collect();
        Kernel::new(&program, backend).run_rows(
            width,
            &builder.uniforms(),
            inputs,
            buffers,
            &mut slices,
        );
        for plane in &mut planes {
            assert_eq!([plane.pop(), Some(plane.remove(0))], [Some(FENCE); 2], "{backend:?}");
        }
        planes
    });
    for planes in compiled {
        for (at, (&a, &b)) in planes.concat().iter().zip(&interpreted.concat()).enumerate() {
            let arguments = || inputs.iter().map(|input| input[at % length]).collect::<Vec<_>>();
            assert!(same(a, b), "compiled {a:e}, interpreted {b:e} for {:?}", arguments());
        }
    }
    interpreted
}

/// Floats at which operations tend to go wrong, with both signs.
pub fn awkward_floats() -> Vec<f32> {
    let ordinary = [0.0, 0.3, 0.5, 0.499_999_97, 1.0, 1.5, 2.0, 2.5, 3.0, 100.25, 4096.0, 4096.5];
    let large = [8_388_607.5, 8_388_609.0, 16_777_216.0, 2_147_483_500.0, 2_147_483_648.0, 1e20];
    let extreme = [1e-45, 1e-40, f32::MIN_POSITIVE, f32::MAX, f32::INFINITY, f32::NAN];
    [&ordinary[..], &large, &extreme].concat().into_iter().flat_map(|x: f32| [x, -x]).collect()
}

/// Every pair of the values, as two planes.
pub fn all_pairs(values: &[f32]) -> (Vec<f32>, Vec<f32>) {
    values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b))).unzip()
}
