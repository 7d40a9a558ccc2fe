//! Edits of the document's variants, and of the variant that a link starts from.

use werkbank_document::{Patch, Table};

use super::Refusal;
use crate::{DocumentParameter, Graph};

impl Graph {
    /// Stores the present values of all parameters as a variant, which may be there already.
    pub fn store_variant(&self, name: &str) -> Result<Patch, Refusal> {
        let name = name.trim();
        if name.is_empty() {
            return Err(Refusal::Value("a variant needs a name".into()));
        }
        let sound = self.interface.parameters.iter().filter(|it| it.fault.is_none());
        let values: Table =
            sound.map(|it| (it.knob.name.clone(), it.written(&it.knob.value))).collect();
        if values.is_empty() {
            return Err(Refusal::Value("the document has no parameters to store".into()));
        }
        Ok(Patch::default().set(&["variant", name], values))
    }

    /// Makes the values of a variant the document's own. The other variants stay what they were.
    pub fn apply_variant(&self, name: &str) -> Result<Patch, Refusal> {
        let variant = self.interface.variant(name).map_err(Refusal::Value)?;
        variant.values.iter().try_fold(Patch::default(), |patch, (name, numbers)| {
            let parameter = self.sound_parameter(name)?;
            let patch = self.pin(patch, parameter);
            Ok(patch.set(&["param", name, "default"], parameter.written(numbers)))
        })
    }

    /// Writes the value of a parameter into the variants that leave it out, so that they no longer
    /// follow its default.
    pub(super) fn pin(&self, patch: Patch, parameter: &DocumentParameter) -> Patch {
        let (name, value) = (&parameter.knob.name, parameter.written(&parameter.knob.value));
        let variants = self.interface.variants.iter();
        let open = variants.filter(|(_, it)| it.fault.is_none() && !it.values.contains_key(name));
        open.fold(patch, |patch, (title, _)| patch.set(&["variant", title, name], value.clone()))
    }

    /// Removes a variant. Links that name it keep the name, and tell that it is gone.
    pub fn remove_variant(&self, name: &str) -> Result<Patch, Refusal> {
        let patch = self.without(Patch::default(), &["variant"], &[name]);
        if patch.is_empty() { Err(Refusal::Unchanged) } else { Ok(patch) }
    }

    /// Chooses the variant that a link starts from, or none.
    pub fn set_variant(&self, operator: &str, variant: Option<&str>) -> Result<Patch, Refusal> {
        let (node, path) = (&self[self.operator(operator)?], ["op", operator, "variant"]);
        let Some(variant) = variant else { return Ok(Patch::default().remove(&path)) };
        let no_link = || Refusal::Misfit(format!("`{operator}` is no link to a document"));
        node.interface.as_ref().ok_or_else(no_link)?.variant(variant).map_err(Refusal::Value)?;
        Ok(Patch::default().set(&path, variant))
    }
}
