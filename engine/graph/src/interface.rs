//! What a document offers to those that use it: parameters, variants, inputs and marks.

use std::collections::BTreeMap;

use werkbank_document::{Name, Table, Value};

use crate::document_parameter::PARAMETER_KEYS;
use crate::problem::suggestion;
use crate::read::{table_at, unknown_keys};
use crate::{
    DocumentParameter, Fault, INPUT, MARK, Overrides, Problem, Registry, Source, ValueType,
    Variables,
};

/// The most parameters that a document may have, and the most exposed inputs.
pub const INTERFACE_LIMIT: usize = 256;

/// A stored set of values for a document's parameters.
#[derive(Clone, Debug, PartialEq)]
pub struct Variant {
    /// The numbers for some of the parameters, by their present names.
    pub values: BTreeMap<Name, Vec<f64>>,
    /// What is wrong with it. With that, it cannot be used.
    pub fault: Option<Problem>,
}

/// An `input` operator, as the links to its document see it.
#[derive(Clone, Debug, PartialEq)]
pub struct ExposedInput {
    /// The operator's id, which is the key of the input in a link.
    pub id: Name,
    /// The operator's name, or else its id.
    pub title: Name,
    /// The type of object.
    pub object: &'static str,
    /// Whether it has something to give where a link leaves it empty.
    pub has_stand_in: bool,
}

/// All that a link needs to know of a document. It is read without following any link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interface {
    /// Sorted by name.
    pub parameters: Vec<DocumentParameter>,
    /// By name.
    pub variants: BTreeMap<Name, Variant>,
    /// In the order that links show them in.
    pub inputs: Vec<ExposedInput>,
    /// The id of the `mark` that has each label. Of several, the first.
    pub marks: BTreeMap<Name, Name>,
    pub(crate) problems: Vec<Problem>,
}

impl Interface {
    /// Reads it from a document. One that is no graph offers nothing.
    pub fn read(registry: &Registry, source: &Source) -> Self {
        let (mut interface, app) = (Self::default(), &source.document.header().app);
        if registry.compiler(app).is_some() || registry.object_of_app(app).is_none() {
            return interface;
        }
        interface.read_parameters(source);
        for (name, value) in table_at(source, &["variant"]).iter() {
            let variant = interface.read_variant(source, name, value);
            interface.variants.insert(name.clone(), variant);
        }
        interface.read_operators(registry, source);
        interface
    }

    fn read_parameters(&mut self, source: &Source) {
        let declared = table_at(source, &["param"]);
        self.check_count(source, "param", "parameters", declared.len());
        for (name, value) in declared.iter().take(INTERFACE_LIMIT) {
            let table = value.as_table().cloned().unwrap_or_default();
            let unknown = unknown_keys(source, &["param", name], &table, "key", &PARAMETER_KEYS);
            let parameter = DocumentParameter::read(name, &table).unwrap_or_else(|(key, cause)| {
                let problem = source.problem(&["param", name, key], Fault::Value, cause);
                self.problems.push(problem.clone());
                // What reads it is not to have a problem of its own for the size.
                let default = table.get("default").and_then(crate::document_parameter::numbers_of);
                let guess =
                    DocumentParameter::new(name, ValueType::Vector, default.unwrap_or(vec![0.0]));
                DocumentParameter { fault: Some(problem), ..guess }
            });
            self.problems.extend(unknown);
            self.parameters.push(parameter);
        }
    }

    fn read_variant(&mut self, source: &Source, name: &str, value: &Value) -> Variant {
        let (mut values, mut problems) = (BTreeMap::new(), Vec::new());
        if value.as_table().is_none() {
            let cause = format!("the variant `{name}` must be a table of values");
            problems.push(source.problem(&["variant", name], Fault::Value, cause));
        }
        for (key, value) in value.as_table().into_iter().flat_map(Table::iter) {
            let entry = self.parameter(key).and_then(|parameter| match &parameter.fault {
                Some(_) => Ok(None),
                None => Ok(Some((parameter.knob.name.clone(), parameter.fit_value(value)?))),
            });
            match entry {
                Ok(entry) => values.extend(entry),
                Err(cause) => {
                    let cause = format!("variant `{name}`: {cause}");
                    problems.push(source.problem(&["variant", name, key], Fault::Value, cause));
                }
            }
        }
        let fault = problems.first().cloned();
        self.problems.extend(problems);
        Variant { values, fault }
    }

    fn read_operators(&mut self, registry: &Registry, source: &Source) {
        let mut inputs = Vec::new();
        for (id, operator) in table_at(source, &["op"]).iter() {
            let Some(table) = operator.as_table() else { continue };
            let text = |key| table.get(key).and_then(Value::as_text);
            let title = || text("name").map_or_else(|| id.clone(), Name::from);
            match text("kind") {
                Some(MARK) => drop(self.marks.entry(title()).or_insert_with(|| id.clone())),
                Some(INPUT) => {
                    let order = table.get("order").and_then(Value::as_number).unwrap_or_default();
                    let object = registry.object_of_input(&source.document, table);
                    let has_stand_in = table.at(&["in", "stand_in"]).is_some();
                    let (id, title, object) =
                        (id.clone(), title(), object.unwrap_or_else(|own| own));
                    inputs.push((order as i64, ExposedInput { id, title, object, has_stand_in }));
                }
                _ => {}
            }
        }
        self.check_count(source, "op", "exposed inputs", inputs.len());
        inputs.sort_by_key(|(order, _)| *order);
        self.inputs = inputs.into_iter().take(INTERFACE_LIMIT).map(|(_, input)| input).collect();
    }

    fn check_count(&mut self, source: &Source, key: &str, noun: &str, count: usize) {
        if count > INTERFACE_LIMIT {
            let cause = format!("there are more {noun} than the limit of {INTERFACE_LIMIT}");
            // What lies past the limit is not read, so no export can be trusted.
            self.problems.push(source.problem(&[key], Fault::Unknown, cause));
        }
    }

    /// The parameter that has or had a name. The error says what there is.
    pub fn parameter(&self, name: &str) -> Result<&DocumentParameter, String> {
        let present = self.parameters.binary_search_by(|it| (*it.knob.name).cmp(name)).ok();
        let former = || self.parameters.iter().position(|it| it.answers_to(name));
        let names = self.parameters.iter().map(|it| &*it.knob.name);
        let found = present.or_else(former).map(|index| &self.parameters[index]);
        found.ok_or_else(|| missing("parameter", name, names))
    }

    /// The variant of a name, if it is sound.
    pub fn variant(&self, name: &str) -> Result<&Variant, String> {
        let names = self.variants.keys().map(|name| &**name);
        let variant = self.variants.get(name).ok_or_else(|| missing("variant", name, names))?;
        variant.fault.as_ref().map_or(Ok(variant), |problem| Err(problem.cause.clone()))
    }

    /// The id of the mark with a label.
    pub fn mark(&self, label: &str) -> Result<&Name, String> {
        let labels = self.marks.keys().map(|label| &**label);
        self.marks.get(label).ok_or_else(|| missing("mark", label, labels))
    }

    /// The values of the parameters in one use: the defaults, then a variant, then its own. What
    /// does not fit is left out, since the use has a problem for it.
    pub fn variables(&self, variant: Option<&str>, own: &Overrides) -> Variables {
        let mut values: BTreeMap<_, _> = self
            .parameters
            .iter()
            .map(|it| (it.knob.name.clone(), it.knob.value.clone()))
            .collect();
        if let Some(variant) = variant.and_then(|name| self.variants.get(name)) {
            values.extend(variant.values.clone());
        }
        for (key, numbers) in &own.values {
            let Ok(parameter) = self.parameter(key) else { continue };
            let name = &parameter.knob.name;
            if (name == key || !own.values.contains_key(name))
                && let Ok(numbers) = parameter.fit(numbers, own.animated.contains(key))
            {
                values.insert(name.clone(), numbers);
            }
        }
        values.into_iter().collect()
    }
}

fn missing<'a>(noun: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    const LISTED: usize = 12;
    let hint = suggestion(name, known.clone().take(INTERFACE_LIMIT));
    let mut listed: Vec<_> = known.take(LISTED + 1).map(|name| format!("`{name}`")).collect();
    listed.iter_mut().skip(LISTED).for_each(|more| *more = "…".into());
    match listed.is_empty() {
        true => format!("there is no {noun} `{name}`; the document has none"),
        false => format!("there is no {noun} `{name}`{hint} ({noun}s: {})", listed.join(", ")),
    }
}
