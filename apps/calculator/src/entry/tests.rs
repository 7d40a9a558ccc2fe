use fastrand::Rng;

use super::*;
use crate::calculator::Steps;
use crate::file::{from_bytes, to_text};
use crate::sheet::MOST_RECORDS;

/// Entries are separated by ` | `.
fn sheet(entries: &str) -> Sheet {
    let enter =
        |sheet: Sheet, entry| sheet.after(entry).unwrap_or_else(|it| panic!("{entry}: {it:?}"));
    entries.split(" | ").fold(Sheet::default(), enter)
}

#[test]
fn entries_build_on_each_other() {
    for (entries, last) in [
        ("ans", "0"),
        ("1 + 2 | ans * ans", "9"),
        ("a = 3 | a = a + 1; | a 2 *", "8"),
        ("a = 3; // three | a == 3", "1"),
        ("a = 3 | a = 5; a + 1 | ans + a", "9"),
        ("c=2;d=3 | c * d", "6"),
        ("k = 2; f(t) = k * t; n = f(4); // all three | [k, f(1), n]", "[2, 2, 8]"),
        ("w(t) = x = 2 * t; x + t | w(1)", "3"),
        ("x = 2; x * x", "4"),
        ("time = 2 | time", "2"),
        ("c = #ff0000 | c.gr", "[0, 1]"),
        ("x * x | x + 1 | g(f(3))", "10"),
        ("7 | sin(x) | ans", "7"),
        ("y = 2 * x | 4 y", "8"),
        (" wave ( t )= k = t * 2; k + 1 | wave(3)", "7"),
        ("k = 1 | f(x) = k * x | k = 5 | f(2)", "10"),
        ("5 | f(x) = ans * x | 100 | f(2)", "10"),
        ("t = 10 | f(x) = x + t | g(t) = f(t) | g(1)", "11"),
        ("f(x) = x | g(x) = x + 1 | f(x) = 2 * g(x) | f(1)", "4"),
        ("f(x) = x | f = 3 | f", "3"),
        ("f = 1 | x | 2 * x | x", "plotted as g"),
    ] {
        assert_eq!(sheet(entries).history.last().unwrap().answer.text(), last, "{entries}");
    }
}

#[test]
fn a_fault_points_into_the_entry() {
    let before = sheet("rate = 2 | f(x) = x | g(x) = f(x)");
    for (entry, place, message) in [
        ("a = 1 + rtae * 2", "rtae", "unknown name `rtae`; did you mean `rate`?"),
        ("h(t) =  t + § ", "§", "`§` has no meaning in an expression"),
        ("h(t) = [t, t].z", "[t, t].z", "this picks component 3 of a vector of 2"),
        ("w(t)=t+x", "x", "`w` runs over `t`, so `x` has no value here"),
        ("a = 1; w(t) = f(x)", "x", "`w` runs over `t`, so `x` has no value here"),
        ("q(a,b)=a+b", "(a,b)", "a curve takes one parameter, as in `f(t) = t * t`"),
        ("q() = 1", "()", "a curve takes one parameter, as in `f(t) = t * t`"),
        ("a = 1; b = 2 * §", "§", "`§` has no meaning in an expression"),
        ("rate += 1", "rate +=", "there is no `+=`; write `rate = rate + ...`"),
        (" x = 3", "x", "`x` is what curves run over; choose another name"),
        ("ans = 3", "ans", "`ans` is the last result; choose another name"),
        ("sin(x) = 3", "sin", "`sin` is built in; choose another name"),
        ("f(x) = f(x) + 1", "f", "`f` cannot be called: it has a fault, or would call itself"),
        ("f(x) = g(x)", "g", "`g` cannot be called: it has a fault, or would call itself"),
        ("2 ans", "ans", "`ans` is a value, not a function; an operator is missing"),
        ("g + 1", "g", "`g` is a function; write `g(...)`"),
    ] {
        let fault = before.after(entry).unwrap_err();
        assert_eq!((&entry[fault.span], fault.message.as_str()), (place, message));
    }
}

#[test]
fn an_entry_warns_of_what_it_takes_away() {
    let before =
        sheet("amp = 2 | h(x) = amp * [x, 1] | f(x) = x | g(x) = h(x) | c = 1 | k = c * x");
    for (entry, warning) in [
        ("amp = x", Some("replaces the variable amp and breaks h, g")),
        ("f = 3", Some("replaces the curve f")),
        ("amp = [1, 2, 3]", Some("breaks h, g")),
        ("h = 1; c = x", Some("replaces the variable c, the curve h and breaks g, k")),
        ("amp = 3", None),
        ("f(t) = -t", None),
    ] {
        let after = before.after(entry).unwrap();
        assert_eq!(after.history.last().unwrap().warning.as_deref(), warning, "{entry}");
    }
}

#[test]
fn what_typing_on_may_mend_is_only_unfinished() {
    let is_unfinished = |entry| Sheet::default().after(entry).unwrap_err().is_unfinished;
    assert_eq!(["1 +", "mix(1, ", "2 * sq", "f(t) = ", "#ff"].map(is_unfinished), [true; 5]);
    assert_eq!(["1 + * 2", "sq + 1", "1)"].map(is_unfinished), [false; 3]);
}

#[test]
fn limits_are_named() {
    let many = |count, entry: fn(usize) -> String| {
        sheet(&(0..count).map(entry).collect::<Vec<_>>().join(" | "))
    };
    let message = |sheet: &Sheet, entry: &str| sheet.after(entry).unwrap_err().message;
    let curves = many(MOST_CURVES, |number| format!("x + {number}"));
    assert_eq!(message(&curves, "-x"), "the limit is 16 curves; remove one first");
    assert!(curves.after("f(x) = -x").is_ok());
    let variables = many(MOST_VARIABLES, |number| format!("v{number} = 1"));
    assert_eq!(message(&variables, "w = 1"), "the limit is 256 variables; remove one first");
    assert_eq!(message(&curves, &"1".repeat(1001)), "an entry has at most 1000 characters");
    assert_eq!(message(&curves, &"a = 1;".repeat(17)), "an entry has at most 16 definitions");
    for (start, limit) in [("x", 4000), ("w(t) = 1", 4000), ("1", 50_000)] {
        let powers = if limit == 4000 { 10 } else { 120 };
        let entry = format!("{start} dup dup dup vec4{}", " dup pow".repeat(powers));
        let expected =
            format!("the expression expands to more than the limit of {limit} operations");
        assert_eq!(message(&Sheet::default(), &entry), expected);
    }
    let history = many(MOST_RECORDS + 2, |number| number.to_string()).history;
    assert_eq!((history.len(), history[0].entry.as_str()), (MOST_RECORDS, "2"));

    let doubling = many(9, |number| match number {
        0 => "d0(x) = x + x".into(),
        _ => format!("d{number}(x) = d{0}(d{0}(x))", number - 1),
    });
    assert!(message(&doubling, "d8(d8(d8(d8(d8(d8(d8(d8(x))))))))").contains("limit of 2000"));
}

#[test]
fn any_entry_gives_a_sheet_that_can_be_stored_or_a_fault_inside_it() {
    let pieces = "1|x|a|f|é|ans|a = |f(t) = |g(x)=|t|f(|g(|(|)|[|]|,|;|=| |+|*|.y|\"|\\|//|nan";
    let pieces: Vec<_> = pieces.split('|').collect();
    let (mut rng, mut sheet, mut taken) = (Rng::with_seed(2), Sheet::default(), 0);
    for _ in 0..30_000 {
        let entry: String = (0..rng.usize(..6)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        match sheet.after(&entry) {
            Ok(after) => (sheet, taken) = (after, taken + 1),
            Err(fault) => assert!(entry.get(fault.span).is_some(), "{entry}"),
        }
        if sheet.history.len() == 40 {
            let text = to_text(&std::mem::take(&mut sheet), &Steps::default());
            let (read, steps) = from_bytes(text.as_bytes()).unwrap();
            assert_eq!(to_text(&read, &steps), text);
        }
    }
    assert!(taken > 1000);
}
