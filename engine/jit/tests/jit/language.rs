//! What expressions mean.

use fastrand::Rng;
use werkbank_jit::expression::{BinaryOperator, Function, Kind, Subroutine, format_value};
use werkbank_jit::{Builder, Expression};

use crate::backends::{run_everywhere, same};

/// The value with `x` = 2 and `c` = [1, 2, 3, 4], which kernels and direct evaluation must share.
pub fn value(text: &str) -> Vec<f32> {
    let expression = Expression::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let direct = expression.evaluate(&[("x", &[2.0]), ("c", &[1.0, 2.0, 3.0, 4.0])]).unwrap();
    let builder = Builder::new();
    let [x, c @ ..] = [(); 5].map(|()| builder.input());
    let outputs = expression.lower(&builder, &[("x", &[x]), ("c", &c)]).unwrap();
    let inputs: [&[f32]; 5] = [&[2.0], &[1.0], &[2.0], &[3.0], &[4.0]];
    let compiled = run_everywhere(&builder, &outputs, &inputs, &[]).concat();
    assert!(
        compiled.len() == direct.len() && compiled.iter().zip(&direct).all(|(&a, &b)| same(a, b))
    );
    direct
}

pub fn check(cases: &[(&str, &[f32])]) {
    for &(text, expected) in cases {
        assert_eq!(value(text), expected, "{text}");
    }
}

#[test]
fn numbers_and_colours() {
    check(&[
        ("[.5, 5., 1e3, 2.5E-1]", &[0.5, 5.0, 1000.0, 0.25]),
        ("1/3", &[1.0 / 3.0]),
        ("[1.0f, 2.F, .5f, 1e-1f]", &[1.0, 2.0, 0.5, 0.1]),
        ("1e+2-1", &[99.0]),
        ("pi", &[std::f32::consts::PI]),
        ("[inf, -inf, true, false]", &[f32::INFINITY, f32::NEG_INFINITY, 1.0, 0.0]),
        ("isnan(nan)", &[1.0]),
        ("#ff0033", &[1.0, 0.0, 0.2]),
        ("#00FF0033.ag", &[0.2, 1.0]),
    ]);
}

#[test]
fn precedence_and_grouping() {
    check(&[
        ("1 + x * 3", &[7.0]),
        ("(1 + x) * 3", &[9.0]),
        ("[10 - x - 3, 24 / x / 3, 2 * 7 % 4]", &[5.0, 4.0, 2.0]),
        ("[-x * -3, --x, +x, -c.y]", &[6.0, 2.0, 2.0, -2.0]),
        ("-7 % 3", &[2.0]),
        ("[1 + 1 == x, 0 == 1 < 0, 1 || 0 && 0, !x + 1]", &[1.0; 4]),
        ("[x < 2, x <= 2, x > 2, x >= 2]", &[0.0, 1.0, 0.0, 1.0]),
        ("[x != 2, x && 3, 0 || 0, !0]", &[0.0, 1.0, 0.0, 1.0]),
        ("x < 1 ? 10 : x < 3 ? 20 : 30", &[20.0]),
        ("x ? x < 1 ? 10 : 20 : 30 + 1", &[20.0]),
        ("x > 0 ? 1 : sqrt(-x)", &[1.0]),
    ]);
}

#[test]
fn vectors() {
    check(&[
        ("c * x + 1", &[3.0, 5.0, 7.0, 9.0]),
        ("12 / c.xyz", &[12.0, 6.0, 4.0]),
        ("[c.bg, x, c.wzyx.x,]", &[3.0, 2.0, 2.0, 4.0]),
        ("[c.ts, c.stpq.qp]", &[2.0, 1.0, 4.0, 3.0]),
        ("vec3(c) + vec3(0, c)", &[1.0, 3.0, 5.0]),
        ("x.rrr", &[2.0; 3]),
        ("c > x ? c : 0", &[0.0, 0.0, 3.0, 4.0]),
        ("x ? c.xy : [7, 8]", &[1.0, 2.0]),
        ("vec3(x) + vec3(c.xy, 0)", &[3.0, 4.0, 2.0]),
    ]);
}

#[test]
fn bindings_comments_and_blanks() {
    check(&[
        ("a = x + 1; b = a * a; a = b - a; [a, b]", &[6.0, 9.0]),
        ("x = x * x; x;", &[4.0]),
        ("größe = 3; length = 2; length(größe) * length", &[6.0]),
        ("\u{feff}// half\r\nx /* of it */ /\u{a0}2 // done", &[1.0]),
    ]);
}

#[test]
fn functions_follow_glsl() {
    check(&[
        ("[abs(-x), sign(-x), fract(-1.25), mod(-1, 3)]", &[2.0, -1.0, 0.75, 2.0]),
        ("[floor(-1.5), ceil(-1.5), trunc(-1.5), round(2.5)]", &[-2.0, -1.0, -1.0, 2.0]),
        ("min(c, x) + max(c, 3)", &[4.0, 5.0, 5.0, 6.0]),
        ("clamp(c, x, 3)", &[2.0, 2.0, 3.0, 3.0]),
        ("mix(c.xy, c.zw, 0.25)", &[1.5, 2.5]),
        ("step(x, c)", &[0.0, 1.0, 1.0, 1.0]),
        ("smoothstep(1, 5, c)", &[0.0, 0.15625, 0.5, 0.84375]),
        ("[isnan(0 / 0), isnan(x), isinf(-1 / 0), isinf(x)]", &[1.0, 0.0, 1.0, 0.0]),
        ("[inversesqrt(4), degrees(pi), radians(180) / pi]", &[0.5, 180.0, 1.0]),
        ("[length(c.zw), length(-x), distance(c.zw + 1, 1), dot(c, c)]", &[5.0, 2.0, 5.0, 30.0]),
        ("[fma(x, 3, 4), ldexp(3, -x)]", &[10.0, 0.75]),
        ("[float(c.zw), int(-2.75), bool(c), bool([0, 1])]", &[3.0, -2.0, 1.0, 0.0]),
        ("[any(c > 3), any(c > 4), all(c > 0), all(c > 1)]", &[1.0, 0.0, 1.0, 0.0]),
        ("not(c - x) + 2 * equal(c, 3) + 4 * notEqual(c, 1)", &[0.0, 5.0, 6.0, 4.0]),
        ("lessThan(c, x) + 2 * lessThanEqual(c, 3)", &[3.0, 2.0, 2.0, 0.0]),
        ("greaterThan(c, x) + 2 * greaterThanEqual(c, x)", &[0.0, 2.0, 3.0, 3.0]),
        ("cross(c.xyz, [4, 5, 6])", &[-3.0, 6.0, -3.0]),
        ("[normalize(c.zw), normalize([0, 0])]", &[0.6, 0.8, 0.0, 0.0]),
        ("reflect([1, -x], [0, 1])", &[1.0, 2.0]),
        ("[refract([0, -1], [0, 1], 0.5), refract([1, 0], [0, 1], x)]", &[0.0, -1.0, 0.0, 0.0]),
        ("[faceforward(c.xy, [0, -1], c.xy), faceforward(c.xy, 1, c.xy)]", &[1.0, 2.0, -1.0, -2.0]),
    ]);
}

/// A function of `a` and `b` at each pair, on every back end.
fn at_each(text: &str, pairs: &[(f32, f32)]) -> Vec<f32> {
    let (builder, (a, b)) = (Builder::new(), pairs.iter().copied().unzip::<_, _, Vec<_>, Vec<_>>());
    let variables = [("a", &[builder.input()][..]), ("b", &[builder.input()])];
    let outputs = Expression::parse(text).unwrap().lower(&builder, &variables).unwrap();
    run_everywhere(&builder, &outputs, &[&a, &b], &[]).concat()
}

#[test]
fn ldexp_is_exact_over_the_whole_range() {
    let mut rng = Rng::with_seed(6);
    let special = [0.0, -0.0, 1e-45, 1e-30, f32::MAX, f32::NEG_INFINITY, f32::NAN];
    let mut pairs: Vec<_> =
        (0..50_000).map(|_| (f32::from_bits(rng.u32(..)), rng.i16(-300..300).into())).collect();
    pairs.extend(special.iter().flat_map(|&x| (-500..500).map(move |n| (x, n as f32))));
    for (&(x, n), found) in pairs.iter().zip(at_each("ldexp(a, b)", &pairs)) {
        let expected = (f64::from(x) * 2_f64.powi(n as i32)) as f32;
        assert!(same(found, expected), "ldexp({x:e}, {n}) = {found:e}");
    }
    check(&[("[ldexp(0, inf), ldexp(1, -1e30), isnan(ldexp(0, nan))]", &[0.0, 0.0, 1.0])]);
    assert!((value("ldexp(1e-30, 130.5)")[0] / 1.924_927_8e9 - 1.0).abs() < 1e-6);
}

#[test]
fn log10_is_within_its_bound_and_exact_for_powers_of_ten() {
    let everywhere = (1..f32::INFINITY.to_bits()).step_by(20_011);
    let near_one = (0.5_f32.to_bits()..2_f32.to_bits()).step_by(53);
    let pairs: Vec<_> = everywhere.chain(near_one).map(|it| (f32::from_bits(it), 0.0)).collect();
    let errors = pairs.iter().zip(at_each("log10(a)", &pairs)).map(|(&(x, _), found)| {
        let exact = f64::from(x).log10();
        let rounded = exact.abs() as f32;
        (f64::from(found) - exact).abs() / f64::from(rounded.next_up() - rounded)
    });
    let worst = errors.max_by(f64::total_cmp).unwrap();
    assert!(worst < 2.5, "{worst} units in the last place");
    for power in -37..=38 {
        assert_eq!(value(&format!("log10(1e{power})")), [power as f32]);
    }
    check(&[("[log10(0), log10(inf), isnan(log10(-1))]", &[-f32::INFINITY, f32::INFINITY, 1.0])]);
}

const MANUAL: &str = include_str!("../../../../docs/expressions.md");

#[test]
fn the_examples_of_the_manual_give_what_they_say() {
    let blocks = MANUAL.split("```glsl").skip(1).filter_map(|rest| rest.split("```").next());
    let examples: Vec<_> = blocks.flat_map(|block| block.trim().lines()).collect();
    assert!(examples.len() >= 20);
    for example in examples {
        let printed = match Expression::parse(example).and_then(|it| it.evaluate(&[])) {
            Ok(value) => format_value(&value),
            Err(error) => format!("error: {error}"),
        };
        assert_eq!(example.split_once("// ").unwrap().1, printed, "{example}");
    }
}

#[test]
fn a_printed_value_reads_back_as_the_same_bits() {
    let mut rng = Rng::with_seed(9);
    let special = [0.0, -0.0, f32::INFINITY, f32::MIN, f32::MIN_POSITIVE, 1e-45, 1e12, f32::NAN];
    for round in 0..20_000 {
        let mut numbers: Vec<f32> = (0..=round % 4).map(|_| f32::from_bits(rng.u32(..))).collect();
        numbers[0] = special.get(round).copied().unwrap_or(numbers[0]);
        let text = format_value(&numbers);
        let read = Expression::parse(&text).unwrap().evaluate(&[]).unwrap();
        assert_eq!(read.len(), numbers.len());
        assert!(read.iter().zip(&numbers).all(|(&a, &b)| same(a, b)), "{text}");
    }
}

#[test]
fn a_subroutine_sees_its_argument_and_variables_but_no_binding_of_its_caller() {
    let body = Expression::parse("s = t * t; t > 0 ? [s, k].yx : -s").unwrap();
    let f = Subroutine { name: "f", parameter: "t", body: &body };
    for (text, expected) in [
        ("k = 5; s = 3; f(s) + k", [105.0, 14.0]),
        ("f(f(-2).x)", [-16.0; 2]),
        ("2 f 1 +", [101.0, 5.0]),
    ] {
        let expression = Expression::parse_calling(text, &[f]).unwrap();
        assert_eq!(expression.evaluate(&[("k", &[100.0])]).unwrap(), expected, "{text}");
    }
}

#[test]
fn the_manual_lists_every_function() {
    for function in Function::all() {
        assert!(MANUAL.contains(&format!("`{}(", function.name())), "{function:?}");
        assert!(function.help().ends_with('.') && function.help().len() < 50, "{function:?}");
    }
}

#[test]
fn rings() {
    let text = "r = length([u, v] - 0.5); 0.5 + 0.5 * sin(r * 20 * pi)";
    let (us, vs): (Vec<_>, Vec<_>) =
        (0..1024).map(|at| ((at % 32) as f32 / 32.0, (at / 32) as f32 / 32.0)).unzip();
    let builder = Builder::new();
    let variables = [("u", &[builder.input()][..]), ("v", &[builder.input()])];
    let outputs = Expression::parse(text).unwrap().lower(&builder, &variables).unwrap();
    for (at, &grey) in run_everywhere(&builder, &outputs, &[&us, &vs], &[])[0].iter().enumerate() {
        let radius = f64::from(us[at] - 0.5).hypot(f64::from(vs[at] - 0.5));
        let expected = 0.5 + 0.5 * (radius * 20.0 * std::f64::consts::PI).sin();
        assert!((f64::from(grey) - expected).abs() < 1e-5);
    }
}

#[test]
fn variables_are_the_free_names() {
    let expression = Expression::parse("a = time * pi; u = u + a; time = 1; u * time * v").unwrap();
    assert_eq!(expression.variables().collect::<Vec<_>>(), ["time", "u", "v"]);
    assert!(!Expression::parse("time = 1; time // u").unwrap().reads("time"));
    let quarter = Expression::parse("time / 4").unwrap();
    assert_eq!(quarter.evaluate_number(&[("time", &[3.0])]), Ok(0.75));
}

#[test]
fn the_tree_has_spans() {
    let text = "k = 1; (k + 2) * sin(u)";
    let expression = Expression::parse(text).unwrap();
    let root = &expression.terms()[expression.result().position()];
    let Kind::Binary(BinaryOperator::Multiply, operands) = root.kind else { panic!("{root:?}") };
    let parts = operands.map(|term| &text[expression.terms()[term.position()].span.clone()]);
    assert_eq!((&text[root.span.clone()], parts), ("(k + 2) * sin(u)", ["k + 2", "sin(u)"]));
    assert_eq!(expression.bindings()[0].name, "k");
}

#[test]
fn flat_text_may_be_any_length() {
    assert_eq!(value(&format!("x{}", " + 1".repeat(100_000))), [100_002.0]);
    assert_eq!(value(&format!("{}x", "x = x + 1;".repeat(10_000))), [10_002.0]);
    assert_eq!(value(&format!("{}5", "x < 0 ? 1 : ".repeat(10_000))), [5.0]);
    assert_eq!(value(&format!("c{}", ".yx".repeat(10_000))), [1.0, 2.0]);
}
