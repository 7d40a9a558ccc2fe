//! The value of an `#if`, once its macros are gone.

use super::tokens::Token;

/// The signs between two numbers, from the loosest to the tightest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

const MALFORMED: &str = "the condition is not an expression of whole numbers";

/// What waits for the number on its right.
enum Waiting<'a> {
    Bracket,
    Prefix(&'a str),
    Infix(i64, &'a str, usize),
}

/// A name that is no macro counts as 0.
pub fn holds(tokens: &[Token]) -> Result<bool, &'static str> {
    let (mut stack, mut value) = (Vec::new(), None);
    for token @ &Token { text, .. } in tokens {
        value = match (value, text) {
            (None, "(") => {
                stack.push(Waiting::Bracket);
                None
            }
            (None, "!" | "-" | "+" | "~") => {
                stack.push(Waiting::Prefix(text));
                None
            }
            (None, _) if token.is_name() => Some(0),
            (None, _) => Some(number(text).ok_or(MALFORMED)?),
            (Some(value), ")") => {
                let value = reduce(&mut stack, value, 0);
                Some(stack.pop().map(|_| value).ok_or(MALFORMED)?)
            }
            (Some(value), _) => {
                let level = LEVELS.iter().position(|it| it.contains(&text)).ok_or(MALFORMED)?;
                let left = reduce(&mut stack, value, level);
                stack.push(Waiting::Infix(left, text, level));
                None
            }
        };
    }
    let value = reduce(&mut stack, value.ok_or(MALFORMED)?, 0);
    if stack.is_empty() { Ok(value != 0) } else { Err(MALFORMED) }
}

fn number(text: &str) -> Option<i64> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => i64::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

/// Applies all that binds at least as tightly as `level`, back to the last bracket.
fn reduce(stack: &mut Vec<Waiting>, mut value: i64, level: usize) -> i64 {
    loop {
        value = match stack.last() {
            Some(Waiting::Prefix("!")) => (value == 0).into(),
            Some(Waiting::Prefix("-")) => value.wrapping_neg(),
            Some(Waiting::Prefix("~")) => !value,
            Some(Waiting::Prefix(_)) => value,
            Some(&Waiting::Infix(left, sign, own)) if own >= level => apply(left, sign, value),
            _ => return value,
        };
        stack.pop();
    }
}

fn apply(a: i64, sign: &str, b: i64) -> i64 {
    match sign {
        "||" => (a != 0 || b != 0).into(),
        "&&" => (a != 0 && b != 0).into(),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "<" => (a < b).into(),
        ">" => (a > b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        "<<" => a.wrapping_shl(b as u32),
        ">>" => a.wrapping_shr(b as u32),
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b).unwrap_or(0),
        _ => a.checked_rem(b).unwrap_or(0),
    }
}
