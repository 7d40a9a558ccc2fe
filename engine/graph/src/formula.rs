//! What every operator that compiles a [`Code`] does with it.

use werkbank_jit::expression::line_and_column;
use werkbank_jit::{Builder, Expression, ExpressionError, Float};

use crate::{Code, Failure};

/// Where the text `before` ends, for an error message.
pub fn place_after(before: &str) -> String {
    match line_and_column(before, before.len()) {
        (1, column) => format!("column {column}"),
        (line, column) => format!("line {line}, column {column}"),
    }
}

impl Code {
    /// Its expression. An error is reported at `parameter`.
    pub fn parse(&self, parameter: &'static str) -> Result<Expression, Failure> {
        Expression::parse(self.text()).map_err(|error| self.failure(parameter, &error))
    }

    /// An error in its text, with the place, at `parameter`.
    pub fn failure(&self, parameter: &'static str, error: &ExpressionError) -> Failure {
        let place = place_after(self.text().get(..error.span.start).unwrap_or_default());
        Failure::parameter(parameter, format!("{error} (at {place} of the formula)"))
    }

    /// The parameters of the document and `time`, as uniforms of a program.
    pub fn uniforms<'b>(&self, builder: &'b Builder) -> Vec<(&str, Vec<Float<'b>>)> {
        let all = self.variables().iter().chain([("time", vec![self.time()])]);
        all.map(|(name, it)| (name, it.into_iter().map(|it| builder.uniform(it)).collect()))
            .collect()
    }

    /// A few words of its last statement, which is the result and so says the most.
    pub fn summary(&self) -> String {
        let mut statements = self.text().rsplit(';').map(str::trim);
        let result = statements.find(|statement| !statement.is_empty()).unwrap_or_default();
        result.split_whitespace().take(24).collect::<Vec<_>>().join(" ")
    }
}
