//! One parameter as its file has it, and the changes to it that leave all other parts alone.

use std::rc::Rc;
use std::sync::Arc;

use werkbank_app::{chrome, fields};
use werkbank_document::{Name, Table, Value};
use werkbank_graph::{
    Argument, Declaration, DocumentParameter, Node, Parameter, ParameterType, Unit, ValueType,
};
use werkbank_gui::Gesture;
use werkbank_gui::widgets::NumberField;

use crate::action::Action;
use crate::change::{Change, Tuning};
use crate::drafts::Target;
use crate::model::Model;
use crate::naming::wire_name;
use crate::reuse::{OwnValue, Reuse};

/// What an expression stands for: one number of several, or with `None` the whole value.
pub(crate) type Part = Option<usize>;

#[derive(Clone)]
pub(crate) struct Written {
    pub operator: Name,
    /// At the time that the views show.
    pub value: Argument,
    origin: Origin,
    /// What the file says, or else the default.
    source: Value,
    /// The parameter of the document that it merely names, which its control then changes.
    pub driver: Option<DocumentParameter>,
    /// What feeds the input of its name, which leaves the parameter without effect.
    pub replaced_by: Option<String>,
}

#[derive(Clone)]
enum Origin {
    /// The operator's parameter of this number.
    Declared(Arc<Declaration>, usize),
    /// A key of its `set`.
    Own(Rc<(Parameter, OwnValue)>),
}

fn numbers_of(argument: &Argument) -> Vec<f64> {
    match argument {
        Argument::Float(number) => vec![(*number).into()],
        Argument::Int(number) => vec![(*number).into()],
        Argument::Floats(numbers) => numbers.iter().copied().map(f64::from).collect(),
        Argument::Ints(numbers) => numbers.iter().copied().map(f64::from).collect(),
        _ => Vec::new(),
    }
}

fn expression_in(value: &Value) -> Option<&str> {
    value.as_table()?.get("expr")?.as_text()
}

/// Whether keys or an expression are anywhere in it. A gradient is lists three deep.
fn has_animation(value: &Value) -> bool {
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        if value.as_table().is_some() {
            return true;
        }
        pending.extend(value.as_list().unwrap_or_default());
    }
    false
}

impl Written {
    /// One for each declared parameter.
    pub fn all<'a>(model: &'a Model, node: &'a Node) -> impl Iterator<Item = Self> + 'a {
        let graph = &*model.graph;
        node.arguments(model.time).into_iter().enumerate().filter_map(|(index, value)| {
            let declaration = node.declaration.clone()?;
            let name = declaration.parameters[index].name;
            let source = graph.document().root().at(&["op", &node.id, name]).cloned();
            let namesake = node.inputs.iter().find(|(input, _)| **input == *name);
            let replaced_by = namesake.and_then(|&(_, wire)| Some(wire_name(graph, wire?)));
            let origin = Origin::Declared(declaration, index);
            Some(Self { replaced_by, ..Self::new(model, node.id.clone(), origin, (value, source)) })
        })
    }

    /// What an operator sets of the document that it links.
    pub fn of_own(model: &Model, own: OwnValue) -> Self {
        let (parameter, value) = own.declared();
        let (operator, source) = (own.entry.link.clone(), own.entry.written.clone());
        Self::new(model, operator, Origin::Own(Rc::new((parameter, own))), (value, source))
    }

    fn new(
        model: &Model,
        operator: Name,
        origin: Origin,
        (value, source): (Argument, Option<Value>),
    ) -> Self {
        let source = source.unwrap_or_else(|| (&value).into());
        let written = Self { operator, value, origin, source, driver: None, replaced_by: None };
        let named = expression_in(&written.source).map(str::trim);
        let (count, exposed) = (written.numbers().len(), written.parameter().exposed_type());
        let drives = |it: &&DocumentParameter| {
            named == Some(&*it.knob.name)
                && it.fault.is_none()
                && (exposed == Some(it.value_type)
                    || count > 1 && it.value_type == ValueType::Vector)
                && [0, it.knob.value.len()].contains(&count)
        };
        Self { driver: model.graph.interface().parameters.iter().find(drives).cloned(), ..written }
    }

    pub fn parameter(&self) -> &Parameter {
        match &self.origin {
            Origin::Declared(declaration, index) => &declaration.parameters[*index],
            Origin::Own(own) => &own.0,
        }
    }

    fn own(&self) -> Option<&OwnValue> {
        if let Origin::Own(own) = &self.origin { Some(&own.1) } else { None }
    }

    pub fn title(&self) -> String {
        self.own().map_or_else(|| chrome::title_of(self.parameter().name), OwnValue::title)
    }

    /// What makes it a parameter of the document, if it can become one.
    pub fn expose(&self, model: &Model) -> Option<Action> {
        let node = model.graph.find(&self.operator).filter(|_| self.own().is_none())?;
        crate::reuse::expose(model, node, self.parameter())
    }

    /// Its present numbers. Anything but a scalar or a vector has none.
    pub fn numbers(&self) -> Vec<f64> {
        numbers_of(&self.value)
    }

    /// The part that is the number at this position.
    pub fn part(&self, at: usize) -> Part {
        Some(at).filter(|_| self.numbers().len() > 1)
    }

    /// Such as "Count x".
    pub fn title_of(&self, part: Part) -> String {
        self.title() + self.axis(part)
    }

    /// What follows a label to tell the parts apart.
    pub fn axis(&self, part: Part) -> &'static str {
        let is_color = self.parameter().value_type == ParameterType::Color;
        let axes = if is_color { [" r", " g", " b", " a"] } else { [" x", " y", " z", " w"] };
        part.and_then(|at| axes.get(at).copied()).unwrap_or_default()
    }

    fn source_of(&self, part: Part) -> &Value {
        part.and_then(|at| self.source.as_list()?.get(at)).unwrap_or(&self.source)
    }

    pub fn is_animated(&self) -> bool {
        has_animation(&self.source)
    }

    /// Whether a part is one that a control may overwrite.
    pub fn is_constant(&self, part: Part) -> bool {
        !has_animation(self.source_of(part))
    }

    /// Whether a control can change a part, or else the parameter of the document behind it.
    pub fn can_change(&self, part: Part) -> bool {
        self.replaced_by.is_none() && (self.driver.is_some() || self.is_constant(part))
    }

    /// Whether it has a number that a control can change.
    pub fn can_be_dragged(&self) -> bool {
        (0..self.numbers().len()).any(|at| self.can_change(self.part(at)))
    }

    pub fn is_default(&self) -> bool {
        let is_declared_so = || self.source == Value::from(&self.parameter().default);
        self.own().map_or_else(is_declared_so, |own| own.entry.written.is_none())
    }

    /// Whether an expression can stand for it.
    pub fn takes_expression(&self) -> bool {
        matches!(self.value, Argument::Bool(_) | Argument::Color(_)) || !self.numbers().is_empty()
    }

    /// The parts that are expressions, with their texts.
    pub fn expressions(&self) -> Vec<(Part, &str)> {
        let items = self.source.as_list().unwrap_or_default().iter().enumerate();
        let parts = items.map(|(at, item)| (Some(at), item)).chain([(None, &self.source)]);
        parts.filter_map(|(part, value)| Some((part, expression_in(value)?))).collect()
    }

    /// How many numbers the expression for a part may give.
    pub fn counts(&self, part: Part) -> Vec<usize> {
        match (part, self.parameter().value_type) {
            (None, ParameterType::Floats(count) | ParameterType::Ints(count)) => vec![1, count],
            (None, ParameterType::Color) if self.own().is_some_and(|it| it.count() == 3) => {
                vec![1, 3]
            }
            (None, ParameterType::Color) => vec![1, 3, 4],
            _ => vec![1],
        }
    }

    /// The field for each of its numbers.
    pub fn fields(&self) -> Vec<NumberField> {
        if let Some(own) = self.own() {
            let titled = |(at, field)| NumberField { label: self.title_of(self.part(at)), ..field };
            return own.fields().into_iter().enumerate().map(titled).collect();
        }
        let parameter = self.parameter();
        let whole = matches!(parameter.value_type, ParameterType::Int | ParameterType::Ints(_));
        let field = |(at, (value, default))| NumberField {
            label: self.title_of(self.part(at)),
            value,
            slider: parameter.slider.clone().unwrap_or(0.0..=if whole { 100.0 } else { 1.0 }),
            limit: parameter.limit.clone().unwrap_or(i32::MIN.into()..=i32::MAX.into()),
            whole,
            default,
            unit: match parameter.unit {
                Some(Unit::Degrees) => "°",
                Some(Unit::Metres) => " m",
                _ => "",
            },
            parse: fields::parse_number,
        };
        let pairs = self.numbers().into_iter().zip(numbers_of(&parameter.default));
        pairs.enumerate().map(field).collect()
    }

    /// Its present value in a few letters.
    pub fn readout(&self) -> String {
        match &self.value {
            Argument::Bool(is_on) => if *is_on { "on" } else { "off" }.into(),
            Argument::Color(color) => color.0.map(|channel| format!("{channel:.2}")).join("  "),
            Argument::Gradient(gradient) => format!("{} animated stops", gradient.stops().len()),
            Argument::Curve(curve) => format!("{} points", curve.points().len()),
            Argument::Marking(marking) => marking.to_string(),
            Argument::Text(text) => text.lines().next().unwrap_or_default().into(),
            _ => self.fields().iter().map(NumberField::shown).collect::<Vec<_>>().join(" × "),
        }
    }

    pub fn set(&self, value: Argument, gesture: Option<Gesture>) -> Action {
        match (self.own(), &value) {
            (Some(own), &Argument::Color(color)) => return own.recolor(color, gesture),
            (Some(own), _) => return own.write((&value).into(), gesture),
            (None, _) => {}
        }
        let (operator, parameter) = (self.operator.clone(), self.parameter().name);
        Action::Change(Change::Set { operator, parameter, value, gesture })
    }

    /// What a control does with a new switch or colour.
    pub fn adjust(&self, value: Argument, gesture: Option<Gesture>) -> Action {
        let driven = match &value {
            Argument::Bool(is_on) => self.drive(&[f64::from(*is_on)], gesture),
            Argument::Color(color) => self.drive(&color.0.map(f64::from), gesture),
            _ => None,
        };
        driven.unwrap_or_else(|| self.set(value, gesture))
    }

    /// Gives its driver these numbers, as far as it has room and range for them.
    fn drive(&self, numbers: &[f64], gesture: Option<Gesture>) -> Option<Action> {
        let driver = self.driver.as_ref()?;
        let numbers = &numbers[..numbers.len().min(driver.knob.value.len())];
        let value = driver.written(&driver.fit(numbers, true).unwrap_or_else(|_| numbers.into()));
        Some(Reuse::Set { name: driver.knob.name.clone(), value, gesture }.into())
    }

    /// What its die does, if it is a seed.
    pub fn new_seed(&self) -> Option<Action> {
        if let Some(own) = self.own() {
            return own.new_seed();
        }
        let (operator, parameter) = (self.operator.clone(), self.parameter().name);
        if self.parameter().value_type != ParameterType::Int || !parameter.ends_with("seed") {
            return None;
        }
        match &self.driver {
            Some(driver) => {
                Some(Reuse::NewSeed { parameter: driver.clone().into(), link: None }.into())
            }
            None if self.is_animated() => None,
            None => Some(Action::Change(Tuning::NewSeed { operator, parameter }.into())),
        }
    }

    pub fn reset(&self) -> Action {
        let to_default = || self.set(self.parameter().default.clone(), None);
        self.own().map_or_else(to_default, |own| own.entry.set(None, None))
    }

    fn write(&self, value: Value, gesture: Option<Gesture>) -> Action {
        if let Some(own) = self.own() {
            return own.write(value, gesture);
        }
        let (operator, parameter) = (self.operator.clone(), self.parameter().name);
        Action::Change(Tuning::Write { operator, parameter, value, gesture }.into())
    }

    /// `constant`, but with what the file has for each item that `stays`.
    fn keeping(&self, constant: &Argument, stays: impl Fn(usize, &Value) -> bool) -> Value {
        let constant = Value::from(constant);
        let (Some(new), Some(old)) = (constant.as_list(), self.source.as_list()) else {
            return constant;
        };
        let item = |(at, new): (usize, &Value)| {
            old.get(at).filter(|old| stays(at, old)).unwrap_or(new).clone()
        };
        new.iter().enumerate().map(item).collect()
    }

    /// Sets those of its numbers that a control can change. There must be one.
    pub fn set_numbers(&self, numbers: &[f64], gesture: Gesture) -> Action {
        if let Some(driven) = self.drive(numbers, Some(gesture)) {
            return driven;
        }
        let value = match self.parameter().value_type {
            ParameterType::Int => Argument::Int(numbers[0] as i32),
            ParameterType::Ints(_) => Argument::Ints(numbers.iter().map(|&it| it as i32).collect()),
            ParameterType::Floats(_) => {
                Argument::Floats(numbers.iter().map(|&it| it as f32).collect())
            }
            _ => Argument::Float(numbers[0] as f32),
        };
        if !self.is_animated() {
            return self.set(value, Some(gesture));
        }
        self.write(self.keeping(&value, |_, old| has_animation(old)), Some(gesture))
    }

    pub fn set_expression(&self, part: Part, text: &str) -> Action {
        let expression = Value::from(Table::default().with("expr", text));
        let value = match (part, self.keeping(&self.value, |_, old| has_animation(old)).as_list()) {
            (Some(at), Some(items)) if at < items.len() => items[..at]
                .iter()
                .cloned()
                .chain([expression])
                .chain(items[at + 1..].iter().cloned())
                .collect(),
            _ => expression,
        };
        self.write(value, None)
    }

    pub fn target(&self, part: Part) -> Target {
        let own = self.own().map(|it| it.entry.key.clone());
        let keys = std::iter::once(self.parameter().name.into()).chain(own).collect();
        Target { operator: self.operator.clone(), keys, part }
    }

    /// Shows a field for a part's expression, and leaves the document alone.
    pub fn open_expression(&self, part: Part) -> Action {
        let present = match self.value {
            Argument::Bool(is_on) => i32::from(is_on).into(),
            Argument::Color(color) => {
                color.0.into_iter().take(self.own().map_or(4, OwnValue::count)).collect()
            }
            _ => Value::from(&self.value),
        };
        let item = part.and_then(|at| present.as_list()?.get(at));
        self.target(part).open(item.unwrap_or(&present).to_string())
    }

    /// Replaces a part by its present value.
    pub fn freeze(&self, part: Part) -> Action {
        self.write(self.keeping(&self.value, |at, _| part.is_some_and(|part| part != at)), None)
    }

    /// Replaces every expression by its present value, and keeps keys.
    pub fn freeze_expressions(&self) -> Action {
        self.write(self.keeping(&self.value, |_, old| expression_in(old).is_none()), None)
    }
}
