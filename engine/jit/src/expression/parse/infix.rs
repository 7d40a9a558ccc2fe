//! Reads the infix form. It recurses only where the text nests, and counts how deep.

use std::ops::Range;

use super::{Parsed, Parser};
use crate::expression::error::Cause;
use crate::expression::token::Token;
use crate::expression::tree::{BinaryOperator, Kind, TermId, UnaryOperator};
use crate::expression::{MOST_COMPONENTS, NESTING_LIMIT};
use crate::spelling::excerpt;

impl Parser<'_> {
    /// A chain `a ? b : c ? d : e` is flat, however long.
    pub(super) fn conditional(&mut self) -> Parsed<TermId> {
        let mut cases = Vec::new();
        let mut otherwise = loop {
            let start = self.span.start;
            let term = self.binary()?;
            if self.token != Token::Symbol("?") {
                break term;
            }
            cases.push((start, term, self.nested(Self::conditional)?));
            self.expect(":", "`:` and the other value")?;
        };
        while let Some((start, condition, yes)) = cases.pop() {
            otherwise = self.push(start, Kind::Conditional([condition, yes, otherwise]));
        }
        Ok(otherwise)
    }

    /// Left operands wait on a stack until an operator comes that binds no tighter than theirs.
    fn binary(&mut self) -> Parsed<TermId> {
        let mut waiting: Vec<(usize, TermId, BinaryOperator, u8)> = Vec::new();
        loop {
            let mut start = self.span.start;
            let mut term = self.unary()?;
            let next = match self.token {
                Token::Symbol(symbol) => BinaryOperator::from_symbol(symbol),
                _ => None,
            };
            let binds = next.map_or(0, |(_, precedence)| precedence);
            while let Some((from, left, operator, _)) = waiting.pop_if(|top| top.3 >= binds) {
                start = from;
                term = self.push(start, Kind::Binary(operator, [left, term]));
            }
            let Some((operator, precedence)) = next else { return Ok(term) };
            waiting.push((start, term, operator, precedence));
            self.advance()?;
        }
    }

    fn unary(&mut self) -> Parsed<TermId> {
        let start = self.span.start;
        let operator = match self.token {
            Token::Symbol("+") => return self.nested(Self::unary),
            Token::Symbol("-") => UnaryOperator::Negate,
            Token::Symbol("!") => UnaryOperator::Not,
            _ => {
                let term = self.primary()?;
                return self.swizzles(start, term);
            }
        };
        let operand = self.nested(Self::unary)?;
        Ok(self.push(start, Kind::Unary(operator, operand)))
    }

    pub(super) fn swizzles(&mut self, start: usize, mut term: TermId) -> Parsed<TermId> {
        while self.take(".")? {
            let Token::Name(letters) = self.token else {
                return Err(self.unexpected("components such as `x` or `rgb`"));
            };
            let positions = swizzle_positions(letters)
                .ok_or_else(|| Cause::Swizzle(excerpt(letters)).at(self.span.clone()))?;
            self.advance()?;
            term = self.push(start, Kind::Swizzle(term, positions));
        }
        Ok(term)
    }

    pub(super) fn primary(&mut self) -> Parsed<TermId> {
        let span = self.span.clone();
        let kind = match self.token {
            Token::Number(number) => self.advance().map(|()| Kind::Number(number))?,
            Token::Color(digits) => self.color(digits)?,
            Token::Name(name) => {
                self.advance()?;
                return match self.token {
                    Token::Symbol("(") => self.call(name, span),
                    _ => self.name(name, span.start),
                };
            }
            Token::Symbol("[") => Kind::Vector(self.list("]", "`,` or `]`")?),
            Token::Symbol("(") => {
                let inner = self.nested(Self::conditional)?;
                self.close(span.start, ")", "an operator or `)`")?;
                return Ok(inner);
            }
            _ => return Err(self.unexpected("a value")),
        };
        Ok(self.push(span.start, kind))
    }

    fn color(&mut self, digits: &str) -> Parsed<Kind> {
        let start = self.span.start;
        self.advance()?;
        let channels = (0..digits.len()).step_by(2).map(|at| {
            let byte = u8::from_str_radix(&digits[at..at + 2], 16).expect("the token was checked");
            self.push(start, Kind::Number(f32::from(byte) / 255.0))
        });
        Ok(Kind::Vector(channels.collect()))
    }

    fn call(&mut self, name: &str, span: Range<usize>) -> Parsed<TermId> {
        let callee = self.callee(name).ok_or_else(|| self.unknown_function(name, span.clone()))?;
        let arguments = self.list(")", "`,` or `)`")?;
        self.apply(callee, arguments, span.start)
    }

    /// Reads from an opening bracket to the closing one. A comma may follow the last item.
    fn list(&mut self, closing: &'static str, expected: &'static str) -> Parsed<Vec<TermId>> {
        let opening = self.span.start;
        let items = self.nested(|parser| {
            let mut items = Vec::new();
            while parser.token != Token::Symbol(closing) && parser.token != Token::End {
                items.push(parser.conditional()?);
                if !parser.take(",")? {
                    break;
                }
            }
            Ok(items)
        })?;
        self.close(opening, closing, expected)?;
        Ok(items)
    }

    /// Takes the token that opens a level, and reads what is inside.
    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == NESTING_LIMIT {
            return Err(Cause::TooDeep.at(self.span.clone()).into());
        }
        self.advance()?;
        self.depth += 1;
        let parsed = inside(self);
        self.depth -= 1;
        parsed
    }

    fn close(
        &mut self,
        opening: usize,
        closing: &'static str,
        expected: &'static str,
    ) -> Parsed<()> {
        if self.token == Token::End {
            let bracket = char::from(self.text.as_bytes()[opening]);
            return Err(Cause::Unclosed(bracket).at(opening..opening + 1).into());
        }
        self.expect(closing, expected)
    }
}

fn swizzle_positions(letters: &str) -> Option<Vec<u8>> {
    let within = |set: &str| letters.chars().map(|letter| Some(set.find(letter)? as u8)).collect();
    ["xyzw", "rgba", "stpq"]
        .into_iter()
        .find_map(within)
        .filter(|_| letters.len() <= MOST_COMPONENTS)
}
