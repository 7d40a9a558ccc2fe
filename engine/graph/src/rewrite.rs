//! Puts something else in place of a variable, in all the expressions of an operator's parameter.

use werkbank_document::{Table, Value};
use werkbank_jit::Expression;
use werkbank_jit::expression::Kind;

use crate::setting::expression_in;
use crate::{Parameter, ParameterType};

/// The variable `name`, and what may stand for it. The first that can be read there is taken.
pub(crate) struct Rewrite<'a> {
    pub name: &'a str,
    pub candidates: &'a [String],
}

impl Rewrite<'_> {
    /// The written value of a parameter, changed. The error is an expression that cannot be.
    pub fn parameter(&self, parameter: &Parameter, value: &Value) -> Result<Value, String> {
        match value {
            Value::Text(code) if parameter.value_type == ParameterType::Code => {
                Ok(self.text(code)?.into())
            }
            _ => self.value(value),
        }
    }

    // The parser bounds the depth of a value, and with it this recursion.
    fn value(&self, value: &Value) -> Result<Value, String> {
        if let Some(text) = expression_in(value) {
            return Ok(driven_by(&self.text(text)?));
        }
        match value {
            Value::List(items) => items.iter().map(|item| self.value(item)).collect(),
            Value::Table(table) => {
                let entries = table.iter().map(|(key, it)| Ok((key.clone(), self.value(it)?)));
                entries.collect::<Result<Table, _>>().map(Value::Table)
            }
            _ => Ok(value.clone()),
        }
    }

    fn text(&self, text: &str) -> Result<String, String> {
        let Some(expression) = Expression::parse(text).ok().filter(|it| it.reads(self.name)) else {
            return Ok(text.into());
        };
        let variables = expression.terms().iter().filter(|it| matches!(it.kind, Kind::Variable(_)));
        let spans = variables.map(|term| term.span.clone());
        let mut spans: Vec<_> = spans.filter(|span| text[span.clone()] == *self.name).collect();
        spans.sort_by_key(|span| span.start);
        spans.dedup();
        let with = |candidate: &String| {
            let (mut changed, mut end) = (String::new(), 0);
            for span in &spans {
                changed.extend([&text[end..span.start], candidate]);
                end = span.end;
            }
            changed + &text[end..]
        };
        // A binding of the new name would catch what was meant for the variable.
        let is_free = |name: &&String| expression.bindings().iter().all(|it| it.name != **name);
        let is_sound = |text: &String| Expression::parse(text).is_ok_and(|it| !it.reads(self.name));
        self.candidates.iter().filter(is_free).map(with).find(is_sound).ok_or_else(|| text.into())
    }
}

/// `{ expr = "..." }`
pub(crate) fn driven_by(expression: &str) -> Value {
    Table::default().with("expr", expression).into()
}
