//! The transcendental functions against the standard library's in `f64`. The bounds are those of
//! the manual.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use fastrand::Rng;
use werkbank_jit::{Backend, Builder, Expression, Float, Kernel};

use crate::backends::{all_pairs, awkward_floats, run_everywhere, same};

/// An expression in `x`, its true value, and the largest error in units of the last place.
type Claim = (&'static str, fn(f64) -> f64, f64);

const CLAIMS: [Claim; 16] = [
    ("sin(x)", f64::sin, 2.5),
    ("cos(x)", f64::cos, 2.5),
    ("tan(x)", f64::tan, 4.5),
    ("asin(x)", f64::asin, 2.5),
    ("acos(x)", f64::acos, 1.5),
    ("atan(x)", f64::atan, 2.0),
    ("exp(x)", f64::exp, 1.0),
    ("exp2(x)", f64::exp2, 1.5),
    ("log(x)", f64::ln, 1.0),
    ("log2(x)", f64::log2, 2.0),
    ("sinh(x)", f64::sinh, 3.0),
    ("cosh(x)", f64::cosh, 3.0),
    ("tanh(x)", f64::tanh, 3.0),
    ("asinh(x)", f64::asinh, 3.0),
    ("acosh(x)", f64::acosh, 3.0),
    ("atanh(x)", |x| ((x.abs()).ln_1p() - (-x.abs()).ln_1p()).copysign(x) / 2.0, 3.0),
];

/// Above this an angle is first wrapped and rounded, so its error is one of the angle.
const LARGE_ANGLE: f32 = 4096.0;

/// Zeros, infinities and NaN must be met exactly, with their sign.
fn ulps(result: f32, truth: f64) -> f64 {
    if truth == 0.0 || !truth.is_finite() || result.is_nan() {
        return if same(result, truth as f32) { 0.0 } else { f64::INFINITY };
    }
    let overflow = 2f64.powi(128);
    let (result, truth) =
        (f64::from(result).clamp(-overflow, overflow), truth.clamp(-overflow, overflow));
    let binade = (truth as f32).abs().clamp(f32::MIN_POSITIVE, f32::MAX).to_bits() & 0x7f80_0000;
    (result - truth).abs() / f64::from(f32::from_bits(binade)) * f64::from(1 << 23)
}

/// For a large angle, the error beyond what turning it by 2^-23 explains.
fn error((text, truth, _): Claim, x: f32, result: f32) -> f64 {
    let exact = truth(f64::from(x));
    if x.abs() <= LARGE_ANGLE || !x.is_finite() || !["sin(x)", "cos(x)", "tan(x)"].contains(&text) {
        return ulps(result, exact);
    }
    let (result64, slack) = (f64::from(result), 1.001 * f64::from(f32::EPSILON));
    let slope = if text == "tan(x)" { 1.0 + (exact * result64).abs() } else { 1.0 };
    ulps(result, result64.clamp(exact - slack * slope, exact + slack * slope))
}

fn lower<'b>(builder: &'b Builder, text: &str, names: &[&str]) -> Vec<Float<'b>> {
    let inputs: Vec<_> = names.iter().map(|_| [builder.input()]).collect();
    let variables: Vec<_> = names.iter().zip(&inputs).map(|(&name, x)| (name, &x[..])).collect();
    Expression::parse(text).unwrap().lower(builder, &variables).unwrap()
}

fn compute(text: &str, inputs: &[&[f32]]) -> Vec<f32> {
    let builder = Builder::new();
    run_everywhere(&builder, &lower(&builder, text, &["x", "y"][..inputs.len()]), inputs, &[])
        .remove(0)
}

fn arguments() -> Vec<f32> {
    let mut rng = Rng::with_seed(1);
    let mut arguments = awkward_floats();
    arguments.extend((0..20_000).map(|_| f32::from_bits(rng.u32(..))));
    for range in [1.0, 8.0, 160.0, 8000.0] {
        arguments.extend((0..10_000).map(|_| (rng.f32() * 2.0 - 1.0) * range));
    }
    arguments
        .extend((0..3000).map(|quarter| (f64::from(quarter) * std::f64::consts::FRAC_PI_2) as f32));
    arguments
}

#[test]
fn functions_of_one_argument() {
    let arguments = arguments();
    for claim @ (text, _, bound) in CLAIMS {
        for (&x, result) in arguments.iter().zip(compute(text, &[&arguments])) {
            let error = error(claim, x, result);
            assert!(error <= bound, "{text} is {result:e} at {x:e}: {error} units off");
        }
    }
}

/// Every float with a magnitude from 2^-13 to 2^14, and a sixteenth of the others.
#[test]
#[ignore = "takes minutes"]
fn functions_of_one_argument_in_full() {
    let chosen = |high: &u32| (114..141).contains(&(high >> 7 & 0xff)) || high.is_multiple_of(16);
    for claim @ (text, _, bound) in CLAIMS {
        let builder = Builder::new();
        let kernel = Kernel::new(&builder.finish(&lower(&builder, text, &["x"])), Backend::Native);
        let (mut worst, mut results) = (0.0, vec![0.0; 1 << 16]);
        for high in (0..1 << 16).filter(chosen) {
            let arguments: Vec<_> =
                (0..1 << 16).map(|low| f32::from_bits(high << 16 | low)).collect();
            kernel.run(&builder.uniforms(), &[&arguments], &[], &mut [&mut results]);
            let errors = arguments.iter().zip(&results).map(|(&x, &y)| error(claim, x, y));
            worst = errors.fold(worst, f64::max);
        }
        println!("{text}: {worst:.2}");
        assert!(worst <= bound);
    }
}

fn worst_of_two(
    text: &str,
    truth: fn(f64, f64) -> f64,
    pairs: impl Iterator<Item = (f32, f32)>,
) -> f64 {
    let (mut xs, mut ys) = all_pairs(&awkward_floats());
    for (x, y) in pairs {
        xs.push(x);
        ys.push(y);
    }
    let results = compute(text, &[&xs, &ys]);
    let errors =
        (0..xs.len()).map(|at| (ulps(results[at], truth(xs[at].into(), ys[at].into())), at));
    let (worst, at) = errors.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("{text}: {worst:.2} at {:e}, {:e}", xs[at], ys[at]);
    worst
}

#[test]
fn angles_of_points() {
    let mut rng = Rng::with_seed(2);
    let mut coordinate =
        |any: bool| if any { f32::from_bits(rng.u32(..)) } else { rng.f32() * 6.0 - 3.0 };
    let points = (0..400_000).map(|n| (coordinate(n % 4 == 0), coordinate(n % 4 == 0)));
    assert!(worst_of_two("atan(x, y)", f64::atan2, points) <= 2.5);
}

/// The largest errors are where the result nears the end of the range, so exponents are chosen to
/// spread the results up to a power of two.
#[test]
fn powers() {
    for (reach, bound) in [(20.0, 1.5), (155.0, 6.0)] {
        let mut rng = Rng::with_seed(3);
        let pairs = (0..400_000).map(|n| {
            let x = if n % 4 == 0 { f32::from_bits(rng.u32(..) >> 1) } else { rng.f32() * 3.0 };
            let y = (rng.f32() * 2.0 - 1.0) * reach / x.log2();
            if n % 5 == 0 { (-x, y.trunc()) } else { (x, y) }
        });
        assert!(worst_of_two("pow(x, y)", f64::powf, pairs) <= bound);
    }
}

#[test]
fn whole_powers_that_fit_are_exact() {
    let pairs = (1..4096u32).flat_map(|base| (0..24).map(move |exponent| (base, exponent)));
    let fitting =
        pairs.filter(|&(base, exponent)| base.checked_pow(exponent).is_some_and(|x| x <= 1 << 24));
    let (bases, exponents): (Vec<_>, Vec<_>) = fitting.map(|(x, y)| (x as f32, y as f32)).unzip();
    for (at, result) in compute("pow(x, y)", &[&bases, &exponents]).into_iter().enumerate() {
        assert_eq!(result, (bases[at] as u32).pow(exponents[at] as u32) as f32);
    }
    let exponents: Vec<f32> = (-149..128).map(|n| n as f32).collect();
    assert_eq!(compute("log2(exp2(x))", &[&exponents]), exponents);
    assert_eq!(compute("log2(pow(2, x))", &[&exponents]), exponents);
}

#[test]
fn landmarks_are_met_exactly() {
    let landmarks = [
        ("sin(pi / 2)", 1.0),
        ("cos(0)", 1.0),
        ("cos(pi)", -1.0),
        ("asin(1)", FRAC_PI_2),
        ("acos(-1)", PI),
        ("acos(0)", FRAC_PI_2),
        ("atan(1)", FRAC_PI_4),
        ("atan(0, -1)", PI),
        ("exp(0)", 1.0),
        ("exp(1)", std::f32::consts::E),
        ("tanh(100)", 1.0),
    ];
    for (text, expected) in landmarks {
        assert_eq!(compute(text, &[&[0.0]]), [expected], "{text}");
    }
}

#[test]
fn sine_and_cosine_never_pass_one() {
    let results = compute("max(abs(sin(x)), abs(cos(x)))", &[&arguments()]);
    assert!(results.iter().all(|&result| result <= 1.0 || result.is_nan()));
}

/// Stored documents depend on every bit, so a more accurate function is a fault too.
#[test]
fn results_are_frozen() {
    let scramble = |n: u32| n.wrapping_mul(0x9e37_79b9);
    let near = (0..20_000).map(|n| scramble(n) as i32 as f32 / (1 << (24 + n % 7)) as f32);
    let xs: Vec<f32> = near.chain((0..5000).map(|n| f32::from_bits(scramble(n)))).collect();
    let ys = [&xs[3..], &xs[..3]].concat();
    let texts = CLAIMS.iter().map(|claim| claim.0).chain(["pow(x, y)", "atan(x, y)"]);
    let results = texts.flat_map(|text| compute(text, &[&xs, &ys]));
    let words = results.map(|result| if result.is_nan() { 1 } else { result.to_bits() });
    let digest =
        words.fold(0u64, |sum, word| (sum ^ u64::from(word)).wrapping_mul(0x100_0000_01b3));
    assert_eq!(digest, 13_178_718_796_259_514_335);
}
