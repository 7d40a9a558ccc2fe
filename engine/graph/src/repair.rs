//! Edits that mend an operator which a file has wrong.

use werkbank_document::{Guid, Patch, Value};

use crate::read_node::{misfit_of_key, other_keys};
use crate::{Graph, Refusal, Setting};

impl Graph {
    /// Removes the keys that an operator's declaration lacks or refuses, so that their defaults
    /// apply. The patch is empty if there are none.
    pub fn repair(&self, operator: &str) -> Result<Patch, Refusal> {
        let node = &self[self.operator(operator)?];
        let table = self.document().root().at(&["op", operator]).and_then(Value::as_table);
        let (Some(declaration), Some(table)) = (&node.declaration, table) else {
            return Ok(Patch::default());
        };
        let is_wrong = |key: &str, value: &Value| match declaration
            .parameters
            .iter()
            .find(|parameter| parameter.name == key)
        {
            Some(parameter) => Setting::read(parameter, value, &self.variables).is_err(),
            None => {
                other_keys(&node.kind).all(|it| it != key) || misfit_of_key(key, value).is_some()
            }
        };
        let wrong = table.iter().filter(|(key, value)| is_wrong(key, value));
        let patch =
            wrong.fold(Patch::default(), |patch, (key, _)| patch.remove(&["op", operator, key]));
        let unknown: Vec<&str> =
            node.inputs[declaration.inputs.len()..].iter().map(|(name, _)| &**name).collect();
        Ok(if unknown.is_empty() { patch } else { self.without_inputs(patch, operator, &unknown) })
    }

    /// Points a link at a mark of its document, or at the result.
    pub fn set_linked_mark(&self, operator: &str, label: Option<&str>) -> Result<Patch, Refusal> {
        let node = &self[self.operator(operator)?];
        let no_link = || Refusal::Misfit(format!("`{operator}` is no link to a document"));
        let (alias, interface) =
            node.alias.as_ref().zip(node.interface.as_ref()).ok_or_else(no_link)?;
        // By its id, which stays when the mark gets another label.
        let id = label.map(|label| interface.mark(label)).transpose().map_err(Refusal::NotFound)?;
        let to = id.map_or_else(|| alias.to_string(), |id| format!("{alias}.{id}"));
        Ok(Patch::default().set(&["op", operator, "to"], to))
    }

    /// Points a link at another document of the snapshot.
    pub fn set_link(&self, operator: &str, document: Guid) -> Result<Patch, Refusal> {
        let node = &self[self.operator(operator)?];
        if node.declaration.as_ref().and_then(|it| it.linked_object()).is_none() {
            return Err(Refusal::Misfit(format!("`{operator}` is not a link")));
        }
        let (patch, alias) = self.with_link(Patch::default(), document)?;
        let unused = self.own_alias(node).filter(|old| **old != *alias);
        let patch = unused.iter().fold(patch, |patch, old| patch.remove(&["links", old]));
        Ok(patch.set(&["op", operator, "to"], alias))
    }
}
