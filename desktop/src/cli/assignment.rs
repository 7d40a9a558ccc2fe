//! The `--set` of `werkbank export`: what it changes, and the faults that it is to blame for.

use std::fmt;

use werkbank_code::{Body, Code, Flawed, Input, Role, VALUES};
use werkbank_document::{Guid, Patch, Table, Value};
use werkbank_graph::{Graph, Knob, Problem, Registry, Snapshot};

use super::Error;
use crate::counting::some_of;

/// What a Code document would store for the typed value of one of its inputs, if that fits.
pub(super) fn value_for(
    inputs: &[Input],
    (name, text): (&str, &str),
    is_settable: fn(Role) -> bool,
) -> Result<Value, String> {
    let mut input = Input::to_set(inputs, name, is_settable)?.clone();
    let value = Knob::parse(name, text)?.written();
    input.take_value(&Table::default().with(name, value.clone()))?;
    Ok(value)
}

/// One `--set`, or a `--variant`.
#[derive(Clone)]
pub(super) struct Assignment {
    /// Empty for a parameter of the document.
    operator: String,
    /// Empty for a variant.
    parameter: String,
    value: String,
}

impl Assignment {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let usage = "write NAME=VALUE or OP.PARAM=VALUE, such as noise.seed=7";
        let (path, value) = text.split_once('=').ok_or(usage)?;
        let (operator, parameter) = path.rsplit_once('.').unwrap_or(("", path));
        let [operator, parameter, value]: [String; 3] =
            [operator, parameter, value].map(|part| part.trim().into());
        if parameter.is_empty() { Err(usage) } else { Ok(Self { operator, parameter, value }) }
    }

    /// Sets all the parameters that a variant has values for.
    pub fn variant(name: &str) -> Self {
        Self { operator: String::new(), parameter: String::new(), value: name.into() }
    }

    fn refused(&self, cause: String) -> Error {
        Error::Set { assignment: self.to_string(), cause }
    }

    /// The project with the change made.
    pub fn apply(
        &self,
        registry: &Registry,
        snapshot: &Snapshot,
        document: Guid,
    ) -> Result<Snapshot, Error> {
        let graph = Graph::read(registry, snapshot, document);
        let Some((graph, mut source)) = graph.zip(snapshot.get(document).cloned()) else {
            return Ok(snapshot.clone());
        };
        let patch = match &*source.document.header().app {
            _ if self.parameter.is_empty() => {
                graph.apply_variant(&self.value).map_err(|refusal| refusal.to_string())
            }
            werkbank_code::APP => self.set_input(&Body::read(&source.document)),
            werkbank_shader::APP => self.set_uniform(&werkbank_shader::text_of(&source.document)),
            _ if self.operator.is_empty() => self.set_default(&graph),
            _ => self.set_parameter(&graph),
        };
        let applied = source.document.apply(&patch.map_err(|cause| self.refused(cause))?);
        applied.map_err(|error| self.refused(error.to_string()))?;
        Ok(snapshot.clone().with(source))
    }

    fn set_input(&self, body: &Body) -> Result<Patch, String> {
        if !["", VALUES].contains(&&*self.operator) {
            return Err(format!("an input of a Code document is set as `{VALUES}.NAME`"));
        }
        let inputs = match Code::compile(body) {
            Ok(code) => code.inputs().to_vec(),
            Err(Flawed { inputs: Some(inputs), .. }) => inputs,
            // The export will tell why the text cannot be read.
            Err(_) => return Ok(Patch::default()),
        };
        let is_settable = |role| matches!(role, Role::Open | Role::Time);
        let value = value_for(&inputs, (&self.parameter, &self.value), is_settable)?;
        Ok(Patch::default().set(&[VALUES, &self.parameter], value))
    }

    fn set_uniform(&self, text: &str) -> Result<Patch, String> {
        if !["", "params"].contains(&&*self.operator) {
            return Err("a parameter of a shader is set as NAME=VALUE".into());
        }
        werkbank_shader::set_value(text, &self.parameter, &Knob::parse("", &self.value)?.value)
    }

    /// The value as a file would have it, if it is typed in any way that a knob or switch can be.
    fn constant(&self) -> Result<Value, String> {
        Ok(match &*self.value.to_lowercase() {
            "true" | "on" => true.into(),
            "false" | "off" => false.into(),
            _ => Knob::parse(&self.parameter, &self.value)?.written(),
        })
    }

    fn set_default(&self, graph: &Graph) -> Result<Patch, String> {
        let hint = |cause| format!("{cause}; that of an operator is set as OP.PARAM=VALUE");
        graph.interface().parameter(&self.parameter).map_err(hint)?;
        graph.set_default(&self.parameter, &self.constant()?).map_err(|it| it.to_string())
    }

    fn set_parameter(&self, graph: &Graph) -> Result<Patch, String> {
        let is_link = |node| graph[node].interface.is_some();
        if self.parameter == "variant" && graph.find(&self.operator).is_some_and(is_link) {
            let variant = Some(self.value.trim_matches('"')).filter(|name| !name.is_empty());
            return graph.set_variant(&self.operator, variant).map_err(|it| it.to_string());
        }
        let written = self.value.parse().ok().or(self.value.parse().ok().map(Value::Float));
        if let Some(operator) = self.overridden(graph) {
            let value = match (self.constant(), written) {
                (Ok(constant), _) => constant,
                (Err(_), Some(animated)) => animated,
                (Err(cause), None) => return Err(cause),
            };
            let patch = graph.set_override(operator, &self.parameter, Some(value));
            return patch.map_err(|refusal| refusal.to_string());
        }
        let set = |value: Value| graph.set_parameter(&self.operator, &self.parameter, value);
        // The shell takes quotes away, so a choice or a formula is accepted without them.
        let as_text = set(self.value.as_str().into());
        let patch = match written {
            Some(value) => set(value).or_else(|refusal| as_text.map_err(|_| refusal)),
            None => as_text,
        };
        patch.map_err(|refusal| format!("{refusal}{}", self.choices(graph)))
    }

    /// The operator, if this is for an input of the code that it runs: `OP.set.NAME`, or `OP.NAME`
    /// where that is none of the operator's own parameters.
    fn overridden(&self, graph: &Graph) -> Option<&str> {
        let Some(node) = graph.find(&self.operator) else {
            return self.operator.strip_suffix(".set");
        };
        let declaration = graph[node].declaration.as_ref()?;
        let is_own = declaration.parameters.iter().any(|it| it.name == self.parameter);
        (declaration.takes_overrides() && !is_own).then_some(&self.operator)
    }

    /// The error for a problem that one of `assignments` brought about. Each comes with the
    /// project as it was before.
    pub fn blame(
        assignments: &[(Self, Snapshot)],
        problem: &Problem,
        evaluate: impl Fn(&Snapshot) -> Option<Problem>,
    ) -> Option<Error> {
        let outcomes =
            assignments.iter().map(|(assignment, before)| (assignment, evaluate(before)));
        let mut outcomes = outcomes.rev();
        let (culprit, before) = outcomes.find(|(_, before)| before.as_ref() != Some(problem))?;
        // A problem of the file may only have been hidden, by another that a setting mended.
        let was_sound = before.is_none() || outcomes.any(|(_, before)| before.is_none());
        was_sound.then(|| culprit.refused(problem.cause.clone()))
    }

    /// What could have been written in place of an unknown operator or parameter.
    fn choices(&self, graph: &Graph) -> String {
        let Some(node) = graph.find(&self.operator) else {
            let mut nodes: Vec<_> = graph.nodes().map(|(_, node)| node).collect();
            // The editor shows titles, so that is what people try.
            nodes.sort_by_key(|node| !node.title().eq_ignore_ascii_case(&self.operator));
            let ids = nodes.iter().map(|node| format!("`{}` for {}", node.id, node.title()));
            return listing("ids", ids.collect());
        };
        let parameters = || graph[node].declaration.iter().flat_map(|it| &it.parameters);
        if parameters().any(|parameter| parameter.name == self.parameter) {
            return String::new();
        }
        listing("parameters", parameters().map(|it| format!("`{}`", it.name)).collect())
    }
}

fn listing(noun: &str, items: Vec<String>) -> String {
    if items.is_empty() { String::new() } else { format!(" ({noun}: {})", some_of(&items)) }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&*self.operator, &*self.parameter, &self.value) {
            (_, "", name) => write!(f, "--variant {name}"),
            ("", name, value) => write!(f, "--set {name}={value}"),
            (operator, name, value) => write!(f, "--set {operator}.{name}={value}"),
        }
    }
}
