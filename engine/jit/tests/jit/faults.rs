//! What is said about bad expressions.

use fastrand::Rng;
use werkbank_jit::assembler::OPERATION_LIMIT;
use werkbank_jit::expression::{Cause, NESTING_LIMIT, Subroutine};
use werkbank_jit::{Builder, Expression, ExpressionError};

fn evaluate(text: &str) -> Result<Vec<f32>, ExpressionError> {
    Expression::parse(text)?.evaluate(&[("time", &[1.0]), ("u", &[0.5]), ("a", &[1.0, 2.0, 3.0])])
}

fn assert_says(text: &str, error: ExpressionError, place: &str, message: &str) {
    assert_eq!((&text[error.span.clone()], error.to_string().as_str()), (place, message), "{text}");
}

fn check(cases: &[(&str, &str, &str)]) {
    for &(text, place, message) in cases {
        assert_says(text, evaluate(text).unwrap_err(), place, message);
    }
}

#[test]
fn each_fault_has_a_place_and_a_cause() {
    let cases = [
        ("", "", "expected a value, found the end"),
        ("1 + * 2", "*", "expected a value, found `*`"),
        ("1 2", "2", "expected an operator, found `2`"),
        ("0, 5", ",", "expected an operator, found `,`"),
        ("1; 2", "2", "expected nothing after the result, found `2`"),
        ("k = 1 k", "k", "expected `;` after the binding, found `k`"),
        ("k = 1;", "", "expected the result after the last binding, found the end"),
        ("u ? 1", "", "expected `:` and the other value, found the end"),
        ("2 * (1 + u", "(", "this `(` is never closed"),
        ("[1, ", "[", "this `[` is never closed"),
        ("sin(1]", "]", "expected `,` or `)`, found `]`"),
        ("1 /* one", "/*", "this comment has no `*/`"),
        ("u × 2", "×", "`×` has no meaning in an expression"),
        ("u ^ 2", "^", "there is no operator for powers; write `pow(a, b)`"),
        ("2pi", "2pi", "`2pi` is not a number"),
        ("1.2.3", "1.2.3", "`1.2.3` is not a number"),
        ("1e39", "1e39", "this number is too large; the limit is about 3.4e38"),
        ("#fff", "#fff", "a colour is `#rrggbb` or `#rrggbbaa`, in hexadecimal digits"),
        ("1 + tiem", "tiem", "unknown name `tiem`; did you mean `time`?"),
        ("PI", "PI", "unknown name `PI`; did you mean `pi`?"),
        ("radius = 1; raduis", "raduis", "unknown name `raduis`; did you mean `radius`?"),
        ("q", "q", "unknown name `q`"),
        ("lenght(a)", "lenght", "unknown function `lenght`; did you mean `length`?"),
        ("sin + 1", "sin", "`sin` is a function; write `sin(...)`"),
        ("1 + mix(1, 2)", "mix(1, 2)", "`mix` takes 3 arguments, not 2"),
        ("atan()", "atan()", "`atan` takes 1 to 2 arguments, not 0"),
        (
            "a.xg",
            "xg",
            "`.xg` picks no components; use one to four letters of `xyzw`, `rgba` or `stpq`",
        ),
        ("1 + a.w", "a.w", "this picks component 4 of a vector of 3"),
        ("u.y", "u.y", "this picks component 2 of a number"),
        ("[]", "[]", "a value has 1 to 4 components, not 0"),
        ("[a, a]", "[a, a]", "a value has 1 to 4 components, not 6"),
        ("1 + a * a.xy", "a * a.xy", "cannot combine a vector of 3 with a vector of 2"),
        ("cross(a, 1)", "cross(a, 1)", "expected a vector of 3, found a number"),
        ("vec3(a, 1)", "vec3(a, 1)", "expected a vector of 3, found a vector of 4"),
        ("2f", "2f", "`2f` is not a number"),
        ("vec4(a)", "vec4(a)", "expected a vector of 4, found a vector of 3"),
    ];
    check(&cases);
}

#[test]
fn a_fault_is_told_in_the_form_that_was_meant() {
    const LEFT_OVER: &str = "nothing uses this value; an operator is missing after it";
    check(&[
        ("1 2 + *", "*", "`*` needs 2 values before it, and finds 1 value"),
        ("1 2 mix", "mix", "`mix` needs 3 values before it, and finds 2 values"),
        ("k = 1 2 ?; k", "?", "`?` needs 3 values before it, and finds 2 values"),
        ("7 8 * 2 3 +", "7 8 *", LEFT_OVER),
        ("u a 2 * .x", "u", LEFT_OVER),
        ("time sni 2 *", "sni", "unknown function `sni`; did you mean `sin`?"),
        ("2 3 pwo", "pwo", "unknown function `pwo`; did you mean `pow`?"),
        ("2 tiem *", "tiem", "unknown name `tiem`; did you mean `time`?"),
        ("1 a a.xy + *", "a a.xy +", "cannot combine a vector of 3 with a vector of 2"),
        ("1 2 + § *", "§", "`§` has no meaning in an expression"),
        ("1 (2 + ) *", ")", "expected a value, found `)`"),
        ("1 2 , +", ",", "expected a value, found `,`"),
        ("3 + 2pi", "2pi", "`2pi` is not a number"),
        ("3 +", "", "expected a value, found the end"),
        ("5!", "!", "expected an operator, found `!`"),
        ("2 u + 1", "u", "expected an operator, found `u`"),
        ("2 * 3 sin", "sin", "expected an operator, found `sin`"),
        ("(1 2 +)", "2", "expected an operator or `)`, found `2`"),
    ]);
}

#[test]
fn habits_from_elsewhere_get_their_counterpart() {
    const INDEX: &str = "components have no index; pick them with `.x`, `.y`, `.z` or `.w`";
    const COMMA: &str = "decimals follow a point, not a comma, as in `1.5`";
    const RETURN: &str = "there is no `return`; the last statement is the result";
    const DROP: &str = "there is no `drop`; only `dup` and `swap` rearrange the stack";
    check(&[
        ("ln(2)", "ln", "unknown function `ln`; did you mean `log`?"),
        ("2 ln", "ln", "unknown function `ln`; did you mean `log`?"),
        ("exp10(2)", "exp10", "unknown function `exp10`; did you mean `pow(10, x)`?"),
        ("2 * e", "e", "unknown name `e`; did you mean `exp(1)`?"),
        ("π / 2", "π", "unknown name `π`; did you mean `pi`?"),
        ("float x = 1.0; x*2.0", "float", "a binding is not declared; write only `x = ...`"),
        (
            "k = 1; const vec3 c = a; c",
            "const vec3",
            "a binding is not declared; write only `c = ...`",
        ),
        ("u += 2; u", "u +=", "there is no `+=`; write `u = u + ...`"),
        (
            "a.x = 3",
            "a.x =",
            "a component cannot be set; bind the whole vector, as in `a = [1, a.yz]`",
        ),
        ("a[0] + a[1]", "[", INDEX),
        ("sin(a[0])", "[", INDEX),
        ("1,5*2", ",", COMMA),
        ("2 * (1,5 + 1)", ",", COMMA),
        ("return 1;", "return", RETURN),
        ("return -1;", "return", RETURN),
        ("k = 1; return (k);", "return", RETURN),
        ("if (u) 1", "if", "there is no `if`; the only control flow is `condition ? yes : no`"),
        ("2 3 drop", "drop", DROP),
        ("1 2 3 drop +", "drop", DROP),
        ("2 drop +", "drop", DROP),
    ]);
}

#[test]
fn an_expression_may_add_only_so_many_operations() {
    let text = format!("[u, u, u, u]{}", " dup pow".repeat(100_000));
    let message =
        format!("the expression expands to more than the limit of {OPERATION_LIMIT} operations");
    let builder = Builder::new();
    let u = [builder.input()];
    let lower = |expression: Expression| expression.lower(&builder, &[("u", &u)]);
    assert_eq!(lower(Expression::parse(&text).unwrap()).unwrap_err().to_string(), message);
    assert!(builder.size() < OPERATION_LIMIT + 2000);

    // What the program already holds does not count.
    let sum = Expression::parse("u + u + u + u").unwrap();
    assert!(lower(sum.clone().limited_to(3)).is_ok());
    assert_eq!(lower(sum.limited_to(2)).unwrap_err().cause, Cause::TooManyOperations(2));
}

#[test]
fn a_fault_in_a_subroutine_shows_at_its_call() {
    let body = Expression::parse("t.y + t.y").unwrap();
    let f = Subroutine { name: "fold", parameter: "t", body: &body };
    let endless = vec!["fold(1)"; 401].join("+");
    for (text, place, message) in [
        ("1 + fold(2)", "fold(2)", "this picks component 2 of a number"),
        ("fold(1, 2)", "fold(1, 2)", "`fold` takes 1 argument, not 2"),
        ("fold + 1", "fold", "`fold` is a function; write `fold(...)`"),
        ("flod(1)", "flod", "unknown function `flod`; did you mean `fold`?"),
        (&endless, "fold(1)", "the functions called here expand past the limit of 2000 terms"),
    ] {
        let error = Expression::parse_calling(text, &[f]).and_then(|it| it.evaluate(&[]));
        assert_says(text, error.unwrap_err(), place, message);
    }
}

#[test]
fn the_stack_has_the_limit_of_nesting() {
    let sum = |count: usize| evaluate(&format!("{}{}", "1 ".repeat(count), "+ ".repeat(count - 1)));
    assert_eq!(sum(NESTING_LIMIT), Ok(vec![NESTING_LIMIT as f32]));
    for count in [NESTING_LIMIT + 1, 100_000] {
        assert_eq!(sum(count).unwrap_err().cause, Cause::TooDeep);
    }
}

#[test]
fn a_vector_is_no_number() {
    let error = Expression::parse("[1, 2]").unwrap().evaluate_number(&[]).unwrap_err();
    assert_eq!(error.to_string(), "expected a number, found a vector of 2");
}

/// On a quarter of the stack that a thread usually has.
#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    let check = || {
        for (open, close) in [("(", ")"), ("[", "]"), ("-", ""), ("1||1+1*abs(", ")"), ("1?", ":0")]
        {
            let nest = |depth| evaluate(&format!("{}1{}", open.repeat(depth), close.repeat(depth)));
            assert_eq!(nest(NESTING_LIMIT), Ok(vec![1.0]));
            for depth in [NESTING_LIMIT + 1, 100_000] {
                assert_eq!(nest(depth).unwrap_err().cause, Cause::TooDeep);
            }
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn any_text_gives_a_value_or_a_fault_inside_it() {
    let pieces = "1 .5 e u a time k k= ; ( ) [ ] , . .xy .w + - * / ? : < == ! && # #102030 é 石 // /* */ \n \
                  sin( dot( mix( vec3( cross( refract( sin mix vec2 dup swap neg";
    let pieces: Vec<_> = pieces.split(' ').collect();
    let mut rng = Rng::with_seed(4);
    let mut values = 0;
    for blank in ["", " "].repeat(100_000) {
        let words: Vec<_> = (0..rng.usize(..9)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        let text = words.join(blank);
        match evaluate(&text) {
            Ok(_) => values += 1,
            Err(error) => assert!(text.get(error.span).is_some(), "{text}"),
        }
    }
    assert!(values > 1000);
}
