//! What the postfix form means.

use fastrand::Rng;
use werkbank_jit::Expression;
use werkbank_jit::expression::{Cause, Function, Subroutine};

use crate::backends::same;
use crate::language::{check, value};

#[test]
fn words_work_on_a_stack() {
    check(&[
        ("1 x + 3 *", &[9.0]),
        ("10 x 3 - -", &[11.0]),
        ("10 x-3*", &[24.0]),
        ("x 1 < 10 20 ?", &[20.0]),
        ("x dup * neg", &[-4.0]),
        ("x 1 swap /", &[0.5]),
        ("x not", &[0.0]),
        ("1 x 3 vec3 .zx", &[3.0, 1.0]),
        ("c x *.w", &[8.0]),
    ]);
}

#[test]
fn a_minus_that_clings_to_a_value_is_its_sign() {
    check(&[
        ("x -3 *", &[-6.0]),
        ("-x -c.z *", &[6.0]),
        ("5 x - 3 *", &[9.0]),
        ("5 -x (1 + 1) * +", &[1.0]),
        ("5 -2", &[3.0]),
        ("x -3 * abs", &[6.0]),
    ]);
    let infix = Expression::parse("1 - 2 * length").unwrap();
    assert_eq!(infix.evaluate_number(&[("length", &[3.0])]), Ok(-5.0));
}

fn with_length(text: &str) -> Result<f32, Cause> {
    let variables = [("u", &[5.0][..]), ("length", &[3.0]), ("dup", &[7.0])];
    Expression::parse(text).and_then(|it| it.evaluate_number(&variables)).map_err(|it| it.cause)
}

#[test]
fn what_is_valid_in_both_forms_is_refused_with_both_spellings() {
    assert_eq!(
        with_length("u -2 * length").unwrap_err().to_string(),
        "this is ambiguous, as `length` is both a variable and a function; \
         write `u - 2 * length` for infix or `u (-2) * length` for postfix"
    );
    for (bindings, statement, as_infix, as_postfix) in [
        ("", "u -2 * length", -1.0, 10.0),
        ("k = 1; ", "-u -k + length.x", -3.0, 6.0),
        ("abs = 2; ", "abs (-4) * length", 12.0, 8.0),
    ] {
        let value = |statement: &str| with_length(&format!("{bindings}{statement}"));
        let Err(Cause::Ambiguous { infix, postfix, .. }) = value(statement) else {
            panic!("{statement}")
        };
        assert_eq!([value(&infix), value(&postfix)], [Ok(as_infix), Ok(as_postfix)]);
    }
    assert_eq!(with_length("u -2 * abs"), Ok(10.0));

    let body = Expression::parse("1 -2 * length").unwrap();
    let f = Subroutine { name: "f", parameter: "length", body: &body };
    let fault = Expression::parse_calling("f(3)", &[f]).unwrap().evaluate(&[]).unwrap_err();
    assert!(matches!(fault.cause, Cause::Ambiguous { .. }));
}

/// Inside brackets there is only infix, which makes them the judge.
#[test]
fn valid_infix_never_gives_another_value() {
    let (mut rng, mut refused) = (Rng::with_seed(5), 0);
    for _ in 0..20_000 {
        let mut pick = |from: &[&'static str]| *rng.choice(from).unwrap();
        let mut text = String::from(pick(&["u", "-2", "length"]));
        for _ in 0..pick(&["1", "22", "4444"]).len() {
            text += pick(&[" -", " - ", "-", " * ", " + ", " <"]);
            text += pick(&["u", "2", "length", "dup", "(u)"]);
        }
        match with_length(&text) {
            Err(Cause::Ambiguous { .. }) => refused += 1,
            value => assert_eq!(value, with_length(&format!("({text})")), "{text}"),
        }
    }
    assert!(refused > 20);
}

#[test]
fn any_infix_operand_is_a_value() {
    check(&[
        ("x (1 + x) *", &[6.0]),
        ("[3, x * 2] length", &[5.0]),
        ("#ff0000 max(x, 1) *", &[2.0, 0.0, 0.0]),
        ("x abs (1 + 1) *", &[4.0]),
    ]);
}

#[test]
fn each_statement_has_its_own_form() {
    check(&[
        ("a = x 1 +; b = a * a; b a -;", &[6.0]),
        ("length = 3; dup = 4; length dup *", &[12.0]),
    ]);
    let expression = Expression::parse("k = v; u -abs(w) * k +").unwrap();
    assert_eq!(expression.variables().collect::<Vec<_>>(), ["v", "u", "w"]);
}

#[test]
fn flat_text_may_be_any_length() {
    assert_eq!(value(&format!("x{}", " 1 +".repeat(100_000))), [100_002.0]);
    assert_eq!(value(&format!("x{}", " dup max".repeat(10_000))), [2.0]);
    assert_eq!(value(&format!("{}x", "x = x 1 +;".repeat(10_000))), [10_002.0]);
}

/// One random formula, in infix and in postfix form.
fn formula(rng: &mut Rng, depth: usize) -> (String, String) {
    if depth == 0 || rng.usize(..5) == 0 {
        let leaf = rng.choice(["2", "-0.5", "x", "-x", "pi", "[1, -2, 3]", "#204060"]).unwrap();
        return (leaf.into(), leaf.into());
    }
    let function = rng.choice(Function::all().collect::<Vec<_>>()).unwrap();
    let operator = rng.choice(["+", "-", "*", "/", "%", "<", ">=", "!=", "&&", "||"]).unwrap();
    let (word, arity) =
        rng.choice([(function.name(), function.arity()), (operator, 2), ("?", 3)]).unwrap();
    let (infix, postfix): (Vec<_>, Vec<_>) = (0..arity).map(|_| formula(rng, depth - 1)).unzip();
    let infix = match word {
        "?" => format!("({} ? {} : {})", infix[0], infix[1], infix[2]),
        _ if word == operator => format!("({})", infix.join(&format!(" {word} "))),
        _ => format!("{word}({})", infix.join(", ")),
    };
    (infix, format!("{} {word}", postfix.join(" ")))
}

#[test]
fn both_forms_of_a_formula_give_the_same_bits() {
    let mut rng = Rng::with_seed(11);
    let mut values = 0;
    for _ in 0..5000 {
        let (infix, postfix) = formula(&mut rng, 4);
        let evaluate = |text| Expression::parse(text).unwrap().evaluate(&[("x", &[0.7])]);
        match (evaluate(&infix), evaluate(&postfix)) {
            (Ok(a), Ok(b)) => {
                values += 1;
                assert!(
                    a.len() == b.len() && a.iter().zip(b).all(|(&a, b)| same(a, b)),
                    "{postfix}"
                );
            }
            (a, b) => assert_eq!(a.map_err(|it| it.cause), b.map_err(|it| it.cause), "{postfix}"),
        }
    }
    assert!(values > 2500);
}
