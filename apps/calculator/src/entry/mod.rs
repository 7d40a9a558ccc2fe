//! What an entry does to a sheet: it gives a value, sets a variable, or defines a curve.

use std::ops::Range;

use werkbank_jit::expression::{Lexeme, format_value, is_built_in, lexemes};

use crate::scope::{Fault, Scope, refuse_stray_x};
use crate::sheet::{ANSWER, Answer, Curve, Sheet, Variable, X};

/// With the limits on operations, these keep the work for one key or one frame short.
pub(crate) const MOST_CHARACTERS: usize = 1000;
pub(crate) const MOST_CURVES: usize = 16;
pub(crate) const MOST_VARIABLES: usize = 256;
const MOST_DEFINITIONS: usize = 16;

/// The `a =` or `f(t) =` in front of a formula, as bytes of the entry.
struct Head {
    name: Range<usize>,
    /// What is between the brackets.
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

/// The parts between semicolons. A last semicolon with only a comment after it divides nothing.
fn statements(text: &str) -> Vec<Range<usize>> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (lexeme, span) in lexemes(text) {
        if lexeme == Lexeme::Symbol && &text[span.clone()] == ";" {
            parts.push(start..span.start);
            start = span.end;
        }
    }
    let rest = &text[start..];
    let is_blank = rest.trim().is_empty() || lexemes(rest) == [(Lexeme::Comment, 0..rest.len())];
    let last = parts.pop_if(|_| is_blank).map_or(start, |part| part.start);
    parts.push(last..text.len());
    parts
}

/// The parts of an entry that are taken one after another: each of `a = 1; b = 2`, but all of
/// `a = 1; a + 2`.
fn parts(text: &str) -> Vec<Range<usize>> {
    let mut parts = statements(text);
    if !parts.iter().all(|part| Head::of(&text[part.clone()]).is_some()) {
        parts.truncate(1);
        parts[0].end = text.len();
    }
    parts
}

impl Head {
    /// In `a = 1; a + 2` there is none: that `a` is a binding of the expression.
    fn of(text: &str) -> Option<Head> {
        let (left, formula) = text.split_once('=').filter(|(_, rest)| !rest.starts_with('='))?;
        let end = left.len() + 1;
        match left.trim_end().strip_suffix(')').and_then(|call| call.split_once('(')) {
            Some((name, parameter)) => {
                let inside = name.len() + 1..name.len() + 1 + parameter.len();
                Some(Head { name: name_in(text, 0..name.len())?, parameter: Some(inside), end })
            }
            None if statements(formula).len() > 1 => None,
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

fn check_parameter(text: &str, inside: Range<usize>) -> Result<&str, Fault> {
    let message = "a curve takes one parameter, as in `f(t) = t * t`";
    let name = name_in(text, inside.clone());
    name.map(|name| &text[name])
        .ok_or_else(|| Fault::new(inside.start - 1..inside.end + 1, message.into()))
}

impl Sheet {
    /// The sheet after an entry, which is then the last of its history.
    pub(crate) fn after(&self, text: &str) -> Result<Sheet, Fault> {
        if let Some((excess, _)) = text.char_indices().nth(MOST_CHARACTERS) {
            let message = format!("an entry has at most {MOST_CHARACTERS} characters");
            return Err(Fault::new(excess..text.len(), message));
        }
        let parts = parts(text);
        if let Some(excess) = parts.get(MOST_DEFINITIONS) {
            let message = format!("an entry has at most {MOST_DEFINITIONS} definitions");
            return Err(Fault::new(excess.start..text.len(), message));
        }
        let (mut after, mut answer) = (self.clone(), None);
        for part in parts {
            answer = Some(after.take(&text[part.clone()]).map_err(|it| it.moved(0, part.start))?);
        }
        let warning = self.losses_in(&after);
        after.record(text, answer.expect("an entry has a part"), warning);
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

    /// Says which names have changed their kind in `after`, and which curves no longer work.
    fn losses_in(&self, after: &Sheet) -> Option<String> {
        if self.variables == after.variables && self.curves == after.curves {
            return None;
        }
        let variables = self.variables.iter().filter(|it| after.variable(&it.name).is_none());
        let curves = self.curves.iter().filter(|it| after.curve_position(&it.name).is_none());
        let replaced = variables.map(|it| format!("the variable {}", it.name));
        let replaced = replaced.chain(curves.map(|it| format!("the curve {}", it.name)));

        let (old, new) = (Scope::of(self), Scope::of(after));
        let broken =
            after.curves.iter().filter(|it| new.check(it).is_err() && old.check(it).is_ok());
        let broken: Vec<_> = broken.map(|curve| curve.name.clone()).collect();
        let losses: Vec<_> = [("replaces", replaced.collect()), ("breaks", broken)]
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(verb, names)| format!("{verb} {}", names.join(", ")))
            .collect();
        (!losses.is_empty()).then(|| losses.join(" and "))
    }

    fn take(&mut self, text: &str) -> Result<Answer, Fault> {
        let Some(Head { name, parameter, end }) = Head::of(text) else {
            return self.take_formula(None, None, text);
        };
        let name = check_name(text, name)?;
        let parameter = parameter.map(|inside| check_parameter(text, inside)).transpose()?;
        self.take_formula(Some(name), parameter, &text[end..]).map_err(|it| it.moved(0, end))
    }

    fn take_formula(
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
        refuse_stray_x(&self.curves[position], &body)?;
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
