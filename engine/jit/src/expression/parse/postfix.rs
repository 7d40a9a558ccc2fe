//! Reads the postfix form: values go on a stack, and operators and functions take them off.
//!
//! A value is anything that is one operand in infix, so what is inside brackets is infix.

use std::ops::Range;

use super::names::Callee;
use super::{Parsed, Parser};
use crate::expression::error::{Cause, ExpressionError};
use crate::expression::token::Token;
use crate::expression::tree::{BinaryOperator, Kind, TermId, UnaryOperator};
use crate::expression::{NESTING_LIMIT, habits};
use crate::spelling::excerpt;

pub(crate) const STACK_WORDS: [&str; 3] = ["neg", "dup", "swap"];

/// What takes values off the stack. `!` is none, since `5!` would be taken for a factorial.
#[derive(Clone, Copy)]
enum Word<'t> {
    Binary(BinaryOperator),
    Choose,
    Call(Callee<'t>),
    Swizzle,
    Negate,
    Duplicate,
    Swap,
}

impl Word<'_> {
    fn arity(self) -> usize {
        match self {
            Word::Swizzle | Word::Negate | Word::Duplicate => 1,
            Word::Binary(_) | Word::Swap => 2,
            Word::Choose => 3,
            Word::Call(callee) => callee.arity(),
        }
    }
}

/// A value on the stack.
struct Slot<'t> {
    term: TermId,
    /// All the text that went into it.
    span: Range<usize>,
    first_token: Token<'t>,
}

impl<'t> Parser<'t> {
    /// Returns the result, and where the second value was pushed, if one was.
    pub(super) fn postfix(&mut self) -> Parsed<(TermId, Option<Range<usize>>)> {
        let (mut stack, mut second, mut foreign_word) = (Vec::<Slot>::new(), None, None);
        while !self.token.ends_statement() {
            let (token, span) = (self.token, self.span.clone());
            match self.word(token).filter(|_| !self.opens_operand(stack.is_empty())) {
                Some(word) => self.carry_out(word, &mut stack)?,
                None => {
                    let term = self.operand()?;
                    if stack.len() == 1 {
                        second.get_or_insert(span.start..self.taken);
                    }
                    if let Token::Name(name) = token
                        && !self.bound.contains_key(name)
                        && let Some(cause @ Cause::StackWord(_)) = habits::keyword(name)
                    {
                        foreign_word.get_or_insert(Box::new(cause.at(span.clone())));
                    }
                    stack.push(Slot { term, span: span.start..self.taken, first_token: token });
                }
            }
            if stack.len() > NESTING_LIMIT {
                return Err(Cause::TooDeep.at(span).into());
            }
        }
        match &stack[..] {
            [] => Err(self.unexpected("a value")),
            [result] => Ok((result.term, second)),
            [.., unused, _] => Err((foreign_word.or_else(|| self.misspelt_function(&stack[1..])))
                .unwrap_or_else(|| Cause::LeftOver.at(unused.span.clone()).into())),
        }
    }

    /// Whether the statement ahead ends with an operator or a function, as no infix one does.
    pub(super) fn ends_like_postfix(&self) -> bool {
        let (mut tokens, mut last) = (self.tokens.clone(), [Token::End, Token::End, self.token]);
        loop {
            // What cannot be read at all is a fault in either form.
            let Ok((next, _)) = tokens.read() else { return true };
            if next.ends_statement() {
                break;
            }
            last = [last[1], last[2], next];
        }
        match last {
            [token, Token::Symbol("."), Token::Name(_)] | [_, _, token] => {
                self.word(token).is_some()
            }
        }
    }

    /// The variables among the terms from `first` on that have the name of a function.
    pub(super) fn words_as_variables(&self, first: usize) -> Vec<String> {
        let names = self.terms[first..].iter().filter_map(|term| match term.kind {
            Kind::Variable(variable) => Some(&self.variables[variable]),
            _ => None,
        });
        names.filter(|name| self.word(Token::Name(name)).is_some()).cloned().collect()
    }

    /// A binding hides a function of its name.
    fn word(&self, token: Token) -> Option<Word<'t>> {
        match token {
            Token::Symbol("?") => Some(Word::Choose),
            Token::Symbol(".") => Some(Word::Swizzle),
            Token::Symbol(symbol) => Some(Word::Binary(BinaryOperator::from_symbol(symbol)?.0)),
            Token::Name(name) if self.bound.contains_key(name) => None,
            Token::Name("neg") => Some(Word::Negate),
            Token::Name("dup") => Some(Word::Duplicate),
            Token::Name("swap") => Some(Word::Swap),
            Token::Name(name) => self.callee(name).map(Word::Call),
            _ => None,
        }
    }

    /// The token after the next one, if no blank comes between them.
    fn clinging(&self) -> Option<Token<'t>> {
        let (token, span) = self.tokens.clone().read().ok()?;
        (span.start == self.span.end).then_some(token)
    }

    /// Whether the next token is the sign in `2 -3 *`, or the name in `2 sin(x) *`.
    fn opens_operand(&self, is_first: bool) -> bool {
        match (self.token, self.clinging()) {
            (Token::Name(_), next) => next == Some(Token::Symbol("(")),
            (
                Token::Symbol("-"),
                Some(
                    Token::Number(_) | Token::Color(_) | Token::Name(_) | Token::Symbol("(" | "["),
                ),
            ) => is_first || self.taken < self.span.start,
            _ => false,
        }
    }

    fn operand(&mut self) -> Parsed<TermId> {
        let (sign, is_negated) = (self.span.start, self.take("-")?);
        let start = self.span.start;
        let term = match self.token {
            Token::Name(name) if self.clinging() != Some(Token::Symbol("(")) => {
                self.advance()?;
                self.name(name, start)?
            }
            _ => self.primary()?,
        };
        let term = self.swizzles(start, term)?;
        Ok(if is_negated {
            self.push(sign, Kind::Unary(UnaryOperator::Negate, term))
        } else {
            term
        })
    }

    fn carry_out(&mut self, word: Word<'t>, stack: &mut Vec<Slot<'t>>) -> Parsed<()> {
        let (needed, found) = (word.arity(), stack.len());
        let Some(lowest) = found.checked_sub(needed) else {
            let word = excerpt(&self.text[self.span.clone()]);
            return Err(Cause::StackTooShort { word, needed, found }.at(self.span.clone()).into());
        };
        let (start, first_token) = (stack[lowest].span.start, stack[lowest].first_token);
        let terms: Vec<TermId> = stack[lowest..].iter().map(|slot| slot.term).collect();
        if !matches!(word, Word::Swizzle) {
            self.advance()?;
        }
        let term = match word {
            Word::Duplicate => {
                stack.push(Slot { term: terms[0], span: start..self.taken, first_token });
                return Ok(());
            }
            Word::Swap => {
                // The spans stay in the order of the text.
                (stack[lowest].term, stack[lowest + 1].term) = (terms[1], terms[0]);
                return Ok(());
            }
            Word::Swizzle => self.swizzles(start, terms[0])?,
            Word::Call(callee) => self.apply(callee, terms, start)?,
            Word::Negate => self.push(start, Kind::Unary(UnaryOperator::Negate, terms[0])),
            Word::Binary(operator) => {
                self.push(start, Kind::Binary(operator, [terms[0], terms[1]]))
            }
            Word::Choose => self.push(start, Kind::Conditional([terms[0], terms[1], terms[2]])),
        };
        stack.truncate(lowest);
        stack.push(Slot { term, span: start..self.taken, first_token });
        Ok(())
    }

    /// A misspelt function is read as a variable, and so starts a value where it should have taken
    /// the one before. Short names resemble too many functions to tell.
    fn misspelt_function(&self, surplus: &[Slot]) -> Option<Box<ExpressionError>> {
        surplus.iter().find_map(|slot| {
            let Token::Name(name) = slot.first_token else { return None };
            let is_suspect = (name.len() > 2 || habits::function_meant(name).is_some())
                && self.free.contains_key(name);
            let span = slot.span.start..slot.span.start + name.len();
            (is_suspect && self.similar_function(name).is_some())
                .then(|| self.unknown_function(name, span))
        })
    }
}
