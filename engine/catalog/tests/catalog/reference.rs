//! Makes `docs/operators` from the declarations, and checks that it is up to date.
//! `./run accept` writes it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use jpeg_encoder::{ColorType, Encoder};
use werkbank_document::Value;
use werkbank_graph::{
    Declaration, Evaluator, Exception, Parameter, ParameterType, Port, Snapshot, Source, Target,
    Unit,
};

use crate::scenes::is_staged;
use crate::{document, with_context};

const SIDE: usize = 176;
const GAP: usize = 8;
const PAPER: [u8; 3] = [0x19, 0x1c, 0x21];

/// Pictures to feed the operators with, and for some the settings that show what they do.
const EXAMPLES: &str = include_str!("reference.toml");

type Files = BTreeMap<String, Vec<u8>>;

/// An operator's table in the examples, with something in each input that needs it.
fn example(declaration: &Declaration) -> Vec<(String, Value)> {
    let examples = document(EXAMPLES);
    let mut keys = Vec::new();
    for (key, value) in examples
        .root()
        .at(&["show", declaration.kind])
        .and_then(Value::as_table)
        .into_iter()
        .flat_map(|it| it.iter())
    {
        keys.push((key.to_string(), value.clone()));
    }
    // What can also stand alone is shown on something.
    let is_fed = |port: &&Port| !port.optional || port.name == "source" && is_staged(declaration);
    for port in declaration.inputs.iter().filter(is_fed) {
        let key = format!("in.{}", port.name);
        if keys.iter().all(|(other, _)| *other != key) {
            let of_group = examples.root().at(&["feed", declaration.group, port.name]);
            let source = of_group.or(examples.root().at(&["feed", port.object, port.name]));
            keys.push((key, source.unwrap_or_else(|| panic!("no example for {port:?}")).clone()));
        }
    }
    keys
}

/// The inputs that are connected and then the outputs, side by side, and a caption.
fn picture(declaration: &Declaration) -> (Vec<u8>, String) {
    let (mut inputs, mut settings) = (Vec::new(), Vec::new());
    let mut body = EXAMPLES[..EXAMPLES.find("[feed").unwrap()].to_owned();
    writeln!(body, "[op.it]\nkind = '{}'", declaration.kind).unwrap();
    let example = example(declaration);
    for (key, value) in &example {
        writeln!(body, "{key} = {value}").unwrap();
        settings.extend((!key.starts_with("in.")).then(|| format!("`{key} = {value}`")));
    }
    for port in &declaration.inputs {
        let source = example.iter().find(|(key, _)| *key == format!("in.{}", port.name));
        inputs.extend(source.map(|(_, source)| (port.name, source.as_text().unwrap().to_owned())));
    }
    let outputs = declaration.outputs.iter().take(if inputs.len() > 2 { 2 } else { 4 });
    let outputs = Vec::from_iter(outputs.map(|port| (port.name, format!("it.{}", port.name))));

    // A wider gap parts the inputs from the outputs.
    let left_of = |at: usize| {
        at * (SIDE + GAP) + if at >= inputs.len() && !inputs.is_empty() { 3 * GAP } else { 0 }
    };
    let width = left_of(inputs.len() + outputs.len()) - GAP;
    let document = document(&body);
    let (guid, snapshot) =
        (document.header().guid, Snapshot::default().with(Source::new("example.frd", document)));
    let registry = werkbank_catalog::registry();
    let mut evaluator = Evaluator::new(&registry, &snapshot);
    let mut strip = vec![PAPER; width * SIDE];
    for (at, (_, root)) in inputs.iter().chain(&outputs).enumerate() {
        let pixels = with_context(|context| {
            let shown = evaluator.evaluate(&Target::output(guid, root), 0.0, context);
            let shown = shown.unwrap_or_else(|error| panic!("{}: {error}", declaration.kind));
            let shown = if is_staged(declaration) { registry.portrait_of(shown) } else { shown };
            shown.preview([SIDE as u32; 2], context).unwrap()
        });
        for (index, &[red, green, blue, alpha]) in pixels.as_chunks().0.iter().enumerate() {
            let out = &mut strip[index / SIDE * width + left_of(at) + index % SIDE];
            for (out, value) in out.iter_mut().zip([red, green, blue]) {
                let rise = (i32::from(value) - i32::from(*out)) * i32::from(alpha) / 255;
                *out = (i32::from(*out) + rise) as u8;
            }
        }
    }
    let mut file = Vec::new();
    Encoder::new(&mut file, 85)
        .encode(strip.as_flattened(), width as u16, SIDE as u16, ColorType::Rgb)
        .unwrap();

    let names = |ports: &[(&str, String)]| Vec::from_iter(ports.iter().map(|it| it.0)).join(", ");
    let mut caption = names(&outputs);
    if !inputs.is_empty() {
        caption = format!("{} → {caption}", names(&inputs));
    }
    if !settings.is_empty() {
        write!(caption, ", with {}", settings.join(", ")).unwrap();
    }
    (file, caption)
}

fn parameter_row(parameter: &Parameter) -> String {
    let unit = match parameter.unit {
        Some(Unit::Degrees) => " degrees",
        Some(Unit::Width) => " widths",
        Some(Unit::Pixels) => " pixels",
        Some(Unit::Metres) => " metres",
        None => "",
    };
    let allowed = match (parameter.value_type, &parameter.limit) {
        (ParameterType::Choice(names), _) => format!("`{}`", names.join("`, `")),
        (_, Some(limit)) => format!("{} to {}{unit}", limit.start(), limit.end()),
        (value_type, None) => value_type.to_string(),
    };
    let Parameter { name, default, help, .. } = parameter;
    let cells = [format!("`{name}`"), format!("`{}`", Value::from(default)), allowed, help.clone()];
    format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}

fn section(declaration: &Declaration, files: &mut Files) -> String {
    let Declaration { kind, title, help, inputs, outputs, parameters, .. } = declaration;
    let mut text = format!("\n## {title}\n\n`{kind}`");
    declaration.letter.inspect(|letter| write!(text, ", Shift+{letter}").unwrap());
    write!(text, ". {help}").unwrap();
    for exception in declaration.exceptions {
        text += match exception {
            Exception::Tiling => " It need not tile.",
            Exception::SameLook => " Its look depends on the size.",
        };
    }
    text += "\n";
    // The others only pass on a picture that comes from elsewhere.
    if !declaration.is_typeless()
        && !declaration.needs_data()
        && declaration.linked_object().is_none()
    {
        let (file, caption) = picture(declaration);
        writeln!(text, "\n![{title}]({kind}.jpg)\\\n{caption}").unwrap();
        files.insert(format!("{kind}.jpg"), file);
    }
    let ports = |ports: &[Port]| {
        let port =
            |it: &Port| format!("`{}`{}", it.name, if it.optional { " (optional)" } else { "" });
        Vec::from_iter(ports.iter().map(port)).join(", ")
    };
    let lists =
        [("Inputs", &inputs[..]), ("Outputs", if outputs.len() > 1 { outputs } else { &[] })];
    for (heading, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
        writeln!(text, "\n{heading}: {}.", ports(list)).unwrap();
    }
    if !parameters.is_empty() {
        text += "\n| Parameter | Default | Values | Meaning |\n| --- | --- | --- | --- |\n";
        text.extend(parameters.iter().map(parameter_row));
    }
    text
}

fn reference() -> Files {
    let (registry, mut files) = (werkbank_catalog::registry(), Files::new());
    let mut index = String::from(
        "# Operators\n\nThese pages are made from the operators' declarations by `./run accept`. \
         [Textures](../textures.md), [Meshes](../meshes.md) and [Scenes](../scenes.md) have the conventions that they follow.\n",
    );
    let groups = registry.groups();
    for group in groups[1..].iter().chain(&groups[..1]) {
        let (name, mut page) = (format!("{}.md", group.to_lowercase()), format!("# {group}\n"));
        writeln!(index, "\n## [{group}]({name})\n\n| Operator | What it does |\n| --- | --- |")
            .unwrap();
        for declaration in registry.declarations().filter(|it| it.group == *group) {
            page += &section(declaration, &mut files);
            let (title, help) = (&declaration.title, &declaration.help);
            let (anchor, gist) = (
                title.to_lowercase().replace(' ', "-"),
                help.split_inclusive(". ").next().unwrap(),
            );
            writeln!(index, "| [{title}]({name}#{anchor}) | {} |", gist.trim_end()).unwrap();
        }
        files.insert(name, page.into());
    }
    files.insert("README.md".into(), index.into());
    files
}

/// What a graphics adapter draws may differ by a level between processors, and its JPEG file with it.
fn look_alike(kept: &[u8], made: &[u8]) -> bool {
    let [Ok(kept), Ok(made)] = [kept, made].map(|it| jpeg_decoder::Decoder::new(it).decode())
    else {
        return false;
    };
    let difference =
        kept.iter().zip(&made).map(|(a, b)| usize::from(a.abs_diff(*b))).sum::<usize>();
    kept.len() == made.len() && difference < kept.len() / 4
}

#[test]
fn the_reference_is_what_the_declarations_give() {
    let (folder, files) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/operators"), reference());
    if env::var_os("WERKBANK_ACCEPT").is_some() {
        _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    }
    let is_stale = |(name, bytes): &(&String, &Vec<u8>)| {
        !fs::read(folder.join(name)).is_ok_and(|kept| kept == **bytes || look_alike(&kept, bytes))
    };
    let stale = Vec::from_iter(files.iter().filter(is_stale).map(|(name, _)| name));
    assert!(stale.is_empty(), "out of date in docs/operators: {stale:?}");
    assert_eq!(fs::read_dir(folder).unwrap().count(), files.len(), "a file is left over");
}
