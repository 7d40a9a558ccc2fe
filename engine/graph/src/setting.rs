//! A parameter as a document sets it: checked against its declaration, and perhaps animated.

use std::sync::{Arc, LazyLock};

use werkbank_document::{Name, Value};
use werkbank_jit::Expression;

use crate::curve::Curve;
use crate::document_parameter::numbers_of;
use crate::knob::list_like;
use crate::problem::suggestion;
use crate::{
    Argument, Code, Color, Data, Gradient, Link, Overrides, Parameter, ParameterType, Variables,
};

/// What a document says about one parameter of one operator.
#[derive(Clone, Debug)]
pub struct Setting {
    source: Source,
    /// The document's own values for its parameters.
    variables: Variables,
}

#[derive(Clone, Debug)]
enum Source {
    Constant(Argument),
    /// The numbers of the value in the order in which they are written, some of them animated.
    Numbers(Vec<Number>),
    /// Code, and what it reads of the time and the document's parameters.
    Code(Code, Vec<Name>),
    /// The numbers of each override, some of them animated.
    Named(Vec<(Name, Vec<Number>)>),
}

#[derive(Clone, Debug)]
enum Number {
    Constant(f64),
    Keys(Curve),
    /// An expression that is just this number, which arithmetic would round to 24 bits.
    Whole(i32),
    /// One component of an expression's value.
    Expression(Arc<Expression>, usize),
}

/// A parameter, and all that its value may depend on.
#[derive(Clone, Copy)]
struct Moment<'a> {
    parameter: &'a Parameter,
    time: f32,
    variables: &'a Variables,
}

impl Setting {
    pub(crate) fn default_of(parameter: &Parameter) -> Self {
        static NONE: LazyLock<Variables> = LazyLock::new(Variables::default);
        Self { source: Source::Constant(parameter.default.clone()), variables: NONE.clone() }
    }

    /// Checks a value against a declaration. The error is a sentence that names the parameter.
    pub(crate) fn read(
        parameter: &Parameter,
        value: &Value,
        variables: &Variables,
    ) -> Result<Self, String> {
        let source = read(Moment { parameter, time: 0.0, variables }, value);
        let source = source.map_err(|cause| format!("`{}` {cause}", parameter.name))?;
        Ok(Self { source, variables: variables.clone() })
    }

    /// The data that it names, to be looked up in the header.
    pub(crate) fn data_mut(&mut self) -> Option<&mut Data> {
        if let Source::Constant(Argument::Data(data)) = &mut self.source {
            Some(data)
        } else {
            None
        }
    }

    /// Whether it has keys, an expression, or code that reads `time` or a parameter of the document.
    pub fn is_animated(&self) -> bool {
        !matches!(self.source, Source::Constant(_))
    }

    /// Whether it depends on a parameter of the document, or on `time`.
    pub fn reads(&self, name: &str) -> bool {
        let reads = |number: &Number| match number {
            Number::Constant(_) | Number::Whole(_) => false,
            Number::Keys(_) => name == "time",
            Number::Expression(expression, _) => expression.reads(name),
        };
        match &self.source {
            Source::Constant(_) => false,
            Source::Numbers(numbers) => numbers.iter().any(reads),
            Source::Code(_, names) => names.iter().any(|read| **read == *name),
            Source::Named(entries) => entries.iter().flat_map(|(_, numbers)| numbers).any(reads),
        }
    }

    /// Its value at `time`, inside the limits of `parameter`.
    pub fn at(&self, parameter: &Parameter, time: f32) -> Argument {
        self.with(parameter, time, &self.variables)
    }

    /// As [`Self::at`], with other values for the parameters of the document.
    pub(crate) fn with(&self, parameter: &Parameter, time: f32, variables: &Variables) -> Argument {
        let moment = Moment { parameter, time, variables };
        match &self.source {
            Source::Constant(argument) => argument.clone(),
            Source::Numbers(numbers) => assemble(moment, numbers),
            Source::Code(code, names) => {
                let time = if self.reads("time") { time } else { 0.0 };
                Argument::Code(code.at(time, variables.only(names.iter().map(|name| &**name))))
            }
            Source::Named(entries) => overrides(moment, entries),
        }
    }
}

fn read(moment: Moment, value: &Value) -> Result<Source, String> {
    let text = |what| value.as_text().ok_or_else(|| must_be(what, value));
    let numbers = match moment.parameter.value_type {
        ParameterType::Float | ParameterType::Int => vec![Number::read(moment, value)?],
        ParameterType::Floats(count) | ParameterType::Ints(count) => {
            match Number::read_all(moment, value)? {
                Some(all) if all.len() == count => all,
                Some(one) if one.len() == 1 && is_expression(value) => vec![one[0].clone(); count],
                _ => {
                    let example = list_like(value, count);
                    let needed = format!("a list of {count} numbers such as {example}");
                    return Err(must_be(&needed, value));
                }
            }
        }
        ParameterType::Color => read_color(moment, value)?,
        ParameterType::Gradient => read_gradient(moment, value)?,
        ParameterType::Curve => read_curve(moment, value)?,
        ParameterType::Text => {
            return Ok(Source::Constant(Argument::Text(text("a text in quotes")?.into())));
        }
        ParameterType::Marking => {
            let words = text("words in quotes, such as \"selected\" or \"3 A\"")?;
            return Ok(Source::Constant(Argument::Marking(words.parse()?)));
        }
        ParameterType::Bool if is_expression(value) => vec![Number::read(moment, value)?],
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
            let expression = Expression::parse(code.text());
            let read = expression.iter().flat_map(Expression::variables);
            let names = read.filter(|&name| name == "time" || moment.variables.has(name));
            let names: Vec<Name> = names.map(Into::into).collect();
            return Ok(match names.is_empty() {
                true => Source::Constant(Argument::Code(code)),
                false => Source::Code(code, names),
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
        ParameterType::Overrides => return read_overrides(moment, value),
    };
    if numbers.iter().all(Number::is_constant) {
        return Ok(Source::Constant(assemble(moment, &numbers)));
    }
    Ok(Source::Numbers(numbers))
}

fn read_overrides(moment: Moment, value: &Value) -> Result<Source, String> {
    let numbers = |value: &Value| match (numbers_of(value), value) {
        (Some(numbers), _) => Ok(numbers.into_iter().map(Number::Constant).collect()),
        (None, Value::Text(_)) => Err(must_be("a colour such as \"#ff8000\"", value)),
        (None, _) => match Number::read_all(moment, value)? {
            Some(numbers) => Ok(numbers),
            None => Ok(vec![Number::read(moment, value)?]),
        },
    };
    let entry = |(name, value): (&Name, &Value)| {
        Ok((name.clone(), numbers(value).map_err(|cause| format!("of `{name}` {cause}"))?))
    };
    let table = value.as_table().ok_or_else(|| must_be("a table, as in `set.gain = 2`", value))?;
    let entries: Vec<(Name, Vec<Number>)> =
        table.iter().map(entry).collect::<Result<_, String>>()?;
    if entries.iter().flat_map(|(_, numbers)| numbers).all(Number::is_constant) {
        return Ok(Source::Constant(overrides(moment, &entries)));
    }
    Ok(Source::Named(entries))
}

fn overrides(moment: Moment, entries: &[(Name, Vec<Number>)]) -> Argument {
    let entry = |(name, numbers): &(Name, Vec<Number>)| {
        (name.clone(), numbers.iter().map(|number| number.at(moment)).collect())
    };
    let animated = entries.iter().filter(|(_, numbers)| !numbers.iter().all(Number::is_constant));
    Argument::Overrides(Overrides {
        values: entries.iter().map(entry).collect(),
        animated: animated.map(|(name, _)| name.clone()).collect(),
    })
}

fn read_color(moment: Moment, value: &Value) -> Result<Vec<Number>, String> {
    let mut channels = match Number::read_all(moment, value)? {
        Some(all) if matches!(all.len(), 3 | 4) => all,
        Some(grey) if grey.len() == 1 && is_expression(value) => vec![grey[0].clone(); 3],
        _ => return Err(must_be("a colour, [red, green, blue, alpha]", value)),
    };
    channels.resize(4, Number::Constant(1.0));
    Ok(channels)
}

fn read_gradient(moment: Moment, value: &Value) -> Result<Vec<Number>, String> {
    let limit = Gradient::STOP_LIMIT;
    let misfit = |found| {
        must_be(&format!("1 to {limit} stops, each [position, [red, green, blue, alpha]]"), found)
    };
    let stops = value.as_list().filter(|stops| (1..=limit).contains(&stops.len()));
    let mut numbers = Vec::new();
    for stop in stops.ok_or_else(|| misfit(value))? {
        let Some([position, color]) = stop.as_list() else { return Err(misfit(stop)) };
        numbers.push(Number::read(moment, position)?);
        numbers.extend(read_color(moment, color)?);
    }
    Ok(numbers)
}

fn read_curve(moment: Moment, value: &Value) -> Result<Vec<Number>, String> {
    let limit = Curve::POINT_LIMIT;
    let misfit = |found| must_be(&format!("2 to {limit} points, each [input, output]"), found);
    let points = value.as_list().filter(|points| (2..=limit).contains(&points.len()));
    let mut numbers = Vec::new();
    for point in points.ok_or_else(|| misfit(value))? {
        let Some([x, y]) = point.as_list() else { return Err(misfit(point)) };
        numbers.extend([Number::read(moment, x)?, Number::read(moment, y)?]);
    }
    Ok(numbers)
}

/// Puts the numbers of a value together again.
fn assemble(moment: Moment, numbers: &[Number]) -> Argument {
    let number = |index: usize| numbers[index].at(moment);
    let float = |index| number(index) as f32;
    let int = |index| number(index).round() as i32;
    let color = |first: usize| [0, 1, 2, 3].map(|channel| float(first + channel));
    let all = 0..numbers.len();
    match moment.parameter.value_type {
        ParameterType::Bool => Argument::Bool(number(0) != 0.0),
        ParameterType::Int => Argument::Int(int(0)),
        ParameterType::Ints(_) => Argument::Ints(all.map(int).collect()),
        ParameterType::Floats(_) => Argument::Floats(all.map(float).collect()),
        ParameterType::Color => Argument::Color(Color(color(0))),
        ParameterType::Gradient => {
            Argument::Gradient(Gradient::new(all.step_by(5).map(|at| (float(at), color(at + 1)))))
        }
        ParameterType::Curve => {
            Argument::Curve(Curve::new(all.step_by(2).map(|at| [float(at), float(at + 1)])))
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
    /// The items of a list, or the components of an expression. Other values have none.
    fn read_all(moment: Moment, value: &Value) -> Result<Option<Vec<Self>>, String> {
        let Some(text) = expression_in(value) else {
            let read =
                |items: &[Value]| items.iter().map(|item| Self::read(moment, item)).collect();
            return value.as_list().map(read).transpose();
        };
        if let Ok(whole) = text.trim().parse() {
            return Ok(Some(vec![Self::Whole(whole)]));
        }
        let broken = |error| format!("has a broken expression: {error}");
        let expression = Arc::new(Expression::parse(text).map_err(broken)?);
        let count = moment.variables.evaluate(&expression, 0.0).map_err(broken)?.len();
        Ok(Some((0..count).map(|at| Self::Expression(expression.clone(), at)).collect()))
    }

    fn read(moment: Moment, value: &Value) -> Result<Self, String> {
        let parameter = moment.parameter;
        let animation = value.as_table().filter(|table| table.len() == 1);
        if let Some(keys) = animation.and_then(|table| table.get("keys")) {
            let curve = Curve::read(keys)?;
            curve.values().try_for_each(|number| check_limit(parameter, number))?;
            return Ok(Self::Keys(curve));
        }
        if is_expression(value) {
            let mut components = Self::read_all(moment, value)?.unwrap_or_default();
            let count = components.len();
            let misfit = || format!("has a broken expression: it gives {count} numbers, not one");
            return components.pop().filter(|_| count == 1).ok_or_else(misfit);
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

    /// Its value, inside the limits of the parameter.
    fn at(&self, Moment { parameter, time, variables }: Moment) -> f64 {
        let number = match self {
            Self::Constant(number) => *number,
            Self::Whole(number) => (*number).into(),
            Self::Keys(curve) => curve.at(time.into()),
            Self::Expression(expression, component) => {
                let value = variables.evaluate(expression, time).unwrap_or_default();
                value.get(*component).copied().unwrap_or_default()
            }
        };
        let (low, high) = bounds(parameter);
        if number.is_nan() { 0.0 } else { number }.clamp(low, high)
    }
}

/// The text of `{ expr = "..." }`.
pub(crate) fn expression_in(value: &Value) -> Option<&str> {
    value.as_table().filter(|table| table.len() == 1)?.get("expr")?.as_text()
}

fn is_expression(value: &Value) -> bool {
    expression_in(value).is_some()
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
