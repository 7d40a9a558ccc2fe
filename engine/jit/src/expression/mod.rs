//! The expression language of parameters, formulas, number fields and the calculator, in infix and
//! postfix form. `docs/expressions.md` is its manual.

mod error;
mod functions;
mod habits;
mod lexeme;
mod lower;
mod parse;
mod place;
mod print;
mod scaling;
mod token;
mod tree;

pub use error::{Cause, ExpressionError};
pub use functions::Function;
pub use lexeme::{Lexeme, lexemes};
pub use parse::Subroutine;
pub use place::line_and_column;
pub use print::{format_number, format_value};
pub use tree::{BinaryOperator, Binding, Kind, Term, TermId, UnaryOperator};

use crate::{Builder, Float};

/// How deep brackets, calls, signs and conditions may nest, and how many values postfix may stack.
pub const NESTING_LIMIT: usize = 256;

/// The most numbers that a value can have.
const MOST_COMPONENTS: usize = 4;

/// Whether the language has a meaning of its own for a name: a function, a constant such as `pi`,
/// or a word of the postfix form.
pub fn is_built_in(name: &str) -> bool {
    Function::named(name).is_some()
        || parse::STACK_WORDS.contains(&name)
        || parse::CONSTANTS.iter().any(|&(constant, _)| constant == name)
}

/// A parsed expression. Its value is a number, or a vector of up to four.
///
/// ```
/// use werkbank_jit::Expression;
///
/// let expression = Expression::parse("half = time / 2; [half, 1].yx * 3")?;
/// assert!(expression.reads("time"));
/// assert_eq!(expression.evaluate(&[("time", &[4.0])])?, [3.0, 6.0]);
/// # Ok::<(), werkbank_jit::ExpressionError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    terms: Vec<Term>,
    bindings: Vec<Binding>,
    variables: Vec<String>,
    result: TermId,
    ambiguities: Vec<parse::Ambiguity>,
    most_operations: usize,
}

impl Expression {
    /// Reads the text, in infix or postfix form. Variables and the sizes of vectors are checked
    /// later, when they are known.
    pub fn parse(text: &str) -> Result<Expression, ExpressionError> {
        parse::parse(text, &[])
    }

    /// Reads a text that may also call these functions. Each call becomes a copy of the body,
    /// whose other variables become variables of the result.
    ///
    /// ```
    /// use werkbank_jit::expression::{Expression, Subroutine};
    ///
    /// let body = Expression::parse("t * t + k")?;
    /// let f = Subroutine { name: "f", parameter: "t", body: &body };
    /// let sum = Expression::parse_calling("f(2) + f(3)", &[f])?;
    /// assert_eq!(sum.evaluate_number(&[("k", &[0.5])])?, 14.0);
    /// # Ok::<(), werkbank_jit::ExpressionError>(())
    /// ```
    pub fn parse_calling(
        text: &str,
        subroutines: &[Subroutine],
    ) -> Result<Expression, ExpressionError> {
        parse::parse(text, subroutines)
    }

    /// The same with a lower limit than [`OPERATION_LIMIT`](crate::assembler::OPERATION_LIMIT) on
    /// what it may add to a program, for a caller that has little time.
    pub fn limited_to(self, operations: usize) -> Expression {
        Expression { most_operations: self.most_operations.min(operations), ..self }
    }

    /// The syntax tree. A term comes after those it refers to, so a plain loop visits it bottom-up.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The `name = value;` statements, in order.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// The term that gives the value.
    pub fn result(&self) -> TermId {
        self.result
    }

    /// The names that the caller has to supply, each once, in the order of their first use.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(String::as_str)
    }

    /// Whether this is one of the [variables](Expression::variables).
    pub fn reads(&self, name: &str) -> bool {
        self.variables().any(|variable| variable == name)
    }

    /// Writes the expression into a program, and returns its one to four components.
    ///
    /// A variable is a name with one to four components. Supply all that the user may name, not
    /// only those that are read: the error for a misspelt one suggests from them, and one with
    /// the name of a function can make a statement ambiguous.
    pub fn lower<'b>(
        &self,
        builder: &'b Builder,
        variables: &[(&str, &[Float<'b>])],
    ) -> Result<Vec<Float<'b>>, ExpressionError> {
        lower::lower(self, builder, variables)
    }

    /// Computes the value on the spot, with the same bits as a kernel would.
    pub fn evaluate(&self, variables: &[(&str, &[f32])]) -> Result<Vec<f32>, ExpressionError> {
        let builder = Builder::new();
        let components = lower::lower(self, &builder, variables)?;
        Ok(builder.evaluate(&components))
    }

    /// [`Expression::evaluate`] for places where a vector is an error.
    pub fn evaluate_number(&self, variables: &[(&str, &[f32])]) -> Result<f32, ExpressionError> {
        match self.evaluate(variables)?[..] {
            [number] => Ok(number),
            ref vector => {
                let span = self.terms[self.result.position()].span.clone();
                Err(Cause::WrongSize { expected: 1, found: vector.len() }.at(span))
            }
        }
    }
}
