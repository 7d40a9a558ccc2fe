//! The changes that set parameters to anything but one constant.

use werkbank_app::Edit;
use werkbank_document::{Name, Patch, Value};
use werkbank_graph::{Node, Parameter, ParameterType, Refusal};
use werkbank_gui::Gesture;

use super::Change;
use crate::model::Model;
use crate::naming::operator_name;

/// Seeds that are short enough to remember.
const SEEDS: u64 = 10_000;

#[derive(Clone, Debug)]
pub(crate) enum Tuning {
    /// Any value that a file could hold.
    Write {
        operator: Name,
        parameter: &'static str,
        value: Value,
        gesture: Option<Gesture>,
    },
    NewSeed {
        operator: Name,
        parameter: &'static str,
    },
    ResetAll(Name),
}

/// Whether a reset applies to it. What a link or an import names has no default to go back to.
pub(crate) fn is_resettable(parameter: &Parameter) -> bool {
    use ParameterType::{Data, Link, Overrides};
    !matches!(parameter.value_type, Link(_) | Data | Overrides)
}

/// The parameters of an operator that a reset would change.
pub(crate) fn off_default<'a>(
    model: &'a Model,
    node: &'a Node,
) -> impl Iterator<Item = &'a Parameter> {
    let differs = |parameter: &&Parameter| {
        let written = model.graph.document().root().at(&["op", &node.id, parameter.name]);
        is_resettable(parameter) && written.is_some_and(|it| *it != Value::from(&parameter.default))
    };
    node.parameters().map(|(parameter, _)| parameter).filter(differs)
}

impl From<Tuning> for Change {
    fn from(tuning: Tuning) -> Self {
        Self::Tuning(tuning)
    }
}

impl Tuning {
    pub(super) fn to_edit(
        &self,
        model: &Model,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Edit, Refusal> {
        let (Self::Write { operator, .. }
        | Self::NewSeed { operator, .. }
        | Self::ResetAll(operator)) = self;
        let graph = &model.graph;
        let gone = || Refusal::NotFound(format!("there is no operator `{operator}`"));
        let node = &graph[graph.find(operator).ok_or_else(gone)?];
        let (what, patch, gesture) = match self {
            Self::Write { parameter, value, gesture, .. } => {
                let patch = graph.set_parameter(operator, parameter, value.clone())?;
                (parameter.replace('_', " "), patch, *gesture)
            }
            Self::NewSeed { parameter, .. } => {
                let old = graph.document().root().at(&["op", operator, parameter]);
                let old = old.and_then(Value::as_number).unwrap_or_default() as u64;
                let seed = (old % SEEDS + 1 + random() % (SEEDS - 1)) % SEEDS;
                (
                    format!("seed {seed}"),
                    graph.set_parameter(operator, parameter, seed as i32)?,
                    None,
                )
            }
            Self::ResetAll(_) => {
                let reset = |patch: Patch, it: &Parameter| {
                    patch.set(&["op", operator, it.name], &it.default)
                };
                ("reset".into(), off_default(model, node).fold(Patch::default(), reset), None)
            }
        };
        Ok(Edit { label: format!("{}: {what}", operator_name(node)), patch, gesture })
    }
}
