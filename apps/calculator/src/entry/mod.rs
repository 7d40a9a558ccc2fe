//! What an entry does to a sheet: it gives a value, sets a variable, or defines a curve.

use std::ops::Range;

use werkbank_jit::expression::{Lexeme, format_value, is_built_in, lexemes};

use crate::scope::{Fault, Scope};
use crate::sheet::{ANSWER, Answer, Curve, Sheet, Variable, X};

/// With these, every curve can be compiled between two keys and computed within a frame.
pub(crate) const MOST_CHARACTERS: usize = 1000;
pub(crate) const MOST_CURVES: usize = 16;
pub(crate) const MOST_VARIABLES: usize = 256;

/// The `a =` or `f(t) =` in front of a formula, as bytes of the entry.
struct Head {
    name: Range<usize>,
    parameter: Option<Range<usize>>,
    end: usize,
}

pub(crate) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The name that is all of `part`, apart from blanks.
fn name_in(text: &str, part: Range<usize>) -> Option<Range<usize>> {
    let start = part.end - text[part.clone()].trim_start().len();
    let name = text[part].trim();
    let starts_well = name.starts_with(|first: char| first.is_alphabetic() || first == '_');
    (starts_well && name.chars().all(is_in_name)).then_some(start..start + name.len())
}

/// Whether a statement follows the first.
fn has_statements(text: &str) -> bool {
    let semicolon = |(lexeme, span): &(Lexeme, Range<usize>)| {
        *lexeme == Lexeme::Symbol && &text[span.clone()] == ";"
    };
    lexemes(text).into_iter().find(semicolon).is_some_and(|(_, span)| {
        let rest = &text[span.end..];
        let is_comment = lexemes(rest) == [(Lexeme::Comment, 0..rest.len())];
        !rest.trim().is_empty() && !is_comment
    })
}

impl Head {
    /// In `a = 1; a + 2` there is none: that `a` is a binding of the expression.
    fn of(text: &str) -> Option<Head> {
        let (left, formula) = text.split_once('=').filter(|(_, rest)| !rest.starts_with('='))?;
        let end = left.len() + 1;
        match left.trim_end().strip_suffix(')').and_then(|call| call.split_once('(')) {
            Some((name, parameter)) => {
                let inside = name.len() + 1..name.len() + 1 + parameter.len();
                let parameter = Some(name_in(text, inside)?);
                Some(Head { name: name_in(text, 0..name.len())?, parameter, end })
            }
            None if has_statements(formula) => None,
            None => Some(Head { name: name_in(text, 0..left.len())?, parameter: None, end }),
        }
    }
}

fn check_name(text: &str, span: Range<usize>) -> Result<&str, Fault> {
    let name = &text[span.clone()];
    let meaning = match name {
        X => "what curves run over",
        ANSWER => "the last result",
        _ if is_built_in(name) => "built in",
        _ => return Ok(name),
    };
    Err(Fault::new(span, format!("`{name}` is {meaning}; choose another name")))
}

impl Sheet {
    /// The sheet after an entry, which is then the last of its history.
    pub(crate) fn after(&self, text: &str) -> Result<Sheet, Fault> {
        if let Some((excess, _)) = text.char_indices().nth(MOST_CHARACTERS) {
            let message = format!("an entry has at most {MOST_CHARACTERS} characters");
            return Err(Fault::new(excess..text.len(), message));
        }
        let head = Head::of(text);
        let name = head.as_ref().map(|head| check_name(text, head.name.clone())).transpose()?;
        let start = head.as_ref().map_or(0, |head| head.end);
        let parameter = head.and_then(|head| Some(&text[head.parameter?]));

        let mut after = self.clone();
        let answer =
            after.take(name, parameter, &text[start..]).map_err(|it| it.moved(0, start))?;
        after.record(text, answer);
        let limits = [
            (after.curves.len(), MOST_CURVES, "curves"),
            (after.variables.len(), MOST_VARIABLES, "variables"),
        ];
        match limits.into_iter().find(|(count, limit, _)| count > limit) {
            Some((_, limit, what)) => Err(Fault::new(
                0..text.len(),
                format!("the limit is {limit} {what}; remove one first"),
            )),
            None => Ok(after),
        }
    }

    fn take(
        &mut self,
        name: Option<&str>,
        parameter: Option<&str>,
        formula: &str,
    ) -> Result<Answer, Fault> {
        if parameter.is_none() {
            let scope = Scope::of(self);
            let expression = scope.parse(formula)?;
            let value = scope.evaluate(&expression, formula)?;
            if !expression.reads(X) {
                if let Some(name) = name {
                    self.set_variable(Variable { name: name.into(), value: value.clone() });
                }
                return Ok(Answer::Value(value));
            }
        }
        let name = name.map_or_else(|| self.name_for(formula.trim()), String::from);
        let parameter = parameter.unwrap_or(X).into();
        let curve =
            Curve { name: name.clone(), parameter, formula: formula.into(), is_hidden: false };
        let position = self.set_curve(curve);
        let (body, _) = Scope::of(self).check(&self.curves[position])?;
        // The curve must not change with the next result.
        let frozen = format!("{ANSWER} = {}; ", format_value(self.last_value()));
        let frozen = if body.reads(ANSWER) { &frozen } else { "" };
        self.curves[position].formula = [frozen, formula.trim()].concat();
        Ok(Answer::Curve(name))
    }

    /// The name of the curve that has this formula, or else a free one.
    fn name_for(&self, formula: &str) -> String {
        let same = self.curves.iter().find(|it| it.parameter == X && it.formula == formula);
        let mut names =
            ["f", "g", "h"].map(String::from).into_iter().chain((2..).map(|it| format!("f{it}")));
        let is_free =
            |name: &String| self.variable(name).is_none() && self.curve_position(name).is_none();
        same.map(|curve| curve.name.clone()).or_else(|| names.find(is_free)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests;
