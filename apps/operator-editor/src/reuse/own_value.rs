//! The value that one use gives a parameter of the document that it links or runs.

use werkbank_app::{chrome, fields};
use werkbank_document::{Name, Value};
use werkbank_graph::{
    Argument, Color, DocumentParameter, Graph, Knob, KnobKind, Node, Overrides, Parameter,
    ParameterType, TUNING_LETTERS, ValueType,
};
use werkbank_gui::Gesture;
use werkbank_gui::widgets::NumberField;

use super::value;
use crate::action::Action;
use crate::change::Change;
use crate::model::Model;

/// One key of an operator's `set`.
#[derive(Clone)]
pub(crate) struct Entry {
    pub link: Name,
    pub key: Name,
    pub written: Option<Value>,
}

impl Entry {
    pub fn of(graph: &Graph, link: &Node, key: &Name) -> Self {
        let written = graph.document().root().at(&["op", &link.id, "set", key]).cloned();
        Self { link: link.id.clone(), key: key.clone(), written }
    }

    pub fn set(&self, value: Option<Value>, gesture: Option<Gesture>) -> Action {
        let (operator, knob) = (self.link.clone(), self.key.clone());
        Action::Change(Change::Override { operator, knob, value, gesture })
    }

    pub fn reset(&self) -> Option<Action> {
        self.written.as_ref().map(|_| self.set(None, None))
    }
}

#[derive(Clone)]
pub(crate) struct OwnValue {
    pub entry: Entry,
    /// A reset gives what the link's variant says, so that is the default here.
    pub(super) parameter: DocumentParameter,
    /// At the time that the views show.
    present: Vec<f64>,
    /// The letter that changes it while it is held.
    pub letter: Option<char>,
}

fn parameter_of(knob: &Knob) -> DocumentParameter {
    let value_type = match (knob.kind, knob.value.len()) {
        (KnobKind::Whole, _) => ValueType::Integer,
        (KnobKind::Color, _) => ValueType::Color,
        (KnobKind::Numbers, 1) => ValueType::Number,
        (KnobKind::Numbers, _) => ValueType::Vector,
    };
    let mut parameter = DocumentParameter::new(&knob.name, value_type, knob.value.clone());
    parameter.knob = knob.clone();
    parameter
}

impl OwnValue {
    /// One for each sound parameter of the document that `node` links, or for each knob of the one
    /// that it runs.
    pub fn all(model: &Model, node: &Node) -> Vec<Self> {
        let graph = &*model.graph;
        let own = node.overrides(model.time, graph.variables());
        let Some(interface) = &node.interface else {
            let of_knob = |knob: &Knob| {
                let (parameter, name) = (parameter_of(knob), &knob.name);
                let fit = |it: &Vec<f64>| parameter.fit(it, own.animated.contains(name)).ok();
                let present = own.values.get(name).and_then(fit).unwrap_or(knob.value.clone());
                Self { entry: Entry::of(graph, node, name), parameter, present, letter: None }
            };
            return model.knobs.iter().flatten().map(of_knob).collect();
        };
        let [inherited, present] = [&Overrides::default(), &own]
            .map(|it| interface.variables(node.variant.as_deref(), it));
        let mut letters = TUNING_LETTERS.into_iter();
        let sound = interface.parameters.iter().filter(|it| it.fault.is_none());
        let values = sound.cloned().map(|mut parameter| {
            let name = parameter.knob.name.clone();
            let entries = [&name].into_iter().chain(&parameter.was);
            let entry =
                entries.map(|key| Entry::of(graph, node, key)).find(|it| it.written.is_some());
            let entry = entry.unwrap_or_else(|| Entry::of(graph, node, &name));
            parameter.knob.value = inherited.get(&name).to_vec();
            let is_flat =
                parameter.value_type != ValueType::Switch && parameter.knob.value.len() <= 2;
            let letter = if is_flat { letters.next() } else { None };
            Self { entry, parameter, present: present.get(&name).to_vec(), letter }
        });
        values.collect()
    }

    /// As an operator would declare it, and its present value.
    pub fn declared(&self) -> (Parameter, Argument) {
        let (knob, count) = (&self.parameter.knob, self.present.len());
        let typed = |numbers: &[f64]| match (self.parameter.value_type, numbers) {
            (ValueType::Switch, _) => (ParameterType::Bool, Argument::Bool(numbers != [0.0])),
            (ValueType::Color, _) => {
                let channel = |at| numbers.get(at).map_or(1.0, |&it: &f64| it as f32);
                (ParameterType::Color, Argument::Color(Color(std::array::from_fn(channel))))
            }
            (ValueType::Integer, &[one]) => (ParameterType::Int, Argument::Int(one as i32)),
            (ValueType::Integer, _) => (
                ParameterType::Ints(count),
                Argument::Ints(numbers.iter().map(|&it| it as i32).collect()),
            ),
            (_, &[one]) => (ParameterType::Float, Argument::Float(one as f32)),
            _ => (
                ParameterType::Floats(count),
                Argument::Floats(numbers.iter().map(|&it| it as f32).collect()),
            ),
        };
        let help = match &*knob.help {
            "" => "A value of the linked document, which this operator may set for itself.",
            help => help,
        };
        let (value_type, default) = typed(&knob.value);
        let parameter = Parameter { value_type, default, ..Parameter::new("set", help, false) };
        (parameter, typed(&self.present).1)
    }

    /// Gives it anything that a file could hold. A colour keeps its number of channels.
    pub fn write(&self, value: Value, gesture: Option<Gesture>) -> Action {
        let items = value.as_list().map(|it| it.iter().take(self.count()).cloned().collect());
        let value: Value = items.unwrap_or(value);
        let fitted = self.parameter.fit_value(&value).map(|it| self.parameter.written(&it));
        self.entry.set(Some(fitted.unwrap_or(value)), gesture)
    }

    /// How many numbers it has.
    pub fn count(&self) -> usize {
        self.present.len()
    }

    /// Gives it the colour of a picker.
    pub fn recolor(&self, picked: Color, gesture: Option<Gesture>) -> Action {
        let channels = fields::picked_channels(&self.present, picked.0);
        self.entry.set(Some(self.parameter.written(&channels)), gesture)
    }

    pub fn title(&self) -> String {
        chrome::title_of(&self.parameter.knob.name)
    }

    /// Whether a control may overwrite it.
    pub fn is_constant(&self) -> bool {
        self.entry.written.as_ref().is_none_or(|it| self.parameter.fit_value(it).is_ok())
    }

    pub fn fields(&self) -> Vec<NumberField> {
        value::number_fields(&self.parameter, &self.present)
    }

    pub fn set_numbers(&self, numbers: &[f64], gesture: Gesture) -> Action {
        self.entry.set(Some(self.parameter.written(numbers)), Some(gesture))
    }

    pub fn new_seed(&self) -> Option<Action> {
        let link = (self.entry.link.clone(), self.entry.key.clone());
        value::new_seed((&self.parameter, &self.present), Some(link)).filter(|_| self.is_constant())
    }
}
