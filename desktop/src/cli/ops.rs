//! `werkbank ops`.

use serde_json::{Value as Json, json};
use werkbank_document::Value;
use werkbank_graph::{Declaration, Parameter, ParameterType, Port, Registry, Unit};

use super::Error;
use super::report::{columns, print};

#[derive(clap::Args)]
pub struct Ops {
    /// Print an array of `kind`, `outputs`, `inputs` and `params`
    #[arg(long)]
    json: bool,
}

impl Ops {
    pub fn run(self, registry: &Registry) -> Result<(), Error> {
        if self.json {
            return print([format!(
                "{:#}",
                registry.declarations().map(to_json).collect::<Json>()
            )]);
        }
        print(registry.declarations().flat_map(describe))
    }
}

fn describe(declaration: &Declaration) -> Vec<String> {
    let Declaration { kind, help, inputs, outputs, parameters, .. } = declaration;
    let ports = |ports: &[Port]| {
        let mark = |port: &Port| if port.optional { "?" } else { "" };
        let port = |port: &Port| format!("{}{}: {}", port.name, mark(port), port.object);
        ports.iter().map(port).collect::<Vec<_>>().join(", ")
    };
    let row = |parameter: &Parameter| {
        let allowed = match (parameter.value_type, &parameter.limit) {
            (ParameterType::Choice(names), _) => names.join(" | "),
            (value_type, Some(limit)) => {
                format!("{value_type}, {} to {}", limit.start(), limit.end())
            }
            (value_type, None) => value_type.to_string(),
        };
        let default = Value::from(&parameter.default);
        [format!("    {} = {default}", parameter.name), allowed, parameter.help.clone()]
    };
    let keys = declaration.letter.map(|letter| format!("  [Shift+{letter}]")).unwrap_or_default();
    let heading =
        [format!("{kind} ({}) -> ({}){keys}", ports(inputs), ports(outputs)), format!("  {help}")];
    heading.into_iter().chain(columns(parameters.iter().map(row))).chain([String::new()]).collect()
}

fn to_json(declaration: &Declaration) -> Json {
    let output = |port: &Port| json!({ "name": port.name, "type": port.object });
    let input =
        |port: &Port| json!({ "name": port.name, "type": port.object, "optional": port.optional });
    json!({
        "kind": declaration.kind,
        "title": declaration.title,
        "help": declaration.help,
        "letter": declaration.letter,
        "outputs": declaration.outputs.iter().map(output).collect::<Json>(),
        "inputs": declaration.inputs.iter().map(input).collect::<Json>(),
        "params": declaration.parameters.iter().map(parameter_to_json).collect::<Json>(),
    })
}

fn parameter_to_json(parameter: &Parameter) -> Json {
    // A whole number is written without a point, so that it can be passed to `--set` as it is.
    let bound =
        |number: f64| if number.fract() == 0.0 { json!(number as i64) } else { json!(number) };
    json!({
        "name": parameter.name,
        "type": parameter.value_type.to_string(),
        "default": value_to_json(&Value::from(&parameter.default)),
        "min": parameter.limit.as_ref().map(|limit| bound(*limit.start())),
        "max": parameter.limit.as_ref().map(|limit| bound(*limit.end())),
        "choices": if let ParameterType::Choice(names) = parameter.value_type { Some(names) } else { None },
        "unit": parameter.unit.map(|unit| match unit {
            Unit::Degrees => "degrees",
            Unit::Width => "width",
            Unit::Pixels => "pixels",
            Unit::Metres => "metres",
        }),
        "help": parameter.help,
    })
}

fn value_to_json(value: &Value) -> Json {
    match value {
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => json!(number),
        Value::Float(number) => json!(number),
        Value::Text(text) | Value::Date(text) => json!(**text),
        Value::List(items) => items.iter().map(value_to_json).collect(),
        Value::Table(table) => table.iter().map(|(key, it)| (&**key, value_to_json(it))).collect(),
    }
}
