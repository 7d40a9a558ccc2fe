//! Gives a document the parameters that pasted operators read.

use werkbank_document::{Name, Patch};

use super::copying::{Copies, without_keys};
use super::draft::Draft;
use super::{Copied, Refusal};
use crate::rewrite::Rewrite;
use crate::{DocumentParameter, Graph, INTERFACE_LIMIT};

impl Graph {
    /// The name here of a parameter of the copy: that of its like, or else a free one.
    fn name_for(&self, copied: &Copied, theirs: &DocumentParameter) -> Name {
        let wish = &theirs.knob.name;
        // Renaming goes one by one, so a name that the copy has for something else will not do.
        let is_open = |name: &Name| name == wish || copied.graph.interface.parameter(name).is_err();
        let shape = |it: &DocumentParameter| (it.value_type, it.knob.value.len());
        if self.is_origin_of(copied)
            && let Ok(own) = self.interface.parameter(wish)
            && shape(own) == shape(theirs)
            && is_open(&own.knob.name)
        {
            return own.knob.name.clone();
        }
        let suits = |name: &Name| {
            self.interface.parameter(name).ok().is_none_or(|own| {
                (&own.knob.name, own.value_type, &own.knob.value, &own.range)
                    == (name, theirs.value_type, &theirs.knob.value, &theirs.range)
            })
        };
        let numbered = (2..).map(|number| Name::from(format!("{wish}_{number}")));
        let mut names = std::iter::once(wish.clone()).chain(numbered);
        names.find(|name| is_open(name) && suits(name)).unwrap_or_else(|| wish.clone())
    }
}

impl Draft<'_> {
    /// Declares the parameters that the copies read, and has them read those by their names here.
    pub fn bring_parameters(&mut self, copied: &Copied, copies: &Copies) -> Result<(), Refusal> {
        let (graph, giver) = (self.graph, &copied.graph);
        let (mut count, mut declared) = (graph.interface.parameters.len(), Patch::default());
        for theirs in giver.parameters_read_by(&copies.keys().copied().collect()) {
            let (old, new) = (&theirs.knob.name, graph.name_for(copied, theirs));
            let written = giver.document().root().at(&["param", old]).and_then(|it| it.as_table());
            if let Some(written) = written.filter(|_| graph.interface.parameter(&new).is_err()) {
                // No document has set it here by a former name.
                declared = declared.set(&["param", &new], without_keys(written, &["was"]));
                if theirs.fault.is_none() {
                    let mut renamed = theirs.clone();
                    renamed.knob.name = new.clone();
                    declared = graph.pin(declared, &renamed);
                }
                count += 1;
            }
            if new != *old {
                self.rename(giver, copies, &Rewrite { name: old, candidates: &[new.to_string()] })?;
            }
        }
        if count > INTERFACE_LIMIT {
            let cause = format!("a document has at most {INTERFACE_LIMIT} parameters");
            return Err(Refusal::Value(cause));
        }
        self.entries = std::mem::take(&mut self.entries).then(declared);
        Ok(())
    }

    fn rename(&mut self, giver: &Graph, copies: &Copies, rewrite: &Rewrite) -> Result<(), Refusal> {
        for (&original, &copy) in copies {
            let table = &mut self.newcomers[copy.0 - self.graph.nodes.len()].table;
            let reading = giver[original].parameters().filter(|(_, it)| it.reads(rewrite.name));
            for (parameter, _) in reading {
                let Some(written) = table.get(parameter.name) else { continue };
                let value = rewrite.parameter(parameter, written).map_err(|text| {
                    Refusal::Value(format!("`{}` cannot stand in `{text}`", rewrite.candidates[0]))
                })?;
                *table = std::mem::take(table).with(parameter.name, value);
            }
        }
        Ok(())
    }
}
