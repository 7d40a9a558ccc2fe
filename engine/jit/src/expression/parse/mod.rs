//! Reads statements, each in infix form or, where it is not that, in postfix form.

mod ambiguity;
mod infix;
mod names;
mod postfix;

use std::collections::HashMap;
use std::ops::Range;

pub(super) use ambiguity::Ambiguity;
pub use names::Subroutine;
pub(super) use names::{CONSTANTS, INLINING_LIMIT};
pub(super) use postfix::STACK_WORDS;

use super::error::{Cause, ExpressionError};
use super::token::{Token, Tokens};
use super::tree::{Binding, Kind, Term, TermId};
use super::{Expression, habits};
use crate::assembler::OPERATION_LIMIT;
use crate::spelling::excerpt;

/// Boxed, to keep the frames of the recursion small.
type Parsed<T> = Result<T, Box<ExpressionError>>;

pub(super) fn parse(text: &str, subroutines: &[Subroutine]) -> Result<Expression, ExpressionError> {
    let mut tokens = Tokens::new(text);
    let (token, span) = tokens.read()?;
    let mut parser = Parser {
        text,
        subroutines,
        tokens,
        token,
        span,
        taken: 0,
        depth: 0,
        inlined: 0,
        bound: HashMap::new(),
        free: HashMap::new(),
        terms: Vec::new(),
        bindings: Vec::new(),
        variables: Vec::new(),
        ambiguities: Vec::new(),
    };
    let result = parser.statements().map_err(|error| *error)?;
    let Parser { terms, bindings, variables, ambiguities, .. } = parser;
    Ok(Expression {
        terms,
        bindings,
        variables,
        result,
        ambiguities,
        most_operations: OPERATION_LIMIT,
    })
}

struct Parser<'t> {
    text: &'t str,
    subroutines: &'t [Subroutine<'t>],
    tokens: Tokens<'t>,
    /// The next token, and its span.
    token: Token<'t>,
    span: Range<usize>,
    /// Where the token before it ends.
    taken: usize,
    depth: usize,
    /// How many terms were copied from subroutines.
    inlined: usize,
    /// The position of each name's latest binding.
    bound: HashMap<&'t str, usize>,
    /// The position of each variable.
    free: HashMap<&'t str, usize>,
    terms: Vec<Term>,
    bindings: Vec<Binding>,
    variables: Vec<String>,
    ambiguities: Vec<Ambiguity>,
}

/// How far a parser had come at the start of a statement.
struct Mark<'t> {
    input: (Tokens<'t>, Token<'t>, Range<usize>, usize),
    terms: usize,
    variables: usize,
    ambiguities: usize,
    inlined: usize,
}

impl<'t> Parser<'t> {
    fn statements(&mut self) -> Parsed<TermId> {
        const AFTER_BINDING: &str = "`;` after the binding";
        while let Token::Name(name) = self.token
            && self.tokens.clone().read()?.0 == Token::Symbol("=")
        {
            self.advance()?;
            self.advance()?;
            let value = self.value(AFTER_BINDING)?;
            self.expect(";", AFTER_BINDING)?;
            self.bound.insert(name, self.bindings.len());
            self.bindings.push(Binding { name: name.into(), value });
        }
        if self.token == Token::End && !self.bindings.is_empty() {
            return Err(self.unexpected("the result after the last binding"));
        }
        let result = self.value("an operator")?;
        self.take(";")?;
        match self.token {
            Token::End => Ok(result),
            _ => Err(self.unexpected("nothing after the result")),
        }
    }

    /// Reads up to the next `;`.
    fn value(&mut self, expected_next: &'static str) -> Parsed<TermId> {
        let start = self.span.start;
        self.either_form(expected_next)
            .map_err(|fault| habits::explain(self.text, start, &fault).map_or(fault, Box::new))
    }

    /// Of two faults it reports that of the form that seems to be meant.
    fn either_form(&mut self, expected_next: &'static str) -> Parsed<TermId> {
        let (start, offset) = (self.mark(), self.span.start);
        let infix = match self.conditional() {
            Ok(_) if !self.token.ends_statement() => Err(self.unexpected(expected_next)),
            infix => infix,
        };
        // `x -2 * sin` is infix only to a caller with a variable called `sin`.
        let words = self.words_as_variables(start.terms);
        if infix.is_ok() && words.is_empty() {
            return infix;
        }
        let infix_reach = self.span.start;
        self.rewind(&start);
        let ends_like_postfix = self.ends_like_postfix();
        match (self.postfix(), infix) {
            (Ok((term, Some(second))), Ok(_)) => {
                self.ambiguities.push(Ambiguity::new(self.text, offset..self.taken, second, words));
                Ok(term)
            }
            (Ok((term, _)), _) => Ok(term),
            (Err(_), Ok(_)) => {
                self.rewind(&start);
                self.conditional()
            }
            (Err(fault), Err(infix_fault)) => {
                let is_meant = ends_like_postfix
                    || matches!(fault.cause, Cause::UnknownFunction { .. } | Cause::StackWord(_));
                Err(if is_meant && self.span.start >= infix_reach { fault } else { infix_fault })
            }
        }
    }

    fn mark(&self) -> Mark<'t> {
        Mark {
            input: (self.tokens.clone(), self.token, self.span.clone(), self.taken),
            terms: self.terms.len(),
            variables: self.variables.len(),
            ambiguities: self.ambiguities.len(),
            inlined: self.inlined,
        }
    }

    fn rewind(&mut self, mark: &Mark<'t>) {
        (self.tokens, self.token, self.span, self.taken) = mark.input.clone();
        self.terms.truncate(mark.terms);
        for name in self.variables.drain(mark.variables..) {
            self.free.remove(name.as_str());
        }
        self.ambiguities.truncate(mark.ambiguities);
        self.inlined = mark.inlined;
    }

    fn expect(&mut self, symbol: &'static str, expected: &'static str) -> Parsed<()> {
        if self.take(symbol)? { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn take(&mut self, symbol: &'static str) -> Parsed<bool> {
        let found = self.token == Token::Symbol(symbol);
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    fn advance(&mut self) -> Parsed<()> {
        self.taken = self.span.end;
        // What cannot be read still counts for how far a form has come.
        (self.token, self.span) =
            self.tokens.read().inspect_err(|it| self.span = it.span.clone())?;
        Ok(())
    }

    fn unexpected(&self, expected: &'static str) -> Box<ExpressionError> {
        let found = match self.token {
            Token::End => "the end".into(),
            _ => format!("`{}`", excerpt(&self.text[self.span.clone()])),
        };
        Cause::Unexpected { expected, found }.at(self.span.clone()).into()
    }

    /// Adds a term that reaches from `start` to the last token taken.
    fn push(&mut self, start: usize, kind: Kind) -> TermId {
        self.terms.push(Term { kind, span: start..self.taken });
        TermId(self.terms.len() - 1)
    }
}
