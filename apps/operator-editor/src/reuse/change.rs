//! The changes to a document's parameters and variants, and to what a link takes from them.

use std::ops::RangeInclusive;

use werkbank_app::Edit;
use werkbank_document::{Name, Value};
use werkbank_graph::{DocumentParameter, Graph, Refusal, ValueType};
use werkbank_gui::Gesture;

use crate::action::Action;
use crate::change::{Change, other_seed};

#[derive(Clone, Debug)]
pub(crate) enum Reuse {
    Declare(ValueType),
    Expose {
        operator: Name,
        parameter: &'static str,
    },
    Set {
        name: Name,
        value: Value,
        gesture: Option<Gesture>,
    },
    /// Another value than the one that `parameter` has, as its default or for a key of a link.
    NewSeed {
        parameter: Box<DocumentParameter>,
        link: Option<(Name, Name)>,
    },
    Rename {
        name: Name,
        to: String,
    },
    Range {
        name: Name,
        range: Option<RangeInclusive<f64>>,
    },
    Help {
        name: Name,
        text: String,
    },
    Remove(Name),
    StoreVariant(String),
    ApplyVariant(Name),
    RemoveVariant(Name),
    /// The variant that a link starts from.
    ChooseVariant {
        link: Name,
        variant: Option<Name>,
    },
    /// The mark that a link takes in place of the result.
    ChooseMark {
        link: Name,
        label: Option<Name>,
    },
}

impl From<Reuse> for Action {
    fn from(reuse: Reuse) -> Self {
        Self::Change(Change::Reuse(reuse))
    }
}

fn fresh(graph: &Graph, value_type: ValueType) -> DocumentParameter {
    let (name, value) = match value_type {
        ValueType::Number => ("amount", vec![0.5]),
        ValueType::Integer => ("count", vec![4.0]),
        ValueType::Switch => ("enabled", vec![1.0]),
        ValueType::Color => ("tint", vec![1.0; 3]),
        ValueType::Vector => ("offset", vec![0.0; 2]),
    };
    DocumentParameter::new(&graph.free_parameter_name(name), value_type, value)
}

impl Reuse {
    pub fn to_edit(&self, graph: &Graph, random: &mut dyn FnMut() -> u64) -> Result<Edit, Refusal> {
        let (label, patch) = match self {
            Self::Declare(value_type) => {
                let parameter = fresh(graph, *value_type);
                (format!("Add the parameter {}", parameter.knob.name), graph.declare(&parameter))
            }
            Self::Expose { operator, parameter } => {
                (format!("Expose {parameter}"), graph.expose(operator, parameter))
            }
            Self::Set { name, value, .. } => {
                (format!("Set {name}"), graph.set_default(name, value))
            }
            Self::NewSeed { parameter, link } => {
                let DocumentParameter { knob, range, .. } = &**parameter;
                let seed = other_seed(knob.value[0], range.as_ref(), random());
                let patch = match link {
                    Some((link, key)) => graph.set_override(link, key, Some(seed.into())),
                    None => graph.set_default(&knob.name, &seed.into()),
                };
                (format!("Set {} to {seed}", knob.name), patch)
            }
            Self::Rename { name, to } => {
                (format!("Rename {name} to {}", to.trim()), graph.rename_parameter(name, to))
            }
            Self::Range { name, range } => {
                (format!("Range of {name}"), graph.set_range(name, range.clone()))
            }
            Self::Help { name, text } => (format!("Help for {name}"), graph.set_help(name, text)),
            Self::Remove(name) => (format!("Remove {name}"), graph.remove_parameter(name)),
            Self::StoreVariant(name) => {
                (format!("Store {}", name.trim()), graph.store_variant(name))
            }
            Self::ApplyVariant(name) => {
                (format!("Make {name} the default"), graph.apply_variant(name))
            }
            Self::RemoveVariant(name) => (format!("Remove {name}"), graph.remove_variant(name)),
            Self::ChooseVariant { link, variant } => {
                ("Choose a variant".into(), graph.set_variant(link, variant.as_deref()))
            }
            Self::ChooseMark { link, label } => {
                ("Choose what is linked".into(), graph.set_linked_mark(link, label.as_deref()))
            }
        };
        let gesture = if let Self::Set { gesture, .. } = self { *gesture } else { None };
        Ok(Edit { label, patch: patch?, gesture })
    }
}
