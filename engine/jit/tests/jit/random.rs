//! Seeded random programs: every back end against the unoptimised scalar reference.

use fastrand::Rng;
use werkbank_jit::{Builder, Expression};

use crate::backends::{awkward_floats, run_rows_everywhere, same, seeds};
use crate::scalar::{self, AWKWARD_INTS, Built, OPERATIONS, Plain};

/// A value in the program, and what it must be for each element.
type Tracked<'b> = (Built<'b>, Vec<Plain>);

fn random_value(rng: &mut Rng, awkward: &[f32]) -> Plain {
    match rng.u8(..8) {
        0 | 1 => Plain { f: *rng.choice(awkward).unwrap(), i: rng.choice(AWKWARD_INTS).unwrap() },
        2 => Plain { f: f32::from_bits(rng.u32(..)), i: rng.i32(..) },
        _ => Plain { f: rng.f32() * 8.0 - 4.0, i: rng.i32(-9..40) },
    }
}

fn check(seed: u64) {
    let (rng, awkward) = (&mut Rng::with_seed(seed), &awkward_floats());
    // Half of the programs run on rows, and know their column and row.
    let (width, height) = match rng.bool() {
        true => (rng.usize(1..90), 1),
        false => (rng.usize(1..20), rng.usize(2..8)),
    };
    let length = width * height;
    let builder = Builder::new();
    let table: Vec<f32> = (0..rng.usize(..20)).map(|_| rng.f32()).collect();
    let buffer = builder.buffer();
    let sine = Expression::parse("sin(x)").unwrap();

    let mut inputs: Vec<Vec<f32>> = Vec::new();
    let mut values: Vec<Tracked<'_>> = Vec::new();
    for _ in 0..rng.usize(1..5) {
        let input: Vec<f32> = (0..length).map(|_| random_value(rng, awkward).f).collect();
        let plain = (0..).zip(&input).map(|(i, &f)| Plain { f, i }).collect();
        values.push((Built { f: builder.input(), i: builder.index() }, plain));
        inputs.push(input);
    }
    if height > 1 {
        let places: [fn(usize, usize) -> usize; 2] =
            [|at, width| at % width, |at, width| at / width];
        for (built, place) in [builder.column(), builder.row()].into_iter().zip(places) {
            let plain = (0..length).map(|at| place(at, width) as i32);
            let plain = plain.map(|i| Plain { f: i as f32, i }).collect();
            values.push((Built { f: built.to_float(), i: built }, plain));
        }
    }

    // A long reach keeps more values alive than there are registers. Gathers and sines each take
    // registers away, so some programs have none.
    let (reach, kinds) = (rng.usize(2..60), rng.u8(20..=22));
    for _ in 0..rng.usize(1..200) {
        let fixed = random_value(rng, awkward);
        let earliest = values.len().saturating_sub(reach);
        let operands = [(); 3].map(|()| &values[rng.usize(earliest..values.len())]);
        let (first, plain) = operands[0];
        values.push(match rng.u8(..kinds) {
            0 | 1 => {
                (Built { f: builder.float(fixed.f), i: builder.int(fixed.i) }, vec![fixed; length])
            }
            2 => {
                let uniform =
                    Built { f: builder.uniform(fixed.f), i: builder.uniform_int(fixed.i) };
                (uniform, vec![fixed; length])
            }
            20 => {
                let direct = |x| sine.evaluate_number(&[("x", &[x])]).unwrap();
                let plain = plain.iter().map(|&a| Plain { f: direct(a.f), ..a });
                (Built { f: first.f.sin(), ..*first }, plain.collect())
            }
            21 => {
                let plain = plain.iter().map(|&a| Plain { f: scalar::gather(&table, a.i), ..a });
                (Built { f: buffer.get(first.i), ..*first }, plain.collect())
            }
            _ => {
                let operation = rng.choice(OPERATIONS).unwrap();
                let plain = (0..length).map(|at| (operation.compute)(operands.map(|x| x.1[at])));
                ((operation.build)(operands.map(|x| x.0)), plain.collect())
            }
        });
    }

    let kept = &values[values.len().saturating_sub(rng.usize(1..=reach))..];
    let outputs: Vec<_> = kept.iter().flat_map(|(built, _)| built.outputs()).collect();
    let inputs: Vec<&[f32]> = inputs.iter().map(Vec::as_slice).collect();
    let results = run_rows_everywhere(width, &builder, &outputs, &inputs, &[&table]);
    for (output, result) in results.iter().enumerate() {
        for (&result, plain) in result.iter().zip(&kept[output / 3].1) {
            let expected = plain.outputs()[output % 3];
            assert!(same(result, expected), "seed {seed}: {result:e}, not {expected:e}");
        }
    }
}

#[test]
fn built_programs() {
    seeds().for_each(check);
}
