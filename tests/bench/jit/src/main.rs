//! The JIT beside Fidget's, Cranelift and rustc, on one thread: the same operations on the same
//! pixels.

mod cranelift;
mod fidget;
mod formulas;
mod growth;
mod rustc;
mod steps;

use std::hint::black_box;

use ::fidget::eval::{BulkEvaluator, Function, MathFunction};
use ::fidget::jit::JitFunction;
use ::fidget::var::Var;
use bench_report::{Goal, Row, race};
use formulas::Formula;
use steps::Step;
use werkbank_jit::{Backend, Builder, Expression, Kernel, Program, Uniforms};

/// All get a picture in tiles of 64 × 64, so that memory bounds none.
const SIDE: usize = 64;
const TILE: usize = SIDE * SIDE;
const TILES_PER_ROUND: usize = 32;
const ROUNDS: usize = 51;

fn main() {
    for (number, formula) in formulas::all().iter().enumerate() {
        compare(number, formula);
    }
    growth::measure();
}

/// `u` and `v` are plain inputs, as for the peers, so no work is saved on rows or columns.
fn built(formula: &str) -> (Program, Uniforms) {
    let builder = Builder::new();
    let variables = [("u", &[builder.input()][..]), ("v", &[builder.input()])];
    let outputs = Expression::parse(formula).and_then(|parsed| parsed.lower(&builder, &variables));
    (builder.finish(&outputs.expect("the formula is well formed")), builder.uniforms())
}

fn compare(number: usize, Formula { name, operations, text }: &Formula) {
    let steps = steps::steps(text);
    let operates = |step: &&Step| !matches!(step, Step::U | Step::V | Step::Number(_));
    assert_eq!(steps.iter().filter(operates).count(), *operations);
    let (program, uniforms) = built(text);
    let (context, root) = fidget::graph(&steps);
    let [mut quick, mut thorough] =
        ["none", "speed"].map(|it| cranelift::Compiler::new(&steps, it));

    // Compiling is timed from each side's finished graph to executable pages, which are kept.
    let compile_fidget = || {
        let function = JitFunction::new(&context, &[root]).expect("the root is in the graph");
        let tape = function.float_slice_tape(Default::default());
        (function, tape)
    };
    let (mut kernels, mut tapes) = (Vec::new(), Vec::new());
    let mut compile_ours = |_| kernels.push(Kernel::new(&program, Backend::Native));
    let beside_fidget =
        race(4 * ROUNDS, [&mut compile_ours, &mut |_| tapes.push(compile_fidget())]);
    let beside_cranelift = race(4 * ROUNDS, [&mut compile_ours, &mut |_| _ = quick.compile()]);

    let centre = |at: usize| (at as f32 + 0.5) / SIDE as f32;
    let (u, v): (Vec<_>, Vec<_>) =
        (0..TILE).map(|at| (centre(at % SIDE), centre(at / SIDE))).unzip();
    let (kernel, (function, tape)) = (&kernels[0], &tapes[0]);
    let (quick, thorough) = (quick.compile(), thorough.compile());
    let mut evaluator = JitFunction::new_float_slice_eval();
    let their_inputs = if function.vars()[&Var::X] == 0 { [&u[..], &v] } else { [&v[..], &u] };
    let mut run_fidget = || black_box(evaluator.eval(tape, &their_inputs).expect("they fit")[0][0]);
    let mut pixels = [(); 4].map(|()| vec![0.0; TILE]);
    let [ours, by_quick, by_thorough, by_rustc] = &mut pixels;
    let [our_time, fidget_time, quick_time, thorough_time, rustc_time] = race(
        ROUNDS,
        [
            &mut tiles(|| kernel.run(&uniforms, &[&u, &v], &[], &mut [black_box(ours)])),
            &mut tiles(|| _ = run_fidget()),
            &mut tiles(|| quick.run(&u, &v, black_box(by_quick))),
            &mut tiles(|| thorough.run(&u, &v, black_box(by_thorough))),
            &mut tiles(|| rustc::run(number, &u, &v, black_box(by_rustc))),
        ],
    )
    .map(|time| time * 1e9 / (TILE * TILES_PER_ROUND) as f64);

    let by_fidget = evaluator.eval(tape, &their_inputs).expect("they fit");
    assert!(pixels.iter().all(|pixels| pixels[..] == by_fidget[0]), "the results differ");
    assert!(pixels[0].iter().all(|pixel| pixel.is_finite()));

    let report = |what: &str, unit, peer, [ours, theirs]: [f64; 2], goal| {
        let (work, goal) =
            (&format!("{name}, {operations} operations: {what}"), Goal::AtLeast(goal));
        Row { work, unit, ours, peer, theirs, ratio: theirs / ours, goal }.print();
    };
    report("pixel", "ns", "Fidget", [our_time, fidget_time], 3.0);
    report("pixel", "ns", "Cranelift", [our_time, quick_time.min(thorough_time)], 2.5);
    report("pixel", "ns", "rustc", [our_time, rustc_time], 0.9);
    report("compile", "µs", "Fidget", beside_fidget.map(|time| time * 1e6), 1.5);
    report("compile", "µs", "Cranelift", beside_cranelift.map(|time| time * 1e6), 6.0);
}

/// One round of a contestant.
fn tiles(mut tile: impl FnMut()) -> impl FnMut(usize) {
    move |_| (0..TILES_PER_ROUND).for_each(|_| tile())
}
