//! The value that one link gives a parameter of its document, and the changes to it.

use werkbank_app::chrome;
use werkbank_document::{Name, Table, Value};
use werkbank_graph::{
    Argument, DocumentParameter, Graph, Node, Overrides, TUNING_LETTERS, ValueType,
};
use werkbank_gui::Gesture;
use werkbank_gui::widgets::NumberField;

use super::value;
use crate::action::Action;
use crate::change::Change;
use crate::drafts::Target;
use crate::model::Model;

/// One key of a link's `set`.
#[derive(Clone)]
pub(super) struct Entry {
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

    pub fn target(&self) -> Target {
        Target {
            operator: self.link.clone(),
            keys: vec!["set".into(), self.key.clone()],
            part: None,
        }
    }

    pub fn drive(&self, expression: &str) -> Action {
        self.set(Some(Table::default().with("expr", expression).into()), None)
    }

    pub fn reset(&self) -> Option<Action> {
        self.written.as_ref().map(|_| self.set(None, None))
    }
}

#[derive(Clone)]
pub(crate) struct OwnValue {
    pub(super) entry: Entry,
    /// A reset gives what the link's variant says, so that is the default here.
    pub(super) parameter: DocumentParameter,
    /// At the time that the views show.
    pub(super) present: Vec<f64>,
    /// The letter that changes it while it is held.
    pub letter: Option<char>,
}

impl OwnValue {
    /// One for each sound parameter of the document that `node` links, if it is a link.
    pub fn all(model: &Model, node: &Node) -> Vec<Self> {
        let graph = &*model.graph;
        let Some(interface) = &node.interface else { return Vec::new() };
        let overrides = |it| if let Argument::Overrides(own) = it { Some(own) } else { None };
        let own = node.arguments(model.time).into_iter().find_map(overrides).unwrap_or_default();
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

    pub fn reset(&self) -> Option<Action> {
        self.entry.reset()
    }
}
