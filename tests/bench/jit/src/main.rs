//! The JIT beside Fidget's, on one thread: the same formulas over the same pixels.

mod formulas;
mod peer;

use std::hint::black_box;

use bench_report::{Goal, Row, race};
use fidget::eval::{BulkEvaluator, Function, MathFunction};
use fidget::jit::JitFunction;
use fidget::var::Var;
use werkbank_jit::expression::Kind;
use werkbank_jit::{Backend, Builder, Expression, Kernel};

/// Both get a picture in tiles of 64 × 64, so that memory bounds neither.
const SIDE: usize = 64;
const TILE: usize = SIDE * SIDE;
const TILES_PER_ROUND: usize = 32;
const ROUNDS: usize = 51;

fn main() {
    for operations in [100, 1000] {
        compare("shapes", operations, &formulas::shapes(operations));
        compare("tangle", operations, &formulas::tangle(operations));
    }
}

fn compare(name: &str, operations: usize, text: &str) {
    let expression = Expression::parse(text).expect("the formula is well formed");
    let operates = |kind: &&Kind| matches!(kind, Kind::Binary(..) | Kind::Call(..));
    assert_eq!(
        expression.terms().iter().map(|term| &term.kind).filter(operates).count(),
        operations
    );

    let builder = Builder::new();
    let variables = [("u", &[builder.input()][..]), ("v", &[builder.input()])];
    let outputs = expression.lower(&builder, &variables).expect("it reads only u and v");
    let (program, uniforms) = (builder.finish(&outputs), builder.uniforms());
    let (context, root) = peer::graph(&expression);

    // Compiling is timed from each side's finished graph to executable pages, which are kept.
    let compile_ours = || Kernel::new(&program, Backend::Native);
    let compile_theirs = || {
        let function = JitFunction::new(&context, &[root]).expect("the root is in the graph");
        let tape = function.float_slice_tape(Default::default());
        (function, tape)
    };
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    let compiling = race(
        4 * ROUNDS,
        [&mut |_| ours.push(compile_ours()), &mut |_| theirs.push(compile_theirs())],
    );

    let centre = |at: usize| (at as f32 + 0.5) / SIDE as f32;
    let (u, v): (Vec<_>, Vec<_>) =
        (0..TILE).map(|at| (centre(at % SIDE), centre(at / SIDE))).unzip();
    let (kernel, (function, tape)) = (&ours[0], &theirs[0]);
    let mut evaluator = JitFunction::new_float_slice_eval();
    let their_inputs = if function.vars()[&Var::X] == 0 { [&u[..], &v] } else { [&v[..], &u] };
    let mut pixels = vec![0.0; TILE];
    let mut run_ours = |_| {
        for _ in 0..TILES_PER_ROUND {
            kernel.run(&uniforms, &[&u, &v], &[], &mut [black_box(&mut pixels)]);
        }
    };
    let mut run_theirs = |_| {
        for _ in 0..TILES_PER_ROUND {
            black_box(evaluator.eval(tape, &their_inputs).expect("the inputs fit"));
        }
    };
    let running = race(ROUNDS, [&mut run_ours, &mut run_theirs]);

    let their_pixels = evaluator.eval(tape, &their_inputs).expect("the inputs fit");
    assert!(pixels[..] == their_pixels[0], "the results differ");
    assert!(pixels.iter().all(|pixel| pixel.is_finite()));

    let per_pixel = 1e9 / (TILE * TILES_PER_ROUND) as f64;
    let work = format!("{name}, {operations} operations");
    report(&format!("{work}: pixel"), "ns", running.map(|time| time * per_pixel), 3.0);
    report(&format!("{work}: compile"), "µs", compiling.map(|time| time * 1e6), 1.5);
}

fn report(work: &str, unit: &str, [ours, theirs]: [f64; 2], goal: f64) {
    let (ratio, goal) = (theirs / ours, Goal::AtLeast(goal));
    Row { work, unit, ours, peer: "Fidget", theirs, ratio, goal }.print();
}
