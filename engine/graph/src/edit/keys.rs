//! Edits of an operator's own keys, which leave every wire as it is.

use werkbank_document::{Patch, Table, Value};

use super::Refusal;
use super::draft::input_type;
use crate::problem::suggestion;
use crate::{Graph, NodeId, Setting, Wire};

impl Graph {
    /// Sets a parameter to an [`Argument`](crate::Argument) or to any value that a file could hold.
    pub fn set_parameter(
        &self,
        operator: &str,
        parameter: &str,
        value: impl Into<Value>,
    ) -> Result<Patch, Refusal> {
        let node = &self[self.operator(operator)?];
        let declared = || node.declaration.iter().flat_map(|declaration| &declaration.parameters);
        let found = declared().find(|declared| declared.name == parameter);
        let found = found.ok_or_else(|| {
            let hint = suggestion(parameter, declared().map(|declared| declared.name));
            Refusal::NotFound(format!("`{operator}` has no parameter `{parameter}`{hint}"))
        })?;
        let value = value.into();
        Setting::read(found, &value, &self.variables).map_err(Refusal::Value)?;
        Ok(Patch::default().set(&["op", operator, parameter], value))
    }

    /// Sets a knob of what an operator links to, or leaves it to the linked document again.
    pub fn set_override(
        &self,
        operator: &str,
        knob: &str,
        value: Option<Value>,
    ) -> Result<Patch, Refusal> {
        let Some(value) = value else {
            return Ok(self.without(Patch::default(), &["op", operator, "set"], &[knob]));
        };
        let declaration = self[self.operator(operator)?].declaration.as_ref();
        if !declaration.is_some_and(|declaration| declaration.takes_overrides()) {
            return Err(Refusal::NotFound(format!("`{operator}` takes no overrides")));
        }
        self.set_parameter(operator, "set", Table::default().with(knob, value.clone()))?;
        if let Some(interface) = &self[self.operator(operator)?].interface {
            let parameter = interface.parameter(knob).map_err(Refusal::NotFound)?;
            let constant = crate::document_parameter::numbers_of(&value);
            constant.map(|it| parameter.fit(&it, false)).transpose().map_err(Refusal::Value)?;
        }
        Ok(Patch::default().set(&["op", operator, "set", knob], value))
    }

    /// Gives an operator a name, which titles its stack. An empty name removes it.
    pub fn set_name(&self, operator: &str, name: &str) -> Result<Patch, Refusal> {
        self.set_text(operator, "name", name)
    }

    /// Notes something about an operator. An empty comment removes it.
    pub fn set_comment(&self, operator: &str, comment: &str) -> Result<Patch, Refusal> {
        self.set_text(operator, "comment", comment)
    }

    fn set_text(&self, operator: &str, key: &str, text: &str) -> Result<Patch, Refusal> {
        self.operator(operator)?;
        let path = ["op", operator, key];
        Ok(match text.trim() {
            "" => Patch::default().remove(&path),
            text => Patch::default().set(&path, text),
        })
    }

    /// Has operators pass their first input on, or work again. Those that cannot are left out.
    pub fn set_bypass(
        &self,
        operators: &[impl AsRef<str>],
        bypass: bool,
    ) -> Result<Patch, Refusal> {
        let mut nodes = self.operators(operators)?;
        nodes.retain(|&node| self[node].is_bypassed != bypass);
        let title = self[*nodes.first().ok_or(Refusal::Unchanged)?].title();
        nodes.retain(|&node| !bypass || self.can_pass_on(node));
        if nodes.is_empty() {
            return Err(Refusal::Misfit(format!("{title} has no input that it could pass on")));
        }
        Ok(nodes.into_iter().fold(Patch::default(), |patch, node| {
            let path = ["op", &self[node].id, "bypass"];
            if bypass { patch.set(&path, true) } else { patch.remove(&path) }
        }))
    }

    /// Whether its first input takes what each of its outputs gives.
    fn can_pass_on(&self, node: NodeId) -> bool {
        let Some(declaration) = &self[node].declaration else { return false };
        let taken = input_type(&self[node], 0);
        let gives_that = |output| self.object_type(Wire { node, output }) == taken;
        taken.is_some() && (0..declaration.outputs.len()).all(gives_that)
    }
}
