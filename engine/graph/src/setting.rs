//! A parameter as a document sets it: checked against its declaration, and perhaps animated.

use std::sync::Arc;

use werkbank_document::{Name, Value};
use werkbank_jit::Expression;

use crate::curve::Curve;
use crate::problem::suggestion;
use crate::{
    Argument, Code, Color, Data, Gradient, Knob, Link, Overrides, Parameter, ParameterType,
};

/// What a document says about one parameter of one operator.
#[derive(Clone, Debug)]
pub struct Setting(Source);

#[derive(Clone, Debug)]
enum Source {
    Constant(Argument),
    /// The numbers of the value in the order in which they are written, some of them animated.
    Numbers(Vec<Number>),
    CodeWithTime(Code),
    /// The numbers of each override, some of them animated.
    Named(Vec<(Name, Vec<Number>)>),
}

#[derive(Clone, Debug)]
enum Number {
    Constant(f64),
    Keys(Curve),
    Expression(Arc<Expression>),
}

impl Setting {
    pub(crate) fn default_of(parameter: &Parameter) -> Self {
        Self(Source::Constant(parameter.default.clone()))
    }

    /// Checks a value against a declaration. The error is a sentence that names the parameter.
    pub(crate) fn read(parameter: &Parameter, value: &Value) -> Result<Self, String> {
        read(parameter, value).map(Self).map_err(|cause| format!("`{}` {cause}", parameter.name))
    }

    /// The data that it names, to be looked up in the header.
    pub(crate) fn data_mut(&mut self) -> Option<&mut Data> {
        if let Source::Constant(Argument::Data(data)) = &mut self.0 { Some(data) } else { None }
    }

    /// Whether it has keys, an expression, or code that reads `time`.
    pub fn is_animated(&self) -> bool {
        !matches!(self.0, Source::Constant(_))
    }

    /// Its value at `time`, inside the limits of `parameter`.
    pub fn at(&self, parameter: &Parameter, time: f32) -> Argument {
        match &self.0 {
            Source::Constant(argument) => argument.clone(),
            Source::Numbers(numbers) => assemble(parameter, numbers, time),
            Source::CodeWithTime(code) => Argument::Code(code.at(time)),
            Source::Named(entries) => overrides(parameter, entries, time),
        }
    }
}

fn read(parameter: &Parameter, value: &Value) -> Result<Source, String> {
    let text = |what| value.as_text().ok_or_else(|| must_be(what, value));
    let numbers = match parameter.value_type {
        ParameterType::Float | ParameterType::Int => vec![Number::read(parameter, value)?],
        ParameterType::Floats(count) | ParameterType::Ints(count) => {
            let items = value.as_list().filter(|items| items.len() == count);
            let items =
                items.ok_or_else(|| must_be(&format!("a list of {count} numbers"), value))?;
            items.iter().map(|item| Number::read(parameter, item)).collect::<Result<_, _>>()?
        }
        ParameterType::Color => read_color(parameter, value)?,
        ParameterType::Gradient => read_gradient(parameter, value)?,
        ParameterType::Bool => {
            let Value::Bool(flag) = *value else { return Err(must_be("true or false", value)) };
            return Ok(Source::Constant(Argument::Bool(flag)));
        }
        ParameterType::Choice(names) => {
            let chosen = names.iter().find(|&&name| value.as_text() == Some(name));
            let chosen = chosen.ok_or_else(|| {
                let hint = suggestion(value.as_text().unwrap_or_default(), names.iter().copied());
                must_be(&format!("one of \"{}\"", names.join("\", \"")), value) + &hint
            })?;
            return Ok(Source::Constant(Argument::Choice(chosen)));
        }
        ParameterType::Code => {
            let code = Code::new(text("an expression in quotes")?);
            // Code that does not parse is the operator's to report, as is code that makes no sense.
            return Ok(match Expression::parse(code.text()) {
                Ok(expression) if expression.reads("time") => Source::CodeWithTime(code),
                _ => Source::Constant(Argument::Code(code)),
            });
        }
        ParameterType::Data => {
            let data = Data { alias: text("an alias in quotes")?.into(), ..Data::default() };
            return Ok(Source::Constant(Argument::Data(data)));
        }
        ParameterType::Link(_) => {
            let link = Link { alias: text("an alias in quotes")?.into(), object: None };
            return Ok(Source::Constant(Argument::Link(link)));
        }
        ParameterType::Overrides => return read_overrides(parameter, value),
    };
    if numbers.iter().all(Number::is_constant) {
        return Ok(Source::Constant(assemble(parameter, &numbers, 0.0)));
    }
    Ok(Source::Numbers(numbers))
}

fn read_overrides(parameter: &Parameter, value: &Value) -> Result<Source, String> {
    let numbers = |value: &Value| match (Knob::read(value), value) {
        (Some((_, numbers)), _) => Ok(numbers.into_iter().map(Number::Constant).collect()),
        (None, Value::List(items)) => items.iter().map(|it| Number::read(parameter, it)).collect(),
        (None, Value::Text(_)) => Err(must_be("a colour such as \"#ff8000\"", value)),
        (None, _) => Ok(vec![Number::read(parameter, value)?]),
    };
    let entry = |(name, value): (&Name, &Value)| {
        Ok((name.clone(), numbers(value).map_err(|cause| format!("of `{name}` {cause}"))?))
    };
    let table = value.as_table().ok_or_else(|| must_be("a table, as in `set.gain = 2`", value))?;
    let entries: Vec<(Name, Vec<Number>)> =
        table.iter().map(entry).collect::<Result<_, String>>()?;
    if entries.iter().flat_map(|(_, numbers)| numbers).all(Number::is_constant) {
        return Ok(Source::Constant(overrides(parameter, &entries, 0.0)));
    }
    Ok(Source::Named(entries))
}

fn overrides(parameter: &Parameter, entries: &[(Name, Vec<Number>)], time: f32) -> Argument {
    let entry = |(name, numbers): &(Name, Vec<Number>)| {
        (name.clone(), numbers.iter().map(|number| number.within(parameter, time)).collect())
    };
    let animated = entries.iter().filter(|(_, numbers)| !numbers.iter().all(Number::is_constant));
    Argument::Overrides(Overrides {
        values: entries.iter().map(entry).collect(),
        animated: animated.map(|(name, _)| name.clone()).collect(),
    })
}

fn read_color(parameter: &Parameter, value: &Value) -> Result<Vec<Number>, String> {
    let items = value.as_list().filter(|items| matches!(items.len(), 3 | 4));
    let items = items.ok_or_else(|| must_be("a colour, [red, green, blue, alpha]", value))?;
    let opaque = Value::Int(1);
    items.iter().chain([&opaque]).take(4).map(|item| Number::read(parameter, item)).collect()
}

fn read_gradient(parameter: &Parameter, value: &Value) -> Result<Vec<Number>, String> {
    let limit = Gradient::STOP_LIMIT;
    let misfit = |found| {
        must_be(&format!("1 to {limit} stops, each [position, [red, green, blue, alpha]]"), found)
    };
    let stops = value.as_list().filter(|stops| (1..=limit).contains(&stops.len()));
    let mut numbers = Vec::new();
    for stop in stops.ok_or_else(|| misfit(value))? {
        let Some([position, color]) = stop.as_list() else { return Err(misfit(stop)) };
        numbers.push(Number::read(parameter, position)?);
        numbers.extend(read_color(parameter, color)?);
    }
    Ok(numbers)
}

/// Puts the numbers of a value together again.
fn assemble(parameter: &Parameter, numbers: &[Number], time: f32) -> Argument {
    let number = |index: usize| numbers[index].within(parameter, time);
    let float = |index| number(index) as f32;
    let int = |index| number(index).round() as i32;
    let color = |first: usize| [0, 1, 2, 3].map(|channel| float(first + channel));
    let all = 0..numbers.len();
    match parameter.value_type {
        ParameterType::Int => Argument::Int(int(0)),
        ParameterType::Ints(_) => Argument::Ints(all.map(int).collect()),
        ParameterType::Floats(_) => Argument::Floats(all.map(float).collect()),
        ParameterType::Color => Argument::Color(Color(color(0))),
        ParameterType::Gradient => {
            Argument::Gradient(Gradient::new(all.step_by(5).map(|at| (float(at), color(at + 1)))))
        }
        _ => Argument::Float(float(0)),
    }
}

fn is_whole(parameter: &Parameter) -> bool {
    matches!(parameter.value_type, ParameterType::Int | ParameterType::Ints(_))
}

fn bounds(parameter: &Parameter) -> (f64, f64) {
    match &parameter.limit {
        Some(limit) => (*limit.start(), *limit.end()),
        None if is_whole(parameter) => (i32::MIN.into(), i32::MAX.into()),
        None => (f32::MIN.into(), f32::MAX.into()),
    }
}

impl Number {
    fn read(parameter: &Parameter, value: &Value) -> Result<Self, String> {
        let animation = value.as_table().filter(|table| table.len() == 1);
        if let Some(keys) = animation.and_then(|table| table.get("keys")) {
            let curve = Curve::read(keys)?;
            curve.values().try_for_each(|number| check_limit(parameter, number))?;
            return Ok(Self::Keys(curve));
        }
        if let Some(text) = animation.and_then(|table| table.get("expr")?.as_text()) {
            let broken = |error| format!("has a broken expression: {error}");
            let expression = Expression::parse(text).map_err(broken)?;
            expression.evaluate_number(&[("time", &[0.0])]).map_err(broken)?;
            return Ok(Self::Expression(Arc::new(expression)));
        }
        let Some(number) = value.as_number().filter(|&number| (number as f32).is_finite()) else {
            return Err(match value {
                Value::Table(_) => {
                    must_be("a number, { keys = [...] } or { expr = \"...\" }", value)
                }
                _ => must_be("a number", value),
            });
        };
        if is_whole(parameter) && number.fract() != 0.0 {
            return Err(must_be("a whole number", value));
        }
        check_limit(parameter, number).map(|()| Self::Constant(number))
    }

    fn is_constant(&self) -> bool {
        matches!(self, Self::Constant(_))
    }

    /// Its value at `time`, inside the limits of `parameter`.
    fn within(&self, parameter: &Parameter, time: f32) -> f64 {
        let ((low, high), number) = (bounds(parameter), self.at(time));
        if number.is_nan() { 0.0 } else { number }.clamp(low, high)
    }

    fn at(&self, time: f32) -> f64 {
        match self {
            Self::Constant(number) => *number,
            Self::Keys(curve) => curve.at(time.into()),
            Self::Expression(expression) => {
                expression.evaluate_number(&[("time", &[time])]).map_or(f64::NAN, f64::from)
            }
        }
    }
}

fn check_limit(parameter: &Parameter, number: f64) -> Result<(), String> {
    let (low, high) = bounds(parameter);
    // A slider at its end gives the limit as an f32, which may lie a hair outside.
    let rounds_inside = (low as f32..=high as f32).contains(&(number as f32));
    if (low..=high).contains(&number) || (rounds_inside && !is_whole(parameter)) {
        return Ok(());
    }
    Err(format!("must be from {low} to {high}, not {number}"))
}

fn must_be(expected: &str, found: &Value) -> String {
    let mut found = found.to_string();
    if let Some((cut, _)) = found.char_indices().nth(40) {
        found.replace_range(cut.., "…");
    }
    format!("must be {expected}, not {found}")
}
