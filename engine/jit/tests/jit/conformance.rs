//! What every back end must do.

use std::sync::Arc;

use werkbank_jit::{Backend, Builder, Kernel, Program};

use crate::backends::{BACKENDS, awkward_floats, run_everywhere, same};
use crate::scalar::{self, AWKWARD_INTS, Built, OPERATIONS, Plain};

fn awkward_values() -> Vec<Plain> {
    let ints = AWKWARD_INTS.into_iter().cycle();
    awkward_floats().into_iter().zip(ints).map(|(f, i)| Plain { f, i }).collect()
}

fn varying(builder: &Builder) -> Built<'_> {
    let [f, high, low] = [(); 3].map(|()| builder.input());
    Built { f, i: high.to_int() << 16 | low.to_int() }
}

fn planes(values: impl Iterator<Item = Plain> + Clone) -> [Vec<f32>; 3] {
    [0, 1, 2].map(|part| values.clone().map(|value| value.outputs()[part]).collect())
}

/// One side varies; the other varies too, or is a literal (which meets the folding of constants)
/// or a uniform.
#[test]
fn every_operation_on_awkward_values() {
    let values = awkward_values();
    let inputs = [planes(values.iter().copied()), planes(values.iter().rev().copied())].concat();
    let inputs: Vec<&[f32]> = inputs.iter().map(Vec::as_slice).collect();
    for operation in OPERATIONS {
        let builder = Builder::new();
        let (x, y) = (varying(&builder), varying(&builder));
        let (mut outputs, mut expected) = (Vec::new(), Vec::new());
        for &fixed in &values {
            let literal = Built { f: builder.float(fixed.f), i: builder.int(fixed.i) };
            let uniform = Built { f: builder.uniform(fixed.f), i: builder.uniform_int(fixed.i) };
            let built = [x, y, literal, uniform];
            for order in
                [[0, 2, 1], [2, 0, 1], [0, 3, 2], [3, 1, 3], [2, 2, 0], [0, 1, 3], [0, 0, 0]]
            {
                outputs.extend((operation.build)(order.map(|at| built[at])).outputs());
                let pairs = values.iter().zip(values.iter().rev());
                let operands = pairs.map(|(&x, &y)| order.map(|at| [x, y, fixed, fixed][at]));
                expected.extend(planes(operands.map(operation.compute)));
            }
        }
        let results = run_everywhere(&builder, &outputs, &inputs, &[]).concat();
        for (&result, expected) in results.iter().zip(expected.concat()) {
            assert!(same(result, expected), "{}: {result:e}, not {expected:e}", operation.name);
        }
    }
}

#[test]
fn every_length_with_its_indices() {
    for length in (0..100).chain([255, 256, 257, 1000]) {
        let input: Vec<f32> = (0..length).map(|at| at as f32 * 0.5).collect();
        let builder = Builder::new();
        let (x, index) = (builder.input(), builder.index().to_float());
        let results =
            run_everywhere(&builder, &[x, index * 0.5, builder.uniform(3.0)], &[&input], &[]);
        assert_eq!(results, [input.clone(), input, vec![3.0; length]]);
    }
}

#[test]
fn gathers_stay_inside_their_buffer() {
    let surroundings = [-1.0, 10.0, 11.0, 12.0, -1.0];
    let indices = awkward_floats();
    for length in 0..=3 {
        let table = &surroundings[1..1 + length];
        let builder = Builder::new();
        let (_, buffer) = (builder.buffer(), builder.buffer());
        let outputs = [buffer.get(builder.input().to_int()), buffer.get(builder.uniform_int(9))];
        let results = run_everywhere(&builder, &outputs, &[&indices], &[&surroundings, table]);
        for (at, index) in indices.iter().enumerate() {
            assert_eq!(results[0][at], scalar::gather(table, index.round_ties_even() as i32));
            assert_eq!(results[1][at], scalar::gather(table, 9));
        }
    }
}

fn scaled(gain: f32) -> (Program, werkbank_jit::Uniforms) {
    let builder = Builder::new();
    (builder.finish(&[builder.input() * builder.uniform(gain).sqrt()]), builder.uniforms())
}

#[test]
fn another_uniform_compiles_nothing() {
    let [(first, _), (second, uniforms)] = [4.0, 9.0].map(scaled);
    let kernel = Kernel::cached(&first);
    assert!(Arc::ptr_eq(&kernel, &Kernel::cached(&second)));
    let mut result = [0.0];
    kernel.run(&uniforms, &[&[2.0]], &[], &mut [&mut result]);
    assert_eq!(result, [6.0]);
}

#[test]
fn threads_share_a_kernel_with_their_own_uniforms() {
    let builder = Builder::new();
    let ((row, row_slot), (shift, shift_slot)) =
        (builder.uniform_slot(), builder.uniform_int_slot());
    let program = builder.finish(&[row + (builder.index() << shift).to_float()]);
    for backend in BACKENDS {
        let kernel = &Kernel::new(&program, backend);
        std::thread::scope(|scope| {
            for thread in 0..4 {
                let mut uniforms = builder.uniforms();
                scope.spawn(move || {
                    let mut result = vec![0.0; 10_000];
                    uniforms.set(row_slot, thread as f32);
                    uniforms.set_int(shift_slot, thread);
                    kernel.run(&uniforms, &[], &[], &mut [&mut result]);
                    assert!((0..).zip(result).all(|(at, x)| x == (thread + (at << thread)) as f32));
                });
            }
        });
    }
}

/// All terms are alive at once, so nearly all are spilled.
#[test]
fn a_hundred_thousand_operations() {
    let builder = Builder::new();
    let x = builder.input();
    let terms: Vec<_> = (0..34_000).map(|n| x * n as f32).collect();
    let sum = terms.iter().fold(x, |sum, &term| sum + term);
    let outputs = [terms.iter().fold(sum, |rest, &term| rest - term)];
    let plain = |x: f32| {
        let terms = (0..34_000).map(|n| x * n as f32);
        terms.clone().fold(terms.fold(x, |sum, term| sum + term), |rest, term| rest - term)
    };
    let input = [0.1, -3.0, 7.7];
    assert_eq!(run_everywhere(&builder, &outputs, &[&input], &[]), [input.map(plain)]);
}

#[test]
fn machine_code_is_used_where_it_can_be() {
    #[cfg(target_arch = "x86_64")]
    let possible = is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    let possible = false;
    let (program, _) = scaled(1.0);
    for backend in BACKENDS.into_iter().chain([Backend::Native]) {
        let interpreted = backend == Backend::Interpreter || !possible;
        assert_eq!(Kernel::new(&program, backend).is_interpreted(), interpreted);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_page_is_writable_and_executable() {
    let _kernel = Kernel::new(&scaled(1.0).0, Backend::Native);
    assert!(!std::fs::read_to_string("/proc/self/maps").unwrap().contains(" rwx"));
}

#[test]
#[should_panic(expected = "differ in length")]
fn a_short_input_is_refused() {
    let (program, uniforms) = scaled(1.0);
    Kernel::cached(&program).run(&uniforms, &[&[0.0; 63]], &[], &mut [&mut [0.0; 64]]);
}

#[test]
#[should_panic(expected = "do not fit the program")]
fn a_missing_input_is_refused() {
    let (program, uniforms) = scaled(1.0);
    Kernel::cached(&program).run(&uniforms, &[], &[], &mut [&mut [0.0; 64]]);
}

#[test]
#[should_panic(expected = "another builder")]
fn values_of_two_builders_do_not_mix() {
    let (first, second) = (Builder::new(), Builder::new());
    first.finish(&[first.input() + second.input()]);
}
