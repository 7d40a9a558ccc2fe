//! Edits of the document's own parameters. None of them changes a result unless it sets a value.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use werkbank_document::{Name, Patch, Table, Value};

use super::Refusal;
use crate::document_parameter::{numbers_of, written_range};
use crate::rewrite::{Rewrite, driven_by};
use crate::{
    Argument, DocumentParameter, Graph, INTERFACE_LIMIT, Node, NodeId, Parameter, ParameterType,
    Setting, ValueType,
};

impl Parameter {
    /// The type of a document's parameter that could drive it, if there is one.
    pub fn exposed_type(&self) -> Option<ValueType> {
        Some(match self.value_type {
            ParameterType::Float => ValueType::Number,
            ParameterType::Int | ParameterType::Ints(2..=4) => ValueType::Integer,
            ParameterType::Bool => ValueType::Switch,
            ParameterType::Color => ValueType::Color,
            ParameterType::Floats(2..=4) => ValueType::Vector,
            _ => return None,
        })
    }
}

impl Graph {
    /// Gives the document one more parameter, which each variant stores with this value.
    pub fn declare(&self, parameter: &DocumentParameter) -> Result<Patch, Refusal> {
        if self.interface.parameters.len() >= INTERFACE_LIMIT {
            let cause = format!("a document has at most {INTERFACE_LIMIT} parameters");
            return Err(Refusal::Value(cause));
        }
        let (name, table) = (&parameter.knob.name, parameter.table());
        self.check_is_free(name, None)?;
        DocumentParameter::read(name, &table).map_err(|(_, cause)| Refusal::Value(cause))?;
        Ok(self.pin(Patch::default().set(&["param", name], table), parameter))
    }

    /// A name that a new parameter can have: `wish`, or else that with a number.
    pub fn free_parameter_name(&self, wish: &str) -> String {
        let numbered = (2..2 * INTERFACE_LIMIT).map(|number| format!("{wish}_{number}"));
        let mut names = [wish.to_owned()].into_iter().chain(numbered);
        names.find(|name| self.check_is_free(name, None).is_ok()).unwrap_or_else(|| wish.into())
    }

    /// Makes a parameter of the document from one of an operator, which reads it from then on.
    pub fn expose(&self, operator: &str, parameter: &str) -> Result<Patch, Refusal> {
        let node = &self[self.operator(operator)?];
        let found = node.parameters().find(|(declared, _)| declared.name == parameter);
        let found = found.filter(|(_, setting)| !setting.is_animated());
        let exposed = found.and_then(|(declared, setting)| {
            let numbers = numbers_of(&setting.at(declared, 0.0).into())?;
            Some((declared, declared.exposed_type()?, numbers))
        });
        let misfit = "only a constant number, vector, colour or switch can be exposed";
        let (declared, value_type, numbers) = exposed.ok_or(Refusal::Misfit(misfit.into()))?;
        let wish = match self.check_is_free(parameter, None) {
            Ok(()) => parameter.to_owned(),
            Err(_) => format!("{}_{parameter}", node.kind.rsplit('.').next().unwrap_or_default()),
        };
        let name = self.free_parameter_name(&wish);
        let mut new = DocumentParameter::new(&name, value_type, numbers);
        new.knob.help.clone_from(&declared.help);
        if value_type.has_range() {
            new.range.clone_from(&declared.limit);
            new.knob.slider = declared.slider.clone().filter(|_| declared.slider != declared.limit);
        }
        Ok(self.declare(&new)?.set(&["op", operator, parameter], driven_by(&name)))
    }

    /// Sets the value that a parameter has in the document itself, and in each use that sets none.
    pub fn set_default(&self, name: &str, value: &Value) -> Result<Patch, Refusal> {
        let parameter = self.sound_parameter(name)?;
        let numbers = parameter.fit_value(value).map_err(Refusal::Value)?;
        let path = ["param", &parameter.knob.name, "default"];
        Ok(Patch::default().set(&path, parameter.written(&numbers)))
    }

    /// Limits a parameter, or frees it. Its value and those of the variants must lie inside.
    pub fn set_range(
        &self,
        name: &str,
        range: Option<RangeInclusive<f64>>,
    ) -> Result<Patch, Refusal> {
        let old = self.sound_parameter(name)?;
        let name = &old.knob.name;
        let mut limited = DocumentParameter { range: range.clone(), ..old.clone() };
        limited.knob.slider = None;
        let table = limited.table();
        let new =
            DocumentParameter::read(name, &table).map_err(|(_, cause)| Refusal::Value(cause))?;
        for (title, variant) in &self.interface.variants {
            if let Some(Err(cause)) = variant.values.get(name).map(|it| new.fit(it, false)) {
                return Err(Refusal::Value(format!("in the variant `{title}`, {cause}")));
            }
        }
        let patch = Patch::default().remove(&["param", name, "slider"]);
        Ok(match range {
            Some(range) => patch.set(&["param", name, "range"], written_range(&range)),
            None => patch.remove(&["param", name, "range"]),
        })
    }

    /// Says what a parameter does. An empty text removes that.
    pub fn set_help(&self, name: &str, help: &str) -> Result<Patch, Refusal> {
        let path = ["param", &self.sound_parameter(name)?.knob.name, "help"];
        Ok(match help.trim() {
            "" => Patch::default().remove(&path),
            help => Patch::default().set(&path, help),
        })
    }

    /// Renames a parameter in all expressions and variants. If other documents use this one, it
    /// keeps answering to the old name, so that they need no change.
    pub fn rename_parameter(&self, old: &str, new: &str) -> Result<Patch, Refusal> {
        let parameter = self.sound_parameter(old)?;
        let (old, new) = (&parameter.knob.name, new.trim());
        if **old == *new {
            return Err(Refusal::Unchanged);
        }
        self.check_is_free(new, Some(old))?;
        let (root, own) = (self.document().root(), self.document().header().guid);
        let mut headers = self.snapshot.sources().map(|source| source.document.header());
        let is_used = headers.any(|header| header.links.values().any(|link| link.guid == own));
        let was = parameter.was.iter().filter(|name| ***name != *new).chain(is_used.then_some(old));
        let was: Vec<_> = was.cloned().map(Value::Text).collect();
        let mut patch = self.rewritten(&Rewrite { name: old, candidates: &[new.into()] }, false)?;
        let variants = self.interface.variants.keys().map(|title| vec!["variant", &**title]);
        for table in variants.chain([vec!["param"]]) {
            let [from, to] = [old, new].map(|key| [&table[..], &[key]].concat());
            if let Some(value) = root.at(&from) {
                patch = patch.remove(&from).set(&to, value.clone());
            }
        }
        Ok(match was.is_empty() {
            true => patch.remove(&["param", new, "was"]),
            false => patch.set(&["param", new, "was"], Value::from_iter(was)),
        })
    }

    /// Removes a parameter, and writes its value into all that read it.
    pub fn remove_parameter(&self, name: &str) -> Result<Patch, Refusal> {
        let parameter = self.interface.parameter(name).map_err(Refusal::NotFound)?;
        let (name, numbers) = (&parameter.knob.name, &parameter.knob.value);
        let digits = Vec::from_iter(numbers.iter().map(|&it| (it as f32).to_string())).join(", ");
        let candidates = match numbers[..] {
            [number] if number >= 0.0 => vec![digits.clone(), format!("({digits})")],
            [_] => vec![format!("({digits})"), digits],
            _ => vec![format!("[{digits}]")],
        };
        let mut patch = self.rewritten(&Rewrite { name, candidates: &candidates }, true)?;
        for title in self.interface.variants.keys() {
            for key in parameter.was.iter().chain([name]) {
                patch = patch.remove(&["variant", title, key]);
            }
        }
        Ok(self.without(patch, &["param"], &[name]))
    }

    /// Rewrites all that reads a parameter. With `settles`, what reads nothing else becomes a constant.
    fn rewritten(&self, rewrite: &Rewrite, settles: bool) -> Result<Patch, Refusal> {
        let others = self.interface.parameters.iter().map(|it| &*it.knob.name).chain(["time"]);
        let others = others.filter(|&name| name != rewrite.name);
        let settles = |setting: &Setting| {
            settles && setting.reads(rewrite.name) && !others.clone().any(|it| setting.reads(it))
        };
        let mut patch = Patch::default();
        for node in &self.nodes {
            for (parameter, setting) in node.parameters().filter(|(_, it)| it.reads(rewrite.name)) {
                let path = ["op", &node.id, parameter.name];
                let Some(written) = self.document().root().at(&path) else { continue };
                let written = match written.as_table() {
                    Some(own) if parameter.value_type == ParameterType::Overrides => {
                        &self.settled(node, parameter, own, settles).into()
                    }
                    _ => written,
                };
                let value = match parameter.exposed_type().is_some() && settles(setting) {
                    true => setting.at(parameter, 0.0).into(),
                    false => rewrite.parameter(parameter, written).map_err(|text| {
                        let (id, new) = (&node.id, &rewrite.candidates[0]);
                        Refusal::Value(format!("`{new}` cannot stand in `{text}` of `{id}`"))
                    })?,
                };
                patch = patch.set(&path, value);
            }
        }
        Ok(patch)
    }

    /// An operator's `set`, with a constant for each entry that `settles`.
    fn settled(
        &self,
        node: &Node,
        set: &Parameter,
        own: &Table,
        settles: impl Fn(&Setting) -> bool,
    ) -> Table {
        let constant = |key: &Name, value: &Value| {
            let alone = Table::default().with(key, value.clone()).into();
            let setting = Setting::read(set, &alone, &self.variables).ok().filter(&settles)?;
            let Argument::Overrides(present) = setting.at(set, 0.0) else { return None };
            let numbers = present.values.get(key)?;
            let Some(interface) = &node.interface else {
                // Only evaluation tells whether a knob of code would round a fraction.
                let knob = DocumentParameter::new(key, ValueType::Vector, numbers.to_vec()).knob;
                return numbers.iter().all(|it| it.fract() == 0.0).then(|| knob.written());
            };
            let parameter = interface.parameter(key).ok()?;
            Some(parameter.written(&parameter.fit(numbers, true).ok()?))
        };
        own.iter().map(|(key, it)| (key.clone(), constant(key, it).unwrap_or(it.clone()))).collect()
    }

    /// The parameters of the document that some operators read.
    pub(super) fn parameters_read_by(
        &self,
        nodes: &BTreeSet<NodeId>,
    ) -> impl Iterator<Item = &DocumentParameter> {
        let settings = nodes.iter().flat_map(|&node| &self[node].settings);
        let settings: Vec<_> = settings.filter(|setting| setting.is_animated()).collect();
        let parameters = self.interface.parameters.iter();
        parameters.filter(move |it| settings.iter().any(|setting| setting.reads(&it.knob.name)))
    }

    pub(super) fn sound_parameter(&self, name: &str) -> Result<&DocumentParameter, Refusal> {
        let parameter = self.interface.parameter(name).map_err(Refusal::NotFound)?;
        parameter.fault.as_ref().map_or(Ok(parameter), |it| Err(Refusal::Value(it.to_string())))
    }

    /// A former name stays taken, or what other documents set by it would go to another parameter.
    fn check_is_free(&self, name: &str, renamed: Option<&Name>) -> Result<(), Refusal> {
        DocumentParameter::check_name(name).map_err(Refusal::Value)?;
        match self.interface.parameter(name).map(|parameter| &parameter.knob.name) {
            Ok(owner) if Some(owner) == renamed => Ok(()),
            Ok(owner) if **owner == *name => Err(Refusal::Value(format!("`{name}` is taken"))),
            Ok(owner) => Err(Refusal::Value(format!("other documents set `{owner}` as `{name}`"))),
            Err(_) => Ok(()),
        }
    }
}
