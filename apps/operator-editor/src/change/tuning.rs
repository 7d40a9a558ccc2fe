//! The changes that set parameters to anything but one constant.

use std::ops::RangeInclusive;

use werkbank_app::Edit;
use werkbank_document::{Name, Patch, Value};
use werkbank_graph::{Node, Parameter, ParameterType, Refusal};
use werkbank_gui::Gesture;

use super::Change;
use crate::model::Model;
use crate::naming::operator_name;

/// Seeds that are short enough to remember.
const SEEDS: f64 = 10_000.0;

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

/// A seed within `limit` that is not `old`.
pub(crate) fn other_seed(old: f64, limit: Option<&RangeInclusive<f64>>, random: u64) -> i32 {
    let (low, high) = limit.map_or((0.0, SEEDS), |it| (it.start().ceil(), it.end().floor()));
    let first = if high >= 1.0 { low.max(0.0) } else { low.max(high - SEEDS) };
    let count = (high - first + 1.0).clamp(2.0, SEEDS);
    let step = 1.0 + (random % (count as u64 - 1)) as f64;
    (first + (old - first + step).rem_euclid(count)).min(high) as i32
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
        written.is_some_and(|it| match parameter.value_type {
            ParameterType::Overrides => it.as_table().is_none_or(|own| own.iter().next().is_some()),
            _ => is_resettable(parameter) && *it != Value::from(&parameter.default),
        })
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
                let old = old.and_then(Value::as_number).unwrap_or_default();
                let declared = node.parameters().find(|(it, _)| it.name == *parameter);
                let limit = declared.and_then(|(it, _)| it.limit.as_ref());
                let seed = other_seed(old, limit, random());
                (format!("seed {seed}"), graph.set_parameter(operator, parameter, seed)?, None)
            }
            Self::ResetAll(_) => {
                let reset = |patch: Patch, it: &Parameter| match it.value_type {
                    ParameterType::Overrides => patch.remove(&["op", operator, it.name]),
                    _ => patch.set(&["op", operator, it.name], &it.default),
                };
                ("reset".into(), off_default(model, node).fold(Patch::default(), reset), None)
            }
        };
        Ok(Edit { label: format!("{}: {what}", operator_name(node)), patch, gesture })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_seed_is_another_one_within_the_limit() {
        for limit in [0.0..=1.0, -9.0..=-3.0, -5.0..=0.0, 20_000.0..=20_004.0, -1e9..=1e9] {
            for (old, random) in (0..400).map(|it| (*limit.start() + (it % 2) as f64, it * 7919)) {
                let new = f64::from(other_seed(old, Some(&limit), random));
                assert!(new != old && limit.contains(&new), "{new} after {old} in {limit:?}");
            }
        }
    }
}
