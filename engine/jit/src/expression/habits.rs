//! What people bring along from GLSL, calculators and Forth, and what to write here instead.

use std::ops::Range;

use super::error::{Cause, ExpressionError};
use super::token::{Token, Tokens, is_in_name};
use super::tree::BinaryOperator;
use crate::spelling::excerpt;

/// Asked before the spelling, by which `exp10` would be a slip for `exp`.
pub(super) fn function_meant(name: &str) -> Option<&'static str> {
    Some(match name {
        "ln" => "log",
        "lg" => "log10",
        "log1p" => "log(1 + x)",
        "exp10" => "pow(10, x)",
        "expm1" => "exp(x) - 1",
        "sqr" => "pow(x, 2)",
        "cbrt" => "pow(x, 1 / 3)",
        "rsqrt" => "inversesqrt",
        "hypot" => "length([x, y])",
        "cot" => "1 / tan(x)",
        "sec" => "1 / cos(x)",
        "csc" => "1 / sin(x)",
        "sinc" => "sin(x) / x",
        "lerp" => "mix",
        "saturate" => "clamp(x, 0, 1)",
        "float2" => "vec2",
        "float3" => "vec3",
        "float4" => "vec4",
        _ => return None,
    })
}

pub(super) fn constant_meant(name: &str) -> Option<&'static str> {
    Some(match name {
        "e" | "E" | "M_E" => "exp(1)",
        "π" | "M_PI" => "pi",
        "tau" | "τ" | "TAU" => "2 * pi",
        _ => return None,
    })
}

/// The fault in an unknown name that is a keyword elsewhere.
pub(super) fn keyword(name: &str) -> Option<Cause> {
    Some(match name {
        "return" => Cause::Return,
        "if" | "else" | "for" | "while" => Cause::ControlFlow(name.into()),
        "drop" | "over" | "rot" | "nip" | "tuck" => Cause::StackWord(name.into()),
        _ => return None,
    })
}

/// A better fault than `fault` for the statement that starts at `start`, if a habit explains it.
pub(super) fn explain(
    text: &str,
    start: usize,
    fault: &ExpressionError,
) -> Option<ExpressionError> {
    of_statement(Tokens::from_offset(text, start)).or_else(|| of_symbol(text, fault))
}

fn of_statement(mut tokens: Tokens) -> Option<ExpressionError> {
    use Token::{Name, Symbol};
    let (first, spans): (Vec<Token>, Vec<Range<usize>>) =
        (0..4).map_while(|_| tokens.read().ok()).unzip();
    let (cause, last) = match first[..] {
        [Name(word @ ("return" | "if" | "for" | "while")), ..] => (keyword(word)?, 0),
        [Name(_), Name(name), Symbol("="), ..] => (Cause::Declaration(excerpt(name)), 0),
        [Name(_), Name(_), Name(name), Symbol("=")] => (Cause::Declaration(excerpt(name)), 1),
        [Name(name), Symbol(operator), Symbol("="), ..] => {
            BinaryOperator::from_symbol(operator)?;
            (Cause::CompoundAssignment { name: excerpt(name), operator }, 2)
        }
        [Name(name), Symbol("."), Name(_), Symbol("=")] => {
            (Cause::ComponentAssignment(excerpt(name)), 3)
        }
        _ => return None,
    };
    Some(cause.at(spans[0].start..spans[last].end))
}

fn of_symbol(text: &str, fault: &ExpressionError) -> Option<ExpressionError> {
    let Cause::Unexpected { .. } = fault.cause else { return None };
    let span = fault.span.clone();
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let is_digit = |character: char| character.is_ascii_digit();
    let cause = match &text[span.clone()] {
        "[" if before.ends_with(|last| is_in_name(last) || last == ')' || last == ']') => {
            Cause::Index
        }
        "," if before.ends_with(is_digit) && after.starts_with(is_digit) => Cause::DecimalComma,
        _ => return None,
    };
    Some(cause.at(span))
}
